import { fewLabelsOf } from '../../table/labels';
import { hasAtMost } from '../../table/statistics';
import type { NumberColumn } from '../../table/table';
import { hintsOf, means, namesRunnersUp, saysWhose } from '../columns/column-names';
import type { Feature } from '../dataset';
import { fewestRows, strays, tells } from '../model/separation';
import { soundsDerived } from './causes';
import { canTell, type ClassSample } from './sample';

/** A few rows refute most columns. */
const firstRows = 200;

/**
 * Whether it is a gain, a loss or nothing follows from the true and the predicted class. Where one of them or the
 * errors tell as much, it may be their cause, unless only wrong rows have it and it is called a cost.
 */
export function isPayoff({ actual, predicted, wrong, classCount }: ClassSample, own: NumberColumn): boolean {
  const { values } = own;
  const cellsIn = (some: Uint32Array): Uint32Array => some.map((code, at) => code * classCount + predicted[at]);
  const firstCells = cellsIn(actual.subarray(0, firstRows));
  const signsOf = (some: Uint32Array): Uint32Array => some.map((_, at) => 1 + Math.sign(values[at] || 0));
  if (!tells(firstCells, signsOf(firstCells)) || hasAtMost(values, 2) || values.every((value) => value > 0))
    return false;
  const [cells, signs] = [cellsIn(actual), signsOf(actual)];
  const isCost = (soundsDerived(own) || hintsOf(own).has('cost')) && values.every((value, at) => !value || wrong[at]);
  const untold = isCost ? strays(signs) : Math.min(...[actual, predicted, wrong].map((keys) => strays(signs, keys)));
  return untold >= fewestRows / 2 && tells(cells, signs, untold);
}

/** `in_top5` and `nearly_correct` judge the model, while `address_correct` and `second_attempt` are about an input. */
export function namesCorrectness(column: Feature): boolean {
  const { subject, has, words } = hintsOf(column);
  const saysHow = (word: string): boolean => means(word, 'correctness', 'leniency', 'ofModel') || saysWhose(word);
  const signs = [has('correctness'), words.includes('top') && namesRunnersUp(column)];
  return signs.every(Boolean) || (signs.includes(true) && subject.every(saysHow));
}

/** A column named like a verdict that tells the errors, or a lenient verdict: one that every right row passes. */
export function marksErrors(sample: ClassSample, own: Feature): boolean {
  const { wrong, classCount } = sample;
  const isVerdict = namesCorrectness(own);
  const labels = (isVerdict || soundsDerived(own)) && fewLabelsOf(own, classCount);
  if (!labels) return false;
  const codes = Uint32Array.from(labels.column.codes);
  if (isVerdict && labels.keys.length === 2 && new Set(codes.filter((code, at) => code && !wrong[at])).size === 1)
    return true;
  return soundsDerived(own) && canTell(sample, wrong) && tells(codes, wrong);
}
