import { cutAfter } from '../features/axis';
import { boundsOf, isRangeClause, type RangeClause } from '../features/clause';
import type { Region } from '../search/region';
import type { Objective } from '../search/trees/best-clause';
import { histogramOf, tallyBetween, type Histogram, type SplitSample } from '../search/trees/histogram';
import { countUpTo } from '../table/order';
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
  const bound = roundestNear(highs[best], axis.feature.kind, passes) ?? cutAfter(axis, best);
  return { bound, cut: cutAt(bound) };
}

function roundRange(clause: RangeClause, histogram: Histogram, { score }: Objective): RangeClause {
  const least = score(tallyBetween(histogram, clause.from, clause.to)) - tolerance;
  const bounds = boundsOf(clause);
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

/** The region with the roundest bounds that fit the sample as well, and its most telling condition first. */
export function readable(start: Region, sampleIn: (region: Region) => SplitSample, objective: Objective): Region {
  const region = [...start];
  const scoresWithout = start.map((clause, position) => {
    const others = sampleIn(region.toSpliced(position, 1));
    if (isRangeClause(clause) && clause.axis.bounds !== 'cuts' && clause.from !== missingCode) {
      region[position] = roundRange(clause, histogramOf(clause.axis, others), objective);
    }
    return Math.max(0, objective.score(others.tally));
  });
  return region.toSorted((left, right) => scoresWithout[region.indexOf(left)] - scoresWithout[region.indexOf(right)]);
}
