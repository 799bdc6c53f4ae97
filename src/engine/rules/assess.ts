import type { ReportProgress } from '../../model/engine-api';
import type { MiningOptions } from '../../model/options/table';
import { isSuspect, type Rule, type RuleFigures, type Rules } from '../../model/rules';
import type { Dataset } from '../roles/dataset';
import { compareLists } from '../table/order';
import type { RowSet } from '../table/row-set';
import { emptyTally, meanOf } from '../table/tally';
import type { BinnedTarget } from './binned-target';
import { incorrectRules, unrealCauses, type Verdict } from './classify';
import { coverOf } from './covering';
import { errorKindsIn } from './error-kind';
import { ruleConditions } from './items';
import { allErrorsOf, countInBin, measureRules, ruleSample, type MeasuredRule, type RuleSample } from './measure-rule';
import type { Thresholds } from './rule-goal';
import type { MinedRule } from './rule-index';
import { isMissed, isOverfit } from './verdicts';

export const mostMissed = 200;

function widestFirst(left: MinedRule, right: MinedRule): number {
  const simpler = left.rows - right.rows || left.items.length - right.items.length;
  return right.hits - left.hits || simpler || left.bin - right.bin || compareLists(left.items, right.items);
}

/** The truth's rules that the model does not follow. Those with the most rows that it gets wrong come first. */
export function missedRules(
  ofTruth: readonly MinedRule[],
  train: RuleSample,
  { confidence, leastEvidence }: Required<Thresholds>,
): MinedRule[] {
  return ofTruth
    .flatMap((rule) => {
      const counts = countInBin(train, rule);
      const baseRate = (train.target.truth?.counts[rule.bin] ?? 0) / train.rows.size;
      return isMissed(counts, confidence, baseRate, leastEvidence[rule.items.length])
        ? [{ rule, lost: counts.actual - counts.both }]
        : [];
    })
    .sort((left, right) => right.lost - left.lost || widestFirst(left.rule, right.rule))
    .slice(0, mostMissed)
    .map(({ rule }) => rule);
}

function ruleFigures({ counts, errors, matched }: MeasuredRule, allRows: number, { truth }: BinnedTarget): RuleFigures {
  const { rows, predicted, actual } = counts;
  const confidenceOf = (hits: number): number | null => (rows === 0 ? null : hits / rows);
  const supportOf = (hits: number): number => (hits * (matched / rows || 0)) / allRows;
  return {
    rows: matched,
    support: { prediction: supportOf(predicted), truth: truth ? supportOf(actual) : null },
    confidence: { prediction: confidenceOf(predicted), truth: truth ? confidenceOf(actual) : null },
    error: meanOf(errors),
    rmse: truth?.values && errors.defined > 0 ? Math.sqrt(errors.squares / errors.defined) : null,
  };
}

/** Measures the prediction's rules and the missed ones, and classifies the former. */
export function assess(
  dataset: Dataset,
  ofPrediction: readonly MinedRule[],
  missed: readonly MinedRule[],
  train: RuleSample,
  testRows: RowSet,
  method: MiningOptions['classify'],
  report: ReportProgress,
): Pick<Rules, 'rules' | 'missed' | 'coverage' | 'covering' | 'error' | 'target'> {
  const { items, target } = train;
  const { truth, predicted, histogram } = target;
  const learned = ofPrediction.toSorted(widestFirst);
  const all = [...learned, ...missed];
  const measured = measureRules(train, all, report);
  const { coveredRows, coverage, covering } = coverOf(train, learned);
  const incorrect = incorrectRules(measured.slice(0, learned.length), train, method);
  const trainCauses = unrealCauses(measured.slice(0, learned.length), train, method);

  const test = testRows.size > 0 ? ruleSample({ ...train, rows: testRows }, all) : undefined;
  const tests = test && measureRules(test, all, report);
  const testCauses =
    test && tests && method !== 'zscore' ? unrealCauses(tests.slice(0, learned.length), test, method) : [];
  const errorKindOf = incorrect.includes(true) ? errorKindsIn(dataset.target, train) : undefined;
  const verdictOf = (rule: MinedRule, index: number): Verdict => {
    if (!truth) return { pattern: null, learned: null };
    if (index >= learned.length) return { pattern: 'real', learned: 'incorrectly' };
    // Scatter that is no wider than on the training rows is no contradiction.
    const cause =
      trainCauses[index] ?? (testCauses[index] === 'shifted' || overfits[index] ? testCauses[index] : undefined);
    return {
      ...(cause ? { pattern: 'unreal', cause, unrealOn: trainCauses[index] ? 'train' : 'test' } : { pattern: 'real' }),
      learned: incorrect[index] ? 'incorrectly' : 'correctly',
      ...(incorrect[index] && { errorKind: cause === 'shifted' ? 'fault' : errorKindOf?.(rule) }),
    };
  };
  const [trainErrors, testErrors] = [train, test].map((sample) => (sample ? allErrorsOf(sample) : emptyTally()));
  const overfitsAsWhole = isOverfit(trainErrors, testErrors);
  const overfits = measured.map(
    ({ errors }, index) => tests !== undefined && isOverfit(errors, tests[index].errors, overfitsAsWhole),
  );

  const rules = measured.map((rule, index): Rule => ({
    conditions: ruleConditions(items, rule.items),
    consequent: target.bins[rule.bin].consequent,
    bin: rule.bin,
    rows: rule.rows,
    ...verdictOf(rule, index),
    overfit: overfits[index],
    train: ruleFigures(rule, train.rows.size, target),
    test: tests ? ruleFigures(tests[index], testRows.size, target) : null,
  }));
  const bins = target.bins.map((named, bin) => ({
    ...named,
    predictedRows: predicted.counts[bin],
    trueRows: truth?.counts[bin] ?? null,
    coveredRows: coveredRows.get(bin) ?? 0,
  }));

  const found = rules.slice(0, learned.length);
  const ordered = found.toSorted((left, right) => +isSuspect(right) - +isSuspect(left));
  return {
    error: { train: meanOf(trainErrors), test: meanOf(testErrors) },
    target: { bins, ...(histogram && { histogram }) },
    rules: ordered,
    coverage,
    covering: covering.map(({ rule, addedShare }) => ({ rule: ordered.indexOf(found[rule]), addedShare })),
    missed: rules.slice(learned.length),
  };
}
