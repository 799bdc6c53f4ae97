import { sum } from 'd3-array';
import type { Dataset } from '../roles/dataset';
import { designEffectOf, type Design } from '../table/design';
import { RowSet } from '../table/row-set';
import { countCodes } from '../table/statistics';
import type { Codes } from '../table/table';
import { meanOf, tallyOf, varianceOf } from '../table/tally';
import { hasSpread } from './likelihood';
import { pairOutcomes } from './row-outcomes';

/** Standard errors. A model with no skill at all goes so far at most once in 700 audits. */
const leastDistance = 3;

/** By row, how far a truth and a prediction go together. In a random order their mean is 0, and their variance this. */
interface Terms {
  readonly values: Float64Array;
  readonly variance: number;
}

function areNegative({ values, variance }: Terms, { units }: Design): boolean {
  const tally = tallyOf(values);
  if (!(tally.sum < 0 && variance > 0)) return false;
  const rows = RowSet.between(values, -Infinity, Infinity).indices();
  // The terms' own variance collapses where a rare event is never hit.
  const spread = Math.max(variance, varianceOf(tally)) * designEffectOf(values, rows, { units });
  return tally.sum < -leastDistance * Math.sqrt(tally.defined * spread);
}

function covarianceTerms(left: Float64Array, right: Float64Array): Terms {
  const [x, y] = [left, right].map(tallyOf);
  const [meanX, meanY] = [meanOf(x) ?? 0, meanOf(y) ?? 0];
  return {
    values: pairOutcomes(left, right, (own, other) => (own - meanX) * (other - meanY)),
    variance: hasSpread(x) && hasSpread(y) ? varianceOf(x) * varianceOf(y) : 0,
  };
}

/** Those of Cohen's kappa. */
function agreementTerms(truth: Codes, predicted: Codes, classCount: number): Terms {
  const [actual, said] = [truth, predicted].map((codes) =>
    Array.from(countCodes(codes, classCount), (rows) => rows / truth.length),
  );
  const byChance = sum(actual, (share, code) => share * said[code]);
  const cubes = sum(actual, (share, code) => share * said[code] * (share + said[code]));
  return {
    values: pairOutcomes(truth, predicted, (own, guess) => +(own === guess) - said[own] - actual[guess] + byChance),
    variance: actual.includes(1) || said.includes(1) ? 0 : byChance + byChance ** 2 - cubes,
  };
}

/** Whether the model does clearly worse than its own predictions would in a random order, as after swapped labels. */
export function isInverted({ target, design, isPerQuery }: Dataset): boolean {
  if (target.kind === 'outcome' || !target.truth || target.baseline || isPerQuery) return false;
  if (target.kind === 'numbers') return areNegative(covarianceTerms(target.model, target.truth), design);
  const { truth, model, classes, positive } = target;
  if (!model.score || model.predicted.some((code) => code !== model.predicted[0]))
    return areNegative(agreementTerms(truth, model.predicted, classes.length), design);
  const events = pairOutcomes(truth, truth, (code) => +(code === positive));
  return areNegative(covarianceTerms(model.score, events), design);
}
