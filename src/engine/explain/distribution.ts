import type { Distribution } from '../../model/explanation';
import { drawingSample } from '../table/bins';
import { sortedValues } from '../table/statistics';
import { rowsOfMask, take } from '../table/take-rows';

const binTarget = 24;
/** The share at either end that may fall beyond the edges, so that one outlier does not flatten the picture. */
const tailShare = 0.01;

function middleOf(sorted: Float64Array): number[] {
  const tail = Math.floor(sorted.length * tailShare);
  return sorted.length === 0 ? [] : [sorted[tail], sorted[sorted.length - 1 - tail]];
}

function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return ([1, 2, 5].find((factor) => factor * power >= least) ?? 10) * power;
}

/** Even, round steps over the bulk of all rows and of the subgroup. Small whole numbers get a bin each. */
function edgesOf(values: Float64Array, mask: Uint8Array): number[] {
  const all = sortedValues(values, drawingSample);
  if (all.length === 0) return [0, 1];
  let ends = [...middleOf(all), ...middleOf(sortedValues(take(values, rowsOfMask(mask)), drawingSample))];
  if (ends.every((end) => end === ends[0])) ends = [all[0], all[all.length - 1]];
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  if (low === high || (high - low <= binTarget && all.every(Number.isInteger)))
    return Array.from({ length: high - low + 2 }, (_, index) => low - 0.5 + index);
  // Rounding noise is no spread: the edges must differ in the digits that are kept.
  const step = roundStep(Math.max((high - low) / binTarget, Math.abs(high) * 1e-12));
  const first = Math.floor(low / step);
  const length = Math.max(2, Math.ceil(high / step) - first + 1);
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(14)));
}

/** A bin holds its lower edge. NaN is in no bin. */
export function distributionOf(title: string, values: Float64Array, mask: Uint8Array): Distribution {
  const edges = edgesOf(values, mask);
  const binCount = edges.length - 1;
  const step = edges[1] - edges[0];
  const counts = new Uint32Array(2 * binCount);
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue;
    const nearestEdge = Math.max(0, Math.min(binCount, Math.round((values[row] - edges[0]) / step)));
    const bin = values[row] < edges[nearestEdge] ? nearestEdge - 1 : nearestEdge;
    counts[mask[row] * binCount + Math.max(0, Math.min(binCount - 1, bin))]++;
  }
  return {
    kind: 'distribution',
    title,
    edges,
    inside: [...counts.subarray(binCount)],
    rest: [...counts.subarray(0, binCount)],
  };
}
