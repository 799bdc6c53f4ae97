import { groups, mode, pairs as neighboursIn, sort } from 'd3-array';
import { fewLabelsOf } from '../../table/labels';
import { ascendingDistinct, association, cellsOf, hasAtMost, memoised, rangeOf } from '../../table/statistics';
import { isNumber } from '../../table/table';
import type { Feature } from '../dataset';
import { isBeyondChance } from '../model/separation';
import { namesTime } from '../units/candidates';
import { farPair, unitOfColumns, type Pair } from '../units/keys';
import { pairsOf } from '../units/shared-values';
import { soundsDerived } from './causes';
import { areCuts, mostBands } from './leak-tests';
import { knowledgeOf, suspectsAmong, type NumberSample } from './sample';

/** With fewer pairs of rows that it would have swapped across groups, a strong input could order each group by luck. */
const fewestSwaps = 8;
/** No input comes this close to a truth, whereas the z-score of a rating may. */
const leastSwapShare = 0.02;
/** Rounding ties a few rows, and a cause with few levels many. */
const [mostTied, mostLevels] = [0.1, 20];
/** So many columns are also tried two at a time, such as a store and a month. */
const mostCrossed = 8;
const [mostGroupings, fewestInGroup] = [20, 50];

/**
 * The columns that are the truth's standing in a group: its z-score, rank or share, or the truth less or over the mean.
 * Each orders the rows of a group just as the truth does, and starts from 1 or below, which an area does not.
 */
export function standingsInGroups({ features, truth: actual, misses: [residuals] }: NumberSample): Feature[] {
  const single = features.filter((feature) => !isNumber(feature) || rangeOf(feature).isWhole);
  const some = single.slice(0, mostCrossed);
  const groupings = [
    ...single.map((own) => [own]),
    ...some.flatMap((own, at) => some.slice(0, at).map((other) => [own, other])),
  ];
  const differ = ([a, b]: Pair): boolean => Math.abs(actual[b] - actual[a]) > 0;
  const pairsIn = memoised((grouping: Feature[]) => pairsOf(unitOfColumns(grouping).cells).filter(differ));
  const strangers = Array.from(actual, (_, at) => farPair(at, actual.length)).filter(differ);

  return features.filter((feature) => {
    if (!isNumber(feature) || rangeOf(feature).least > 1) return false;
    const own = feature.values;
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
      // A standing rises from one row to the next half of the time, and a count always, but where it starts anew.
      const isCount = mayCount && pairs.filter(([a, b]) => own[b] > own[a]).length > 0.75 * pairs.length;
      return Math.max(swapShare, leastSwapShare) * steps >= fewestSwaps && !hasLevels && !isCount;
    };
    return !namesTime(feature) && groupings.some((grouping) => ordersAll(pairsIn(grouping)));
  });
}

/** The flags that were cut from the residual within each group: their rows lie beyond all those with the usual value. */
export function flagsInGroups({ features, errorSizes, misses: [residuals] }: NumberSample): Feature[] {
  const rowCount = residuals.length;
  const flags = features.filter((own) => fewLabelsOf(own, 2));
  const large = features.filter((own) => fewLabelsOf(own, Math.min(mostBands, rowCount / fewestInGroup)));
  return suspectsAmong(flags, knowledgeOf([residuals, errorSizes])).filter((flag) => {
    const cells = cellsOf(flag);
    const rows = sort(
      [...residuals.keys()].filter((row) => Number.isFinite(residuals[row])),
      (row) => residuals[row],
    );
    const usual = mode(rows, (row) => cells[row]);
    const isUsual = (row: number): boolean => Object.is(cells[row], usual);
    return large.slice(0, mostGroupings).some((grouping) => {
      const members = groups(rows, (row) => cellsOf(grouping)[row]).filter(([, own]) => own.some(isUsual));
      const stretches = members.map(([, own]) => {
        const [from, to] = [own.findIndex(isUsual), own.findLastIndex(isUsual) + 1];
        return [own.slice(0, from), own.slice(from, to), own.slice(to)];
      });
      if (!stretches.every(([, middle]) => middle.every(isUsual))) return false;
      const bands = stretches.map((own) => own.map((some) => ascendingDistinct(some.map((row) => residuals[row]))));
      const edges = bands.flatMap((own) => neighboursIn(own.filter(({ length }) => length > 0)));
      return edges.length > 1 && areCuts(edges, true);
    });
  });
}
