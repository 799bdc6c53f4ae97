import { codeCountOf } from '../hierarchies/axis';
import type { Objective } from '../hierarchies/best-clause';
import { boundsOf, isRangeClause, type RangeClause } from '../hierarchies/clause';
import { histogramOf, splitSample, tallyBetween, type Histogram } from '../hierarchies/histogram';
import { roundestBetween } from '../hierarchies/round-bounds';
import { tallyOf } from '../outcomes/estimate';
import type { Sample } from '../search/row-layout';
import { missingCode } from '../table/table';
import type { Region } from './region';

/** The score that a rounder bound may cost: what the data cannot tell apart, or a trifle of the whole. */
const leastTolerance = 1.5;
const toleratedShare = 0.003;

/** The roundest bound among the cuts around `cut` that `isAsGood` accepts, and the cut that it makes. */
function roundCut(
  { axis }: RangeClause,
  cut: number,
  isAsGood: (cut: number) => boolean,
): { bound: number; cut: number } {
  const { lows, highs } = axis.ranks;
  let [first, last] = [cut, cut];
  while (first > 1 && isAsGood(first - 1)) first--;
  while (last < codeCountOf(axis) - 2 && isAsGood(last + 1)) last++;
  // Where a code is a narrow range, the true bound may lie inside it.
  const bound = roundestBetween(lows[first], highs[last + 1], axis.feature.kind, highs[cut]);
  while (first < last && lows[first + 1] <= bound) first++;
  return { bound, cut: first };
}

function roundRange(clause: RangeClause, histogram: Histogram, { score }: Objective): RangeClause {
  const best = score(tallyBetween(histogram, clause.from, clause.to));
  const least = best - Math.max(leastTolerance, toleratedShare * best);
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
export function readable(start: Region, sampleIn: (region: Region) => Sample, objective: Objective): Region {
  const region = [...start];
  const scoresWithout = start.map((clause, position) => {
    const others = sampleIn(region.toSpliced(position, 1));
    if (isRangeClause(clause) && clause.axis.bounds !== 'cuts' && clause.from !== missingCode) {
      region[position] = roundRange(clause, histogramOf(clause.axis, splitSample(others)), objective);
    }
    return Math.max(0, objective.score(tallyOf(others.values)));
  });
  return region.toSorted((left, right) => scoresWithout[region.indexOf(left)] - scoresWithout[region.indexOf(right)]);
}
