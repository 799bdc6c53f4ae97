import { max, sort, sum } from 'd3-array';
import { countUpTo } from '../../table/order';
import { association, countPairs, meanRanks, sampleRows, type Association } from '../../table/statistics';
import { take, type Codes } from '../../table/table';
import { meanOf, tallyOf } from '../../table/tally';

/** The share of some error that a column leaves at most, where it all but gives the answer. */
export const leftOver = 0.1;

/** The correlation of two outputs that say the same. */
export const leastLikeness = 0.7;

export const fewestRows = 20;
const mostSuspects = 20;

export const likeness = (left: Float64Array, right: Float64Array): number =>
  Math.abs(association(left, right).correlation) || 0;

export const ranked = (values: Float64Array): Float64Array => meanRanks(values, (place) => place);

/** The few that are worth a costly test. */
export const strongest = <Item>(items: readonly Item[], strength: (item: Item) => number): Item[] =>
  sort(items, (item) => -strength(item)).slice(0, mostSuspects);

export const isBeyondChance = ({ correlation, rows }: Omit<Association, 'concordance'>): boolean =>
  Math.abs(correlation) > 3 / Math.sqrt(rows);

export const finiteMean = (values: Float64Array): number => meanOf(tallyOf(values.filter(Number.isFinite))) ?? NaN;

/** By code: the mean of its rows' finite values, and their number. */
export function meansBy(
  codes: Codes,
  values: Float64Array,
  codeCount: number,
): Record<'means' | 'counts', Float64Array> {
  const [sums, counts] = [new Float64Array(codeCount), new Float64Array(codeCount)];
  values.forEach((value, row) => Number.isFinite(value) && ((sums[codes[row]] += value), counts[codes[row]]++));
  return { means: sums.map((total, code) => total / counts[code]), counts };
}

/** By row, from 1: its stretch, where the values are cut so that each class has one of its own size. 0 where missing. */
export function stretchesOf(values: Float64Array, classes: Uint32Array): Uint32Array {
  const ranks = ranked(values);
  const { means, counts } = meansBy(classes, ranks, 1 + (max(classes) ?? 0));
  let end = 0;
  const ends = sort(
    [...counts.keys()].filter((code) => counts[code] > 0),
    (code) => means[code],
  ).map((code) => (end += counts[code]));
  return Uint32Array.from(ranks.map((rank) => (rank >= 0 ? 1 + countUpTo(ends, rank) : 0)));
}

/** The rows whose class is not the commonest of their key, or with no keys, of all. */
export function strays(classes: Uint32Array, keys: Uint32Array = new Uint32Array(classes.length)): number {
  const most = new Map<number, number>();
  for (const [key, , rows] of countPairs(keys, classes, 2 ** 16)) most.set(key, Math.max(rows, most.get(key) ?? 0));
  return classes.length - sum(most.values());
}

/** Whether the keys tell the classes but for a few slips: few beside a blind guess's, and beside `errors`. */
export const tells = (keys: Uint32Array, classes: Uint32Array, errors = Infinity): boolean =>
  strays(classes, keys) <= leftOver * Math.min(errors, strays(classes));

/** A few rows show of most numbers that their stretches do not tell the classes, which saves sorting all. */
export function mayTell(values: Float64Array, classes: Uint32Array): boolean {
  const rows = sampleRows(values.length, 300);
  const some = take(classes, rows);
  return strays(some, stretchesOf(take(values, rows), some)) <= 1 + strays(some) / 2;
}
