import type { ReportProgress } from '../../model/engine-api';
import { regionOf, rowsIn } from '../search/region';
import type { RowSet } from '../table/row-set';
import { emptyTally, type Tally } from '../table/tally';
import type { BinnedTarget } from './binned-target';
import type { RuleItems } from './items';
import type { MinedRule } from './rule-index';

/** A rule's rows, and how many of them lie in its bin by the prediction, by the truth and by both. */
export interface BinCounts {
  readonly rows: number;
  readonly predicted: number;
  readonly actual: number;
  readonly both: number;
}

export interface MeasuredRule extends MinedRule {
  readonly counts: BinCounts;
  readonly errors: Tally;
}

/** The training rows or the test rows, with what it takes to measure rules on them. */
export interface RuleSample {
  readonly rows: RowSet;
  readonly items: RuleItems;
  readonly target: BinnedTarget;
}

export const rowsOfRule = ({ rows, items }: RuleSample, rule: MinedRule): RowSet =>
  rowsIn(rows, regionOf(items, rule.items));

export function countInBin(rows: RowSet, bin: number, target: BinnedTarget): BinCounts {
  const predicted = rows.and(target.predicted.rowsIn(bin));
  const [actual, both] = [rows, predicted].map((some) =>
    target.truth ? some.countShared(target.truth.rowsIn(bin)) : 0,
  );
  return { rows: rows.size, predicted: predicted.size, actual, both };
}

export const errorsIn = (rows: RowSet, { truth }: BinnedTarget): Tally =>
  truth ? rows.tally(truth.errors) : emptyTally();

export function measureRules(sample: RuleSample, rules: readonly MinedRule[], report: ReportProgress): MeasuredRule[] {
  return rules.map((rule, index) => {
    if (index % 64 === 0) report({ stage: 'measuringRules', fraction: index / rules.length });
    const rows = rowsOfRule(sample, rule);
    // The spread comes last: adding fields after one is slow, and there can be very many rules.
    return { errors: errorsIn(rows, sample.target), counts: countInBin(rows, rule.bin, sample.target), ...rule };
  });
}
