import { asCategory } from '../../table/as-category';
import type { Unit } from '../../table/design';
import { rankValues } from '../../table/rank-values';
import { cellsOf, sampleRows } from '../../table/statistics';
import { takeColumn, type Codes, type Column } from '../../table/table';
import type { Feature } from '../dataset';

/** A column, or several, as small numbers. */
export interface Key {
  readonly codes: Codes;
  readonly count: number;
}

/** A column on `runsOfRows`, with the `chance` that two unrelated rows agree on it. */
export type Sampled = Key & { readonly column: Feature; readonly chance: number };
export type Pair = readonly [number, number];

/** Columns that repeat on the rows of a unit whose id was left out. */
export interface Traits {
  readonly columns: readonly Feature[];
  readonly unit: Unit;
  /** The units in an order where neighbours have nearly the same features. Only jumps between them then show dependence. */
  readonly line?: Unit;
}

export const runLength = 8;
const mostColumns = 40;
export const [leastPairs, mostPairs] = [20, 3000];
/** Standard errors by which some pairs of rows must agree on a column more than unrelated ones do. */
export const leastLift = 5;

/** Short runs from all over the table. They hold pairs of one unit's rows, whether or not the file is sorted by it. */
export function runsOfRows(rowCount: number): Uint32Array {
  const starts = sampleRows(
    Math.floor(rowCount / runLength),
    Math.ceil(Math.max(4000, 15 * Math.sqrt(rowCount)) / runLength),
  );
  return new Uint32Array(runLength * starts.length).map(
    (_, at) => runLength * starts[Math.floor(at / runLength)] + (at % runLength),
  );
}

export function keyOf(length: number, cellAt: (row: number) => number): Key {
  const codeOf = new Map<number, number>();
  const codes = new Uint32Array(length);
  for (let row = 0; row < length; row++) {
    const cell = cellAt(row);
    codes[row] = codeOf.get(cell) ?? codeOf.set(cell, codeOf.size).size - 1;
  }
  return { codes, count: codeOf.size };
}

/** Its codes rise with the values, and 0 is missing. */
export function ranksOf(values: Float64Array): Key {
  const { codes, lows } = rankValues(values, true);
  return { codes, count: lows.length };
}

export const joint = (keys: readonly Key[]): Key =>
  keys.reduce((left, { codes, count }) => keyOf(codes.length, (row) => left.codes[row] * count + codes[row]));

/** A row with one that has nothing to do with it. */
export const farPair = (row: number, rowCount: number): Pair => [row, (row * 7919 + 13) % rowCount];

export const agreementOn = ({ codes }: Key, pairs: Pair[]): number =>
  pairs.reduce((agreeing, [left, right]) => agreeing + +(codes[left] === codes[right]), 0) / pairs.length;

export const liftOf = ({ chance }: Sampled, agreement: number, pairs: readonly Pair[]): number =>
  (Math.asin(Math.sqrt(agreement)) - Math.asin(Math.sqrt(chance))) * 2 * Math.sqrt(pairs.length);

/** A value that more rows have is a heap, such as 40 hours a week, and no unit. */
export const mostAgreement = 0.1;

export const isMeasurement = ({ column, count }: Sampled): boolean => column.kind === 'number' && count > 12;

/** Those that vary, and whose values repeat. */
export function sampledColumns(all: readonly Column[], rowCount: number): Sampled[] {
  const rows = runsOfRows(rowCount);
  const far = Array.from(sampleRows(rows.length, mostPairs), (row) => farPair(row, rows.length));
  return all
    .filter((column): column is Feature => column.kind === 'category' || column.kind === 'number')
    .slice(0, mostColumns)
    .map((column) => {
      const cells = cellsOf(takeColumn(column, rows));
      const key = keyOf(rows.length, (row) => cells[row]);
      return { column, ...key, chance: agreementOn(key, far) };
    })
    .filter(({ count }) => count > 1 && count <= rows.length - leastPairs);
}

export const unitOfKey = ({ codes, count }: Key): Unit => ({
  cells: codes,
  cellCount: count,
  depth: 0,
  reach: 0,
  isTime: false,
});

/** Rows that agree in all of these columns are one unit. */
export function unitOfColumns(columns: readonly Column[]): Unit {
  const keys = columns.map(asCategory).map(({ codes, levels }) => ({ codes, count: levels.length }));
  const [{ codes }] = keys;
  // A row with no id belongs with no other.
  return unitOfKey(keys.length > 1 ? joint(keys) : keyOf(codes.length, (row) => codes[row] || -row - 1));
}
