import type { Input } from '../engine/table/input';
import type { ReportProgress } from '../model/engine-api';
import { message, type Message } from '../model/message';
import type { ReadingOptions } from '../model/options/table';
import { UserError } from '../model/user-error';
import { withBaseline } from './join/baseline';
import { withJoin } from './join/join';
import { readStacked, readTable, type Stacked } from './read-table';

/** Names the columns that only the training file or only the test file has. */
function compareColumns(files: Stacked['files']): Message[] {
  return files.flatMap(({ file, columns }, index) => {
    const other = files[1 - index];
    const own = [...columns].filter((name) => !other.columns.has(name));
    if (own.length === columns.size) throw new UserError('noSharedColumn', [file.name, other.file.name], 'test');
    return own.length > 0 ? [message('ownColumns', [file.name, own])] : [];
  });
}

/** Reads the predictions and every file that the options add to them. */
export async function readInput(file: string, options: ReadingOptions, report: ReportProgress): Promise<Input> {
  const { test, join, baselineFile, on } = options;
  if (on !== undefined && join === undefined && baselineFile === undefined)
    throw new UserError('keyWithoutFile', [], 'on');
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
