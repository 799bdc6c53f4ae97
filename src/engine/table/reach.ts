import { sampleRows, sortedValues } from './statistics';
import { take } from './table';

const reachQuantile = 0.99;
/** At least so many values lie at the reach or beyond it. */
export const leastBeyond = 5;
const mostSorted = 10_000;

/** Of ascending distances: the one that few pass. */
export function reachOf(distances: Float64Array): number {
  const { length } = distances;
  return distances[Math.max(0, Math.min(Math.floor(reachQuantile * length), length - leastBeyond))] ?? Infinity;
}

/** The reach of some rows' distances that are not zero, from a sample of them. */
export function sampledReach(rows: Uint32Array, distanceOf: (row: number) => number): number {
  const sampled = Float64Array.from(take(rows, sampleRows(rows.length, mostSorted)));
  return reachOf(sortedValues(sampled.map((row) => Math.abs(distanceOf(row)) || NaN)));
}
