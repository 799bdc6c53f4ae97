import { greatest, max } from 'd3-array';
import { codeCountOf, type Axis, type CategoryAxis, type NumberAxis } from '../../features/axis';
import { boundCount, isRangeClause, type Clause, type LevelsClause } from '../../features/clause';
import { canName } from '../../features/level-conditions';
import type { LevelGroup } from '../../table/nest';
import { compareText, countUpTo } from '../../table/order';
import { ascendingDistinct } from '../../table/statistics';
import { missingCode } from '../../table/table';
import { combineTallies, emptyTally, meanOf, type Tally } from '../../table/tally';
import { rowsAt, tallyBetween, tallyOfCodes, type Histogram } from './histogram';

export interface Objective {
  /** Higher is better; -Infinity for rows that are not allowed. */
  readonly score: (tally: Tally) => number;
  /** What each bound, and each condition on categories, must earn. */
  readonly price: number;

  /** Places bounds only to about a two-hundredth of the rows, which is enough to compare axes and far quicker. */
  readonly isRough?: boolean;
}

export interface Choice<Kind extends Clause = Clause> {
  readonly clause: Kind;
  readonly tally: Tally;
  /** The score less the clause's price. */
  readonly worth: number;
}

/** Places tried at each zoom when a bound is moved. */
const placesPerZoom = 40;
const leastEndRows = 16;

export function priceOf(clause: Clause, { price }: Pick<Objective, 'price'>): number {
  if (!isRangeClause(clause)) return price + (clause.freedom ?? clause.axis.freedom ?? 0);
  // One value reads as one bound.
  return clause.from === clause.to ? price : price * Math.max(1, boundCount(clause));
}

function choose<Kind extends Clause>(clause: Kind, tally: Tally, objective: Objective): Choice<Kind> {
  return { clause, tally, worth: objective.score(tally) - priceOf(clause, objective) };
}

function bestOf<Kind extends Clause>(choices: readonly (Choice<Kind> | undefined)[]): Choice<Kind> | undefined {
  return greatest(choices, (choice) => (choice && choice.worth > -Infinity ? choice.worth : NaN));
}

/**
 * The code from `low` to `high` with the best score: tried at even steps of rows, then ever closer around the best.
 * A small group at either end is lost in a whole step, so there the steps are halved.
 */
function bestPlace(
  histogram: Histogram,
  low: number,
  high: number,
  zooms: number,
  scoreAt: (code: number) => number,
): number {
  let [best, bestScore, previous] = [low, scoreAt(low), low];
  let [first, last] = [histogram.rows[low], histogram.rows[high + 1]];
  const tryAt = (rows: number): void => {
    const code = Math.max(low, Math.min(high, countUpTo(histogram.rows, rows) - 1));
    const score = code === previous ? -Infinity : scoreAt(code);
    if (score > bestScore) [best, bestScore] = [code, score];
    previous = code;
  };
  for (let rows = (last - first) / placesPerZoom / 2; rows >= leastEndRows; rows /= 2) {
    tryAt(first + rows);
    tryAt(last - rows);
  }
  for (let zoom = 1; ; zoom++) {
    const step = Math.max(1, (last - first) / placesPerZoom);
    for (let rows = first; rows <= last; rows += step) tryAt(rows);
    if (step === 1 || high - low < 3 || zoom === zooms) return best;
    const centre = Math.min(Math.max(first, histogram.rows[best]), last);
    [first, last] = [Math.max(first, centre - 3 * step), Math.min(last, centre + 3 * step)];
  }
}

/** The code that stands out most. Moving one bound at a time does not reach it where other values differ a little. */
function spikeOf({ defined, sum }: Histogram, lastCode: number): number | undefined {
  const mean = sum[lastCode + 1] / defined[lastCode + 1];
  let [spike, highest]: [number | undefined, number] = [undefined, 0];
  for (let code = missingCode + 1; code <= lastCode; code++) {
    const rows = defined[code + 1] - defined[code];
    const height = rows < leastEndRows ? 0 : (sum[code + 1] - sum[code] - rows * mean) / Math.sqrt(rows);
    if (height > highest) [spike, highest] = [code, height];
  }
  return spike;
}

function bestRange(axis: NumberAxis, histogram: Histogram, objective: Objective): Choice | undefined {
  const lastCode = codeCountOf(axis) - 1;
  const choiceOf = (from: number, to: number): Choice =>
    choose({ axis, from, to }, tallyBetween(histogram, from, to), objective);
  const choices =
    axis.published || rowsAt(histogram, missingCode) === 0
      ? []
      : [choiceOf(missingCode, missingCode), choiceOf(1, lastCode)];
  if (lastCode < 2) return bestOf(choices);

  const zooms = objective.isRough ? 2 : Infinity;
  const bestTo = (from: number): number =>
    bestPlace(histogram, from, lastCode, zooms, (to) => objective.score(tallyBetween(histogram, from, to)));
  const bestFrom = (to: number): number =>
    bestPlace(histogram, 1, to, zooms, (from) => objective.score(tallyBetween(histogram, from, to)));
  const [to, from] = [bestTo(1), bestFrom(lastCode)];
  const [innerFrom, innerTo] = [bestFrom(to), bestTo(from)];
  choices.push(
    choiceOf(1, to),
    choiceOf(from, lastCode),
    choiceOf(innerFrom, bestTo(innerFrom)),
    choiceOf(bestFrom(innerTo), innerTo),
  );
  const spike = spikeOf(histogram, lastCode);
  if (spike !== undefined && axis.ranks.lows[spike] === axis.ranks.highs[spike]) choices.push(choiceOf(spike, spike));
  return bestOf(choices);
}

/** The share of the way from the overall mean to the best level's, at which a level starts to help a set. */
const setThreshold = 0.3;

/** Among very many values, one with fewer rows than this could never earn its place in a set. */
function leastLevelRows(axis: CategoryAxis): number {
  return codeCountOf(axis) > 1000 ? 5 : 1;
}

/** The best set of two or more values. */
export function bestLevelSet(
  axis: CategoryAxis,
  histogram: Histogram,
  objective: Objective,
): Choice<LevelsClause> | undefined {
  const levels: { code: number; tally: Tally }[] = [];
  const leastRows = leastLevelRows(axis);
  for (let code = missingCode + 1; code < codeCountOf(axis); code++) {
    if (rowsAt(histogram, code) >= leastRows) levels.push({ code, tally: tallyBetween(histogram, code, code) });
  }
  const all = tallyBetween(histogram, missingCode + 1, codeCountOf(axis) - 1);
  const mean = meanOf(all);
  if (levels.length < 3 || mean === null) return undefined;
  // Shrunk, or a level of one row would set the scale.
  const prior = Math.min(10, all.defined / levels.length);
  const highest = max(levels, ({ tally }) => (tally.sum - tally.defined * mean) / (tally.defined + prior)) ?? 0;
  const threshold = mean + setThreshold * highest;
  const gainOf = ({ sum, defined }: Tally): number => sum - defined * threshold;
  const helpful = levels.filter((level) => gainOf(level.tally) > 0);
  helpful.sort(
    (left, right) =>
      gainOf(right.tally) - gainOf(left.tally) ||
      compareText(axis.feature.levels[left.code], axis.feature.levels[right.code]),
  );

  let best = { size: 0, freedom: 0, tally: all, worth: -Infinity };
  let [tally, freedom] = [emptyTally(), -Math.log(levels.length)];
  for (let size = 1; size <= helpful.length && size < levels.length; size++) {
    tally = combineTallies(tally, helpful[size - 1].tally);
    freedom += Math.log((levels.length - size + 1) / size);
    const worth = objective.score(tally) - freedom;
    if (size > 1 && worth > best.worth) best = { size, freedom, tally, worth };
  }
  const codes = ascendingDistinct(helpful.slice(0, best.size).map((level) => level.code));
  return best.size > 0 && canName(axis, codes)
    ? choose({ axis, codes, freedom: best.freedom }, best.tally, objective)
    : undefined;
}

function bestLevels(axis: CategoryAxis, histogram: Histogram, objective: Objective): Choice | undefined {
  const choices: (Choice | undefined)[] = [];
  const leastRows = leastLevelRows(axis);
  for (let code = axis.published ? 1 : missingCode; code < codeCountOf(axis); code++) {
    const tally = rowsAt(histogram, code) >= leastRows ? tallyBetween(histogram, code, code) : undefined;
    if (tally && objective.score(tally) > -Infinity) choices.push(choose({ axis, codes: [code] }, tally, objective));
  }
  const addGroup = ({ codes, label, children }: LevelGroup): void => {
    if (canName(axis, codes)) choices.push(choose({ axis, codes, label }, tallyOfCodes(histogram, codes), objective));
    children.forEach(addGroup);
  };
  axis.groups.forEach(addGroup);
  if (!axis.published) choices.push(bestLevelSet(axis, histogram, objective));
  return bestOf(choices);
}

/** The one condition on an axis that is worth most, over the rows of the histogram. */
export function bestClause(axis: Axis, histogram: Histogram, objective: Objective): Choice | undefined {
  return axis.kind === 'number' ? bestRange(axis, histogram, objective) : bestLevels(axis, histogram, objective);
}
