import { sort } from 'd3-array';
import type { PlainCode } from '../../../model/message';
import { labelCount, labelsOf } from '../../table/labels';
import { association, cellsOf, isProbability, medianOf, sampleRows, usedCodes } from '../../table/statistics';
import { isNumber, take, takeColumn, type NumberColumn } from '../../table/table';
import { hintsOf } from '../columns/column-names';
import type { ClassTarget, Feature, NumberTarget } from '../dataset';
import { actsAsInput, explainersOf, isCalibrated } from '../model/relations';
import { cutOf } from '../model/score-scale';
import { leftOver, strays, stretchesOf, tells } from '../model/separation';
import { soundsDerived } from './causes';

// A column that was made from the truth need not match it exactly. It knows the truth far better than the model does,
// which none of the model's inputs can.

const [fewestRows, mostSuspects] = [20, 20];

/** Without the number that its classes were cut from, a model can only guess on either side of a cut. */
function guessesAtCuts(values: Float64Array, keys: Uint32Array, wrong: Uint32Array, errors: number): boolean {
  const order = sort(keys.keys(), (row) => values[row]).filter((row) => keys[row] > 0);
  const reach = Math.ceil(Math.max(fewestRows / 2, errors / 4));
  const near = order.flatMap((row, at) =>
    at > 0 && keys[row] !== keys[order[at - 1]] ? order.slice(Math.max(0, at - reach), at + reach) : [],
  );
  return near.filter((row) => wrong[row]).length >= near.length / 4;
}

/** What a feature restates of a classifier's truth, errors or score, with a few slips. */
export function nearLeaksOfClasses(
  features: readonly Feature[],
  { truth, model, classes, positive }: ClassTarget,
): (feature: Feature) => PlainCode | undefined {
  if (!truth) return () => undefined;
  const rows = sampleRows(truth.length, 5000).filter(
    (row) => Math.max(truth[row], model.predicted[row]) < classes.length,
  );
  const [actual, predicted] = [truth, model.predicted].map((codes) => rows.map((row) => codes[row]));
  const wrong = actual.map((code, at) => +(code !== predicted[at]));
  const errors = wrong.reduce((sum, each) => sum + each, 0);
  const score = model.score && take(model.score, rows);
  const output: NumberColumn = { kind: 'number', name: '', values: score ?? Float64Array.from(predicted) };
  const events = Float64Array.from(actual, (code) => +(code === positive));
  let sampled: Feature[] | undefined;
  const others = (feature: Feature): Feature[] =>
    (sampled ??= features.map((each) => takeColumn(each, rows))).filter(({ name }) => name !== feature.name);
  const isInput = (feature: Feature): boolean => actsAsInput(takeColumn(feature, rows), output, others(feature));
  const canTell = rows.length >= 5 * classes.length && strays(actual) >= fewestRows;

  const givesTruth = (feature: Feature): boolean => {
    const isNamed = hintsOf(feature).truth > 0 || hintsOf(feature).has('finerTruth');
    if (!canTell || errors < (isNamed ? 1 : fewestRows)) return false;
    const isLabels = labelCount(feature) <= (isNamed ? Math.max(12, 2 * classes.length) : classes.length);
    const cells = cellsOf((isLabels && labelsOf(feature)?.column) || feature);
    // Nothing is a value of its own, as with an amount or a date that only one class has.
    const values = Float64Array.from(rows, (row) => cells[row] || NaN);
    const isCut = feature.kind === 'number' && cells === feature.values;
    const keysFor = (codes: Uint32Array): Uint32Array =>
      isCut ? stretchesOf(values, codes) : Uint32Array.from(values, (value) => value && (isLabels ? value : 1));
    const keys = keysFor(actual);
    if (!tells(keys, actual, errors) || tells(keysFor(predicted), predicted, errors)) return false;
    return isNamed || !isCut || (guessesAtCuts(values, keys, wrong, errors) && !(keys.includes(2) && isInput(feature)));
  };
  /** Another model's probability holds at face value, and is made of the features. An input is one of them. */
  const isRival = (feature: Feature): boolean => {
    if (classes.length !== 2 || !isNumber(feature) || !isProbability(feature)) return false;
    const own = takeColumn(feature, rows);
    const follows = ({ values }: NumberColumn): number => Math.abs(association(values, output.values).correlation);
    const holds = (values: Float64Array): boolean =>
      isCalibrated(values, events) || (!!score && isCalibrated(values, score));
    if (!(follows(own) >= 0.7) || cutOf(own.values, predicted)) return false;
    if (![own.values, own.values.map((value) => 1 - value)].some(holds)) return false;
    return explainersOf(own, others(feature)).length > 0 && !isInput(feature);
  };
  /** One of its values marks just the lowest scores, or the highest. The others may rest on a feature too. */
  const hasBand = (feature: Feature): boolean =>
    feature.kind === 'category' &&
    feature.levels.length <= 32 &&
    usedCodes(feature).some((code) => {
      const flags = rows.map((row) => +(feature.codes[row] === code));
      return score && strays(flags) >= fewestRows && cutOf(score, flags);
    });
  return (feature) => {
    if (givesTruth(feature)) return 'theTruth';
    if (isRival(feature) || (soundsDerived(feature) && hasBand(feature))) return 'theScore';
    const flags = soundsDerived(feature) && labelCount(feature) <= classes.length && labelsOf(feature)?.column.codes;
    return flags &&
      strays(wrong) >= fewestRows &&
      tells(
        rows.map((row) => flags[row]),
        wrong,
      )
      ? 'theError'
      : undefined;
  };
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

/** The places in `rows` of each two that follow one another in a group of the feature. */
function pairsBy(feature: Feature, rows: Uint32Array): [number, number][] {
  const [cells, last] = [cellsOf(feature), new Map<number, number>()];
  return [...rows].flatMap((row, at): [number, number][] => {
    const earlier = last.get(cells[row]);
    last.set(cells[row], at);
    return earlier === undefined ? [] : [[earlier, at]];
  });
}

/** The columns that give the truth back: alone, with one feature as a price per area does, or with a group's mean. */
export function nearLeaksOfNumbers(
  features: readonly Feature[],
  { truth, model }: NumberTarget,
  sample: Uint32Array,
): (feature: Feature) => PlainCode | undefined {
  if (!truth) return () => undefined;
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
  // What was worked out from the truth is about as varied, and a quantity that the model lacks is not.
  const suspects = sort(numbers, ({ knowledge }) => -knowledge)
    .slice(0, mostSuspects)
    .filter(
      ({ values, knowledge }) => knowledge > 3 / Math.sqrt(rows.length) && new Set(values).size >= rows.length / 4,
    );
  const groupings = suspects.length > 0 ? features.map((feature) => pairsBy(feature, rows)) : [];

  const tolerance = leftOver * medianOf(residuals.map(Math.abs));
  /** A few rows refute most ways. */
  const holds = (count: number, missesIn: (count: number) => ArrayLike<number>): boolean =>
    count >= fewestRows &&
    [fewestRows, count].every(
      (some) => Array.from(missesIn(some)).filter((miss) => Math.abs(miss) <= tolerance).length > (2 / 3) * some,
    );
  const byWay = (way: Way, own: Float64Array, other: Float64Array): boolean =>
    holds(rows.length, (count) => {
      const rebuilt = own.subarray(0, count).map((value, at) => way(value, other[at]));
      const unit = sums.includes(way) ? 1 : medianOf(rebuilt.map((value, at) => actual[at] / value));
      return rebuilt.map((value, at) => unit * value - actual[at]);
    });
  /** Less a mean, it lies around 0, and over one, around 1. One row of a group shows that mean to the next. */
  const byGroup = (own: Float64Array, centre: number, pairs: [number, number][]): boolean =>
    holds(pairs.length, (count) =>
      pairs
        .slice(0, count)
        .map(
          ([from, to]) =>
            (centre ? (actual[from] / own[from]) * own[to] : actual[from] - own[from] + own[to]) - actual[to],
        ),
    );
  const made = suspects.filter(
    ({ values, knowledge }) =>
      byWay((value) => value, values, values) ||
      // Either of the two follows from the truth and the other. The model's input is the one that knows little of its error.
      numbers.some(
        (other) => other.knowledge < knowledge / 2 && ways.some((way) => byWay(way, values, other.values)),
      ) ||
      [0, 1]
        .filter((centre) => values.some((value) => value < centre) && values.some((value) => value > centre))
        .some((centre) => groupings.some((pairs) => byGroup(values, centre, pairs))),
  );
  return (feature) => (made.some((each) => each.feature === feature) ? 'theTruth' : undefined);
}
