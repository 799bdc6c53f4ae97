import { sort, sum } from 'd3-array';
import type { PlainCode } from '../../../model/message';
import { labelCount, labelsOf } from '../../table/labels';
import { association, cellsOf, isProbability, medianOf, rangeOf, sampleRows, usedCodes } from '../../table/statistics';
import { isNumber, take, takeColumn, type CategoryColumn, type NumberColumn } from '../../table/table';
import { hintsOf } from '../columns/column-names';
import type { ClassTarget, Feature, FreeTarget, NumberTarget } from '../dataset';
import { actsAsInput, explainersOf, isCalibrated } from '../model/relations';
import { cutOf } from '../model/score-scale';
import { isBeyondChance, leftOver, mayTell, strays, stretchesOf, tells } from '../model/separation';
import { namesNoSubject, saysWhose, soundsDerived } from './causes';
import { standingsInGroups } from './standings';

// A column that was made from the truth need not match it exactly. It knows the truth far better than the model does,
// which none of the model's inputs can.

const [fewestRows, mostSuspects, mostLevels] = [20, 20, 32];
/** The correlation of two outputs that say the same. */
const leastLikeness = 0.7;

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
  const errors = sum(wrong);
  const score = model.score && take(model.score, rows);
  const output: NumberColumn = { kind: 'number', name: '', values: score ?? Float64Array.from(predicted) };
  const events = Float64Array.from(actual, (code) => +(code === positive));
  const canTell = (codes: Uint32Array): boolean => rows.length >= 5 * classes.length && strays(codes) >= fewestRows;
  const [hasClasses, hasErrors] = [actual, wrong].map(canTell);
  let sampled: Feature[] | undefined;
  const besides = ({ name }: Feature): Feature[] =>
    (sampled ??= features.map((each) => takeColumn(each, rows))).filter((other) => other.name !== name);

  /** Another model's probability holds at face value, and is made of the features. An input is one of them. */
  const isRival = (own: NumberColumn): boolean =>
    Math.abs(association(own.values, output.values).correlation) >= leastLikeness &&
    !cutOf(own.values, predicted) &&
    [own.values, own.values.map((share) => 1 - share)].some((shares) =>
      [events, score ?? events].some((each) => isCalibrated(shares, each)),
    ) &&
    explainersOf(own, besides(own)).length > 0 &&
    !actsAsInput(own, output, besides(own));
  /** One of its values marks just the lowest scores, or the highest. The others may rest on a feature too. */
  const hasBand = (own: CategoryColumn): boolean =>
    usedCodes(own)
      .map((code) => Uint32Array.from(own.codes, (each) => +(each === code)))
      .some((flags) => score && canTell(flags) && cutOf(score, flags));

  /** With many classes, a model's certainty has many forms. Other things have a margin or an entropy too. */
  const isCertainty = (own: NumberColumn): boolean => {
    const { has, words } = hintsOf(own);
    const followsErrors = (): boolean => isBeyondChance(association(own.values, Float64Array.from(wrong)));
    if (has('certainty', 'sureScore')) return isProbability(own) || followsErrors();
    const isInRange = rangeOf(own).least >= 0 && rangeOf(own).most <= Math.log2(classes.length);
    if (!isInRange || !(has('possibleCertainty') || (has('possibleScore') && isProbability(own)))) return false;
    // The errors go with a true blind spot too, so they count only where the name is of a model.
    const isOfModel = words.some((word) => /\D/.test(word) && saysWhose(word));
    const confidence = has('possibleCertainty') && model.confidence && take(model.confidence, rows);
    return (
      (isOfModel && followsErrors()) ||
      (!!confidence && Math.abs(association(own.values, confidence).correlation) >= leastLikeness)
    );
  };

  return (feature) => {
    const own = takeColumn(feature, rows);
    const isNamed = hintsOf(feature).truth > 0 || hintsOf(feature).has('finerTruth');
    const most = isNamed ? Math.max(12, 2 * classes.length) : classes.length;
    const isFew = labelCount(own) <= most && labelCount(feature) <= most;
    const labels = isFew ? labelsOf(own)?.column : undefined;
    // Nothing is a value of its own, as with an amount or a date that only one class has.
    const amounts = !labels && isNumber(own) ? own.values.map((value) => value || NaN) : undefined;
    const keysFor = (codes: Uint32Array): Uint32Array =>
      amounts
        ? stretchesOf(amounts, codes)
        : Uint32Array.from(labels?.codes ?? cellsOf(own), (cell) => (labels ? cell : +!!cell));
    const keys =
      hasClasses && errors >= (isNamed ? 1 : fewestRows) && (!amounts || mayTell(amounts, actual)) && keysFor(actual);
    if (keys && tells(keys, actual, errors) && !tells(keysFor(predicted), predicted, errors)) {
      const isCut = amounts && !isNamed && keys.includes(2);
      if (!isCut || (guessesAtCuts(amounts, keys, wrong, errors) && !actsAsInput(own, output, besides(own))))
        return 'theTruth';
    }
    if (classes.length === 2 && isNumber(own) && isProbability(own) && isRival(own)) return 'theScore';
    if (classes.length > 2 && isNumber(own) && namesNoSubject(own) && isCertainty(own)) return 'theScore';
    if (!soundsDerived(feature)) return undefined;
    if (own.kind === 'category' && own.levels.length <= mostLevels && hasBand(own)) return 'theScore';
    return labels && hasErrors && tells(keysFor(wrong), wrong) ? 'theError' : undefined;
  };
}

type Way = (own: number, other: number) => number;

const products: Way[] = [
  (own, other) => own * other,
  (own, other) => own / other,
  (own, other) => other / own,
  // A return or a discount, also in percent or as a logarithm.
  ...[1, -1, 0.01, -0.01].map((unit) => (own: number, other: number) => (1 + unit * own) * other),
  (own, other) => Math.exp(own) * other,
];
const midpoint: Way = (own, other) => (own + other) / 2;
const sums: Way[] = [(own, other) => own + other, midpoint, (own, other) => own - other, (own, other) => other - own];
const ways = [...products, ...sums];

/** The columns that give the truth back: alone, or with one feature as a price per area does. */
export function nearLeaksOfNumbers(
  features: readonly Feature[],
  target: NumberTarget | FreeTarget,
  sample: Uint32Array,
): (feature: Feature) => PlainCode | undefined {
  if (target.kind === 'outcome' || !target.truth) return () => undefined;
  const { truth, model } = target;
  // One row for each value, since a truth that is mostly 0 is matched by anything times 0.
  const usable = sample.filter((row) => Number.isFinite(truth[row] + model[row]));
  const rows = Uint32Array.from(new Map(Array.from(usable, (row) => [truth[row], row])).values());
  const actual = take(truth, rows);
  const residuals = actual.map((value, at) => value - model[rows[at]]);
  const shares = residuals.map((residual, at) => residual / (Math.abs(actual[at]) + Math.abs(model[rows[at]])));
  const numbers = (rows.length < fewestRows ? [] : features.filter(isNumber)).map((feature) => {
    const values = take(feature.values, rows);
    const [byResidual, byShare] = [residuals, shares].map((errors) => association(values, errors).correlation || 0);
    return { feature, values, knowledge: Math.max(Math.abs(byResidual), Math.abs(byShare)) };
  });
  // What was worked out from the truth is about as varied, and a quantity that the model lacks is not.
  const suspects = sort(numbers, ({ knowledge }) => -knowledge)
    .slice(0, mostSuspects)
    .filter(({ values }) => new Set(values).size >= rows.length / 4);

  const tolerance = leftOver * medianOf(residuals.map(Math.abs));
  const holdsOn = (count: number, way: Way, own: Float64Array, other: Float64Array): boolean => {
    const rebuilt = own.subarray(0, count).map((value, at) => way(value, other[at]));
    const unit = sums.includes(way) ? 1 : medianOf(rebuilt.map((value, at) => actual[at] / value));
    return rebuilt.filter((value, at) => Math.abs(unit * value - actual[at]) <= tolerance).length > (2 / 3) * count;
  };
  /** A few rows refute most ways. */
  const byWay = (way: Way, own: Float64Array, other: Float64Array): boolean =>
    [fewestRows, rows.length].every((count) => holdsOn(count, way, own, other));
  const output: NumberColumn = { kind: 'number', name: '', values: model };
  const made = suspects.filter(({ feature, values, knowledge }) => {
    const partnersBy = (some: readonly Way[]): typeof numbers =>
      numbers.filter((other) => other.feature !== feature && some.some((way) => byWay(way, values, other.values)));
    const knows = isBeyondChance({ correlation: knowledge, rows: rows.length });
    const partners = knows ? partnersBy(ways) : [];
    if (knows && byWay((value) => value, values, values)) return true;
    // Either of the two follows from the truth and the other. The model's input is the one that knows little of its error.
    if (partners.some((other) => other.knowledge < knowledge / 2)) return true;
    // Two that know alike are the truth's parts, and two around it are its ends, unless the model was given them.
    const isPart = partners.some((other) => other.knowledge < 2 * knowledge) || partnersBy([midpoint]).length > 0;
    return isPart && !actsAsInput(feature, output, features);
  });
  const isStanding = standingsInGroups(features, truth, model);
  return (feature) => (made.some((each) => each.feature === feature) || isStanding(feature) ? 'theTruth' : undefined);
}
