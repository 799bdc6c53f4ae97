import type { VNode } from 'preact';
import { auditOptions, miningOptions } from '../../../src/model/options/table';
import { Dropdown } from '../../controls/dropdown';
import { FormRow, NumberField } from '../../controls/fields';
import { usePanel } from '../../state/panel-context';
import { aShare } from '../setup/search-settings';

const aBinCount = {
  expects: 'a whole number from 2 to 50',
  accepts: (value: number): boolean => Number.isInteger(value) && value >= 2 && value <= 50,
};

const fields = [
  { option: 'confidence', hint: "The least share of a rule's rows that follow it.", ...aShare },
  { option: 'support', hint: 'The least share of all rows that follow a rule.', ...aShare },
  { option: 'bins', hint: 'Ranges for each numeric column and for a numeric target.', ...aBinCount },
  {
    option: 'maxCorrelation',
    hint: 'Of two features that correlate more, one is dropped.',
    ...aShare,
  },
] as const;

export function MiningSettings(): VNode {
  const { state, changeSettings } = usePanel();
  const given = state.settings.rules ?? {};
  const lengths = [...new Set([1, 2, 3, 4, 5, 6, 'all' as const, given.maxConditions ?? 1])];
  return (
    <>
      {fields.map(({ option, hint, ...field }) => (
        <FormRow label={miningOptions[option].label} hint={hint}>
          <NumberField
            {...field}
            label={miningOptions[option].label}
            value={given[option]}
            placeholder={String(miningOptions[option].byDefault)}
            onChange={(value) => changeSettings({ rules: { ...given, [option]: value ?? undefined } })}
          />
        </FormRow>
      ))}
      <FormRow label={auditOptions.maxConditions.label}>
        <Dropdown<number | 'all' | undefined>
          label={auditOptions.maxConditions.label}
          value={given.maxConditions}
          choices={[
            { value: undefined, label: 'any, within a work budget' },
            ...lengths.map((value) => ({ value, label: String(value) })),
          ]}
          onChange={(maxConditions) => changeSettings({ rules: { ...given, maxConditions } })}
        />
      </FormRow>
    </>
  );
}
