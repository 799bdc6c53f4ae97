import { sum } from 'd3-array';
import type { PlainCode } from '../../../model/message';
import type { ClassModel, ClassTarget, Target } from '../dataset';
import type { Quantity } from './leak-tests';

export const stored = (name: PlainCode, values?: Float64Array): Quantity[] =>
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
  if (!probabilities || classes.length <= 2) return quantities;
  const margin = (row: number): number => {
    const [first, second] = probabilities.map((values) => values[row]).sort((a, b) => b - a);
    return first - second;
  };
  const entropy = (row: number): number => -sum(probabilities, (values) => values[row] * Math.log(values[row]));
  quantities.push(...computed('theScore', margin, entropy));
  if (truth) quantities.push(...computed('theError', (row) => probabilities[truth[row]]?.[row] ?? NaN));
  return quantities;
}

/** The numbers that people work out from a model and its truth. */
export function quantitiesOf(target: Target): Quantity[] {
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
