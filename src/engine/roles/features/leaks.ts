import type { PlainCode } from '../../../model/message';
import { association, cellsOf, meanRanks, sampleRows } from '../../table/statistics';
import { take, type Codes } from '../../table/table';
import { labelsOf } from '../../table/labels';
import { indicatorOf } from '../model/agreement';
import { mayDecide, mayDrive } from './causes';
import { hintsOf, namesMerit } from '../columns/column-names';
import type { ClassModel, ClassTarget, Feature, Target } from '../dataset';
import { madeWithFeatures, nearlyRestated } from './near-leaks';
import { inOrder, isBandOf, isFunctionOf, movesWith, type Ordered, type Quantity } from './leak-tests';

const sampleSize = 600;

const stored = (name: PlainCode, values?: Float64Array): Quantity[] =>
  values ? [{ name, at: (row) => values[row], isComputed: false }] : [];
const computed = (name: PlainCode, ...ways: Quantity['at'][]): Quantity[] =>
  ways.map((at) => ({ name, at, isComputed: true }));

function residuals(model: Float64Array, truth: Float64Array): Quantity[] {
  const residual = (row: number): number => model[row] - truth[row];
  const relative = [truth, model].map((base) => (row: number) => residual(row) / base[row]);
  const symmetric = (row: number): number => residual(row) / (Math.abs(model[row]) + Math.abs(truth[row]));
  const sizes = [residual, ...relative, symmetric].map((signed) => (row: number) => Math.abs(signed(row)));
  return computed('theError', residual, relative[0], ...sizes);
}

function classQuantities({ truth, positive, classes }: ClassTarget, model: ClassModel): Quantity[] {
  const { score, probabilities, confidence } = model;
  const quantities = [...stored('theScore', score), ...stored('theScore', confidence)];
  if (score) quantities.push(...computed('theScore', (row) => Math.abs(score[row] - 0.5)));
  if (score && truth) {
    const gap = (row: number): number => (truth[row] < classes.length ? score[row] - +(truth[row] === positive) : NaN);
    quantities.push(...computed('theError', gap, (row) => Math.abs(gap(row))));
  }
  if (probabilities && truth && classes.length > 2)
    quantities.push(...computed('theError', (row) => probabilities[truth[row]]?.[row] ?? NaN));
  return quantities;
}

function quantitiesOf(target: Target): Quantity[] {
  if (target.kind === 'outcome') return stored('theOutcome', target.values);
  if (target.kind === 'classes')
    return [target.model, target.baseline].flatMap((model) => (model ? classQuantities(target, model) : []));
  const { truth, model, baseline } = target;
  const models = baseline ? [model, baseline] : [model];
  const { lower, upper } = target.range?.interval ?? {};
  const beyond =
    truth && lower && upper
      ? computed('theError', (row) => Math.max(lower[row] - truth[row], truth[row] - upper[row]))
      : [];
  return [
    ...beyond,
    ...stored('theTruth', truth),
    ...models.flatMap((each) => [...stored('thePrediction', each), ...(truth ? residuals(each, truth) : [])]),
  ];
}

/** What a column restates by following from the classes, or by giving away a truth that the model gets wrong. */
function restatedClasses(feature: Feature, { truth, model, baseline, classes }: ClassTarget): PlainCode | undefined {
  const cells = cellsOf(feature);
  const follows = (...sides: (Codes | undefined)[]): boolean => {
    const known = sides.filter((codes) => codes !== undefined);
    const keyAt = (row: number): number => {
      let key = 0;
      for (const codes of known) key = codes[row] < classes.length ? key * classes.length + codes[row] : NaN;
      return key;
    };
    return known.length > 0 && isFunctionOf(cells, keyAt);
  };
  if (follows(truth, model.predicted, baseline?.predicted)) {
    if (follows(truth)) return 'theTruth';
    if (mayDecide(feature, classes)) return undefined;
    return follows(model.predicted) ? 'thePrediction' : 'theError';
  }

  const hints = hintsOf(feature);
  if (!truth || cells.length < 100 || !(hints.truth > 0 || hints.has('finerTruth'))) return undefined;
  const cellAt = (row: number): number => (truth[row] < classes.length ? cells[row] : NaN);
  return isFunctionOf(truth, cellAt, Math.max(12, 2 * classes.length)) && !isFunctionOf(model.predicted, cellAt)
    ? 'theTruth'
    : undefined;
}

/** A name such as `residual` or `entropy` lets a close likeness do, where another name needs an exact one. */
function nearlyFollows(values: Float64Array, { rows }: Ordered): boolean {
  const likeness = (some: readonly number[]): number => {
    const ranks = meanRanks(take(values, Uint32Array.from(some)), (place) => place);
    return Math.abs(association(ranks, Float64Array.from(some.keys())).correlation);
  };
  const stride = Math.floor(rows.length / 20);
  return stride > 0 && likeness(rows.filter((_, at) => at % stride === 0)) > 0.6 && likeness(rows) > 0.95;
}

/** Another verdict on the same rows, such as a second metric, restates an outcome from this correlation on. */
const [verdictLikeness, copyLikeness] = [0.5, 0.98];

function restatesOutcome(feature: Feature, outcomes: Float64Array, sample: Uint32Array): boolean {
  const labels = feature.kind === 'category' ? labelsOf(feature) : undefined;
  const values = feature.kind === 'number' ? feature.values : labels?.isYesNo && indicatorOf(labels, '1');
  if (!values) return false;
  const [own, other] = [values, outcomes].map((each) => meanRanks(take(each, sample), (place) => place));
  const { correlation, rows } = association(own, other);
  return (
    rows >= 30 &&
    Math.abs(correlation) >=
      (namesMerit(feature.name) || hintsOf(feature).has('failure') ? verdictLikeness : copyLikeness)
  );
}

/** The features that restate the truth, the prediction, a score or the error, each with what it restates. */
export function findLeaks(features: readonly Feature[], target: Target, rowCount: number): Map<Feature, PlainCode> {
  const sample = sampleRows(rowCount, sampleSize);
  const quantities = quantitiesOf(target).map((quantity) => inOrder(quantity, sample));

  const made = target.kind === 'numbers' ? madeWithFeatures(features, target, sample) : [];
  const amounts = quantities.find(({ name }) => name === 'theTruth' || name === 'theOutcome');
  const restated = (feature: Feature): PlainCode | undefined => {
    const follows = (quantity: Ordered): boolean =>
      (feature.kind === 'number' &&
        (movesWith(feature.values, quantity) ||
          (hintsOf(feature).has('derived') && nearlyFollows(feature.values, quantity)))) ||
      isBandOf(feature, quantity);
    if (quantities.some((quantity) => mayDrive(feature, quantity))) return undefined;
    if (target.kind === 'outcome' && restatesOutcome(feature, target.values, sample)) return 'theOutcome';
    if (amounts && isFunctionOf(cellsOf(feature), amounts.at, 12)) return amounts.name;
    if (target.kind === 'classes')
      return restatedClasses(feature, target) ?? quantities.find(follows)?.name ?? nearlyRestated(feature, target);

    return quantities.find(follows)?.name ?? (made.includes(feature) ? 'theTruth' : undefined);
  };
  const leaks = new Map<Feature, PlainCode>();
  for (const feature of features) {
    const name =
      feature.kind !== 'date'
        ? restated(feature)
        : target.kind === 'classes'
          ? nearlyRestated(feature, target)
          : undefined;
    if (name !== undefined) leaks.set(feature, name);
  }
  return leaks;
}
