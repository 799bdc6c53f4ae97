import { extent, nice, ticks } from 'd3-array';
import type { ValueType } from '../../model/notation';
import { countUpTo } from './order';
import type { Bounds } from './range-conditions';
import type { Ranks } from './rank-values';
import { roundestBetween } from './round-bounds';
import { ascendingDistinct, countCodes, hasAtMost, sortedValues } from './statistics';
import { allocateCodes } from './table';

/** Rows enough to place the bins of a drawing. */
export const drawingSample = 50_000;

/** A bin for each value where there are at most `most`, or else undefined. */
export const cutsOfEachValue = (values: Float64Array, most: number): number[] | undefined =>
  hasAtMost(values, most) ? ascendingDistinct(values).slice(0, -1) : undefined;

/** Ascending bounds for `x <= cut` that give at most `binCount` bins of like size, as round as the data allow. */
export function roundCuts(sorted: Float64Array, kind: ValueType, binCount: number): number[] {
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

/** Code 0 is missing, and code `i + 1` holds the values over `i` of the ascending cuts: `gt < x <= le`. */
export function binValues(values: Float64Array, givenCuts: readonly number[]): Ranks {
  // Padded to one under a power of two, so that the bisection needs no branch.
  const firstStep = (2 ** Math.floor(Math.log2(givenCuts.length || 1))) | 0;
  const cuts = new Float64Array(2 * firstStep - 1).fill(Infinity);
  cuts.set(givenCuts);
  const codes = allocateCodes(values.length, givenCuts.length + 2);
  const lows = new Float64Array(givenCuts.length + 2).fill(Infinity);
  const highs = new Float64Array(givenCuts.length + 2).fill(-Infinity);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) continue;
    let code = 1;
    for (let step = firstStep; step > 0; step >>= 1) code += step * +(value > cuts[code + step - 2]);
    codes[row] = code;
    if (value < lows[code]) lows[code] = value;
    if (value > highs[code]) highs[code] = value;
  }
  return { codes, lows, highs };
}

export function boundsOfBin(cuts: readonly number[], bin: number): Bounds {
  return { ...(bin > 0 && { gt: cuts[bin - 1] }), ...(bin < cuts.length && { le: cuts[bin] }) };
}

/** The bars of a histogram. The outer ones also hold what lies beyond the edges. */
export function countInBins(values: Float64Array, edges: readonly number[]): number[] {
  return [...countCodes(binValues(values, edges.slice(1, -1)).codes, edges.length).subarray(1)];
}

const barTarget = 20;
/** The share at either end that may fall beyond the edges, so that one outlier does not flatten the picture. */
const clippedShare = 0.01;

/** The edges of a histogram: even, round steps over the bulk of each series. Small whole numbers get a bar each. */
export function barEdges(series: readonly Float64Array[]): number[] {
  const samples = series.map((values) => sortedValues(values, drawingSample).filter(Number.isFinite));
  const rangeWithout = (share: number): (number | undefined)[] =>
    extent(
      samples.flatMap((sorted) => [sorted[Math.floor(sorted.length * share)], sorted.at(-1 - sorted.length * share)]),
      (end) => end,
    );
  const [low = 0.5, high = 0.5] =
    new Set(rangeWithout(clippedShare)).size > 1 ? rangeWithout(clippedShare) : rangeWithout(0);
  if (low === high || (high - low <= barTarget && samples.every((sorted) => sorted.every(Number.isInteger))))
    return Array.from({ length: high - low + 2 }, (_, index) => low - 0.5 + index);
  // Rounding noise is no spread: the edges must differ in the digits that are shown.
  return ticks(...nice(low, Math.max(high, low + Math.abs(low) * barTarget * 1e-12), barTarget), barTarget);
}
