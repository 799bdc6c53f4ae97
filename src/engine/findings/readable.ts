import { greatest, range } from 'd3-array';
import { valueTypeOf } from '../../model/notation';
import { codeCountOf, cutAfter } from '../features/axis';
import { boundsOf, isRangeClause, type RangeClause } from '../features/clause';
import type { Region } from '../search/region';
import type { Objective } from '../search/trees/best-clause';
import { histogramOf, tallyBetween, type Histogram, type SplitSample } from '../search/trees/histogram';
import { countUpTo } from '../table/order';
import { rankValues } from '../table/rank-values';
import { roundestNear } from '../table/round-bounds';
import { missingCode } from '../table/table';

/** The score that a rounder bound may cost: what the data cannot tell apart. */
const tolerance = 1.5;

/** The roundest bound whose cut `isAsGood` accepts, and that cut. */
function roundCut(
  { axis }: RangeClause,
  best: number,
  isAsGood: (cut: number) => boolean,
): { bound: number; cut: number } {
  // Where a code is a narrow range, the true bound may lie inside it.
  const lows = axis.ranks.lows.subarray(1);
  const { highs } = axis.ranks;
  const cutAt = (bound: number): number => Math.min(countUpTo(lows, bound), lows.length - 1);
  const passes = (bound: number): boolean =>
    bound >= lows[0] && bound < highs[highs.length - 1] && isAsGood(cutAt(bound));
  const bound = roundestNear(highs[best], valueTypeOf(axis.feature), passes) ?? cutAfter(axis, best);
  return { bound, cut: cutAt(bound) };
}

function roundRange(clause: RangeClause, histogram: Histogram, { score }: Objective): RangeClause {
  const least = score(tallyBetween(histogram, clause.from, clause.to)) - tolerance;
  const bounds = { ...boundsOf(clause) };
  let { from, to } = clause;
  if (bounds.gt !== undefined) {
    const rounded = roundCut(
      clause,
      from - 1,
      (cut) => cut < to && score(tallyBetween(histogram, cut + 1, to)) >= least,
    );
    [bounds.gt, from] = [rounded.bound, rounded.cut + 1];
  }
  if (bounds.le !== undefined) {
    const rounded = roundCut(clause, to, (cut) => cut >= from && score(tallyBetween(histogram, from, cut)) >= least);
    [bounds.le, to] = [rounded.bound, rounded.cut];
  }
  return { axis: clause.axis, from, to, bounds };
}

/** In a large table a code holds many values. A range of at most so many codes needs finer bounds than theirs. */
const mostCodesSharpened = 40;

/** The clause with bounds that were placed among the single values around it, where its codes are too coarse. */
function sharpened(
  { axis, from, to }: RangeClause,
  sample: SplitSample,
  objective: Objective,
): RangeClause | undefined {
  const [lows, highs] = [axis.ranks.lows.subarray(1), axis.ranks.highs.subarray(1)];
  const [first, last] = [Math.max(0, from - 3), Math.min(lows.length - 1, to + 1)];
  if (to - from > mostCodesSharpened || range(first, last + 1).every((code) => lows[code] === highs[code]))
    return undefined;
  const near = axis.feature.values.map((value) => Math.max(lows[first], Math.min(highs[last], value)));
  const fine = { ...axis, ranks: rankValues(near, true) };
  const histogram = histogramOf(fine, sample);
  const codes = range(1, codeCountOf(fine));
  const scoreOf = (low: number, high: number): number =>
    low <= high ? objective.score(tallyBetween(histogram, low, high)) : NaN;
  const end = countUpTo(fine.ranks.lows.subarray(1), highs[to - 1]);
  const low = from === 1 ? 1 : (greatest(codes.slice(1), (code) => scoreOf(code, end)) ?? 1);
  const high = to === lows.length ? end : (greatest(codes.slice(0, -1), (code) => scoreOf(low, code)) ?? end);
  const { gt, le } = boundsOf(roundRange({ axis: fine, from: low, to: high }, histogram, objective));
  return {
    axis,
    from: gt === undefined ? 1 : countUpTo(highs, gt) + 1,
    to: countUpTo(lows, le ?? Infinity),
    bounds: { gt, le },
  };
}

/** The region with the roundest bounds that fit the sample as well, and its most telling condition first. */
export function readable(start: Region, sampleIn: (region: Region) => SplitSample, objective: Objective): Region {
  const region = [...start];
  const scoresWithout = start.map((clause, position) => {
    const others = sampleIn(region.toSpliced(position, 1));
    if (isRangeClause(clause) && clause.axis.bounds !== 'cuts' && clause.from !== missingCode) {
      region[position] =
        sharpened(clause, others, objective) ?? roundRange(clause, histogramOf(clause.axis, others), objective);
    }
    return Math.max(0, objective.score(others.tally));
  });
  return region.toSorted((left, right) => scoresWithout[region.indexOf(left)] - scoresWithout[region.indexOf(right)]);
}
