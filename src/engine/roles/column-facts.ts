import { missingCode, type CategoryColumn, type Column, type NumberColumn } from '../table/table';

interface ColumnFact<Key, Fact> {
  (column: Key): Fact;
  /** For a pass that found it out along the way. */
  remember(column: Key, fact: Fact): void;
}

/** Columns never change, so what one pass found out about one is kept for as long as it lives. */
export function perColumn<Key extends object, Fact>(compute: (column: Key) => Fact): ColumnFact<Key, Fact> {
  const known = new WeakMap<Key, Fact>();
  const factOf = (column: Key): Fact => {
    if (!known.has(column)) known.set(column, compute(column));
    return known.get(column) as Fact;
  };
  return Object.assign(factOf, { remember: known.set.bind(known) });
}

export interface NumberRange {
  readonly least: number;
  readonly most: number;
  readonly present: number;
  readonly isWhole: boolean;
}

export const rangeOfValues = perColumn((values: Float64Array): NumberRange => {
  let least = Infinity;
  let most = -Infinity;
  let present = 0;
  let isWhole = true;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value !== value) continue;
    present++;
    if (value < least) least = value;
    if (value > most) most = value;
    if (isWhole && value !== Math.floor(value)) isWhole = false;
  }
  return { least, most, present, isWhole };
});

export const rangeOf = ({ values }: NumberColumn): NumberRange => rangeOfValues(values);

/** Rows by code. */
export const levelCounts = perColumn(({ codes, levels }: CategoryColumn): Uint32Array => {
  const counts = new Uint32Array(levels.length);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  return counts;
});

export function usedCodes(column: CategoryColumn): number[] {
  const counts = levelCounts(column);
  return [...counts.keys()].filter((code) => code !== missingCode && counts[code] > 0);
}

/** Every way in which the file writes these levels. */
export function spellingsOf({ spellings, levels }: CategoryColumn, codes: readonly number[]): string[] {
  return codes.flatMap((code) => spellings?.get(code) ?? levels[code]).sort();
}

/** Stops at the first value past `limit`, so that most columns cost a few rows. */
export function hasAtMost(values: Float64Array, limit: number): boolean {
  const seen = new Set<number>();
  for (let row = 0; row < values.length && seen.size <= limit; row++)
    if (values[row] === values[row]) seen.add(values[row]);
  return seen.size <= limit;
}

/** What numbers are stored as 32-bit floats may be off by. */
const slack = 1e-6;

/** Between 0 and 1, and not only those two. */
export function isProbability(column: Column): boolean {
  const isOutside = (value: number): boolean => value < -slack || value > 1 + slack;
  if (column.kind !== 'number' || column.values.subarray(0, 50).some(isOutside)) return false;
  const { least, most, isWhole } = rangeOf(column);
  return !isWhole && !isOutside(least) && !isOutside(most);
}

/** The values of numbers, or the codes of categories: equal cells are equal here. */
export function cellsOf(column: NumberColumn | CategoryColumn): ArrayLike<number> {
  return column.kind === 'category' ? column.codes : column.values;
}

/** Spread over the file, at uneven steps so that rows which repeat in a cycle are all met. */
export function sampleRows(rowCount: number, size: number): Uint32Array {
  const rows = new Uint32Array(Math.min(size, rowCount));
  const step = rowCount / rows.length;
  for (let index = 0; index < rows.length; index++)
    rows[index] = Math.floor(index * step) + Math.floor(((index * 0.6180339887) % 1) * Math.floor(step));
  return rows;
}
