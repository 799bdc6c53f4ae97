import type { ReportProgress } from '../../model/engine-api';
import { countBoth, intersect } from '../search/kernel/kernel';
import { regionOf, rowsIn } from '../search/region';
import { sampleOf } from '../search/row-layout';
import { bitsOf, buildSpace, tallyItems, type SearchSpace } from '../search/space';
import type { RowSet } from '../table/row-set';
import { effectiveTally, isSimple, type Design } from '../table/design';
import { memoised } from '../table/statistics';
import { meanOf, weightedTally, type Tally } from '../table/tally';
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

/** With weights or units, its counts and its errors are those of as many independent and equal rows as would be as precise. */
export interface MeasuredRule extends MinedRule {
  /** Its rows in the sample, each counted once. */
  readonly matched: number;
  readonly counts: BinCounts;
  readonly errors: Tally;
}

/** The training rows or the test rows, with what it takes to measure rules on them. */
export interface RuleSample {
  readonly rows: RowSet;
  readonly design: Design;
  readonly items: RuleItems;
  readonly target: BinnedTarget;
  /** There are thousands of rules, so they are counted in the search's bitsets. The usual outcome is the model's error. */
  readonly space: SearchSpace;
  /** The items of "is predicted in this bin" and "truly lies in it". */
  itemsOfBin(bin: number): number[];
}

/** It can measure only the bins of `rules`, and only until this thread builds another space, or a histogram. */
export function ruleSample(
  { rows, items, target, design }: Pick<RuleSample, 'rows' | 'items' | 'target' | 'design'>,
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
  return { rows, design, items, target, space, itemsOfBin };
}

export const rowsOfRule = ({ rows, items }: RuleSample, rule: Pick<MinedRule, 'items'>): RowSet =>
  rowsIn(rows, regionOf(items, rule.items));

function countBits(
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

/** By bin: whether a row is predicted in it, lies in it, and does both; and the first less the second. */
const indicatorsOf = memoised(({ predicted, truth, bins }: BinnedTarget) =>
  bins.map((named, bin) => {
    const compute = memoised(() => {
      const [said, actual] = [predicted, truth].map((side) =>
        new Float64Array(predicted.binOfRow.length).map((_, row) => +(side?.binOfRow[row] === bin)),
      );
      return [said, actual, said.map((own, row) => own * actual[row]), said.map((own, row) => own - actual[row])];
    });
    return () => compute(named);
  }),
);

export function countInBin(sample: RuleSample, rule: Pick<MinedRule, 'items' | 'bin'>): BinCounts {
  const { design, target } = sample;
  if (isSimple(design)) return countBits(sample, rule);
  const own = rowsOfRule(sample, rule).indices();
  const [said, actual, both, gaps] = indicatorsOf(target)[rule.bin]();
  const rows = effectiveTally(gaps, own, design).defined;
  const countOf = (values: Float64Array): number => rows * (meanOf(weightedTally(values, own, design.weights)) ?? 0);
  return { rows, predicted: countOf(said), actual: countOf(actual), both: countOf(both) };
}

/** Of the sample's outcomes, which are `values`, on the rows of some items. */
export function tallyOfItems(sample: RuleSample, items: readonly number[], values: Float64Array | undefined): Tally {
  if (!values || isSimple(sample.design)) return tallyItems(sample.space, items);
  const { clauses } = sample.items;
  const [ofFeatures, ofBin] = [
    items.filter((item) => item < clauses.length),
    items.find((item) => item >= clauses.length),
  ];
  const rows = rowsOfRule(sample, { items: ofFeatures }).indices();
  const { binOfRow } = sample.target.predicted;
  return effectiveTally(
    values,
    ofBin === undefined ? rows : rows.filter((row) => sample.itemsOfBin(binOfRow[row])[0] === ofBin),
    sample.design,
  );
}

export function measureRules(sample: RuleSample, rules: readonly MinedRule[], report: ReportProgress): MeasuredRule[] {
  return rules.map((rule, index) => {
    if (index % 64 === 0) report({ stage: 'measuringRules', fraction: index / rules.length });

    const counts = countInBin(sample, rule);
    const matched = isSimple(sample.design) ? counts.rows : countBits(sample, rule).rows;
    // The spread comes last: adding fields after one is slow, and there can be very many rules.
    return { errors: tallyOfItems(sample, rule.items, sample.target.truth?.errors), counts, matched, ...rule };
  });
}

export const allErrorsOf = ({ space, rows, design, target: { truth } }: RuleSample): Tally =>
  truth && !isSimple(design) ? effectiveTally(truth.errors, rows.indices(), design) : space.all;
