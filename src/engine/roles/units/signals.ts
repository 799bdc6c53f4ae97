import { ndcgOf, queryOutcomes, type Queries } from '../../table/ranking';
import { sampledReach } from '../../table/reach';
import { isWithinUnit, medianOf } from '../../table/statistics';
import type { Codes } from '../../table/table';
import { rankingOf, type ClassModel, type ClassTarget, type Target } from '../dataset';
import type { Signal } from './dependence';

const indicator = (codes: Codes, isOne: (code: number, row: number) => boolean): Float64Array => {
  const values = new Float64Array(codes.length);
  for (let row = 0; row < values.length; row++) values[row] = +isOne(codes[row], row);
  return values;
};

const less = (left: Float64Array, right: Float64Array): Float64Array => left.map((value, row) => value - right[row]);

function classSignals({ positive }: ClassTarget, truth: Codes, { predicted, score }: ClassModel): Float64Array[] {
  const errors = indicator(truth, (code, row) => code !== predicted[row]);
  if (positive === undefined) return [errors];
  const isPositive = (codes: Codes): Float64Array => indicator(codes, (code) => code === positive);
  return [less(isPositive(truth), score && isWithinUnit({ values: score }) ? score : isPositive(predicted)), errors];
}

function ofModels(target: Target, isOfOutput: boolean, queries?: Queries): Float64Array[][] {
  if (target.kind === 'outcome') return [target.values, target.baseline ?? []].flat().map((values) => [values]);
  if (target.kind === 'classes') {
    const { truth, positive } = target;
    return [target.model, target.baseline ?? []].flat().map((model) => {
      const ranking = queries && rankingOf({ ...target, model });
      if (ranking) return [queryOutcomes(queries, ranking, ndcgOf)];
      if (truth && !isOfOutput) return classSignals(target, truth, model);
      return [indicator(model.predicted, (code) => code === positive), ...(model.score ? [model.score] : [])];
    });
  }
  const { truth, model, baseline } = target;
  return (baseline ? [model, baseline] : [model]).map((own) => {
    if (!truth || isOfOutput) return [own];
    if (queries) return [queryOutcomes(queries, [own, truth], ndcgOf)];
    const residuals = less(truth, own);
    // A few large shops or broken days drown all other residuals, but not their signs.
    return [residuals.map(Math.sign), residuals, residuals.map(Math.abs)];
  });
}

/**
 * The residuals and the errors, of each model and of one less the other. With `isOfOutput` it is the output itself that
 * is audited, and with `queries` the order of each. Wild values are capped.
 */
export function signalsOf(target: Target, rows: Uint32Array, isOfOutput: boolean, queries?: Queries): Signal[] {
  const [own, baseline = []] = ofModels(target, isOfOutput, queries);
  const gaps =
    own.length === baseline.length ? own.slice(-1).map((values) => less(values, baseline[own.length - 1])) : [];
  return [...own, ...baseline, ...gaps].map((values) => {
    const centre = medianOf(values);
    const reach = sampledReach(rows, (row) => values[row] - centre);
    return { rows, values: values.map((value) => Math.max(-reach, Math.min(reach, value - centre))) };
  });
}
