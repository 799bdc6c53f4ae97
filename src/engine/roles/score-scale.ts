import { message } from '../../model/message';
import { defaultThreshold } from '../../model/options/table';
import { UserError } from '../../model/user-error';
import { finiteRange, rangeOf, sortedValues } from '../table/statistics';
import type { Codes, NumberColumn } from '../table/table';
import { isLogit } from './class-columns';
import { hintsOf } from './column-names';

export interface ScoreScale {
  /** Probabilities where the scale allows, else the column's own numbers. */
  readonly values: Float64Array;
  readonly isProbability: boolean;
  /** In the column's own numbers, where its scale has a natural one. */
  readonly threshold?: number;
}

const percentWord = /^(prob|pct|percent|confidence|likelihood|chance)/;

export function scaleOf(column: NumberColumn): ScoreScale {
  const { values } = column;
  const { least, most } = rangeOf(column);
  if (isLogit(column) && (least < 0 || most > 1))
    return { values: values.map((logit) => 1 / (1 + Math.exp(-logit))), isProbability: true, threshold: 0 };
  if (least >= 0 && most <= 1) return { values, isProbability: true, threshold: defaultThreshold };
  const isPercent =
    least >= 0 &&
    most > 1.5 &&
    most <= 100 &&
    (column.name.includes('%') || hintsOf(column).words.some((word) => percentWord.test(word)));
  if (isPercent)
    return { values: values.map((percent) => percent / 100), isProbability: true, threshold: 100 * defaultThreshold };
  // A linear model of a 0/1 truth overshoots a little; a margin lies on both sides of zero.
  const overshoots = least >= -0.5 && most <= 1.5 && most > defaultThreshold;
  return {
    values,
    isProbability: false,
    threshold: overshoots ? defaultThreshold : least < 0 && most > 0 ? 0 : undefined,
  };
}

/** The best guess selects as many rows as truly have the class. */
export function thresholdDoubt(column: NumberColumn, actual: Codes | undefined, ofClass: number): Error {
  const [least, most] = finiteRange(column.values);
  const sorted = sortedValues(column.values);
  const share = actual ? actual.filter((code) => code === ofClass).length / actual.length : 0.5;
  const matching = sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * (1 - share)))];
  const [first, second] = [matching, (least + most) / 2].map((value) => String(Number(value.toPrecision(4))));
  const candidates = [
    { value: first, detail: message('matchingThreshold') },
    { value: second, detail: message('middleThreshold') },
  ];
  return new UserError('whichThreshold', [column.name, least, most], 'threshold').offering(
    candidates.slice(0, first === second ? 1 : 2),
  );
}
