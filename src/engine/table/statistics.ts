import { greatest, median, quickselect } from 'd3-array';
import { countUpTo } from './order';
import { missingCode, take, type CategoryColumn, type Codes, type Column, type NumberColumn } from './table';

/** For a key that never changes, such as a column: what one pass found out about it is kept for as long as it lives. */
export function memoised<Key extends object, Fact>(compute: (column: Key) => Fact): (column: Key) => Fact {
  const known = new WeakMap<Key, Fact>();
  return (column) => {
    if (!known.has(column)) known.set(column, compute(column));
    return known.get(column) as Fact;
  };
}

export interface NumberRange {
  readonly least: number;
  readonly most: number;
  readonly present: number;
  readonly isWhole: boolean;
}

const rangeOfValues = memoised((values: Float64Array): NumberRange => {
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

export const rangeOf = ({ values }: Pick<NumberColumn, 'values'>): NumberRange => rangeOfValues(values);

/** Rows by code, over some rows or all. */
export function countCodes(codes: Codes, codeCount: number, rows?: Uint32Array): Uint32Array {
  const counts = new Uint32Array(codeCount);
  const counted = rows && rows.length < codes.length ? take(codes, rows) : codes;
  for (let index = 0; index < counted.length; index++) counts[counted[index]]++;
  return counts;
}

export const levelCounts = memoised(({ codes, levels }: CategoryColumn) => countCodes(codes, levels.length));

/** Missing is no value, here and in `usedCodes`. */
export function commonestCode(column: CategoryColumn): number {
  return greatest(usedCodes(column), (code) => levelCounts(column)[code]) ?? missingCode;
}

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

export const isWithinUnit = (column: Pick<NumberColumn, 'values'>): boolean =>
  rangeOf(column).least >= 0 && rangeOf(column).most <= 1;

/** What numbers are stored as 32-bit floats may be off by. */
export const probabilitySlack = 1e-6;

/** Between 0 and 1, and not only those two. */
export function isProbability(column: Column): boolean {
  const isOutside = (value: number): boolean => value < -probabilitySlack || value > 1 + probabilitySlack;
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

/** The least and the greatest finite value. */
export function finiteRange(values: Float64Array): [number, number] {
  const { least, most, present } = rangeOfValues(values);
  if (present === 0) return [0, 0];
  return least > -Infinity && most < Infinity ? [least, most] : finiteRange(values.filter(Number.isFinite));
}

/** At least this share of a count. The allowance keeps 0.07 * 100 from becoming 8. */
export const rowsForShare = (share: number, count: number): number =>
  Math.max(1, Math.ceil(share * count * (1 - 1e-12)));

/** The values that are not missing, ascending; from a sample of the rows where there are more than `limit`. */
export function sortedValues(values: Float64Array, limit = Infinity): Float64Array {
  const sorted = (values.length > limit ? take(values, sampleRows(values.length, limit)) : values.slice()).sort();
  return sorted.subarray(0, countUpTo(sorted, Infinity));
}

/** Missing is no value. */
export function ascendingDistinct(values: Iterable<number>): number[] {
  return [...sortedValues(Float64Array.from(new Set(values)))];
}

export interface Association {
  /** Pearson's r; NaN where either side is constant. */
  readonly correlation: number;
  /** Lin's, which is 1 only on the diagonal: scale and level count. */
  readonly concordance: number;
  readonly rows: number;
}

/** Over the rows where both are finite. */
export function association(left: Float64Array, right: Float64Array): Association {
  // Sums start from one of the values, so that a large common part does not cancel their digits.
  const first = left.findIndex((value, row) => Number.isFinite(value - right[row]));
  const originX = left[first];
  const originY = right[first];
  let rows = 0, sumX = 0, sumY = 0, sumXX = 0, sumYY = 0, sumXY = 0; // prettier-ignore
  for (let row = 0; row < left.length; row++) {
    const x = left[row] - originX;
    const y = right[row] - originY;
    if (!Number.isFinite(x + y)) continue;
    rows++;
    sumX += x;
    sumY += y;
    sumXX += x * x;
    sumYY += y * y;
    sumXY += x * y;
  }
  const [spreadX, spreadY] = [sumXX - sumX ** 2 / rows, sumYY - sumY ** 2 / rows];
  const covariance = sumXY - (sumX * sumY) / rows;
  const gap = originX - originY + (sumX - sumY) / rows;
  const concordance = (2 * covariance) / (spreadX + spreadY + rows * gap ** 2) || 0;
  return { correlation: Math.max(-1, Math.min(1, covariance / Math.sqrt(spreadX * spreadY))), concordance, rows };
}

/** For each value, the mean worth of the places, from 0, that it and its equals take in ascending order. */
export function meanRanks(values: Float64Array, worthOf: (place: number, count: number) => number): Float64Array {
  const sorted = sortedValues(values);
  const worths = new Float64Array(sorted.length);
  for (let start = 0, end = 0; start < sorted.length; start = end) {
    let sum = 0;
    for (; sorted[end] === sorted[start]; end++) sum += worthOf(end, sorted.length);
    worths[end - 1] = sum / (end - start);
  }
  return values.map((value) => worths[countUpTo(sorted, value) - 1] ?? NaN);
}

export function countDistinct({ values }: NumberColumn): number {
  const sorted = sortedValues(values);
  let count = 0;
  for (let at = 0; at < sorted.length; at++) count += +(sorted[at] !== sorted[at - 1]);
  return count;
}

/** Rows by each pair of codes that occurs. Every code on the right is under `width`. */
export function countPairs(left: Codes, right: Codes, width: number): [left: number, right: number, rows: number][] {
  const counts = new Map<number, number>();
  left.forEach((code, row) => counts.set(code * width + right[row], (counts.get(code * width + right[row]) ?? 0) + 1));
  return [...counts].map(([pair, rows]) => [Math.floor(pair / width), pair % width, rows]);
}

/** Of the values that are not missing; from a sample of many. */
export function medianOf(values: Float64Array): number {
  const some = take(values, sampleRows(values.length, 100_000));
  let count = 0;
  for (let at = 0; at < some.length; at++) if (!Number.isNaN(some[at])) some[count++] = some[at];
  // The middle two or three, from which `median` takes its value in far less time than from all.
  const [from, to] = [Math.max(0, (count >> 1) - 1), Math.min(count, (count >> 1) + 1 + (count % 2))];
  for (let place = from; place < to; place++) quickselect(some, place, place === from ? 0 : place, count - 1);
  return median(some.subarray(from, to)) ?? 0;
}
