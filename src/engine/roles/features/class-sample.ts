import { sum } from 'd3-array';
import { sampleRows } from '../../table/statistics';
import { take, takeColumn, type Codes, type NumberColumn } from '../../table/table';
import type { ClassTarget, Feature } from '../dataset';
import { fewestRows, strays } from '../model/separation';

/** A classifier's rows that have both a true and a predicted class, or some of them. */
export interface ClassSample {
  readonly classCount: number;
  readonly actual: Uint32Array;
  readonly predicted: Uint32Array;
  readonly wrong: Uint32Array;
  readonly errors: number;
  /** 1 where the truth is the positive class. */
  readonly events: Float64Array;
  readonly score?: Float64Array;
  readonly confidence?: Float64Array;
  /** The score, or else the predicted class. */
  readonly output: NumberColumn;
  readonly features: readonly Feature[];
}

export function classSample(features: readonly Feature[], truth: Codes, target: ClassTarget): ClassSample {
  const { model, classes, positive } = target;
  const rows = sampleRows(truth.length, 5000).filter(
    (row) => Math.max(truth[row], model.predicted[row]) < classes.length,
  );
  const [actual, predicted] = [truth, model.predicted].map((codes) => rows.map((row) => codes[row]));
  const wrong = actual.map((code, at) => +(code !== predicted[at]));
  const [score, confidence] = [model.score, model.confidence].map((values) => values && take(values, rows));
  return {
    ...{ classCount: classes.length, actual, predicted, wrong, errors: sum(wrong), score, confidence },
    events: Float64Array.from(actual, (code) => +(code === positive)),
    output: { kind: 'number', name: '', values: score ?? Float64Array.from(predicted) },
    features: features.map((each) => takeColumn(each, rows)),
  };
}

/** Whether the codes vary on enough rows for a column that tells them to mean something. */
export const canTell = ({ classCount }: ClassSample, codes: Uint32Array): boolean =>
  codes.length >= 5 * classCount && strays(codes) >= fewestRows;

export const besides = ({ features }: ClassSample, ...own: Feature[]): Feature[] =>
  features.filter((other) => !own.includes(other));
