import { sum } from 'd3-array';
import type { Dataset } from '../roles/dataset';
import { designEffectOf, type Design } from '../table/design';
import { RowSet } from '../table/row-set';
import { countCodes } from '../table/statistics';
import type { Codes } from '../table/table';
import { meanOf, tallyOf, varianceOf } from '../table/tally';
import { pairOutcomes } from './row-outcomes';

/** Standard errors. A model with no skill at all goes so far once in 700 audits. */
const leastDistance = 3;

/** Whether the mean of some rows' terms lies clearly below zero. */
function isNegative(terms: Float64Array, { units }: Design): boolean {
  const tally = tallyOf(terms);
  if (!(tally.sum < 0)) return false;
  const rows = RowSet.between(terms, -Infinity, Infinity).indices();
  const gaps = terms.map((term) => term - tally.sum / tally.defined);
  const effect = units.length > 0 ? designEffectOf(gaps, rows, { units }) : 1;
  return tally.sum < -leastDistance * Math.sqrt(tally.defined * varianceOf(tally) * effect);
}

function covarianceTerms(left: Float64Array, right: Float64Array): Float64Array {
  const [leftMean, rightMean] = [left, right].map((values) => meanOf(tallyOf(values)) ?? 0);
  return pairOutcomes(left, right, (x, y) => (x - leftMean) * (y - rightMean));
}

/** Being right, less what the same predictions in a random order would get. */
function agreementTerms(truth: Codes, predicted: Codes, classCount: number): Float64Array {
  const [actual, said] = [truth, predicted].map((codes) => countCodes(codes, classCount));
  const [actualShares, saidShares] = [actual, said].map((counts) => Array.from(counts, (rows) => rows / truth.length));
  const byChance = sum(actualShares, (share, code) => share * saidShares[code]);
  // The two shares have that mean as well, and taking them off leaves only the noise of the pairing.
  return pairOutcomes(
    truth,
    predicted,
    (own, guess) => +(own === guess) - saidShares[own] - actualShares[guess] + byChance,
  );
}

/** Whether the model does clearly worse than its own predictions would in a random order, as after swapped labels. */
export function isInverted({ target, design, isPerQuery }: Dataset): boolean {
  if (target.kind === 'outcome' || !target.truth || target.baseline || isPerQuery) return false;
  if (target.kind === 'numbers') return isNegative(covarianceTerms(target.model, target.truth), design);
  const { truth, model, classes, positive } = target;
  if (!model.score || model.predicted.some((code) => code !== model.predicted[0]))
    return isNegative(agreementTerms(truth, model.predicted, classes.length), design);
  const events = pairOutcomes(truth, truth, (code) => +(code === positive));
  return isNegative(covarianceTerms(model.score, events), design);
}
