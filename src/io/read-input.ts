import { basename } from 'node:path';
import type { Input } from '../engine/table/input';
import { columnNamed } from '../engine/table/table';
import type { ReportProgress } from '../model/engine-api';
import { message, UserError } from '../model/message';
import type { ReadingOptions } from '../model/options/table';
import type { Team } from '../model/team';
import { withJoinBesideReference } from './join/beside-reference';
import { withBaseline } from './join/second-file';
import { isWritersPart, partitionedTableOf } from './parts';
import { readTable } from './read-table';

/** A part stands for its partitioned table, unless it is set against another file, which may be another partition. */
async function readPredictions(
  file: string,
  options: ReadingOptions,
  report: ReportProgress,
  team?: Team,
): Promise<Input> {
  const isAlone = !(options.test ?? options.reference ?? options.baselineFile ?? options.join);
  const path = isAlone ? await partitionedTableOf(file) : file;
  if (path === file) return readTable(file, options, report, { team });
  const input = await readTable(path, options, report, { team, isWanted: isWritersPart });
  return { ...input, notices: [message('wholeTable', [basename(file), basename(path)]), ...input.notices] };
}

/** Reads the predictions and every file that the options add to them. */
export async function readInput(
  file: string,
  options: ReadingOptions,
  report: ReportProgress,
  team?: Team,
): Promise<Input> {
  const { join, baselineFile, on } = options;
  if (on !== undefined && join === undefined && baselineFile === undefined)
    throw new UserError('keyWithoutFile', [], 'on');
  const misplaced = (['table', 'sql', 'sample'] as const).find((option) => options[option] !== undefined);
  if (misplaced) throw new UserError('needsDatabase', [], misplaced);
  const rival = (['test', 'baselineFile'] as const).find((option) => options[option] !== undefined);
  if (options.reference !== undefined && rival) throw new UserError('referenceBeside', [rival], 'reference');
  let input = await readPredictions(file, options, report, team);
  if (join !== undefined)
    input = withJoinBesideReference(input, await readTable(join, options, report, { team, role: 'join' }), on, report);
  if (baselineFile !== undefined)
    input = withBaseline(input, await readTable(baselineFile, options, report, { team, role: 'baseline' }), on, report);
  for (const name of options.numeric ?? []) columnNamed(input.table, name);
  return input;
}
