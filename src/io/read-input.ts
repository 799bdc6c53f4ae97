import type { Input } from '../engine/table/input';
import type { ReadingOptions } from '../model/options/reading';
import type { ReportProgress } from '../model/progress';
import { UserError } from '../model/user-error';
import { excerpts } from './excerpt';
import { withBaseline } from './join/baseline';
import { withJoin } from './join/join';
import { listParts, versionOf } from './parts';
import { readStacked, readTable, type Stacked } from './read-table';

/** Names the columns that only the training file or only the test file has. */
function compareColumns(files: Stacked['files']): string[] {
  return files.flatMap(({ file, columns }, index) => {
    const other = files[1 - index];
    const own = [...columns].filter((name) => !other.columns.has(name));
    if (own.length === columns.size)
      throw new UserError(`${file.name} and ${other.file.name} have no column in common. Check --test.`);
    return own.length > 0 ? [`Only ${file.name} has ${excerpts(own)}; the other file's rows have no value there.`] : [];
  });
}

/** Reads the predictions and every file that the options add to them. */
export async function readInput(file: string, options: ReadingOptions, report: ReportProgress): Promise<Input> {
  const { test, join, baselineFile, on } = options;
  if (on !== undefined && join === undefined && baselineFile === undefined)
    throw new UserError('--on names the key of a second file. Give that file with --join or --baseline-file.');
  const { table, files, notices } = await readStacked(test === undefined ? [file] : [file, test], options, report);
  let input: Input = {
    table,
    files: files.map((read, index) => ({ role: index === 0 ? 'predictions' : 'test', ...read.file })),
    notices: test === undefined ? notices : [...notices, ...compareColumns(files)],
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
  // Spelled out, because the schema would load its library; the type keeps the list complete.
  const { encoding, decimal, dateOrder, sheet, join, on, test, baselineFile } = options;
  const chosen: Record<keyof ReadingOptions, unknown> = {
    encoding,
    decimal,
    dateOrder,
    sheet,
    join,
    on,
    test,
    baselineFile,
  };
  return JSON.stringify([versions, chosen]);
}
