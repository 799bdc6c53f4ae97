import type { VNode } from 'preact';
import { databaseOptions, usualLimits } from '../../../src/model/options/table';
import { FormRow, NumberField } from '../../controls/fields';
import { Section } from '../../controls/section';
import { usePanel } from '../../state/panel-context';

const fields = [
  { option: 'sample', usual: usualLimits.sampleRows, hint: 'About so many rows are fetched and searched.' },
  { option: 'timeout', usual: databaseOptions.timeout.byDefault, hint: 'A query is stopped after so many seconds.' },
] as const;

export function DatabaseSettings(): VNode {
  const { state, changeSettings } = usePanel();
  return (
    <Section id="database" title="Database">
      {fields.map(({ option, usual, hint }) => (
        <FormRow label={databaseOptions[option].label} hint={hint}>
          <NumberField
            label={databaseOptions[option].label}
            value={state.settings[option]}
            placeholder={String(usual)}
            expects="a whole number from 1"
            accepts={(value) => Number.isInteger(value) && value >= 1}
            onChange={(value) => changeSettings({ [option]: value })}
          />
        </FormRow>
      ))}
    </Section>
  );
}
