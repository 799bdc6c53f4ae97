import { association, isProbability, rangeOf, usedCodes } from '../../table/statistics';
import { isNumber, type CategoryColumn, type NumberColumn } from '../../table/table';
import { hintsOf } from '../columns/column-names';
import type { Feature } from '../dataset';
import { actsAsInput, explainersOf, isCalibrated } from '../model/relations';
import { cutOf } from '../model/score-scale';
import { isBeyondChance, likeness } from '../model/separation';
import { namesNoSubject, saysWhose, soundsDerived } from './causes';
import { besides, canTell, type ClassSample } from './class-sample';

const mostLevels = 32;
/** The correlation of two outputs that say the same. */
const leastLikeness = 0.7;

/** Another model's probability holds at face value, and is made of the features. An input is one of them. */
function isRival(sample: ClassSample, own: NumberColumn): boolean {
  const { output, predicted, events, score = events } = sample;
  return (
    likeness(own.values, output.values) >= leastLikeness &&
    !cutOf(own.values, predicted) &&
    [own.values, own.values.map((share) => 1 - share)].some((shares) =>
      [events, score].some((each) => isCalibrated(shares, each)),
    ) &&
    explainersOf(own, besides(sample, own)).length > 0 &&
    !actsAsInput(own, output, besides(sample, own))
  );
}

/** With many classes, a model's certainty has many forms. Other things have a margin or an entropy too. */
function isCertainty({ wrong, classCount, confidence }: ClassSample, own: NumberColumn): boolean {
  const { has, words } = hintsOf(own);
  const followsErrors = (): boolean => isBeyondChance(association(own.values, Float64Array.from(wrong)));
  if (has('certainty', 'sureScore')) return isProbability(own) || followsErrors();
  const isInRange = rangeOf(own).least >= 0 && rangeOf(own).most <= Math.log2(classCount);
  if (!isInRange || !(has('possibleCertainty') || (has('possibleScore') && isProbability(own)))) return false;
  // The errors go with a true blind spot too, so they count only where the name is of a model.
  const isOfModel = words.some((word) => /\D/.test(word) && saysWhose(word));
  if (isOfModel && followsErrors()) return true;
  return has('possibleCertainty') && !!confidence && likeness(own.values, confidence) >= leastLikeness;
}

/** One of its values marks just the lowest scores, or the highest. The others may rest on a feature too. */
const hasBand = (sample: ClassSample, own: CategoryColumn): boolean =>
  usedCodes(own)
    .map((code) => Uint32Array.from(own.codes, (each) => +(each === code)))
    .some((flags) => sample.score && canTell(sample, flags) && cutOf(sample.score, flags));

/** Another model's score, or this one's as a certainty or a band. */
export function isFormOfScore(sample: ClassSample, own: Feature): boolean {
  if (own.kind === 'category') return soundsDerived(own) && own.levels.length <= mostLevels && hasBand(sample, own);
  if (!isNumber(own)) return false;
  if (sample.classCount > 2) return namesNoSubject(own) && isCertainty(sample, own);
  return sample.classCount === 2 && isProbability(own) && isRival(sample, own);
}
