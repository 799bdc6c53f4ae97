import { formatCount } from '../model/number-format';
import { UserError } from '../model/user-error';

const gigabyte = 1e9;
const keepFewer = 'Save a sample of its rows, or fewer columns.';

const limitTable = {
  rows: { most: 50_000_000, unit: 'rows', remedy: 'Save a sample of its rows.' },
  lines: { most: 100_000_000, unit: 'lines', remedy: 'Save a sample of its rows.' },
  columns: { most: 10_000, unit: 'columns', remedy: 'Save only the features, the truth and the predictions.' },
  cells: { most: 600_000_000, unit: 'cells', remedy: keepFewer },
  cellLength: { most: 1_000_000, unit: 'characters in one cell', remedy: 'Leave that column out.' },
  lineLength: { most: 16_000_000, unit: 'characters in one row', remedy: 'Save it with one row on each line.' },
  unpackedBytes: { most: 16 * gigabyte, unit: 'bytes when unpacked', remedy: keepFewer },
  // The libraries for these formats hold a whole file, or a whole column of a row group, in memory.
  arrowBytes: { most: 2 * gigabyte, unit: 'bytes when unpacked', remedy: 'Save it as Parquet.' },
  rowGroupBytes: { most: gigabyte, unit: 'bytes in one column of a row group', remedy: 'Save smaller row groups.' },
  workbookBytes: { most: 0.5 * gigabyte, unit: 'bytes when unpacked', remedy: 'Save the sheet as CSV.' },
  workbookCells: { most: 30_000_000, unit: 'cells in its used range', remedy: 'Save the sheet as CSV.' },
};

export type Limit = keyof typeof limitTable;

export function limitOf(limit: Limit): number {
  return limitTable[limit].most;
}

/** `subject` begins the message: a file's name, or a place in it. */
export function checkLimit(limit: Limit, amount: number, subject: string): void {
  const { most, unit, remedy } = limitTable[limit];
  if (amount <= most) return;
  throw new UserError(`${subject} has more than ${formatCount(most)} ${unit}, which is the limit. ${remedy}`);
}
