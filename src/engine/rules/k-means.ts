import { rankValues } from '../table/rank-values';
import { countCodes } from '../table/statistics';

/** Above this many values, near-equal ones are clustered as one point. */
export const mostExactValues = 100_000;

/** Distinct, finite and ascending. */
interface Points {
  readonly values: Float64Array;
  readonly weights: Uint32Array;
}

function pointsOf(values: Float64Array): Points {
  const { codes, lows, highs } = rankValues(values, values.length <= mostExactValues);
  const counts = countCodes(codes, lows.length);
  const middles = lows.map((low, code) => low + (highs[code] - low) / 2);
  // Leaves out the missing code and the infinities.
  const from = Math.max(0, middles.findIndex(Number.isFinite));
  const to = middles.findLastIndex(Number.isFinite) + 1;
  return { values: middles.subarray(from, to), weights: counts.subarray(from, to) };
}

/** Running totals that start at the middle point, so that an outlier does not swamp the digits of the others. */
function runningTotals({ values, weights }: Points, power: 0 | 1 | 2): Float64Array {
  const middle = values.length >> 1;
  const scale = values[values.length - 1] / 2 - values[0] / 2;
  const term = (point: number): number => {
    const distance = (values[point] / 2 - values[middle] / 2) / scale;
    return power === 0 ? weights[point] : weights[point] * distance * (power === 2 ? distance : 1);
  };
  const totals = new Float64Array(values.length + 1);
  for (let point = middle; point < values.length; point++) totals[point + 1] = totals[point] + term(point);
  for (let point = middle - 1; point >= 0; point--) totals[point] = totals[point + 1] - term(point);
  return totals;
}

/** Where each cluster starts. The best start of the last cluster rises with its end, so a round costs n log n. */
function clusterStarts(points: Points, clusters: number): number[] {
  const count = points.values.length;
  const [weights, sums, squares] = ([0, 1, 2] as const).map((power) => runningTotals(points, power));
  const spread = (start: number, end: number): number => {
    const sum = sums[end] - sums[start];
    return end - start < 2 ? 0 : squares[end] - squares[start] - (sum * sum) / (weights[end] - weights[start]);
  };
  // By end: the least spread of the points before it, in as many clusters as there have been rounds.
  let costs = new Float64Array(count + 1).map((_, end) => spread(0, end));
  const startsByRound: Int32Array[] = [];
  for (let round = 2; round <= clusters; round++) {
    const [before, after, starts] = [costs, new Float64Array(count + 1), new Int32Array(count + 1)];
    const fill = (firstEnd: number, lastEnd: number, firstStart: number, lastStart: number): void => {
      const end = (firstEnd + lastEnd) >> 1;
      let bestStart = firstStart;
      let least = Infinity;
      for (let start = firstStart, stop = Math.min(lastStart, end - 1); start <= stop; start++) {
        const cost = before[start] + spread(start, end);
        if (cost < least) {
          least = cost;
          bestStart = start;
        }
      }
      after[end] = least;
      starts[end] = bestStart;
      if (firstEnd < end) fill(firstEnd, end - 1, firstStart, bestStart);
      if (end < lastEnd) fill(end + 1, lastEnd, bestStart, lastStart);
    };
    fill(round === clusters ? count : round, count, round - 1, count - 1);
    startsByRound.push(starts);
    costs = after;
  }
  const borders = [count];
  for (const starts of startsByRound.reverse()) borders.unshift(starts[borders[0]]);
  return [0, ...borders.slice(0, -1)];
}

function centreOf({ values, weights }: Points, start: number, end: number): number {
  let [weight, sum] = [0, 0];
  for (let point = start; point < end; point++) weight += weights[point];
  for (let point = start; point < end; point++) sum += (weights[point] / weight) * (values[point] - values[start]);
  return values[start] + sum;
}

/** The edges midway between the centres of the optimal 1-D k-means; fewer where there are fewer distinct values. */
export function kMeansEdges(values: Float64Array, bins: number): number[] {
  const points = pointsOf(values);
  const count = points.values.length;
  if (count < 2) return [];
  const starts = clusterStarts(points, Math.min(bins, count));
  const centres = starts.map((start, cluster) => centreOf(points, start, starts[cluster + 1] ?? count));
  return centres.slice(1).map((upper, below) => {
    const edge = centres[below] / 2 + upper / 2;
    return edge < upper ? edge : centres[below];
  });
}
