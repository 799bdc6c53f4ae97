import { mode, variance } from 'd3-array';
import { fewLabelsOf } from '../../table/labels';
import { byName } from '../../table/order';
import { association, cellsOf, memoised, sampleRows } from '../../table/statistics';
import { cellText, decode, isNumber, take, takeColumn, type Column, type NumberColumn } from '../../table/table';
import { indicatorOf, type Fit } from './agreement';
import { hintsOf } from '../columns/column-names';
import { cutOf } from './score-scale';
import { finiteMean, isBeyondChance, likeness, meansBy } from './separation';

// What tells a truth from other columns that agree with a model's output.

const sampleSize = 2000;
const mostExplainers = 12;

function dot(left: Float64Array, right: Float64Array): number {
  let sum = 0;
  for (let row = 0; row < left.length; row++) sum += left[row] * right[row];
  return sum;
}

/** Of mean 0 and length 1, or all zeros. A missing value is the mean. */
function standardised(values: Float64Array): Float64Array {
  const mean = finiteMean(values);
  const centred = values.map((value) => (Number.isFinite(value) ? value - mean : 0));
  const length = Math.sqrt(dot(centred, centred)) || 1;
  return centred.map((value) => value / length);
}

/** What a straight line through `explainer` leaves of `values`. */
function without(values: Float64Array, explainer: Float64Array): Float64Array {
  const squares = dot(explainer, explainer);
  const slope = squares > 1e-9 ? dot(values, explainer) / squares : 0;
  return values.map((value, row) => value - slope * explainer[row]);
}

/** What the best plane through the `explainers` leaves of each of the `kept`. All have a mean of 0. */
function withoutAll(explainers: readonly Float64Array[], kept: readonly Float64Array[]): Float64Array[] {
  let left = [...explainers, ...kept];
  while (left.length > kept.length) left = left.slice(1).map((values) => without(values, left[0]));
  return left;
}

/** The residuals of a linear regression. */
export function unexplainedBy(values: Float64Array, explainers: readonly Float64Array[]): Float64Array {
  const mean = finiteMean(values);
  return withoutAll(explainers.map(standardised), [values.map((value) => value - mean)])[0];
}

const standardSample = memoised(({ values }: NumberColumn) =>
  standardised(take(values, sampleRows(values.length, sampleSize))),
);

/** On a sample of rows. A category stands for the mean output of its rows. One with few rows to a value would explain anything. */
function sampled(whole: Column, output?: Float64Array): Float64Array | undefined {
  if (whole.kind !== 'category') return whole.kind === 'text' ? undefined : standardSample(whole);
  const { codes, levels } = takeColumn(whole, sampleRows(whole.codes.length, sampleSize));
  if (!output) return standardised(Float64Array.from(codes, (code) => code || NaN));
  const { means, counts } = meansBy(codes, output, levels.length);
  if (counts.filter(Boolean).length > Math.max(3, codes.length / 50)) return undefined;
  return standardised(decode(codes, means, new Float64Array(codes.length)));
}

/** The values of the columns that `output` follows beyond chance, the closest first. */
function explainersOf(output: Column, pool: readonly Column[]): Float64Array[] {
  const whole = sampled(output);
  if (!whole) return [];
  return pool
    .filter((column) => column !== output && !hintsOf(column).has('derived'))
    .sort(byName)
    .flatMap((column) => sampled(column, whole) ?? [])
    .map((values) => ({ values, strength: Math.abs(dot(values, whole)) }))
    .filter(({ strength }) => isBeyondChance({ correlation: strength, rows: whole.length }))
    .sort((a, b) => b.strength - a.strength)
    .map(({ values }) => values);
}

/** The share of a column's variance that a plane through the others explains. */
export function explainedShare(column: Column, pool: readonly Column[]): number {
  const [left] = withoutAll(explainersOf(column, pool).slice(0, mostExplainers), [sampled(column) as Float64Array]);
  return 1 - dot(left, left);
}

/**
 * Whether `output` follows `candidate` as it would one of the model's inputs. A model sees its truth only through the
 * features, so that likeness fades once they are allowed for. An input's does not, and the features explain the rest.
 */
export function actsAsInput(candidate: Column, output: Column, pool: readonly Column[]): boolean {
  const whole = sampled(output);
  const own = whole && sampled(candidate, whole);
  if (!whole || !own) return false;
  const others = pool.filter((column) => column !== candidate);
  const left = withoutAll(explainersOf(output, others).slice(0, mostExplainers), [whole, own]);
  const shared = dot(whole, own) ** 2;
  const unexplained = without(left[0], left[1]);
  const sharedLeft = 1 - dot(unexplained, unexplained) / dot(left[0], left[0]);
  // Any yes/no feature could pass for a truth, while few amounts are on the prediction's scale.
  const mayKeep = hintsOf(candidate).truth === 0 && fewLabelsOf(candidate, 2) ? 0.8 : 1;
  return sharedLeft > mayKeep * shared && dot(unexplained, unexplained) < 0.9 * (1 - shared) - 1e-9;
}

/** Whether the column looks like a second output: made of the features, no input of `output`, and seldom repeated, as a ratio of counts is. */
export function actsAsOutput(own: NumberColumn, output: Column, pool: readonly Column[]): boolean {
  const some = take(own.values, sampleRows(own.values.length, sampleSize));
  const commonest = mode(some);
  if (some.filter((value) => value === commonest).length > some.length / 5) return false;
  return explainersOf(own, pool).length > 0 && !actsAsInput(own, output, pool);
}

const witnessRows = 200;
const residualForms = [(gap: number) => gap, (gap: number) => -gap, Math.abs, (gap: number) => gap ** 2];

/** Whether one of the `others` is the pair's residual, its size or its square, or says which rows are right. */
export function hasWitness(truth: Column, output: Column, fit: Fit, others: readonly Column[]): boolean {
  if (truth.kind === 'text' || fit.as === 'score' || fit.isTurned) return false;
  const rows = sampleRows(cellsOf(truth).length, witnessRows);
  const errors =
    fit.as === 'numbers' && isNumber(truth) && isNumber(output)
      ? residualForms.map((form) => Float64Array.from(rows, (row) => form(truth.values[row] - output.values[row])))
      : [Float64Array.from(rows, (row) => +(cellText(truth, row) === cellText(output, row)))];
  const telling = [...rows.keys()].filter((at) => errors[0][at]).slice(0, 3);
  return others.some((other) => {
    if (other === truth || other === output || other.kind === 'text') return false;
    const isNear = (error: Float64Array): boolean =>
      telling.some((at) => Math.abs(cellsOf(other)[rows[at]] / error[at] - 1) < 0.1);
    if (fit.as === 'numbers' ? !errors.some(isNear) : !fewLabelsOf(other, 2)) return false;
    const cells = Float64Array.from(rows, (row) => cellsOf(other)[row]);
    const links = errors.map((error) => association(error, cells));
    return links.some((link) => (fit.as === 'numbers' ? link.concordance > 0.999 : Math.abs(link.correlation) > 0.9));
  });
}

/** Whether the other column's two classes are a cut of the score. */
export function isCutOf(score: Column, other: Column): boolean {
  const labels = fewLabelsOf(other, 2);
  return isNumber(score) && labels?.keys.length === 2 && !!cutOf(score.values, indicatorOf(labels, labels.keys[0]));
}

export const givesExactly = (output: Column, other: Column, fit: Fit): boolean =>
  fit.as === 'score' ? isCutOf(output, other) : fit.agreement > 1 - 1e-9;

/** The share of the truth's variance that the forecast leaves at face value. */
const missOf = (forecast: Float64Array, truth: Float64Array): number =>
  finiteMean(truth.map((value, row) => (value - forecast[row]) ** 2)) / Number(variance(truth));

/** Whether the forecast, at face value, explains nearly as much as the best straight line through it. */
export const isCalibrated = (forecast: Float64Array, truth: Float64Array): boolean =>
  1 - missOf(forecast, truth) >= 0.9 * likeness(forecast, truth) ** 2;

/** A prediction varies less than its truth, which has noise besides. */
export const isRougher = (output: Float64Array, truth: Float64Array): boolean =>
  Number(variance(output)) > 1.03 * Number(variance(truth));

/** Whether a straight line through the output would mend much of its gap to the other column, as it seldom does to a truth. */
export const isOffScale = (output: Float64Array, other: Float64Array): boolean =>
  1 - likeness(output, other) ** 2 < 0.8 * missOf(output, other);

/** Whether the amounts are off by under a quarter of the truth, on average. */
export const isNear = (output: Float64Array, truth: Float64Array): boolean =>
  finiteMean(truth.map((value, row) => Math.abs(value - output[row]))) < finiteMean(truth) / 4;

/** A truth is its prediction plus noise, so their gap goes with the truth, `lead` times as closely. What a model copies has no such noise. */
export function hasOwnNoise(predicted: Float64Array, actual: Float64Array, lead = 1): boolean {
  const gaps = actual.map((value, row) => value - predicted[row]);
  const [own, other] = [actual, predicted].map((values) => association(gaps, values));
  return own.correlation - lead * Math.abs(other.correlation) > 2 / Math.sqrt(own.rows) && isBeyondChance(own);
}
