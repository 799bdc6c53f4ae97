import type { Input } from '../engine/table/input';
import { readingOptions, type ReadingOptions } from '../model/options/reading';
import type { ReportProgress } from '../model/progress';
import { UserError } from '../model/user-error';
import { withBaseline } from './join/baseline';
import { withJoin } from './join/join';
import { listParts, versionOf } from './parts';
import { readStacked, readTable } from './read-table';

/** Reads the predictions and every file that the options add to them. */
export async function readInput(file: string, options: ReadingOptions, report: ReportProgress): Promise<Input> {
  const { test, join, baselineFile, on } = options;
  if (on !== undefined && join === undefined && baselineFile === undefined)
    throw new UserError('--on names the key of a second file. Give that file with --join or --baseline-file.');
  const { table, files, notices } = await readStacked(test === undefined ? [file] : [file, test], options, report);
  let input: Input = {
    table,
    files: files.map((read, index) => ({ role: index === 0 ? 'predictions' : 'test', ...read.file })),
    notices,
    ...(test !== undefined && { firstTestRow: files[1].firstRow }),
  };
  if (join !== undefined) input = withJoin(input, await readTable(join, options, report), on, report);
  if (baselineFile !== undefined)
    input = withBaseline(input, await readTable(baselineFile, options, report), on, report);
  return input;
}

/** Changes whenever `readInput` might give another result. It costs one `stat` a file. */
export async function inputKey(file: string, options: ReadingOptions): Promise<string> {
  const paths = [file, options.test, options.join, options.baselineFile].filter((path) => path !== undefined);
  const versions = await Promise.all(paths.map(async (path) => versionOf(await listParts(path))));
  return JSON.stringify([versions, readingOptions.keyof().options.map((option) => options[option])]);
}
