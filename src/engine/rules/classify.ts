import type { MiningOptions } from '../../model/options/mining';
import type { Rule } from '../../model/rules';
import type { Bounds } from '../table/range-conditions';
import { valuesAt } from '../table/take-rows';
import { tallyOf, varianceOf, type Tally } from '../table/tally';
import type { BinnedTarget } from './binned-target';
import { RuleCounter, type BinCounts, type CounterSource } from './rule-counter';
import type { MinedRule } from './rule-index';
import { classRatio, fallsShort, isBestGuess, isIncorrect, isShifted, zScores } from './verdicts';

export interface Measures {
  readonly counts: BinCounts;
  readonly errors: Tally;
}

export type MeasuredRule = MinedRule & Measures;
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

function isUnrealClass(counter: RuleCounter, source: CounterSource, truth: Truth): (rule: MeasuredRule) => boolean {
  const { rows } = counter.space.all;
  const chance = chanceOf(truth, rows);
  const ratios = new Map(
    source.bins.map((bin) => {
      const right = counter.shared(counter.predictedIn(bin), counter.actualIn(bin));
      return [bin, classRatio(truth.counts[bin] / rows, right / Math.max(1, source.target.predicted.counts[bin]))];
    }),
  );
  return ({ items, bin, counts }) => {
    if (!fallsShort(counts, ratios.get(bin))) return false;
    const bits = counter.select(items);
    const rivalRows = source.bins.reduce(
      (most, rival) => (rival === bin ? most : Math.max(most, counter.shared(bits, counter.actualIn(rival)))),
      0,
    );
    return !isBestGuess(counts, rivalRows, chance);
  };
}

/** Values less one of them, so that a large common part does not cancel the digits of a variance. */
function centred(values: Float64Array, rows: Uint32Array): { values: Float64Array; centre: number } {
  const centre = values[rows[0]];
  const shifted = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) shifted[row] = values[row] - centre;
  return { values: shifted, centre };
}

export interface Training {
  readonly source: CounterSource;
  readonly rows: Uint32Array;
  /** Over the training rows, with the errors as its values. `classify` ends its life. */
  readonly counter: RuleCounter;
}

export function classify(
  rules: readonly MeasuredRule[],
  { source, rows, counter }: Training,
  method: MiningOptions['classify'],
): Verdict[] {
  const { truth, bins } = source.target;
  if (!truth) return rules.map(() => ({ pattern: null, learned: null }));
  const numbers = truth.values && centred(truth.values, rows);

  let unreal: boolean[];
  let incorrect: boolean[];
  if (method === 'zscore') {
    unreal = zScores(rules.map(({ counts }) => (counts.predicted - counts.actual) / counts.rows)).map((z) => z > 3);
    incorrect = zScores(rules.map(({ errors }) => errors.sum / errors.defined)).map((z) => z > 1);
  } else {
    const spread = numbers
      ? Math.sqrt(varianceOf(tallyOf(valuesAt(numbers.values, rows))))
      : classSpread(truth, rows.length);
    unreal = rules.map(numbers ? ({ counts }) => fallsShort(counts) : isUnrealClass(counter, source, truth));
    incorrect = rules.map(({ errors }) => isIncorrect(errors, counter.space.all, spread));
  }

  const truthCounter = numbers && unreal.includes(true) ? new RuleCounter(source, rows, numbers.values) : undefined;
  const causeOf = ({ items, bin }: MinedRule): Rule['cause'] => {
    if (!truthCounter || !numbers) return 'shifted';
    const { gt = -Infinity, le = Infinity } = bins[bin].consequent as Bounds;
    const values = truthCounter.moments(truthCounter.select(items), truthCounter.predictedIn(bin));
    return isShifted(values, { gt: gt - numbers.centre, le: le - numbers.centre }) ? 'shifted' : 'scatter';
  };
  return rules.map((rule, index) => ({
    ...(unreal[index] ? { pattern: 'unreal', cause: causeOf(rule) } : { pattern: 'real' }),
    learned: incorrect[index] ? 'incorrectly' : 'correctly',
  }));
}
