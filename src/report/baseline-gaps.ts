import type { Provenance } from '../model/audit';
import { suffixOf, type InputFile } from '../model/input';
import { UserError } from '../model/message';
import { columnsToKeep } from './filter-code';
import { joiningCode, textKeys, type Frames } from './joining-code';
import { readingCode } from './reading-code';

/** The `lines` add the baseline's columns to the frame. The rest names them as the frame then does. */
interface BaselineGaps extends Pick<Provenance, 'columns' | 'scope'> {
  file: InputFile;
  lines: string[];
}

/** What a cell needs to leave out the rows that a baseline's file has no prediction for, where there are any. */
export function baselineGaps(result: Provenance, frames: Frames, path: string | undefined): BaselineGaps | undefined {
  const { baselineScope: own, inputs } = result;
  if (!own) return undefined;
  const { language, spare } = frames;
  const file = inputs.find(({ role }) => role === 'baseline');
  // A further file changes the rows' order or number.
  const isPair = inputs.every(({ role }) => role !== 'join' && role !== 'test');
  if (!file?.key || !isPair || own.scope.length === 0) throw new UserError('noBaselineCode');
  const kept = columnsToKeep([], language, { ...own, inputs: [file], kept: textKeys(file, 1) });
  const reading = readingCode(language, { file, path: path ?? file.name, frame: spare, kept, columns: own.columns });
  if (reading === undefined) throw new UserError('noReadingCode', [file.name]);
  const inFrame = (name: string): string =>
    result.columns.some((column) => column.name === name) ? name + suffixOf(file.name) : name;
  return {
    file,
    lines: [reading, joiningCode(frames, [inputs[0], file], false)],
    columns: own.columns.map((column) => ({ ...column, name: inFrame(column.name) })),
    scope: own.scope.map((condition) => ({ ...condition, column: inFrame(condition.column) })),
  };
}
