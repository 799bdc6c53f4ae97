import { stat } from 'node:fs/promises';
import type { Input } from '../engine/table/input';
import type { ReadingOptions } from '../model/options/reading';
import type { ReportProgress } from '../model/progress';
import { UserError } from '../model/user-error';
import { readTable } from './read-table';

export async function readInput(file: string, options: ReadingOptions, report: ReportProgress): Promise<Input> {
  const read = await readTable(file, options, report);
  return { table: read.table, files: [{ role: 'predictions', ...read.file }], notices: read.notices };
}

export async function inputKey(file: string, options: ReadingOptions): Promise<string> {
  const stats = await stat(file).catch(() => {
    throw new UserError(`There is no file ${file}. Check the path.`);
  });
  return JSON.stringify([file, stats.size, stats.mtimeMs, options.encoding]);
}
