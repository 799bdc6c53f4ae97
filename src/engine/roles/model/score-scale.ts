import { message, UserError } from '../../../model/message';
import { defaultThreshold } from '../../../model/options/table';
import { finiteRange, isWithinUnit, rangeOf, sortedValues } from '../../table/statistics';
import type { Codes, NumberColumn } from '../../table/table';
import { isLogit } from './class-columns';
import { hintsOf } from '../columns/column-names';
import { tools } from '../columns/conventions';

interface ScoreScale {
  /** Probabilities where the scale allows, else the column's own numbers. */
  readonly values: Float64Array;
  readonly isProbability: boolean;
  /** In the column's own numbers, where its scale has a natural one. */
  readonly threshold?: number;
}

/** Where one threshold on the values gives the two classes 0 and 1: the class above it, and the gap that it lies in. */
export function cutOf(values: Float64Array, classes: ArrayLike<number>): { above: number; gap: number[] } | undefined {
  const [least, most] = [new Float64Array(2).fill(Infinity), new Float64Array(2).fill(-Infinity)];
  for (let row = 0; row < values.length; row++) {
    const code = classes[row];
    if (!(code < 2)) continue;
    if (values[row] < least[code]) least[code] = values[row];
    if (values[row] > most[code]) most[code] = values[row];
  }
  const above = [1, 0].find((code) => least[code] >= most[1 - code] && most[code] > least[1 - code]);
  if (above === undefined || ![...least, ...most].every(Number.isFinite)) return undefined;
  return { above, gap: [most[1 - above], least[above]] };
}

const percentWord = /^(prob|pct|percent|confidence|likelihood|chance)/;

export function scaleOf(column: NumberColumn): ScoreScale {
  const { values } = column;
  if (isWithinUnit(column)) return { values, isProbability: true, threshold: defaultThreshold };
  const { least, most } = rangeOf(column);
  // A linear model of a 0/1 truth overshoots a little; a margin lies on both sides of zero.
  const overshoots = least >= -0.5 && most <= 1.5 && most > defaultThreshold;
  if (isLogit(column) || (!overshoots && tools.some(({ logit }) => logit?.test(column.name))))
    return { values: values.map((logit) => 1 / (1 + Math.exp(-logit))), isProbability: true, threshold: 0 };
  const hasPercentName = column.name.includes('%') || hintsOf(column).words.some((word) => percentWord.test(word));
  if (hasPercentName && least >= 0 && most > 1.5 && most <= 100)
    return { values: values.map((percent) => percent / 100), isProbability: true, threshold: 100 * defaultThreshold };
  if (overshoots) return { values, isProbability: false, threshold: defaultThreshold };
  return { values, isProbability: false, threshold: least < 0 && most > 0 ? 0 : undefined };
}

/** The best guess selects as many rows as truly have the class. */
export function thresholdDoubt(column: NumberColumn, actual: Codes | undefined, ofClass: number): Error {
  const [least, most] = finiteRange(column.values);
  const sorted = sortedValues(column.values);
  const share = actual ? actual.filter((code) => code === ofClass).length / actual.length : 0.5;
  const matching = sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * (1 - share)))] ?? least;
  const [first, second] = [matching, (least + most) / 2].map((value) => String(Number(value.toPrecision(4))));
  const answers = [{ value: first, detail: message('matchingThreshold') }];
  if (second !== first) answers.push({ value: second, detail: message('middleThreshold') });
  return new UserError('whichThreshold', [column.name, least, most], 'threshold').offering(answers);
}
