import type { MiningOptions } from '../../model/options/table';
import type { Rule } from '../../model/rules';
import type { Bounds } from '../table/range-conditions';
import { countCodes } from '../table/statistics';
import { take } from '../table/table';
import { tallyOf, varianceOf } from '../table/tally';
import type { BinnedTarget } from './binned-target';
import { countInBin, rowsOfRule, type MeasuredRule, type RuleSample } from './measure-rule';
import { classRatio, fallsShort, isBestGuess, isIncorrect, isShifted, zScores } from './verdicts';

export type Verdict = Pick<Rule, 'pattern' | 'cause' | 'learned'>;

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
    const byClass = countCodes(truth.binOfRow, truth.counts.length, rowsOfRule(train, rule).indices());
    const rivalRows = byClass.reduce((most, rows, rival) => (rival === rule.bin ? most : Math.max(most, rows)), 0);
    return !isBestGuess(rule.counts, rivalRows, chance);
  };
}

export function classify(
  rules: readonly MeasuredRule[],
  train: RuleSample,
  method: MiningOptions['classify'],
): Verdict[] {
  const { truth, predicted, bins } = train.target;
  if (!truth) return rules.map(() => ({ pattern: null, learned: null }));
  // Less one of the values, so that a large common part does not cancel the digits of a variance.
  const centre = truth.values?.[0] ?? 0;
  const numbers = truth.values?.map((value) => value - centre);

  let unreal: boolean[];
  let incorrect: boolean[];
  if (method === 'zscore') {
    unreal = zScores(rules.map(({ counts }) => (counts.predicted - counts.actual) / counts.rows)).map((z) => z > 3);
    incorrect = zScores(rules.map(({ errors }) => errors.sum / errors.defined)).map((z) => z > 1);
  } else {
    const spread = numbers ? Math.sqrt(varianceOf(train.rows.tally(numbers))) : classSpread(truth, train.rows.size);

    unreal = rules.map(numbers ? ({ counts }) => fallsShort(counts) : isUnrealClass(train, truth));
    incorrect = rules.map(({ errors }) => isIncorrect(errors, train.space.all, spread));
  }

  const causeOf = (rule: MeasuredRule): Rule['cause'] => {
    if (!numbers) return 'shifted';
    const { gt = -Infinity, le = Infinity } = bins[rule.bin].consequent as Bounds;
    const inBin = rowsOfRule(train, rule)
      .indices()
      .filter((row) => predicted.binOfRow[row] === rule.bin);
    const values = tallyOf(take(numbers, inBin));
    return isShifted(values, gt - centre, le - centre) ? 'shifted' : 'scatter';
  };
  return rules.map((rule, index) => ({
    ...(unreal[index] ? { pattern: 'unreal', cause: causeOf(rule) } : { pattern: 'real' }),
    learned: incorrect[index] ? 'incorrectly' : 'correctly',
  }));
}
