import { UserError } from './message';

const gigabyte = 1e9;

/** The most that is read. */
export const inputLimits = {
  rows: 50_000_000,
  lines: 100_000_000,
  columns: 10_000,
  cells: 600_000_000,
  cellLength: 1_000_000,
  /** Of the texts of over 256 characters, together. */
  longText: 1_000_000_000,
  lineLength: 16_000_000,
  files: 100_000,
  unpackedBytes: 16 * gigabyte,
  // The libraries for these formats hold a whole file, or a whole column of a row group, in memory.
  arrowBytes: 2 * gigabyte,
  rowGroupBytes: gigabyte,
  workbookBytes: 0.5 * gigabyte,
  workbookCells: 30_000_000,
  jsonLength: 200_000_000,
  jsonObjects: 5_000_000,
  jsonDepth: 200,
  workbookRows: 2 ** 20,
  zstdWindow: 2 ** 27,
  heldBytes: gigabyte,
};

/** For each column whose words or items are searched. */
export const textLimits = { words: 100_000_000, vocabulary: 2_000_000 };

export type Limit = keyof typeof inputLimits;

export function checkLimit(limit: Limit, amount: number, file: string, line: number | null = null): void {
  if (amount > inputLimits[limit]) throw new UserError('pastLimit', [limit, inputLimits[limit], file, line]);
}

/** The objects or lists within each other in a cell, and the keys of all such objects in a file. */
export const nestingLimits = { depth: 16, fields: 5000 };

export type NestingLimit = keyof typeof nestingLimits;

export function checkNesting(limit: NestingLimit, amount: number, file: string, column: string): void {
  if (amount > nestingLimits[limit])
    throw new UserError('pastColumnLimit', [limit, nestingLimits[limit], file, column]);
}

/** A finding and a verdict on a named group each rest on at least so many units, and so do the rows that a finding is set against. */
export const leastUnits = 5;

/** A report holds no figure that rests on fewer rows. */
export const leastReportedRows = 10;

/** A search for findings stops once it has set so many regions aside. */
export const mostRegions = 8;
