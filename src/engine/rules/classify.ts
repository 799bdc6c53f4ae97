import { max, sum } from 'd3-array';
import type { MiningOptions } from '../../model/options/table';
import type { Rule } from '../../model/rules';

import type { Bounds } from '../table/range-conditions';
import { memoised } from '../table/statistics';
import { meanOf, varianceOf } from '../table/tally';
import type { BinnedTarget } from './binned-target';
import {
  allErrorsOf,
  countInBin,
  rowsOfRule,
  ruleSample,
  tallyOfItems,
  type MeasuredRule,
  type RuleSample,
} from './measure-rule';
import { classRatio, fallsShort, isBestGuess, isIncorrect, isShifted, zScores } from './verdicts';

export type Verdict = Pick<Rule, 'pattern' | 'cause' | 'unrealOn' | 'learned' | 'errorKind'>;

type Truth = NonNullable<BinnedTarget['truth']>;

/** How often two rows have the same class: the accuracy of guessing by the classes' frequencies. */
function chanceOf({ counts }: Truth, rowCount: number): number {
  return counts.reduce((total, count) => total + (count / rowCount) ** 2, 0);
}

/** For two classes, the standard deviation of a 0/1 truth; for many, no less than the error of guessing. */
function classSpread(truth: Truth, rowCount: number): number {
  const guessingError = Math.max(0, 1 - chanceOf(truth, rowCount));
  return Math.max(Math.sqrt(guessingError / 2), guessingError);
}

function isUnrealClass(train: RuleSample, truth: Truth): (rule: MeasuredRule) => boolean {
  const chance = chanceOf(truth, train.rows.size);
  const ratioOf = (bin: number): number => {
    const { rows, predicted, actual, both } = countInBin(train, { items: [], bin });
    return classRatio(actual / rows, both / Math.max(1, predicted));
  };
  const ratios: number[] = [];
  return (rule) => {
    if (!fallsShort(rule.counts, (ratios[rule.bin] ??= ratioOf(rule.bin)))) return false;
    const byClass = new Float64Array(truth.counts.length);
    for (const row of rowsOfRule(train, rule).indices())
      byClass[truth.binOfRow[row]] += train.design.weights?.[row] ?? 1;
    const rivalShare = (max(byClass, (rows, rival) => (rival === rule.bin ? 0 : rows)) ?? 0) / sum(byClass);
    return !isBestGuess(rule.counts, rivalShare * rule.counts.rows, chance);
  };
}

/** Less one of the values, so that a large common part does not cancel the digits of a variance. */
const centred = memoised((values: Float64Array) => values.map((value) => value - values[0]));

/** By rule: why the truth of this sample does not bear it out, if it does not. It spoils the sample's bitsets. */
export function unrealCauses(
  rules: readonly MeasuredRule[],
  sample: RuleSample,
  method: MiningOptions['classify'],
): Rule['cause'][] {
  const { target } = sample;
  const {
    truth,
    bins,
    predicted: { values: predictions },
  } = target;
  if (!truth) return [];
  const isLiteral = method === 'zscore';
  const isShort = isLiteral
    ? zScores(rules.map(({ counts }) => (counts.predicted - counts.actual) / counts.rows)).map((z) => z > 3)
    : rules.map(truth.values ? ({ counts }) => fallsShort(counts) : isUnrealClass(sample, truth));
  if (!truth.values || !predictions) return isShort.map((short) => (short ? 'shifted' : undefined));

  const [centre] = truth.values;
  const truths = centred(truth.values);
  const ofTruth = ruleSample(sample, rules, truths);
  return rules.map((rule, index) => {
    if (isLiteral && !isShort[index]) return undefined;
    const { gt = -Infinity, le = Infinity } = bins[rule.bin].consequent as Bounds;
    const isOutside = (own: readonly number[]): boolean =>
      isShifted(tallyOfItems(ofTruth, own, truths), gt - centre, le - centre);
    // Some of a rule's rows are predicted outside its range, and may rightly pull the truth's mean out of it.
    const claimsAll = (): boolean => {
      const mean = meanOf(rowsOfRule(sample, rule).tally(predictions)) ?? NaN;
      return mean > gt && mean <= le;
    };
    if (
      isOutside([...rule.items, ofTruth.itemsOfBin(rule.bin)[0]]) ||
      (!isLiteral && isOutside(rule.items) && claimsAll())
    )
      return 'shifted';
    return isShort[index] ? 'scatter' : undefined;
  });
}

/** By rule, whether its error on the training rows is large. */
export function incorrectRules(
  rules: readonly MeasuredRule[],
  train: RuleSample,
  method: MiningOptions['classify'],
): boolean[] {
  const { truth } = train.target;
  if (!truth) return [];
  if (method === 'zscore') return zScores(rules.map(({ errors }) => errors.sum / errors.defined)).map((z) => z > 1);
  const spread = truth.values
    ? Math.sqrt(varianceOf(train.rows.tally(centred(truth.values))))
    : classSpread(truth, train.rows.size);
  const allErrors = allErrorsOf(train);
  return rules.map(({ errors }) => isIncorrect(errors, allErrors, spread));
}
