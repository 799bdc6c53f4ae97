import type { Exactness } from '../../model/audit';
import { nodesUnder } from '../../model/hierarchy';
import { isRangeClause, type Clause } from '../features/clause';
import { scorerOf } from '../measures/likelihood';
import { TailTest, type Tail } from '../measures/tail-test';
import type { RowSet } from '../table/row-set';
import { memoised } from '../table/statistics';
import type { Tally } from '../table/tally';
import { designEffectOf } from './design-effect';
import { MostLikely } from './goals/most-likely';
import { regionOf, type Region } from './region';
import { sampleOf } from './row-layout';
import { search, type SearchLimits } from './search';
import { buildSpace } from './space';
import { treeSettingsOf, type SearchSettings, type Study } from './study';
import { bestClause, priceOf, type Objective } from './trees/best-clause';
import { histogramOf, splitSample } from './trees/histogram';
import { growTree, selectItems, type Tree, type TreeNode } from './trees/tree';

/** A search for the region that one test scores highest. A resample is the same scan with another test. */
export interface Scan extends SearchSettings, Pick<SearchLimits, 'onProgress'> {
  readonly test: TailTest;
  readonly minDefined: number;
}

export interface BestRegion extends Exactness {
  /** Empty where nothing scores above the bar. */
  readonly region: Region;
  readonly score: number;
}

/** Charged to a score for each condition: long subgroups are so many that they would set the chance level for short ones. */
export const lengthPrice = 2.5;
/** Charged for each bound that was fitted freely, not taken from a tree. */
const fittedBoundPrice = 1.5;
/** A region rests on at least so many defined outcomes, whatever the support. */
const leastDefined = 10;
/** There is a scan for each finding and each resample, so each gets this share of the work budget. */
const budgetShare = 0.45;

export function minDefinedOf({ measure: { overall }, settings }: Study): number {
  return Math.max(leastDefined, Math.ceil((settings.minRows * overall.defined) / overall.rows));
}

/** The learned groups and the findings ask for the same test, and it costs a pass over many columns. */
const allowingForRepeats = memoised(({ axes, minRows }: SearchSettings) =>
  memoised(
    ({ likelihood, values }: TailTest) =>
      new TailTest({ ...likelihood, designEffect: designEffectOf(axes, values, minRows) }, values),
  ),
);

export function scanOf(study: Study, tail: Tail, onProgress: Scan['onProgress']): Scan {
  const { settings, measure } = study;
  const test = allowingForRepeats(settings)(measure.test(tail));
  return { ...settings, test, minDefined: minDefinedOf(study), budget: budgetShare * settings.budget, onProgress };
}

/** Scores a part of some rows, whose tally is `all`, against the rest of them. */
export function objectiveOf(
  { test, axes, minRows, minDefined }: Scan,
  all: Tally,
  by: 'score' | 'fit' = 'score',
): Objective {
  const score = scorerOf(test.likelihood, all)[by];
  return {
    score: (tally) => (tally.rows >= minRows && tally.defined >= minDefined ? score(tally) : -Infinity),
    // Each column is another chance for noise.
    price: Math.max(6, 4 + Math.log(axes.length)),
  };
}

/** The best region of these rows, with every tree and learned set grown anew on them. */
export function bestRegion(scan: Scan, rows: RowSet, bar: number): BestRegion {
  const { minRows, minDefined, test } = scan;
  const sample = splitSample(rows, test.values);
  const objective = { ...objectiveOf(scan, sample.tally), price: fittedBoundPrice, isRough: true };

  const trees: Pick<Tree, 'axis' | 'children'>[] = [];
  const prices = new Map<Clause, number>();
  for (const axis of scan.axes) {
    scan.onProgress(0);
    const histogram = histogramOf(axis, sample);
    const tree = growTree(axis, histogram, treeSettingsOf(scan, sample.tally));
    trees.push(tree);
    // A tree's nodes are too large to show a narrow weak spot, so each axis also offers its own best condition.
    const spot = bestClause(axis, histogram, objective);
    if (!spot || spot.worth < lengthPrice) continue;
    if (nodesUnder(tree).some(({ tally }) => tally.rows === spot.tally.rows && tally.sum === spot.tally.sum)) continue;

    trees.push({ axis, children: [{ ...spot, children: [] }] });
    prices.set(spot.clause, priceOf(spot.clause, objective) - (isRangeClause(spot.clause) ? 0 : fittedBoundPrice));
  }

  const items = selectItems(trees, ({ tally }: TreeNode) => tally.rows >= minRows && tally.defined >= minDefined);
  const space = buildSpace(items.trees, sampleOf(rows, test.values));
  const itemPrices = items.clauses.map((clause) => prices.get(clause) ?? 0);
  const goal = new MostLikely(space, {
    likelihood: test.likelihood,
    minRows,
    minDefined,
    lengthPrice,
    itemPrices,
    bar,
  });
  const exactness = search(space, goal, { ...scan, headStart: true });
  return { ...exactness, region: regionOf(items, goal.best.items), score: goal.best.score };
}
