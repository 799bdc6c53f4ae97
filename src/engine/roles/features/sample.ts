import { sum } from 'd3-array';
import type { PlainCode } from '../../../model/message';
import { fewLabelsOf } from '../../table/labels';
import { cellsOf, isWithinUnit, memoised, sampleRows } from '../../table/statistics';
import { isNumber, take, takeColumn, type NumberColumn } from '../../table/table';
import type { ClassTarget, Feature } from '../dataset';
import { agreementOf } from '../model/agreement';
import { fewestRows, isBeyondChance, likeness, strays, strongest } from '../model/separation';
import { runsOfRows } from '../units/keys';
import { mostBands } from './leak-tests';

/** Some rows of a model's file, on which the leaks that are not exact are looked for. */
export interface Sample {
  readonly features: readonly Feature[];
  readonly numbers: readonly NumberColumn[];
  /** The predicted amount, the score, or else the predicted class. */
  readonly output: NumberColumn;
  /** The truth less the output, in one form or several. */
  readonly misses: readonly Float64Array[];
  /** How closely a column follows those. A model's inputs know little of them. */
  readonly knowledge: (own: Feature) => number;
  readonly errorSizes?: Float64Array;
  /** Where it is an amount. */
  readonly truth?: Float64Array;
  /** Where it is a class: 1 for the positive one. */
  readonly events?: Float64Array;
  readonly score?: Float64Array;
}

export type NumberSample = Sample & Required<Pick<Sample, 'truth' | 'errorSizes'>>;

/** Its rows have both a true and a predicted class. */
export interface ClassSample extends Sample {
  readonly classCount: number;
  readonly actual: Uint32Array;
  readonly predicted: Uint32Array;
  readonly wrong: Uint32Array;
  readonly errors: number;
  readonly events: Float64Array;
  readonly confidence?: Float64Array;
}

/** What some columns restate. */
export type Leaks = readonly [PlainCode, readonly Feature[]];

const asColumn = (values: Float64Array): NumberColumn => ({ kind: 'number', name: '', values });

function sampleOf(all: readonly Feature[], rows: Uint32Array, output: Float64Array, misses: Float64Array[]): Sample {
  const features = all.map((each) => takeColumn(each, rows));
  return {
    features,
    numbers: features.filter(isNumber),
    output: asColumn(output),
    misses,
    knowledge: knowledgeOf(misses),
  };
}

/** In runs of rows, so that small groups stay whole. */
export function numberSample(features: readonly Feature[], actual: Float64Array, model: Float64Array): NumberSample {
  const rows = runsOfRows(actual.length);
  const [truth, predicted] = [take(actual, rows), take(model, rows)];
  const residuals = truth.map((value, at) => value - predicted[at]);
  const shares = residuals.map((gap, at) => gap / (Math.abs(truth[at]) + Math.abs(predicted[at])));
  return { ...sampleOf(features, rows, predicted, [residuals, shares]), errorSizes: residuals.map(Math.abs), truth };
}

/** With no truth, the model counts as right on every row. */
export function classSample(features: readonly Feature[], target: ClassTarget): ClassSample {
  const { model, classes, positive, truth = model.predicted } = target;
  const rows = sampleRows(truth.length, 5000).filter(
    (row) => Math.max(truth[row], model.predicted[row]) < classes.length,
  );
  const [actual, predicted] = [truth, model.predicted].map((codes) => rows.map((row) => codes[row]));
  const wrong = actual.map((code, at) => +(code !== predicted[at]));
  const [score, confidence] = [model.score, model.confidence].map((values) => values && take(values, rows));
  const events = Float64Array.from(actual, (code) => +(code === positive));
  const gaps = score && isWithinUnit({ values: score }) ? score.map((share, at) => events[at] - share) : undefined;
  const missesOf = (own: number): Float64Array =>
    events.map((_, at) => +(actual[at] === own) - +(predicted[at] === own));
  const misses = gaps ? [gaps] : classes.slice(0, 3).map((_, own) => missesOf(own));
  return {
    ...sampleOf(features, rows, score ?? Float64Array.from(predicted), misses),
    ...{ classCount: classes.length, actual, predicted, wrong, errors: sum(wrong), score, confidence, events },
    errorSizes: target.truth && gaps?.map(Math.abs),
  };
}

/** How closely a column follows the nearest of these. */
export function knowledgeOf(quantities: readonly Float64Array[]): (own: Feature) => number {
  const likenessTo = (own: Feature, values: Float64Array): number =>
    isNumber(own)
      ? likeness(own.values, values)
      : fewLabelsOf(own, mostBands)
        ? agreementOf(own, asColumn(values), Infinity)
        : 0;
  return memoised((own: Feature) => Math.max(0, ...quantities.map((values) => likenessTo(own, values))));
}

/** So many suspects are tried with every choice of partners. */
export const mostParts = 6;

export const suspectsAmong = <Own extends Feature>(all: readonly Own[], knowledge: Sample['knowledge']): Own[] =>
  strongest(all, knowledge).filter((own) => isBeyondChance({ correlation: knowledge(own), rows: cellsOf(own).length }));

/** Whether the codes vary on enough rows for a column that tells them to mean something. */
export const canTell = ({ classCount }: ClassSample, codes: Uint32Array): boolean =>
  codes.length >= 5 * classCount && strays(codes) >= fewestRows;
