import { sum } from 'd3-array';
import type { PlainCode } from '../../../model/message';
import { labelCount } from '../../table/labels';
import { association, cellsOf, meanRanks, sampleRows } from '../../table/statistics';
import { take, type Codes } from '../../table/table';
import { amountsOf } from '../model/agreement';
import { mayDecide, mayDrive, namesOwnGap, soundsDerived } from './causes';
import { hintsOf, namesMerit } from '../columns/column-names';
import type { ClassModel, ClassTarget, Feature, Target } from '../dataset';
import { nearLeaksOfNumbers } from './formulas';
import { multiplesOf } from './multiples';
import { nearLeaksOfClasses } from './near-leaks';
import {
  inOrder,
  isBandOf,
  isFunctionOf,
  isThickAtCuts,
  mostOnScale,
  movesWith,
  type Ordered,
  type Quantity,
} from './leak-tests';

const sampleSize = 600;

const stored = (name: PlainCode, values?: Float64Array): Quantity[] =>
  values ? [{ name, at: (row) => values[row], isComputed: false }] : [];
const computed = (name: PlainCode, ...ways: Quantity['at'][]): Quantity[] =>
  ways.map((at) => ({ name, at, isComputed: true }));

/** The scores and errors that people multiply by an amount. */
function factorsOf(target: Target): Quantity[] {
  if (target.kind === 'outcome') return [];
  if (target.kind !== 'classes') {
    const { truth, model } = target;
    return truth ? computed('theError', (row) => model[row] - truth[row]) : [];
  }
  const {
    truth,
    positive,
    model: { score },
  } = target;
  if (!score) return [];
  const gaps = truth ? computed('theError', (row) => score[row] - +(truth[row] === positive)) : [];
  return [
    ...computed(
      'theScore',
      (row) => score[row],
      (row) => 1 - score[row],
    ),
    ...gaps,
  ];
}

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
  if (!probabilities || classes.length <= 2) return quantities;
  const sharesAt = (row: number): number[] => probabilities.map((values) => values[row]).sort((a, b) => b - a);
  const margin = (row: number): number =>
    sharesAt(row)
      .slice(0, 2)
      .reduce((first, second) => first - second);
  const entropy = (row: number): number => -sum(probabilities, (values) => values[row] * Math.log(values[row]));
  quantities.push(...computed('theScore', margin, entropy));
  if (truth) quantities.push(...computed('theError', (row) => probabilities[truth[row]]?.[row] ?? NaN));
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

/** What a column restates by following from the true and the predicted classes. */
function restatedClasses(feature: Feature, { truth, model, baseline, classes }: ClassTarget): PlainCode | undefined {
  const cells = cellsOf(feature);
  const keyAt = (sides: readonly Codes[], row: number): number =>
    sides.reduce((key, codes) => (codes[row] < classes.length ? key * classes.length + codes[row] : NaN), 0);
  const follows = (...sides: (Codes | undefined)[]): boolean => {
    const known = sides.filter((codes) => codes !== undefined);
    return known.length > 0 && isFunctionOf(cells, (row) => keyAt(known, row));
  };
  if (!follows(truth, model.predicted, baseline?.predicted)) return undefined;
  if (follows(truth)) return 'theTruth';
  if (mayDecide(feature, classes)) return undefined;
  return follows(model.predicted) ? 'thePrediction' : 'theError';
}

/** The rank correlation from which a column restates a quantity, where its name lets a likeness do. */
function leastLikeness(feature: Feature, { name, rows }: Ordered): number | undefined {
  // Another verdict on the same rows, such as a second metric, is only roughly like the outcome.
  if (name === 'theOutcome' && (namesMerit(feature.name) || hintsOf(feature).has('failure'))) return 0.5;
  if (feature.kind === 'number' && hintsOf(feature).has('derived') && !namesOwnGap(feature, name)) return 0.95;
  // A count that is 0 on the passes ranks like them, and may be why the others failed.
  return name === 'theOutcome' && (rows.length > 2 || labelCount(feature) <= 2) ? 0.98 : undefined;
}

function isLike(feature: Feature, quantity: Ordered, sample: Uint32Array): boolean {
  const least = leastLikeness(feature, quantity);
  const values = least && amountsOf(feature);
  if (!least || !values) return false;
  const sides = [take(values, sample), Float64Array.from(sample, quantity.at)];
  const [own, other] = sides.map((each) => meanRanks(each, (place) => place));
  const { correlation, rows } = association(own, other);
  return rows >= 30 && Math.abs(correlation) >= least;
}

/** The features that restate the truth, the prediction, a score or the error, each with what it restates. */
export function findLeaks(features: readonly Feature[], target: Target, rowCount: number): [Feature, PlainCode][] {
  const sample = sampleRows(rowCount, sampleSize);
  const quantities = quantitiesOf(target).map((quantity) => inOrder(quantity, sample));
  const amounts = quantities.find(({ name }) => name === 'theTruth' || name === 'theOutcome');
  const exactly = (feature: Feature): PlainCode | undefined => {
    if (amounts && isFunctionOf(cellsOf(feature), amounts.at, 12)) return amounts.name;
    // Scores gather at both ends, so only among amounts does a thin stretch speak for a cause.
    const mayCause = (quantity: Ordered): boolean =>
      target.kind === 'numbers' &&
      quantity.rows.length > mostOnScale &&
      !soundsDerived(feature) &&
      !isThickAtCuts(feature, quantity);
    const follows = (quantity: Ordered): boolean =>
      (feature.kind === 'number' && movesWith(feature.values, quantity)) ||
      isLike(feature, quantity, sample) ||
      (isBandOf(feature, quantity) && !mayCause(quantity));
    return (target.kind === 'classes' ? restatedClasses(feature, target) : undefined) ?? quantities.find(follows)?.name;
  };
  const nearly =
    target.kind === 'classes' ? nearLeaksOfClasses(features, target) : nearLeaksOfNumbers(features, target, sample);
  const multiples = factorsOf(target).flatMap((factor) =>
    multiplesOf(features, factor, rowCount).map((own) => ({
      own,
      ...inOrder(stored(factor.name, own.values)[0], sample),
    })),
  );
  // The multiple itself, or its rank.
  const asMultiple = (feature: Feature): PlainCode | undefined =>
    multiples.find((each) => each.own === feature || (feature.kind === 'number' && movesWith(feature.values, each)))
      ?.name;
  const open = features.filter((feature) => !quantities.some((quantity) => mayDrive(feature, quantity)));
  return open.flatMap((feature) => {
    const restated = (feature.kind === 'date' ? undefined : exactly(feature)) ?? nearly(feature) ?? asMultiple(feature);
    return restated ? [[feature, restated]] : [];
  });
}
