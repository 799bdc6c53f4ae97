import type { Distribution } from '../../model/explanation';
import { countInBins, drawingSample } from '../table/bins';
import type { RowSet } from '../table/row-set';
import { sortedValues } from '../table/statistics';
import { take } from '../table/table';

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
function edgesOf(values: Float64Array, own: Float64Array): number[] {
  const all = sortedValues(values, drawingSample);
  if (all.length === 0) return [0, 1];
  let ends = [...middleOf(all), ...middleOf(sortedValues(own, drawingSample))];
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

/** NaN is in no bin. */
export function distributionOf(of: string | null, values: Float64Array, rows: RowSet): Distribution {
  const own = take(values, rows.indices());
  const edges = edgesOf(values, own);
  const inside = countInBins(own, edges);
  return {
    kind: 'distribution',
    of,
    edges,
    inside,
    rest: countInBins(values, edges).map((count, bin) => count - inside[bin]),
  };
}
