import { sort, sum } from 'd3-array';
import type { PlainCode } from '../../../model/message';
import { labelCount, labelsOf } from '../../table/labels';
import {
  association,
  cellsOf,
  hasAtMost,
  isProbability,
  isWithinUnit,
  memoised,
  rangeOf,
  sampleRows,
  usedCodes,
} from '../../table/statistics';
import { isNumber, take, takeColumn, type CategoryColumn, type NumberColumn } from '../../table/table';
import { hintsOf } from '../columns/column-names';
import type { ClassTarget, Feature } from '../dataset';
import { actsAsInput, explainersOf, isCalibrated } from '../model/relations';
import { cutOf } from '../model/score-scale';
import {
  fewestRows,
  isBeyondChance,
  likeness,
  mayTell,
  strays,
  stretchesOf,
  strongest,
  tells,
} from '../model/separation';
import { namesNoSubject, saysWhose, soundsDerived } from './causes';
import { plainWays } from './formulas';

// A column that was made from the truth need not match it exactly. It knows the truth far better than the model does,
// which none of the model's inputs can.

const [mostLevels, mostParts] = [32, 6];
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
  const chances = isWithinUnit(output) ? score : undefined;
  const events = Float64Array.from(actual, (code) => +(code === positive));
  const canTell = (codes: Uint32Array): boolean => rows.length >= 5 * classes.length && strays(codes) >= fewestRows;
  const [hasClasses, hasErrors] = [actual, wrong].map(canTell);
  const sampled = features.map((each) => takeColumn(each, rows));
  const numbers = sampled.filter(isNumber);
  const besides = (...own: Feature[]): Feature[] => sampled.filter((other) => !own.includes(other));

  /** Another model's probability holds at face value, and is made of the features. An input is one of them. */
  const isRival = (own: NumberColumn): boolean =>
    likeness(own.values, output.values) >= leastLikeness &&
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
    return (isOfModel && followsErrors()) || (!!confidence && likeness(own.values, confidence) >= leastLikeness);
  };

  const givesClasses = (keysFor: (codes: Uint32Array) => Uint32Array): boolean =>
    tells(keysFor(actual), actual, errors) && !tells(keysFor(predicted), predicted, errors);
  const isUnseen = (own: Feature, values: Float64Array, others: Feature[]): boolean =>
    guessesAtCuts(values, stretchesOf(values, actual), wrong, errors) && !actsAsInput(own, output, others);
  /** Of two numbers whose sum, difference or ratio the classes were cut from, an input knows little of the model's errors. */
  const partsOfTruth = (): NumberColumn[] => {
    const misses = chances
      ? [events.map((event, at) => event - chances[at])]
      : classes
          .slice(0, 3)
          .map((_, own) => Float64Array.from(actual, (code, at) => +(code === own) - +(predicted[at] === own)));
    const knowledge = memoised(({ values }: NumberColumn) => Math.max(...misses.map((each) => likeness(values, each))));
    const knowing = numbers.filter((own) => isBeyondChance({ correlation: knowledge(own), rows: rows.length }));
    return strongest(knowing, knowledge)
      .slice(0, mostParts)
      .flatMap((own) => {
        // What gives the classes alone would also give them beside any small number.
        const isWhole = ({ values }: NumberColumn): boolean => tells(stretchesOf(values, actual), actual, errors);
        const closeness = (other: NumberColumn): number =>
          Math.max(knowledge(other), likeness(own.values, other.values));
        const isPartner = (other: NumberColumn): boolean =>
          other !== own &&
          plainWays.some((way) => {
            const values = own.values.map((value, at) => way(value, other.values[at]));
            const gives = mayTell(values, actual) && givesClasses((codes) => stretchesOf(values, codes));
            return gives && !isWhole(other) && isUnseen({ ...own, values }, values, besides(own, other));
          });
        const partner = isWhole(own) ? undefined : strongest(numbers, closeness).find(isPartner);
        return partner && knowledge(own) > knowledge(partner) / 2 && !actsAsInput(own, output, besides(own))
          ? [own]
          : [];
      });
  };
  const parts = hasClasses && errors >= fewestRows ? partsOfTruth() : [];
  const cells = actual.map((code, at) => code * classes.length + predicted[at]);
  // A few rows refute most columns.
  const firstCells = cells.subarray(0, 200);
  /**
   * Whether it is a gain, a loss or nothing follows from the true and the predicted class. Where one of them or the
   * errors tell as much, it may be their cause, unless only wrong rows have it and it is called a cost.
   */
  const isPayoff = (own: NumberColumn): boolean => {
    const { values } = own;
    const signsOf = (some: Uint32Array): Uint32Array => some.map((_, at) => 1 + Math.sign(values[at] || 0));
    if (!tells(firstCells, signsOf(firstCells)) || hasAtMost(values, 2) || values.every((value) => value > 0))
      return false;
    const signs = signsOf(cells);
    const isCost = (soundsDerived(own) || hintsOf(own).has('cost')) && values.every((value, at) => !value || wrong[at]);
    const untold = isCost ? strays(signs) : Math.min(...[actual, predicted, wrong].map((keys) => strays(signs, keys)));
    return untold >= fewestRows / 2 && tells(cells, signs, untold);
  };

  return (feature) => {
    const own = sampled[features.indexOf(feature)];
    if (isNumber(own) && parts.includes(own)) return 'theTruth';
    if (isNumber(own) && isPayoff(own)) return 'theError';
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
    const mayGive = hasClasses && errors >= (isNamed ? 1 : fewestRows) && (!amounts || mayTell(amounts, actual));
    if (mayGive && givesClasses(keysFor)) {
      const isCut = amounts && !isNamed && keysFor(actual).includes(2);
      if (!isCut || isUnseen(own, amounts, besides(own))) return 'theTruth';
    }
    if (classes.length === 2 && isNumber(own) && isProbability(own) && isRival(own)) return 'theScore';
    if (classes.length > 2 && isNumber(own) && namesNoSubject(own) && isCertainty(own)) return 'theScore';
    if (!soundsDerived(feature)) return undefined;
    if (own.kind === 'category' && own.levels.length <= mostLevels && hasBand(own)) return 'theScore';
    return labels && hasErrors && tells(keysFor(wrong), wrong) ? 'theError' : undefined;
  };
}
