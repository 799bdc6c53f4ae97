import type { VNode } from 'preact';
import { auditOptions, defaultThreshold } from '../../../src/model/options/table';
import type { SettingsPatch } from '../../../src/model/panel-api';
import type { Candidates, Roles } from '../../../src/model/roles';
import { Dropdown, namedChoices } from '../../controls/dropdown';
import { FormRow, NumberField } from '../../controls/fields';
import { Section } from '../../controls/section';
import { usePanel } from '../../state/panel-context';
import { IntervalSettings } from './interval-settings';
import { UnitSettings } from './unit-settings';

type ChoiceOption =
  | 'model'
  | 'unlabelled'
  | 'truth'
  | 'prediction'
  | 'score'
  | 'positive'
  | 'task'
  | 'split'
  | 'rows'
  | 'outcome'
  | 'weight'
  | 'query';

export function RoleSettings({ roles }: { roles?: Roles }): VNode {
  const { state, isLive, changeSettings } = usePanel();
  const { settings } = state;
  const columns = state.columns.map(({ name }) => name);
  const fitting = (option: keyof Candidates): string[] => state.candidates?.[option] ?? columns;
  const besides = (taken?: string): string[] => columns.filter((name) => name !== taken);
  /** Choosing the baseline turns the pair round, and choosing another model keeps the comparison. */
  const baselineBeside = (model: string | null): SettingsPatch => {
    if (!roles?.baseline || !roles.models?.includes(roles.baseline)) return {};
    if (model === null || model === 'none') return { baseline: null };
    return { baseline: model === roles.baseline ? roles.model : roles.baseline };
  };
  const row = (
    option: ChoiceOption,
    inUse: string | null | undefined,
    values: string[],
    hint?: string,
  ): VNode | null => {
    const { label } = auditOptions[option];
    if (!isLive) return inUse ? <FormRow label={label}>{inUse}</FormRow> : null;
    const given = settings[option];
    const automatic = given === undefined && roles ? `${inUse ?? 'none'} (automatic)` : 'Automatic';
    const names = given === undefined || values.includes(given) ? values : [given, ...values];
    return (
      <FormRow label={label} hint={hint}>
        <Dropdown<string | null>
          label={label}
          value={given ?? null}
          choices={[{ value: null, label: automatic }, ...namedChoices(names)]}
          onChange={(value) =>
            changeSettings({
              [option]: value,
              ...(option === 'model' && baselineBeside(value)),
              // The positive class is a value of the column that was audited before.
              ...(option === 'outcome' && { positive: null }),
            })
          }
        />
      </FormRow>
    );
  };
  return (
    <Section id="roles" title="Roles">
      {(roles?.models ?? settings.model) &&
        row(
          'model',
          roles?.model,
          [...(roles?.models ?? []), 'none'],
          "With none, a column of models' names is a feature.",
        )}
      {row('truth', roles?.truth, ['none', ...besides(settings.prediction)])}
      {row('prediction', roles?.prediction, ['none', ...besides(settings.truth)])}
      {row('score', roles?.score, ['none', ...fitting('score')])}
      {settings.outcome === undefined &&
        row('task', roles?.task, state.candidates?.task ?? [...auditOptions.task.takes])}
      {roles?.classes && row('positive', roles.positive, roles.classes)}
      {roles?.classes &&
        roles.task !== 'multilabel' &&
        row('unlabelled', settings.unlabelled, ['none', ...roles.classes], 'Rows with this truth are left out.')}
      {roles?.threshold !== undefined && (
        <FormRow label={auditOptions.threshold.label} hint="The score from which a row counts as predicted positive.">
          {isLive ? (
            <NumberField
              label={auditOptions.threshold.label}
              value={settings.threshold}
              placeholder={String(roles.threshold ?? defaultThreshold)}
              expects="a number"
              accepts={() => true}
              onChange={(threshold) => changeSettings({ threshold })}
            />
          ) : (
            roles.threshold
          )}
        </FormRow>
      )}
      {row('split', roles?.split?.column, ['none', ...fitting('split')])}
      {roles?.split && row('rows', roles.split.audited, ['test', 'train', 'all'])}
      {roles?.task === 'regression' && <IntervalSettings roles={roles} />}
      {row('weight', roles?.weight, ['none', ...fitting('weight')], 'Every value applies these sample weights.')}
      <UnitSettings roles={roles} />
      {row('query', roles?.query, ['none', ...columns], 'The rows of each query are ranked together.')}
      {row(
        'outcome',
        roles?.outcome,
        fitting('outcome'),
        'Audits a numeric or yes/no column itself, such as a judge’s score.',
      )}
      {roles?.labelMapping?.map(({ label, spellings }) => (
        <FormRow label={`Class ${label}`}>is spelled {spellings.join(', ')}</FormRow>
      ))}
    </Section>
  );
}
