import type { VNode } from 'preact';
import { FormRow, TextField } from '../../controls/fields';
import { Section } from '../../controls/section';
import { usePanel } from '../../state/panel-context';

const fields = [
  { option: 'join', label: 'Second file', hint: 'Holds the truth or the features of the same rows.' },
  { option: 'on', label: 'Key column', hint: 'Pairs the rows of two files. By default a shared id, else position.' },
  { option: 'test', label: 'Test file', hint: 'Holds the test rows; this file then holds the training rows.' },
  { option: 'taxonomy', label: 'Taxonomy', hint: 'Your own hierarchies of categories, as JSON or CSV.' },
] as const;

export function FileSettings(): VNode {
  const { state, changeSettings } = usePanel();
  return (
    <Section id="files" title="Other files" aside="absolute paths, or from the folder of blindspot.json">
      {fields.map(({ option, label, hint }) => (
        <FormRow label={label} hint={hint}>
          <TextField
            label={label}
            value={state.settings[option] ?? ''}
            onChange={(text) => changeSettings({ [option]: text || null })}
          />
        </FormRow>
      ))}
    </Section>
  );
}
