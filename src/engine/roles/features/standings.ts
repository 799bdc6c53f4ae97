import { association, hasAtMost, memoised, rangeOf } from '../../table/statistics';
import { isNumber, take, takeColumn } from '../../table/table';
import type { Feature } from '../dataset';
import { isBeyondChance } from '../model/separation';
import { namesTime } from '../units/candidates';
import { farPair, runsOfRows, unitOfColumns, type Pair } from '../units/keys';
import { pairsOf } from '../units/shared-values';
import { soundsDerived } from './causes';

/** With fewer pairs of rows that it would have swapped across groups, a strong input could order each group by luck. */
const fewestSwaps = 8;
/** No input comes this close to a truth, whereas the z-score of a rating may. */
const leastSwapShare = 0.02;
/** Rounding ties a few rows, and a cause with few levels many. */
const [mostTied, mostLevels] = [0.1, 20];
/** So many columns are also tried two at a time, such as a store and a month. */
const mostCrossed = 8;

/**
 * Whether a column is the truth's standing in a group: its z-score, rank or share, or the truth less or over the mean.
 * Each orders the rows of a group just as the truth does, and starts from 1 or below, which an area does not.
 */
export function standingsInGroups(
  features: readonly Feature[],
  truth: Float64Array,
  model: Float64Array,
): (feature: Feature) => boolean {
  const rows = runsOfRows(truth.length);
  const actual = take(truth, rows);
  const residuals = actual.map((value, at) => value - model[rows[at]]);
  const single = features.filter((feature) => !isNumber(feature) || rangeOf(feature).isWhole);
  const some = single.slice(0, mostCrossed);
  const groupings = [
    ...single.map((own) => [own]),
    ...some.flatMap((own, at) => some.slice(0, at).map((other) => [own, other])),
  ];
  const differ = ([a, b]: Pair): boolean => Math.abs(actual[b] - actual[a]) > 0;
  const pairsIn = memoised((grouping: Feature[]) =>
    pairsOf(unitOfColumns(grouping.map((column) => takeColumn(column, rows))).cells).filter(differ),
  );
  const strangers = Array.from(rows, (_, at) => farPair(at, rows.length)).filter(differ);

  return (feature) => {
    if (!isNumber(feature) || rangeOf(feature).least > 1) return false;
    const own = take(feature.values, rows);
    const knowledge = association(own, residuals);
    if (!isBeyondChance(knowledge)) return false;
    // A truth may grow with a count of days or cycles, which runs down the file, or which the model has allowed for.
    const mayCount = rangeOf(feature).isWhole && !soundsDerived(feature);
    if (mayCount && Math.abs(knowledge.correlation) < association(actual, residuals).correlation / 2) return false;
    const sideOf = ([a, b]: Pair): number => Math.sign((own[b] - own[a]) * (actual[b] - actual[a]));
    const count = (pairs: Pair[], side: number): number => pairs.filter((pair) => sideOf(pair) === side).length;
    const swapShare = Math.min(count(strangers, 1), count(strangers, -1)) / strangers.length;
    const ordersAll = (pairs: Pair[]): boolean => {
      if ([1, -1].every((side) => pairs.some((pair) => sideOf(pair) === side))) return false;
      const steps = pairs.filter(sideOf).length;
      const hasLevels = hasAtMost(own, mostLevels) && count(pairs, 0) > mostTied * steps;
      const isCount = mayCount && pairs.every(([a, b]) => own[b] > own[a]);
      return Math.max(swapShare, leastSwapShare) * steps >= fewestSwaps && !hasLevels && !isCount;
    };
    return !namesTime(feature) && groupings.some((grouping) => ordersAll(pairsIn(grouping)));
  };
}
