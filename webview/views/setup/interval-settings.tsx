import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { auditOptions } from '../../../src/model/options/table';
import type { Roles } from '../../../src/model/roles';
import { Dropdown, namedChoices } from '../../controls/dropdown';
import { FormRow, NumberField } from '../../controls/fields';
import { usePanel } from '../../state/panel-context';

const ends = ['lower', 'upper'] as const;

type End = (typeof ends)[number];

export function IntervalSettings({ roles }: { roles: Roles }): VNode | null {
  const { state, isLive, changeSettings } = usePanel();
  // Half an interval cannot be audited, so the first end waits here for the second.
  const [waiting, setWaiting] = useState<Partial<Record<End, string>>>({});
  const { settings } = state;
  if (!isLive) return roles.lower ? <FormRow label="Interval">{`${roles.lower} to ${roles.upper}`}</FormRow> : null;
  const numbers = state.columns.filter(({ kind }) => kind === 'number').map(({ name }) => name);
  const choose = (end: End, name: string | null): void => {
    const [lower, upper] = ends.map((own) => (own === end ? name : (waiting[own] ?? roles[own])));
    if (name === 'none') return changeSettings({ lower: name, upper: name });
    const isHalf = name !== null && !(lower && upper);
    setWaiting(isHalf ? { [end]: name } : {});
    if (!isHalf) changeSettings(name === null ? { lower: null, upper: null } : { lower, upper });
  };
  return (
    <>
      {ends.map((end) => (
        <FormRow label={auditOptions[end].label}>
          <Dropdown<string | null>
            label={auditOptions[end].label}
            value={waiting[end] ?? settings[end] ?? null}
            choices={[
              { value: null, label: settings[end] ? 'Automatic' : `${roles[end] ?? 'none'} (automatic)` },
              ...namedChoices(['none', ...numbers]),
            ]}
            onChange={(name) => choose(end, name)}
          />
        </FormRow>
      ))}
      <FormRow
        label={auditOptions.quantile.label}
        hint="The quantile that the prediction aims at, for the pinball loss."
      >
        <NumberField
          label={auditOptions.quantile.label}
          value={settings.quantile}
          placeholder={roles.quantiles?.join(', ') ?? '0.5'}
          expects="a share between 0 and 1"
          accepts={(value) => value > 0 && value < 1}
          onChange={(quantile) => changeSettings({ quantile })}
        />
      </FormRow>
    </>
  );
}
