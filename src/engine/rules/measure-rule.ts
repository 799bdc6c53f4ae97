import type { ReportProgress } from '../../model/engine-api';
import { countBoth, intersect } from '../search/kernel/kernel';
import { regionOf, rowsIn } from '../search/region';
import { sampleOf } from '../search/row-layout';
import { bitsOf, buildSpace, tallyItems, type SearchSpace } from '../search/space';
import type { RowSet } from '../table/row-set';
import type { Tally } from '../table/tally';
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
  /** There are thousands of rules, so they are counted in the search's bitsets. The usual outcome is the model's error. */
  readonly space: SearchSpace;
  /** The items of "is predicted in this bin" and "truly lies in it". */
  itemsOfBin(bin: number): number[];
}

/** It can measure only the bins of `rules`, and only until this thread builds another space. */
export function ruleSample(
  rows: RowSet,
  items: RuleItems,
  target: BinnedTarget,
  rules: readonly MinedRule[],
  outcomes = target.truth?.errors,
): RuleSample {
  const { predicted, truth } = target;
  const bins = [...new Set(rules.map(({ bin }) => bin))];
  const itemOfCode = Int32Array.from(target.bins, (_, bin) => bins.indexOf(bin));
  const binTrees = [predicted, truth ?? predicted].map(({ binOfRow }, side) => ({
    family: `\0${side}`,
    codes: binOfRow,
    itemOfCode,
    parents: bins.map(() => -1),
  }));
  const space = buildSpace(
    [...items.trees, ...binTrees],
    sampleOf(rows, outcomes ?? new Float64Array(rows.rowCount).fill(NaN)),
  );
  const itemsOfBin = (bin: number): number[] =>
    [0, bins.length].map((first) => items.clauses.length + first + itemOfCode[bin]);
  return { rows, items, target, space, itemsOfBin };
}

export const rowsOfRule = ({ rows, items }: RuleSample, rule: MinedRule): RowSet =>
  rowsIn(rows, regionOf(items, rule.items));

export function countInBin(
  { space, target, itemsOfBin }: RuleSample,
  { items, bin }: Pick<MinedRule, 'items' | 'bin'>,
): BinCounts {
  const [inPredicted, inActual] = itemsOfBin(bin).map((item) => bitsOf(space, [item]));
  const { stride, scratchAddress } = space;
  const bits = bitsOf(space, items);
  const [rows, predicted, actual] = [bits, inPredicted, inActual].map((other) => countBoth(bits, other, stride));
  if (!target.truth) return { rows, predicted, actual: 0, both: 0 };
  intersect(bits, inActual, stride, scratchAddress);
  return { rows, predicted, actual, both: countBoth(scratchAddress, inPredicted, stride) };
}

export function measureRules(sample: RuleSample, rules: readonly MinedRule[], report: ReportProgress): MeasuredRule[] {
  return rules.map((rule, index) => {
    if (index % 64 === 0) report({ stage: 'measuringRules', fraction: index / rules.length });

    // The spread comes last: adding fields after one is slow, and there can be very many rules.
    return { errors: tallyItems(sample.space, rule.items), counts: countInBin(sample, rule), ...rule };
  });
}
