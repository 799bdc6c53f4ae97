import type { VNode } from 'preact';
import { isAddress } from '../../../src/model/database';
import { auditOptions } from '../../../src/model/options/table';
import { FormRow, TextField } from '../../controls/fields';
import { Section } from '../../controls/section';
import { usePanel } from '../../state/panel-context';

const fields = [
  { option: 'join', hint: 'Holds the truth or the features of the same rows.' },
  { option: 'on', hint: 'Pairs the rows of two files. By default a shared id, else position.' },
  { option: 'test', hint: 'Holds the test rows; this file then holds the training rows.' },
  { option: 'reference', hint: 'Holds other rows to compare with, such as an earlier period.' },
  { option: 'taxonomy', hint: 'Your own hierarchies of categories, as JSON or CSV.' },
] as const;

export function FileSettings(): VNode {
  const { state, changeSettings } = usePanel();
  const { join, baselineFile, test, reference, baseline, referenceWhere } = state.settings;
  const isFile = !isAddress(state.file.id);
  const canWork: Partial<Record<(typeof fields)[number]['option'], boolean>> = {
    on: (join ?? baselineFile) !== undefined,
    join: isFile,
    test: isFile && reference === undefined,
    reference: isFile && (test ?? baselineFile ?? baseline ?? referenceWhere) === undefined,
  };
  const offered = fields.filter(({ option }) => option in state.settings || (canWork[option] ?? true));
  return (
    <Section id="files" title="Other files" aside="absolute paths, or from the folder of blindspot.json">
      {offered.map(({ option, hint }) => (
        <FormRow label={auditOptions[option].label} hint={hint}>
          <TextField
            label={auditOptions[option].label}
            value={state.settings[option] ?? ''}
            onChange={(text) => changeSettings({ [option]: text || null })}
          />
        </FormRow>
      ))}
    </Section>
  );
}
