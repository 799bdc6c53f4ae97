import type { MiningOptions } from '../../model/options/mining';
import type { ReportProgress } from '../../model/progress';
import type { Rule, RuleFigures, Rules } from '../../model/rules';
import { compareLists } from '../table/order';
import { meanOf } from '../table/tally';
import type { BinnedTarget } from './binned-target';
import { classify, type MeasuredRule, type Measures, type Verdict } from './classify';
import { coverOf } from './covering';
import { ruleConditions, type RuleItems } from './items';
import { RuleCounter } from './rule-counter';
import type { MinedRule } from './rule-index';
import { isMissed, isOverfit } from './verdicts';

export interface Assessment {
  readonly items: RuleItems;
  readonly target: BinnedTarget;
  readonly trainRows: Uint32Array;
  readonly testRows: Uint32Array;
  readonly confidence: number;
  /** By length, the evidence that a missed pattern needs. */
  readonly chanceLevels: readonly number[];
  readonly method: MiningOptions['classify'];
  readonly report: ReportProgress;
}

export const mostMissed = 200;
/** A class outside the most frequent ones is not counted as another's rival. */
const mostRivals = 256;

function widestFirst(left: MinedRule, right: MinedRule): number {
  const simpler = left.rows - right.rows || left.items.length - right.items.length;
  return right.hits - left.hits || simpler || left.bin - right.bin || compareLists(left.items, right.items);
}

function countedBins({ truth }: BinnedTarget, rules: readonly MinedRule[]): number[] {
  const rivals = truth ? [...truth.counts.keys()].sort((left, right) => truth.counts[right] - truth.counts[left]) : [];
  return [...new Set([...rules.map(({ bin }) => bin), ...rivals.slice(0, mostRivals)])];
}

function measure(counter: RuleCounter, rules: readonly MinedRule[], report: ReportProgress): Measures[] {
  return rules.map((rule, index) => {
    if (index % 64 === 0) report({ stage: 'Measuring the rules', fraction: index / rules.length });
    return { errors: counter.moments(counter.select(rule.items)), counts: counter.counts(rule) };
  });
}

/** Those with the most rows that the model gets wrong come first. */
function missedRules(counter: RuleCounter, ofTruth: readonly MinedRule[], assessment: Assessment): MinedRule[] {
  const { chanceLevels, target, trainRows, confidence } = assessment;
  return ofTruth
    .flatMap((rule) => {
      const counts = counter.counts(rule);
      const baseRate = (target.truth?.counts[rule.bin] ?? 0) / trainRows.length;
      const chanceLevel = chanceLevels[rule.items.length];
      return isMissed(counts, confidence, baseRate, chanceLevel) ? [{ rule, lost: counts.actual - counts.both }] : [];
    })
    .sort((left, right) => right.lost - left.lost || widestFirst(left.rule, right.rule))
    .slice(0, mostMissed)
    .map(({ rule }) => rule);
}

function figuresOf({ counts, errors }: Measures, allRows: number, { truth }: BinnedTarget): RuleFigures {
  const { rows, predicted, actual } = counts;
  const confidenceOf = (hits: number): number | null => (rows === 0 ? null : hits / rows);
  return {
    rows,
    support: { prediction: predicted / allRows, truth: truth ? actual / allRows : null },
    confidence: { prediction: confidenceOf(predicted), truth: truth ? confidenceOf(actual) : null },
    error: truth ? meanOf(errors) : null,
    rmse: truth?.values && errors.defined > 0 ? Math.sqrt(errors.squares / errors.defined) : null,
  };
}

/** Measures and classifies the prediction's rules, and picks out the truth's rules that the model missed. */
export function assess(
  ofPrediction: readonly MinedRule[],
  ofTruth: readonly MinedRule[],
  assessment: Assessment,
): Pick<Rules, 'rules' | 'missed' | 'coverage' | 'covering' | 'error' | 'target'> {
  const { items, target, trainRows, testRows, method, report } = assessment;
  const { truth, predicted, histogram } = target;
  const source = { trees: items.trees, target, bins: countedBins(target, [...ofPrediction, ...ofTruth]) };
  const counter = new RuleCounter(source, trainRows, truth?.errors);
  const learned = ofPrediction.toSorted(widestFirst);
  const all = [...learned, ...missedRules(counter, ofTruth, assessment)];
  const measured = measure(counter, all, report).map((measures, index): MeasuredRule => ({
    ...all[index],
    ...measures,
  }));
  const { coverage, covering, coveredRows } = coverOf(counter, learned, predicted.counts);
  const verdicts = classify(measured.slice(0, learned.length), { source, rows: trainRows, counter }, method);

  const testCounter = testRows.length > 0 ? new RuleCounter(source, testRows, truth?.errors) : undefined;
  const tests = testCounter && measure(testCounter, all, report);
  const overfitsAsWhole = testCounter && isOverfit(counter.space.all, testCounter.space.all);
  const missedVerdict: Verdict = { pattern: 'real', learned: 'incorrectly' };
  const rules = measured.map((rule, index): Rule => ({
    conditions: ruleConditions(items, rule.items),
    consequent: target.bins[rule.bin].consequent,
    bin: rule.bin,
    rows: rule.rows,
    ...(verdicts[index] ?? missedVerdict),
    overfit: tests !== undefined && isOverfit(rule.errors, tests[index].errors, overfitsAsWhole),
    train: figuresOf(rule, trainRows.length, target),
    test: tests ? figuresOf(tests[index], testRows.length, target) : null,
  }));
  const bins = target.bins.map((named, bin) => ({
    ...named,
    predictedRows: predicted.counts[bin],
    trueRows: truth?.counts[bin] ?? null,
    coveredRows: coveredRows.get(bin) ?? 0,
  }));
  const errorOf = (of?: RuleCounter): number | null => (truth && of ? meanOf(of.space.all) : null);
  return {
    error: { train: errorOf(counter), test: errorOf(testCounter) },
    target: { bins, ...(histogram && { histogram }) },
    rules: rules.slice(0, learned.length),
    coverage,
    covering,
    missed: rules.slice(learned.length),
  };
}
