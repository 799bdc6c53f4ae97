import { association, cellsOf, memoised, rangeOf } from '../../table/statistics';
import { isNumber, take, takeColumn } from '../../table/table';
import type { Feature } from '../dataset';
import { isBeyondChance } from '../model/separation';
import { namesTime } from '../units/candidates';
import { pairsOf, runsOfRows, type Pairs } from '../units/shared-values';
import { soundsDerived } from './causes';

/** With fewer pairs of rows that the model has the wrong way round, an input could order them all by luck. */
const fewestSwaps = 10;
/** Rounding ties a few rows, and a cause with few levels many. */
const mostTied = 0.1;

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
  const [actual, predicted] = [take(truth, rows), take(model, rows)];
  const residuals = actual.map((value, at) => value - predicted[at]);
  const groupings = features.filter((feature) => !isNumber(feature) || rangeOf(feature).isWhole);
  const pairsIn = memoised((grouping: Feature): Pairs => {
    const pairs = pairsOf(cellsOf(takeColumn(grouping, rows))).filter(([a, b]) => Math.abs(actual[b] - actual[a]) > 0);
    const swaps = pairs.filter(([a, b]) => (actual[b] - actual[a]) * (predicted[b] - predicted[a]) <= 0);
    return swaps.length < fewestSwaps ? [] : pairs;
  });

  return (feature) => {
    if (!isNumber(feature) || rangeOf(feature).least > 1) return false;
    const own = take(feature.values, rows);
    const knowledge = association(own, residuals);
    if (!isBeyondChance(knowledge)) return false;
    // A truth may grow with a count of days or cycles, which runs down the file, or which the model has allowed for.
    const mayCount = rangeOf(feature).isWhole && !soundsDerived(feature);
    if (mayCount && Math.abs(knowledge.correlation) < association(actual, residuals).correlation / 2) return false;
    const isVaried = new Set(own).size > 2 * fewestSwaps;
    const ordersAll = (pairs: Pairs): boolean => {
      const sideOf = ([a, b]: Pairs[number]): number => Math.sign((own[b] - own[a]) * (actual[b] - actual[a]));
      if ([1, -1].every((side) => pairs.some((pair) => sideOf(pair) === side))) return false;
      const [steps, ties] = [pairs.filter(sideOf).length, pairs.filter((pair) => sideOf(pair) === 0).length];
      const isCount = mayCount && pairs.every(([a, b]) => own[b] > own[a]);
      return steps >= 2 * fewestSwaps && (isVaried || ties <= mostTied * steps) && !isCount;
    };
    return !namesTime(feature) && groupings.some((grouping) => grouping !== feature && ordersAll(pairsIn(grouping)));
  };
}
