import { deviation } from 'd3-array';
import type { PlainCode } from '../../../model/message';
import { fewLabelsOf, levelsOf } from '../../table/labels';
import { medianOf, rangeOf } from '../../table/statistics';
import { hintsOf, means, saysWhose } from '../columns/column-names';
import type { Feature } from '../dataset';
import { explainedShare } from '../model/relations';
import { likeness } from '../model/separation';
import { isBandOf, movesWith, type Ordered } from './leak-tests';

// A column that decides a model's output or its errors follows them exactly, as one that was made from them does.
// Dropping a cause hides the finding that matters most, so a column stays unless something else gives it away.

export function soundsDerived(named: { readonly name: string }): boolean {
  const { has, prediction, score, truth, subject } = hintsOf(named);
  const isVerdict = subject.length > 0 && subject.every((word) => means(word, 'verdict'));
  return has('derived') || prediction + score + truth > 0 || isVerdict;
}

/** `top2_prob` and `xgb_confidence` say which score they are, or whose. `ocr_confidence` is about something else. */
export function namesNoSubject(column: Feature): boolean {
  const saysWhich = (word: string): boolean =>
    means(word, 'certainty', 'possibleCertainty', 'ofCertainty', 'ofModel', 'spread');
  return hintsOf(column).subject.every((word) => saysWhich(word) || saysWhose(word));
}

/** `price_diff` may be an error, but an `elo_diff` that goes with anything else is an input. */
export function namesOwnGap(column: Feature, followed: PlainCode): boolean {
  const { subject, has } = hintsOf(column);
  const isOwn = subject.some((word) => !means(word, 'derived') && !saysWhose(word));
  return followed !== 'theError' && has('gap') && isOwn && !has('surePrediction', 'sureScore', 'sureTruth');
}

/** For a column that follows from the true and the predicted class. Its name or its values may give it away. */
export function mayDecide(feature: Feature, classes: readonly string[]): boolean {
  const labels = fewLabelsOf(feature, classes.length);
  if (!labels || soundsDerived(feature)) return false;
  const levels = levelsOf(labels);
  return labels.isYesNo || !levels.some((level) => classes.includes(level) || soundsDerived({ name: level }));
}

/** The same numbers, perhaps turned over, in a unit such as percent, or counted from elsewhere, as a countdown that stops at 0 is. */
function isCopy(own: Float64Array, other: Float64Array): boolean {
  const exponents = own.map((value, at) => Math.log10(Math.abs(value / other[at]))).filter(Number.isFinite);
  const exponent = Math.round(medianOf(exponents));
  if (exponents.filter((each) => Math.abs(each - exponent) < 0.005).length > 0.8 * exponents.length) return true;
  const { least, most } = rangeOf({ values: own });
  const [inner, theirs] = [own, other].map((values) => values.filter((_, at) => own[at] > least && own[at] < most));
  return Math.abs(Number(deviation(inner)) / Number(deviation(theirs)) - 1) < 0.02 && likeness(inner, theirs) > 0.99;
}

/** Whole numbers from 0 or 1 that each hold as many of the ordered rows. */
function areCentiles(values: Float64Array): boolean {
  const { least, isWhole } = rangeOf({ values });
  const places = values.map((_, at) => at);
  return isWhole && (least === 0 || least === 1) && likeness(values, places) > 0.99;
}

export const isOutput = ({ name, isComputed }: Ordered): boolean =>
  (name === 'thePrediction' || name === 'theScore') && !isComputed;

/** Whether the model's output may be a function of this column alone, or its error a multiple of it. */
export function mayDrive(feature: Feature, quantity: Ordered, features: readonly Feature[]): boolean {
  const { name, rows } = quantity;
  if (feature.kind !== 'number' || !(isOutput(quantity) || name === 'theError')) return false;
  if (!movesWith(feature.values, quantity) || (soundsDerived(feature) && !namesOwnGap(feature, name))) return false;
  const [own, other] = [Float64Array.from(rows, (row) => feature.values[row]), Float64Array.from(rows, quantity.at)];
  const isApart = (each: Feature): boolean =>
    !(each.kind === 'number' && movesWith(each.values, quantity)) && !isBandOf(each, quantity);
  // A coarser column is an input that was rounded when it was saved, or was rounded from the output. Where other
  // columns explain most of it, they are the likelier inputs, and without it little is hidden.
  const isProduct = (): boolean =>
    isCopy(own, other) || areCentiles(own) || explainedShare(feature, features.filter(isApart)) > 0.5;
  if (new Set(own).size < rows.length / 2 && isProduct()) return false;
  return isOutput(quantity) || (likeness(own, other) > 0.9999 && !isCopy(own, other));
}
