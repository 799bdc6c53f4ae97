import type { Exactness, FindingsSummary } from '../../model/audit';
import { nodesUnder } from '../../model/hierarchy';
import { isRangeClause, type Clause } from '../features/clause';
import type { RowSet } from '../table/row-set';
import { MostLikely } from './goals/most-likely';
import { regionOf, type Region } from './region';
import { sampleOf, type Sample } from './row-layout';
import { objectiveOf, type Scan } from './scan';
import { search } from './search';
import { buildSpace } from './space';
import { treeSettingsOf } from './study';
import { withTermAxes } from './term-axes';
import { bestClause, priceOf } from './trees/best-clause';
import { coarseTree } from './trees/coarse-tree';
import { histogramOf, kindsOfRow, splitSample } from './trees/histogram';
import { growTree, selectItems, type Tree, type TreeNode } from './trees/tree';

export interface BestRegion extends Exactness, Pick<FindingsSummary, 'hasEveryPair'> {
  /** Empty where nothing scores above the bar. */
  readonly region: Region;
  readonly score: number;
  /** The search of pairs is owed, and must be made before the rows are given up. */
  readonly owesPairs?: true;
}

/** Charged to a score for each condition: long subgroups are so many that they would set the chance level for short ones. */
export const lengthPrice = 2.5;

/** Charged for each bound that was fitted freely, not taken from a tree. */
const fittedBoundPrice = 1.5;

/** The search of coarse pairs may take this many times the scan's budget. */
const pairBudgetFactor = 20;

type Branching = Pick<Tree, 'axis' | 'children'>;

function searchTrees(
  scan: Scan,
  trees: readonly Branching[],
  sample: Sample,
  bar: number,
  prices: ReadonlyMap<Clause, number>,
  headStart: boolean,
): Omit<BestRegion, 'hasEveryPair'> {
  const { minRows, minDefined, minItemRows, test } = scan;
  const items = selectItems(
    trees,
    ({ clause, tally }: TreeNode) => prices.has(clause) || (tally.rows >= minItemRows && tally.defined >= minDefined),
  );
  const space = buildSpace(items.trees, sample);
  const itemPrices = items.clauses.map((clause) => prices.get(clause) ?? priceOf(clause, { price: 0 }));
  const goal = new MostLikely(space, {
    likelihood: test.likelihood,
    minRows,
    minDefined,
    lengthPrice,
    itemPrices,
    bar,
  });
  const exactness = search(space, goal, { ...scan, headStart });
  return { ...exactness, region: regionOf(items, goal.best.items), score: goal.best.score };
}

/**
 * The best region of these rows, with every tree and learned set grown anew on them. A score that is `ample` for a finding
 * spares the costly search of pairs, since the rows that are left are searched again.
 */
export function bestRegion(whole: Scan, among: RowSet, bar: number, ample = Infinity): BestRegion {
  const { test } = whole;
  // Undefined rows matter only to a support, and for a rare event they are most of the table.
  const rows = whole.minRows > whole.minDefined ? among : among.and(kindsOfRow(test.values).defined);
  const minItemRows = Math.max(whole.minRows, Math.ceil((whole.minItemRows * rows.size) / (among.size || 1)));
  const scan = { ...whole, minItemRows };
  const split = splitSample(rows, test.values);
  const objective = { ...objectiveOf(scan, split.tally), price: fittedBoundPrice, isRough: true };
  const treeSettings = treeSettingsOf({ ...scan, minRows: minItemRows }, split.tally);

  const [trees, coarseTrees]: Branching[][] = [[], []];
  const prices = new Map<Clause, number>();
  const pairing = scan.maxLength > 1 ? { bar, price: lengthPrice } : undefined;
  for (const axis of withTermAxes(scan.axes, split, objective.score, { pairing })) {
    scan.onProgress(0);
    const histogram = histogramOf(axis, split);
    const tree = growTree(axis, histogram, treeSettings);
    trees.push(tree);
    coarseTrees.push(coarseTree(tree, histogram));
    // A tree's nodes are too large to show a narrow weak spot, so each axis also offers its own best condition.
    const spot = bestClause(axis, histogram, objective);
    if (!spot || spot.worth < lengthPrice) continue;
    const isNode = ({ tally }: TreeNode): boolean => tally.rows === spot.tally.rows && tally.sum === spot.tally.sum;
    if (spot.tally.rows >= minItemRows && nodesUnder(tree).some(isNode)) continue;

    trees.push({ axis, children: [{ ...spot, children: [] }] });
    prices.set(spot.clause, priceOf(spot.clause, objective) - (isRangeClause(spot.clause) ? 0 : fittedBoundPrice));
  }

  const sample = sampleOf(rows, test.values);
  const best = searchTrees(scan, trees, sample, bar, prices, true);
  if (!best.budgetReached || best.exactUpTo >= 2) return { ...best, hasEveryPair: true };
  if (best.score > ample) return { ...best, hasEveryPair: true, owesPairs: true };

  // A greedy search cannot find two columns that matter only together.
  const pairScan = { ...scan, maxLength: 2, budget: pairBudgetFactor * scan.budget };
  const { region, score, budgetReached } = searchTrees(pairScan, coarseTrees, sample, best.score, prices, false);
  return { ...best, ...(region.length > 0 && { region, score }), hasEveryPair: !budgetReached };
}
