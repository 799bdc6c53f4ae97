import * as z from 'zod';
import { codeDialects, type CodeDialect } from '../panel-api';
import type { OptionsOf } from './option';
import { schemaOf } from './schemas';
import { fileOptions, optionsByStage } from './table';

const { roles, measure } = optionsByStage;

/** What is read and measured. How the search is tuned stays in `blindspot.json`. */
export const toolOptions = { ...fileOptions, ...roles, ...measure };

export type ToolInput = OptionsOf<typeof toolOptions> & { file: string; language?: CodeDialect };

/** The input of the tool for the editor's agents. `npm run generate` copies it into the manifest. */
export const toolInputSchema = z.strictObject({
  file: z
    .string()
    .min(1)
    .describe('The predictions file, or folder of parts. Every path is absolute or relative to the workspace.'),
  language: z.enum(codeDialects).optional().describe('The language of the filters. Default: pandas.'),
  ...Object.fromEntries(
    Object.entries(toolOptions).map(([key, option]) => [
      key,
      (option.takes === 'filter' ? z.string() : schemaOf(option)).optional().describe(option.description),
    ]),
  ),
});
