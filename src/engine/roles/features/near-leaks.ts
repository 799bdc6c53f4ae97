import { sort } from 'd3-array';
import type { PlainCode } from '../../../model/message';
import { labelCount, labelsOf } from '../../table/labels';
import { association, countCodes, medianOf, sampleRows, usedCodes } from '../../table/statistics';
import { isNumber, take } from '../../table/table';
import { soundsDerived } from './causes';
import type { ClassTarget, Feature, NumberTarget } from '../dataset';
import { cutOf } from '../model/score-scale';

// A column that was made from the truth need not match it exactly. It knows the truth far better than the model does,
// which none of the model's inputs can.

/** The share of the model's error that such a column leaves at most. */
const leftOver = 0.1;
const [mostCodes, fewestRows] = [32, 20];

/** The rows whose value is not the commonest of their key, and those not the commonest of all. Both count from 0. */
function strays(rows: Uint32Array, valueAt: (row: number) => number, keyAt: (row: number) => number): [number, number] {
  const counts = Array.from({ length: mostCodes + 1 }, () => new Uint32Array(mostCodes));
  for (const row of rows) [counts[keyAt(row)], counts[mostCodes]].forEach((byValue) => byValue[valueAt(row)]++);
  const commonest = counts.map((byValue) => Math.max(...byValue));
  const overall = commonest.pop() ?? 0;
  return [rows.length - commonest.reduce((sum, count) => sum + count), rows.length - overall];
}

/** Whether one of its values marks just the lowest scores, or the highest. The others may rest on a feature too. */
function hasBand(feature: Feature, scores: Float64Array, rows: Uint32Array): boolean {
  if (feature.kind !== 'category' || feature.levels.length > mostCodes) return false;
  return usedCodes(feature).some((code) => {
    const flags = rows.map((row) => +(feature.codes[row] === code));
    return Math.min(...countCodes(flags, 2)) >= fewestRows && cutOf(scores, flags) !== undefined;
  });
}

/** A flag of the errors with a few slips; the truth with a few slips; or an amount that only one class has. */
export function nearlyRestated(feature: Feature, { truth, model, classes }: ClassTarget): PlainCode | undefined {
  if (!truth || classes.length >= mostCodes) return undefined;
  const { predicted } = model;
  const rows = sampleRows(truth.length, 5000).filter((row) => Math.max(truth[row], predicted[row]) < classes.length);
  const labels = labelCount(feature) <= classes.length ? labelsOf(feature)?.column : undefined;
  const isWrong = (row: number): number => +(truth[row] !== predicted[row]);
  const errors = rows.reduce((sum, row) => sum + isWrong(row), 0);
  if (errors < fewestRows || (labels?.levels.length ?? 0) > mostCodes) return undefined;
  const cells = feature.kind === 'category' ? feature.codes : feature.values;
  const codeAt = (row: number): number => (labels ? labels.codes[row] : cells[row] ? 1 : 0);
  const explains = (valueAt: (row: number) => number): boolean => {
    const [left, all] = strays(rows, valueAt, codeAt);
    return all >= fewestRows && left <= leftOver * Math.min(errors, all);
  };
  if (explains((row) => truth[row])) return 'theTruth';
  if (model.score && soundsDerived(feature) && hasBand(feature, take(model.score, rows), rows)) return 'theScore';
  return labels && soundsDerived(feature) && explains(isWrong) ? 'theError' : undefined;
}

type Way = (own: number, other: number) => number;

const products: Way[] = [
  (own, other) => own * other,
  (own, other) => own / other,
  (own, other) => other / own,
  // A return or a discount, also in percent or as a logarithm.
  ...[1, -1, 0.01, -0.01].map(
    (unit): Way =>
      (own, other) =>
        (1 + unit * own) * other,
  ),
  (own, other) => Math.exp(own) * other,
];
const sums: Way[] = [(own, other) => own + other, (own, other) => own - other, (own, other) => other - own];

const ways = [...products, ...sums];

const mostSuspects = 20;

/** The columns that give the truth back, in any unit: alone, or with one feature, as a price per area does. */
export function madeWithFeatures(
  features: readonly Feature[],
  { truth, model }: NumberTarget,
  sample: Uint32Array,
): Feature[] {
  if (!truth) return [];
  // One row for each value, since a truth that is mostly 0 is matched by anything times 0.
  const usable = sample.filter((row) => Number.isFinite(truth[row] + model[row]));
  const rows = Uint32Array.from(new Map(Array.from(usable, (row) => [truth[row], row])).values());
  const actual = take(truth, rows);
  const residuals = actual.map((value, at) => value - model[rows[at]]);
  const shares = residuals.map((residual, at) => residual / (Math.abs(actual[at]) + Math.abs(model[rows[at]])));
  const numbers = (rows.length < fewestRows ? [] : features.filter(isNumber)).map((feature) => {
    const values = take(feature.values, rows);
    const knowledge = Math.max(
      ...[residuals, shares].map((errors) => Math.abs(association(values, errors).correlation) || 0),
    );
    return { feature, values, knowledge };
  });

  const tolerance = leftOver * medianOf(residuals.map(Math.abs));
  const givesTruth = (way: Way, own: Float64Array, other: Float64Array, count: number): boolean => {
    const rebuilt = own.subarray(0, count).map((value, at) => way(value, other[at]));
    const unit = sums.includes(way) ? 1 : medianOf(rebuilt.map((value, at) => actual[at] / value));
    return rebuilt.filter((value, at) => Math.abs(unit * value - actual[at]) <= tolerance).length > (2 / 3) * count;
  };
  const holds = (way: Way, own: Float64Array, other: Float64Array): boolean =>
    givesTruth(way, own, other, fewestRows) && givesTruth(way, own, other, rows.length);
  return (
    sort(numbers, ({ knowledge }) => -knowledge)
      .slice(0, mostSuspects)
      // What was worked out from the truth is about as varied, and a quantity that the model lacks is not.
      .filter(
        ({ values, knowledge }) => knowledge > 3 / Math.sqrt(rows.length) && new Set(values).size >= rows.length / 4,
      )
      .filter(
        ({ values, knowledge }) =>
          holds((value) => value, values, values) ||
          // Either of the two follows from the truth and the other. The model's input is the one that knows little of its error.
          numbers.some(
            (other) => other.knowledge < knowledge / 2 && ways.some((way) => holds(way, values, other.values)),
          ),
      )
      .map(({ feature }) => feature)
  );
}
