import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import type { Interval } from '../../model/interval';
import { RowSet } from '../table/row-set';
import { tallyOf, varianceOf, type Tally } from '../table/tally';
import { pairOutcomes } from './row-outcomes';

const z95 = 1.959963984540054;

/** What a figure and its interval follow from. The value is `numerator / denominator`. */
export interface Totals {
  readonly rows: number;
  readonly defined: number;
  readonly numerator: number;
  readonly denominator: number;
  /** Of one row's influence on the value, times the defined rows squared: for a mean, of the outcomes. */
  readonly variance: number;
}

/** Rows whose proxy has been tallied already. A mean needs no more, so the rows are worked out only on demand. */
export interface Tallied {
  readonly tally: Tally;
  readonly rows: () => RowSet;
}

/** How the rows of a metric add up to its value. Its arrays are by row, with NaN where the metric is undefined. */
export interface Statistic {
  /** Each row's own value. */
  readonly outcomes: Float64Array;
  /** What is searched. Its mean over some rows lies above its overall mean exactly where their value does. */
  readonly proxy: Float64Array;
  /** Where the proxy's mean is not the value itself: a proxy whose mean passes `value` exactly where the value does. */
  readonly proxyAround?: (value: number) => Float64Array;
  /** Where the proxy is unfit to be tested: a loss from 0 to 1 that rises with each row's own value. */
  readonly boundedLoss?: Float64Array;
  /** Every outcome is 0 or 1. */
  readonly isProportion?: boolean;
  totals(rows: RowSet | Tallied): Totals;
}

export function meanStatistic(outcomes: Float64Array, isProportion = false): Statistic {
  return {
    outcomes,
    proxy: outcomes,
    isProportion,
    totals(given) {
      const tally = given instanceof RowSet ? given.tally(outcomes) : given.tally;
      const { rows, defined, sum } = tally;
      return { rows, defined, numerator: sum, denominator: defined, variance: varianceOf(tally) };
    },
  };
}

/** A ratio of two sums, linearised by the delta method. Both are NaN on the same rows, and no denominator is negative. */
export function ratioStatistic(numerators: Float64Array, denominators: Float64Array): Statistic {
  const [top, bottom] = [numerators, denominators].map(tallyOf);
  const proxyAround = (value: number): Float64Array =>
    numerators.map((numerator, row) => value + ((numerator - value * denominators[row]) * bottom.defined) / bottom.sum);
  return {
    outcomes: pairOutcomes(numerators, denominators, (numerator, denominator) => numerator / denominator),
    proxy: proxyAround(top.sum / bottom.sum),
    proxyAround,
    // The proxy of a row with a small denominator is small however wrong it is.
    boundedLoss: numerators.map((numerator, row) => numerator && numerator / (numerator + denominators[row])),
    totals(given) {
      const rows = given instanceof RowSet ? given : given.rows();
      const [numerator, { sum, defined }] = [rows.tally(numerators).sum, rows.tally(denominators)];
      // With no value, rows whose denominators are all zero would go unjudged. They get that of one average row.
      const denominator = sum || (defined && bottom.sum / bottom.defined);
      const value = numerator / denominator;
      const squares = rows
        .indices()
        .reduce((sum, row) => sum + ((numerators[row] - value * denominators[row]) ** 2 || 0), 0);
      return { rows: rows.size, defined, numerator, denominator, variance: (squares * defined) / denominator ** 2 };
    },
  };
}

export const valueOfTotals = ({ numerator, denominator }: Totals): number | null =>
  denominator > 0 ? numerator / denominator : null;

export function wilsonInterval({ defined, numerator: ones }: Totals): Interval {
  const centre = (ones + z95 ** 2 / 2) / (defined + z95 ** 2);
  const reach = (z95 * Math.sqrt((ones * (defined - ones)) / defined + z95 ** 2 / 4)) / (defined + z95 ** 2);
  return [ones === 0 ? 0 : centre - reach, ones === defined ? 1 : centre + reach];
}

export function studentInterval({ defined, numerator, denominator, variance }: Totals): Interval | null {
  if (defined < 2) return null;
  const reach = tQuantile(0.975, defined - 1) * Math.sqrt(variance / (defined - 1));
  return [numerator / denominator - reach, numerator / denominator + reach];
}

function valueWithVariance(
  { defined, numerator, denominator, variance }: Totals,
  isProportion?: boolean,
): [number, number] {
  if (!isProportion) return [numerator / denominator, variance / defined];
  const betaMean = (numerator + 1) / (defined + 2);
  return [betaMean, (betaMean * (1 - betaMean)) / (defined + 3)];
}

/** The paper's t of a subgroup against all rows. It is not corrected for the search. */
export function tValue(subgroup: Totals, all: Totals, { isProportion }: Statistic): number {
  const [value, variance] = valueWithVariance(subgroup, isProportion);
  const [overall, overallVariance] = valueWithVariance(all, isProportion);
  return variance + overallVariance === 0 ? 0 : Math.abs(value - overall) / Math.sqrt(variance + overallVariance);
}
