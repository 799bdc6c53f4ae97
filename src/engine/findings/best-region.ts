import { isRangeClause } from '../features/clause';
import { MostLikely } from '../search/goals/most-likely';
import type { Region } from '../search/region';
import type { Sample } from '../search/row-layout';
import { search, type Exactness } from '../search/search';
import { buildSpace } from '../search/space';
import { bestClause, priceOf } from '../search/trees/best-clause';
import { growTree, selectItems } from '../search/trees/grow';
import { histogramOf, splitSample } from '../search/trees/histogram';
import type { Tree, TreeNode } from '../search/trees/tree';
import { rowsForShare } from '../table/statistics';
import { tallyOf, type Tally } from '../table/tally';
import { objectiveOf, type Inquiry } from './inquiry';

export interface BestRegion extends Exactness {
  /** Empty where nothing scores above the bar. */
  readonly region: Region;
  readonly score: number;
}

/** Charged to a score for each condition: long subgroups are so many that they would set the chance level for short ones. */
export const lengthPrice = 2.5;
/** Charged for each bound that was fitted freely, not taken from a tree. */
const fittedBoundPrice = 1.5;

function holdsSameRows(nodes: readonly TreeNode[], tally: Tally): boolean {
  return nodes.some(
    (node) => (node.tally.rows === tally.rows && node.tally.sum === tally.sum) || holdsSameRows(node.children, tally),
  );
}

/** The subgroup of the sample with the best score, with every tree and learned set grown anew on that sample. */
export function bestRegion(inquiry: Inquiry, sample: Sample, bar: number): BestRegion {
  const { minRows, minDefined, criterion, published, limits } = inquiry;
  const settings = {
    minRows,
    criterion,
    published,
    minNodeRows: rowsForShare(inquiry.treeSupport, sample.rows.length),
  };
  const objective = { ...objectiveOf(inquiry, tallyOf(sample.values)), price: fittedBoundPrice, isRough: true };
  const split = splitSample(sample, inquiry.evidence.all.rows);

  const trees: Pick<Tree, 'axis' | 'children'>[] = [];
  const prices = new Map<Region[number], number>();
  for (const axis of inquiry.axes) {
    limits.onProgress(0);
    const histogram = histogramOf(axis, split);
    const tree = growTree(axis, histogram, settings);
    trees.push(tree);
    // A tree's nodes are too large to show a narrow weak spot, so each axis also offers its own best condition.
    const spot = bestClause(axis, histogram, objective);
    if (!spot || spot.worth < lengthPrice || holdsSameRows(tree.children, spot.tally)) continue;
    trees.push({ axis, children: [{ ...spot, children: [] }] });
    prices.set(spot.clause, priceOf(spot.clause, objective) - (isRangeClause(spot.clause) ? 0 : fittedBoundPrice));
  }

  const items = selectItems(trees, ({ tally }) => tally.rows >= minRows && tally.defined >= minDefined);
  const space = buildSpace(items.trees, sample);
  const itemPrices = items.clauses.map((clause) => prices.get(clause) ?? 0);
  const { likelihood } = inquiry.evidence;
  const goal = new MostLikely(space, { likelihood, minRows, minDefined, lengthPrice, itemPrices, bar });
  const coverage = search(space, goal, { ...limits, headStart: true });
  return { ...coverage, region: goal.best.items.map((item) => items.clauses[item]), score: goal.best.score };
}
