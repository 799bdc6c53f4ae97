import { meanInfluences } from '../table/design';
import type { Formula } from '../table/formula';
import { RowSet } from '../table/row-set';
import type { Codes } from '../table/table';
import { tallyOf, varianceOf, weightedTally, type Tally } from '../table/tally';
import { pairOutcomes } from './row-outcomes';

/** What a figure follows from. Its mean is `numerator / denominator`. */
export interface Totals {
  readonly rows: number;
  readonly defined: number;
  readonly numerator: number;
  readonly denominator: number;
  /** Of one row's influence on the mean, times the defined rows squared: for a plain mean, of the outcomes. */
  readonly variance: number;
}

export type Fraction = Pick<Totals, 'numerator' | 'denominator'>;

/** Rows whose proxy has been tallied already. A plain mean needs no more, so the rows are worked out only on demand. */
export interface Tallied {
  readonly tally: Tally;
  readonly rows: () => RowSet;
}

/** A rising function from a mean to the metric's value, and back. */
export interface Link {
  value(mean: number): number;
  mean(value: number): number;
}

export const identity: Link = { value: (mean) => mean, mean: (value) => value };

/** The formulas behind a target's arrays. Each is undefined on every row where the table's columns do not give it. */
export interface Sources {
  numbers(values: Float64Array): Formula;
  isClass(codes: Codes, code: number): Formula;
  agree(truth: Codes, predicted: Codes): Formula;
}

/** What each row adds above the line and, unless that is 1, below it. */
export type RowFormula = (sources: Sources) => readonly [numerator: Formula, denominator?: Formula];

/** How the rows of a metric add up to its value. Its arrays are by row, with NaN where the metric is undefined. */
export interface Statistic {
  /** Each row's own value. */
  readonly outcomes: Float64Array;
  /** The overall mean, plus what each row adds to it for each unit of its weight. For a mean, the outcomes. */
  readonly linear: Float64Array;
  /** The same with the weights, which is searched. Its mean over some rows lies above the overall one where theirs does. */
  readonly proxy: Float64Array;
  /** Where the proxy's mean is not the rows' own: a proxy whose mean passes `mean` exactly where theirs does. */
  readonly proxyAround?: (mean: number) => Float64Array;
  /** The value is no ratio of sums, so the proxy is only near it. */
  readonly isRough?: boolean;
  /** Where `linear` is unfit to be tested: a loss from 0 to 1 that rises with each row's own value. */
  readonly boundedLoss?: Float64Array;
  /** Every outcome is 0 or 1. */
  readonly isProportion?: boolean;
  /** The mean lies from 0 to 1. */
  readonly isShare?: boolean;
  readonly link: Link;
  /** For rows that are not in memory. */
  readonly formula?: RowFormula;
  /** Where a share rests on two classes: the rows of the rarer. */
  rarerRows?(rows: Uint32Array): number;
  /** The mean of some rows if each were positive with its chance, for a value that the spread of those bears on. */
  expectedBy?(chances: Float64Array, rows: Uint32Array): number;
  totals(rows: RowSet | Tallied): Totals;
  /** How far each of these rows moves their mean, to the first order. */
  influences(rows: Uint32Array): Float64Array;
}

export const isPlainMean = ({ proxy, outcomes }: Statistic): boolean => proxy === outcomes;

export const meanOfTotals = ({ numerator, denominator }: Totals): number | null =>
  denominator > 0 ? numerator / denominator : null;

export function valueOf({ link }: Statistic, totals: Totals): number | null {
  const mean = meanOfTotals(totals);
  return mean === null ? null : link.value(mean);
}

const rowsOf = (given: RowSet | Tallied): Uint32Array => (given instanceof RowSet ? given : given.rows()).indices();

function totalsOf(numerator: number, denominator: number, influences: Float64Array): Totals {
  const { rows, defined, squares } = tallyOf(influences);
  return { rows, defined, numerator, denominator, variance: squares * defined };
}

/** Moves each value from `centre` by its weight over the mean weight. */
export function weighed(values: Float64Array, centre: number, weights?: Float64Array): Float64Array {
  if (!weights) return values;
  const usual = tallyOf(pairOutcomes(values, weights, (value, weight) => weight + 0 * value));
  return pairOutcomes(
    values,
    weights,
    (value, weight) => centre + ((value - centre) * weight * usual.defined) / usual.sum,
  );
}

/** A row of no weight is undefined. */
const whereWeighed = (values: Float64Array, weights?: Float64Array): Float64Array =>
  weights?.includes(0) ? values.map((value, row) => (weights[row] > 0 ? value : NaN)) : values;

export function meanStatistic(values: Float64Array, weights?: Float64Array, isProportion = false): Statistic {
  const outcomes = whereWeighed(values, weights);
  const plain = { outcomes, linear: outcomes, isProportion, isShare: isProportion };
  if (weights)
    return {
      ...ratioStatistic(
        outcomes,
        outcomes.map((outcome) => 1 + 0 * outcome),
        weights,
      ),
      ...plain,
      boundedLoss: undefined,
    };
  return {
    ...{ ...plain, proxy: outcomes, link: identity },
    influences: (rows) => meanInfluences(outcomes, rows),
    totals(given) {
      const tally = given instanceof RowSet ? given.tally(outcomes) : given.tally;
      const { rows, defined, sum } = tally;
      return { rows, defined, numerator: sum, denominator: defined, variance: varianceOf(tally) };
    },
  };
}

/** A ratio of two sums, linearised by the delta method. Both are NaN on the same rows, and no denominator is negative. */
export function ratioStatistic(tops: Float64Array, bottoms: Float64Array, weights?: Float64Array): Statistic {
  const [numerators, denominators] = [tops, bottoms].map((values) => whereWeighed(values, weights));
  const everyRow = RowSet.all(numerators.length).indices();
  const [top, bottom] = [numerators, denominators].map((values) => weightedTally(values, everyRow, weights));
  const linearAround = (mean: number): Float64Array =>
    pairOutcomes(numerators, denominators, (own, base) => mean + ((own - mean * base) * bottom.defined) / bottom.sum);
  const proxyAround = (mean: number): Float64Array => weighed(linearAround(mean), mean, weights);
  const solve = (rows: Uint32Array): Parameters<typeof totalsOf> => {
    const [{ sum: numerator }, base] = [numerators, denominators].map((values) => weightedTally(values, rows, weights));
    // With no value, rows whose denominators are all zero would go unjudged. They get that of one average row.
    const denominator = base.sum || (base.defined && ((bottom.sum / bottom.defined) * base.defined) / base.rows);
    const influences = new Float64Array(rows.length);
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      const gap = numerators[row] - (numerator / denominator || 0) * denominators[row];
      influences[index] = (gap * (weights ? weights[row] : 1)) / (denominator || 1);
    }
    return [numerator, denominator, influences];
  };
  const overall = top.sum / bottom.sum || 0;
  return {
    outcomes: pairOutcomes(numerators, denominators, (numerator, denominator) => numerator / denominator),
    ...{ linear: linearAround(overall), proxy: proxyAround(overall), proxyAround, link: identity },
    // The proxy of a row with a small denominator is small however wrong it is.
    boundedLoss: numerators.map((numerator, row) => numerator && numerator / (numerator + denominators[row])),
    totals: (given) => totalsOf(...solve(rowsOf(given))),
    influences: (rows) => solve(rows)[2],
  };
}

/** The value of some rows, and by index what each adds to it for each unit of its weight. NaN is undefined. */
export type Solver = (rows: Uint32Array) => { value: number; slopes: Float64Array };

/** For a value that is worked out from all its rows at once. `guide` gives the slopes that are searched, if they are others. */
export function roughStatistic(solve: Solver, rowCount: number, weights?: Float64Array, guide = solve): Statistic {
  const weightOf = (row: number): number => (weights ? weights[row] : 1);
  const solved = (rows: Uint32Array): Parameters<typeof totalsOf> => {
    const { value, slopes } = solve(rows);
    const mass = slopes.reduce((total, slope, index) => total + (Number.isNaN(slope) ? 0 : weightOf(rows[index])), 0);
    const influences = weights ? slopes.map((slope, index) => slope * (weights[rows[index]] || NaN)) : slopes;
    return Number.isNaN(value) ? [0, 0, influences] : [value * mass, mass, influences];
  };
  const everyRow = RowSet.all(rowCount).indices();
  const [numerator, mass] = solved(everyRow);
  const linear = whereWeighed(guide(everyRow).slopes, weights).map((slope) => numerator / mass + slope * mass);
  return {
    ...{
      outcomes: linear,
      linear,
      proxy: weighed(linear, numerator / mass, weights).slice(),
      link: identity,
      isRough: true,
    },
    totals: (given) => totalsOf(...solved(rowsOf(given))),
    influences: (rows) => solved(rows)[2],
  };
}
