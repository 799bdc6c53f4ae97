import type { Input } from '../engine/table/input';
import type { ReportProgress } from '../model/engine-api';
import { UserError } from '../model/message';
import type { ReadingOptions } from '../model/options/table';
import { withJoinBesideReference } from './join/beside-reference';
import { withBaseline } from './join/second-file';
import { readTable } from './read-table';

/** Reads the predictions and every file that the options add to them. */
export async function readInput(file: string, options: ReadingOptions, report: ReportProgress): Promise<Input> {
  const { join, baselineFile, on } = options;
  if (on !== undefined && join === undefined && baselineFile === undefined)
    throw new UserError('keyWithoutFile', [], 'on');
  const rival = (['test', 'baselineFile'] as const).find((option) => options[option] !== undefined);
  if (options.reference !== undefined && rival) throw new UserError('referenceBeside', [rival], 'reference');
  let input = await readTable(file, options, report);
  if (join !== undefined)
    input = withJoinBesideReference(input, await readTable(join, options, report, 'join'), on, report);
  if (baselineFile !== undefined)
    input = withBaseline(input, await readTable(baselineFile, options, report, 'baseline'), on, report);
  return input;
}
