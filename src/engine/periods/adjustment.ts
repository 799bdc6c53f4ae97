import { sum } from 'd3-array';
import { binomial, normal } from '../measures/expectation/distributions';
import type { Measure } from '../measures/measure';
import { meanOfTotals } from '../measures/statistic';
import { rankValues } from '../table/rank-values';
import { RowSet } from '../table/row-set';
import { hasAtMost } from '../table/statistics';
import { addOutcome, emptyTally, meanOf, varianceOf, weightedTally } from '../table/tally';
import { additiveFit } from './additive-fit';
import { termOfNumber } from './additive-terms';
import { periodsAmong, type Periods } from './comparable';
import type { Mix } from './mix';

/**
 * Two models of the features, by row, that take a change of mix out of some values. It is enough that one is right.
 * Neither sees the model's output, or a worse model's doubt would pass for harder rows.
 */
export interface Adjustment {
  /** The propensity: the chance that such a row is an audited one. */
  readonly chances: Float64Array;
  /** The value of such rows in the reference. For a novel row, that of the whole reference. */
  readonly expected: Float64Array;
}

export function adjustmentOf(
  values: Float64Array,
  periods: Periods,
  { terms, novel, isNow }: Mix,
  { weights, chances: known }: { weights?: Float64Array; chances?: Float64Array },
): Adjustment {
  const { now, before } = periodsAmong(periods, RowSet.between(values, -Infinity, Infinity));
  const chances = known?.slice() ?? additiveFit(terms, binomial, isNow, now.without(novel).or(before), weights);
  // Columns may matter only together, and that biases the estimate as far as it lies along the drift.
  const drift = hasAtMost(chances, 1) ? [] : [termOfNumber(rankValues(chances, false, true), before.indices())];
  const expected = additiveFit([...terms, ...drift], normal, values, before, weights);
  const was = meanOf(weightedTally(values, before.indices(), weights)) ?? 0;
  for (const row of novel.indices()) [chances[row], expected[row]] = [now.size / (now.size + before.size), was];
  return { chances, expected };
}

/**
 * What some rows' value would have moved by if each kind of row had done as it did before; and how many times wider the
 * reference's interval is for being weighed anew. It is the augmented inverse-propensity estimate.
 */
export function changeOfMix(
  { statistic, design: { weights }, overall, everyRow }: Measure,
  periods: Periods,
  { chances, expected }: Adjustment,
): { mix: number; widening: number } {
  const { linear, link } = statistic;
  const { now, before } = periodsAmong(periods, RowSet.between(linear, -Infinity, Infinity));
  const [recent, earlier] = [now.indices(), before.indices()];
  const [was, today] = [weightedTally(linear, earlier, weights), weightedTally(expected, recent, weights)];
  // The usual truncation, which leaves less and less bias as rows are added.
  const mostOdds = Math.sqrt(earlier.length) * (now.size / before.size);
  const oddsOf = (row: number): number => Math.min(mostOdds, chances[row] / (1 - chances[row]));
  const [residuals, noise] = [emptyTally(), emptyTally()];
  for (const row of earlier) {
    const weight = (weights ? weights[row] : 1) * oddsOf(row);
    addOutcome(residuals, linear[row] - expected[row], weight);
    addOutcome(noise, linear[row] - expected[row], weight ** 2);
  }
  // Kish's design effect, taken on the audited rows, which also show the heavy rows that the reference happens to lack.
  const kish = (sum(recent, oddsOf) / recent.length) * (was.defined / residuals.defined);
  // A few heavy rows that all agree are no more certain than others.
  const spread = Math.max(1, noise.squares / noise.defined / varianceOf(was) || 1);
  const widening = Math.sqrt(kish * spread);

  const centre = meanOfTotals(overall) ?? 0;
  const usual = overall.denominator / weightedTally(linear, everyRow.indices(), weights).defined;
  /** A ratio is linearised at the usual denominator, and these rows have their own. */
  const valueAt = (mean: number, rows: RowSet, weight: number): number =>
    link.value(centre + ((mean - centre) * usual * weight) / statistic.totals(rows).denominator);
  const mix =
    valueAt(today.sum / today.defined + residuals.sum / residuals.defined, now, today.defined) -
    valueAt(was.sum / was.defined, before, was.defined);
  // Where nothing has moved, rounding is all that is left.
  return { mix: Math.abs(mix) > 1e-9 * Math.abs(centre) ? mix : 0, widening: Math.max(1, widening || 1) };
}
