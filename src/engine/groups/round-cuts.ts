import { roundestBetween } from '../hierarchies/round-bounds';
import type { NumberColumn } from '../table/table';

/** Rows enough to place the bins of a drawing. */
export const drawingSample = 50_000;

/** The values that are not missing, ascending; from evenly spaced rows where there are more than `limit`. */
export function sortedValues(values: Float64Array, limit = Infinity): Float64Array {
  const step = Math.max(1, values.length / limit);
  const kept = new Float64Array(Math.ceil(values.length / step) + 1);
  let count = 0;
  for (let position = 0; position < values.length; position += step) {
    const value = values[Math.floor(position)];
    if (!Number.isNaN(value)) kept[count++] = value;
  }
  return kept.subarray(0, count).sort();
}

/** How many of the ascending values are at most `bound`. */
export function countUpTo(sorted: ArrayLike<number>, bound: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= bound) low = middle + 1;
    else high = middle;
  }
  return low;
}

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
