import { RowSet } from '../../table/row-set';
import { memoised } from '../../table/statistics';
import { pairOutcomes } from '../row-outcomes';
import { normal } from './distributions';
import type { Forecast } from './forecasts';

/** How far from a half the share of truths above a trained median may lie, beyond two standard errors. */
const leeway = 0.02;

const sidesOf = memoised(({ observed, predicted }: Forecast) =>
  pairOutcomes(observed, predicted, (truth, said) => Math.sign(truth - said) / 2),
);

/**
 * A model that was trained for the absolute error predicts a median. Where the truth is more skewed its mean lies further
 * off, yet as many truths lie on either side, on these rows and on the others, and a shift would only do harm.
 */
export function isRightAsMedian(forecast: Forecast, rows: RowSet): boolean {
  if (forecast.distribution !== normal) return false;
  const sides = sidesOf(forecast);
  return [rows, RowSet.all(rows.rowCount).without(rows)].every((some) => {
    const { defined, sum } = some.tally(sides);
    return Math.abs(sum) <= leeway * defined + Math.sqrt(defined);
  });
}
