import { countUpTo } from './order';
import { roundestBetween } from './round-bounds';
import type { NumberColumn } from './table';

/** Rows enough to place the bins of a drawing. */
export const drawingSample = 50_000;

/** Undefined where there are more than `most`. */
export function fewDistinct(sorted: Float64Array, most: number): number[] | undefined {
  const distinct: number[] = [];
  for (let index = 0; index < sorted.length; index = countUpTo(sorted, sorted[index])) {
    if (distinct.push(sorted[index]) > most) return undefined;
  }
  return distinct;
}

/** Ascending bounds for `x <= cut` that give at most `binCount` bins of like size, as round as the data allow. */
export function roundCuts(sorted: Float64Array, kind: NumberColumn['kind'], binCount: number): number[] {
  const cuts: number[] = [];
  const largest = sorted[sorted.length - 1];
  let start = 0;
  // Each cut shares out the rows that are left, so one very common value does not use up the bins.
  for (let binsLeft = binCount; binsLeft > 1 && start < sorted.length && sorted[start] < largest; binsLeft--) {
    const size = (sorted.length - start) / binsLeft;
    const valueAt = (bins: number): number => sorted[start + Math.max(0, Math.ceil(size * bins) - 1)];
    const ideal = valueAt(1) < largest ? valueAt(1) : sorted[sorted.indexOf(largest) - 1];
    const cut = roundestBetween(Math.min(ideal, valueAt(0.7)), valueAt(1.3), kind, ideal);
    cuts.push(cut);
    start = countUpTo(sorted, cut);
  }
  return cuts;
}
