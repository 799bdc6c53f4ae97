import { rollup, sort, sum } from 'd3-array';
import { countUpTo } from '../../table/order';
import { countPairs, meanRanks } from '../../table/statistics';

/** The share of some error that a column leaves at most, where it all but gives the answer. */
export const leftOver = 0.1;

/** By row, from 1: its stretch, where the values are cut so that each class has one of its own size. 0 where missing. */
export function stretchesOf(values: Float64Array, classes: Uint32Array): Uint32Array {
  const ranks = meanRanks(values, (place) => place);
  const byClass = rollup(
    [...ranks.keys()].filter((row) => ranks[row] >= 0),
    (rows) => ({ size: rows.length, rank: sum(rows, (row) => ranks[row]) / rows.length }),
    (row) => classes[row],
  );
  let end = 0;
  const ends = Float64Array.from(
    sort(byClass.values(), ({ rank }) => rank),
    ({ size }) => (end += size),
  );
  return Uint32Array.from(ranks, (rank) => (rank >= 0 ? 1 + countUpTo(ends, rank) : 0));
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
