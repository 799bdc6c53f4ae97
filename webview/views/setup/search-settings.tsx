import type { VNode } from 'preact';

import { failingKinds, findingKinds } from '../../../src/model/fault';
import { harmOf } from '../../../src/model/metric';
import { describeConditions } from '../../../src/model/notation';
import { auditOptions, usualLimits } from '../../../src/model/options/table';
import { kindTitles } from '../../../src/present/faults';
import { Chip } from '../../controls/button';
import { Dropdown, namedChoices } from '../../controls/dropdown';
import { Checkbox, FormRow, NumberField, TextField } from '../../controls/fields';
import { Section } from '../../controls/section';
import { usePanel } from '../../state/panel-context';

export const aShare = {
  expects: 'a share above 0 and up to 1, such as 0.05 or 5%',
  accepts: (value: number): boolean => value > 0 && value <= 1,
};

export function SearchSettings(): VNode {
  const { state, changeSettings } = usePanel();
  const { direction, support, maxConditions, effectFloor, where = '', failOn = failingKinds } = state.settings;
  const { higherIsBetter, topK } = state.settings;
  const metric = state.audit.result?.metric;
  const lengths = [...new Set([1, 2, 3, 4, 5, 6, 'all' as const, maxConditions ?? 1])];
  return (
    <Section id="search" title="Search">
      <FormRow label={auditOptions.direction.label}>
        <Dropdown
          label={auditOptions.direction.label}
          value={direction ?? auditOptions.direction.byDefault}
          choices={namedChoices(['worse', 'better']).map(({ value }) => ({ value, label: `where it is ${value}` }))}
          onChange={(value) => changeSettings({ direction: value === 'better' ? value : null })}
        />
      </FormRow>
      {metric?.isNeutral && (
        <FormRow
          label={auditOptions.higherIsBetter.label}
          hint={`Whether more of ${metric.excessOf} is good. Findings, verdicts and limits follow it.`}
        >
          <Dropdown<boolean | null>
            label={auditOptions.higherIsBetter.label}
            value={higherIsBetter ?? null}
            choices={[
              {
                value: null,
                label:
                  higherIsBetter === undefined
                    ? `${harmOf(1, metric) > 0 ? 'lower' : 'higher'} (automatic)`
                    : 'Automatic',
              },
              { value: true, label: 'higher' },
              { value: false, label: 'lower' },
            ]}
            onChange={(value) => changeSettings({ higherIsBetter: value })}
          />
        </FormRow>
      )}
      {(metric?.isPerQuery || metric?.name === 'top-k') && (
        <FormRow label={auditOptions.topK.label} hint="How many of the first places count.">
          <NumberField
            label={auditOptions.topK.label}
            value={topK}
            placeholder={metric.isPerQuery ? 'all' : 'a tenth'}
            expects="a whole number from 1"
            accepts={(value) => Number.isInteger(value) && value >= 1}
            onChange={(value) => changeSettings({ topK: value })}
          />
        </FormRow>
      )}
      <FormRow
        label={auditOptions.support.label}
        hint="The least share of rows in a subgroup. Left empty, evidence decides how small a finding may be."
      >
        <NumberField
          {...aShare}
          label={auditOptions.support.label}
          value={support}
          placeholder={String(usualLimits.support)}
          onChange={(value) => changeSettings({ support: value })}
        />
      </FormRow>
      <FormRow label={auditOptions.maxConditions.label}>
        <Dropdown<number | 'all' | null>
          label={auditOptions.maxConditions.label}
          value={maxConditions ?? null}
          choices={[
            { value: null, label: `${usualLimits.maxConditions}, within a work budget` },
            ...lengths.map((value) => ({ value, label: String(value) })),
          ]}
          onChange={(value) => changeSettings({ maxConditions: value })}
        />
      </FormRow>
      <FormRow
        label={auditOptions.effectFloor.label}
        hint="A finding is at least this many times as bad as the other rows."
      >
        <NumberField
          label={auditOptions.effectFloor.label}
          value={effectFloor}
          placeholder={String(auditOptions.effectFloor.byDefault)}
          expects="1 or more"
          accepts={(value) => value >= 1}
          onChange={(value) => changeSettings({ effectFloor: value })}
        />
      </FormRow>
      <FormRow
        label={auditOptions.failOn.label}
        hint="These kinds of finding fail the gate, and are warnings in the code."
      >
        {findingKinds.map((kind) => (
          <Checkbox
            isChecked={failOn.includes(kind)}
            onChange={(isOn) => {
              const kinds = findingKinds.filter((other) => (other === kind ? isOn : failOn.includes(other)));
              changeSettings({ failOn: kinds.join() === failingKinds.join() ? null : kinds });
            }}
          >
            {kindTitles[kind]}
          </Checkbox>
        ))}
      </FormRow>
      <FormRow label={auditOptions.where.label}>
        {typeof where === 'string' ? (
          <TextField
            label={auditOptions.where.label}
            value={where}
            placeholder="age > 30 and region = EU"
            onChange={(text) => changeSettings({ where: text || null })}
          />
        ) : (
          <Chip text={describeConditions(where)} onRemove={() => changeSettings({ where: null })} />
        )}
      </FormRow>
    </Section>
  );
}
