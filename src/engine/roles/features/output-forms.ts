import { sort } from 'd3-array';
import { association, isProbability, rangeOf } from '../../table/statistics';
import type { NumberColumn } from '../../table/table';
import { hintsOf, saysWhose } from '../columns/column-names';
import { actsAsOutput, isCalibrated } from '../model/relations';
import { cutOf } from '../model/score-scale';
import { finiteMean, isBeyondChance, leastLikeness, likeness } from '../model/separation';
import { namesNoSubject } from './causes';
import type { ClassSample, NumberSample } from './sample';

// Outputs that no name ties to a model. They hold at face value and are made of the features; an input is one of them.

function isRival({ output, predicted, events, score = events, features }: ClassSample, own: NumberColumn): boolean {
  return (
    likeness(own.values, output.values) >= leastLikeness &&
    !cutOf(own.values, predicted) &&
    [own.values, own.values.map((share) => 1 - share)].some((shares) =>
      [events, score].some((each) => isCalibrated(shares, each)),
    ) &&
    actsAsOutput(own, output, features)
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

/** Another model's score, or this one's as a certainty. */
export function isFormOfScore(sample: ClassSample, own: NumberColumn): boolean {
  if (sample.classCount > 2) return namesNoSubject(own) && isCertainty(sample, own);
  return sample.classCount === 2 && isProbability(own) && isRival(sample, own);
}

/** The mean size of a normal error, in standard deviations, and how far a model's own estimate may be off. */
const [meanSize, mostOff] = [Math.sqrt(2 / Math.PI), 1.2];

/** A standard deviation or a variance of the prediction. The errors rise with it, and are as large as it says. */
export function isSpread({ errorSizes, output, features }: NumberSample, own: NumberColumn): boolean {
  if (rangeOf(own).least < 0 || rangeOf(own).isWhole || hintsOf(own).has('decoy')) return false;
  const link = association(own.values, errorSizes);
  if (link.correlation < 0 || !isBeyondChance(link)) return false;
  if (hintsOf(own).has('spread') && namesNoSubject(own)) return true;
  const order = sort(own.values.keys(), (row) => own.values[row]);
  const thirds = [0, 1, 2].map((third) => order.slice((third * order.length) / 3, ((third + 1) * order.length) / 3));
  const holdsAs = (power: number): boolean =>
    thirds.every((rows) => {
      const size = finiteMean(Float64Array.from(rows, (row) => errorSizes[row] / own.values[row] ** power));
      return Math.abs(Math.log(size / meanSize)) < Math.log(mostOff);
    });
  return [1, 0.5].some(holdsAs) && actsAsOutput(own, output, features);
}
