import type { Exactness } from '../../model/audit';
import { search } from '../search/search';
import { buildSpace, tallyItems, type ItemTree, type SearchSpace } from '../search/space';
import { Walk, type WalkLimits } from '../search/walk';
import type { BinnedColumn } from './binned-target';
import { RuleGoal, type Thresholds } from './rule-goal';
import type { MinedRule } from './rule-index';

export interface MiningLimits extends Thresholds {
  readonly maxLength: number;
  /** In the search's counted words, for all bins together. */
  readonly budget: number;
  /** The most rules, for all bins together. */
  readonly capacity: number;
}

export interface Mined extends Exactness {
  readonly rules: readonly MinedRule[];
  /** Whether rules were found and left out. */
  readonly isFull: boolean;
  /** With no rule: the highest confidence that has enough rows and beats its bin's base rate, or 0. */
  readonly nearest: number;
}

/** Checking the rules that lie past the exact search may use this share of the budget. */
const checkingShare = 0.04;
const deepeningShare = 0.35;
const mostFeaturesInOneWalk = 32;

function hasAsGoodSubset(space: SearchSpace, rule: MinedRule, searchedUpTo: number): boolean {
  const everyItem = 2 ** rule.items.length - 1;
  for (let choice = everyItem - 1; choice > 0; choice--) {
    const subset = rule.items.filter((_, place) => (choice >> place) & 1);
    if (subset.length <= searchedUpTo) continue;
    const { sum, rows } = tallyItems(space, subset);
    if (sum / rows >= rule.hits / rule.rows) return true;
  }
  return false;
}

/** A rule far past the exact search has subsets that were never seen. It stays only if they can be checked. */
function checkLongRules(space: SearchSpace, rules: MinedRule[], searchedUpTo: number, budget: number): MinedRule[] {
  let remaining = budget;
  return rules.filter((rule) => {
    const { length } = rule.items;
    if (length <= searchedUpTo + 1) return true;
    remaining -= 2 ** length * (length + 4) * (space.words + 100);
    return remaining >= 0 && !hasAsGoodSubset(space, rule, searchedUpTo);
  });
}

/** One walk to full length is cheapest where it fits. Only where it does not is the search deepened step by step. */
function searchBin(space: SearchSpace, goal: RuleGoal, limits: WalkLimits): Exactness & { spent: number } {
  const { maxLength, budget } = limits;
  if (maxLength <= mostFeaturesInOneWalk) {
    const walk = new Walk(space, goal, limits);
    if (walk.run()) return { exactUpTo: maxLength, budgetReached: false, spent: Math.min(budget, walk.work) };
  }
  const coverage = search(space, goal, { ...limits, budget: deepeningShare * budget, headStart: false });
  return { ...coverage, spent: budget < Infinity ? budget : 0 };
}

/** The rules of one side of the target: a search for each bin, with "lies in the bin" as the outcome. */
export function mineBins(
  trees: readonly ItemTree[],
  { binOfRow, counts }: BinnedColumn,
  rows: Uint32Array,
  limits: MiningLimits,
  onProgress: (fraction: number) => void,
): Mined {
  // Small bins come first, and pass the work and the room that they do not need on to the large ones.
  const bins = [...counts.keys()]
    .filter((bin) => counts[bin] >= limits.leastRows && counts[bin] < rows.length && trees.length > 0)
    .sort((left, right) => counts[left] - counts[right]);
  let remaining = limits.budget;

  let rules: MinedRule[] = [];
  let [exactUpTo, budgetReached, isFull, nearest] = [Math.min(limits.maxLength, trees.length), false, false, 0];
  bins.forEach((bin, done) => {
    onProgress(done / bins.length);
    const values = new Float64Array(rows.length);
    for (let index = 0; index < rows.length; index++) values[index] = +(binOfRow[rows[index]] === bin);
    const space = buildSpace(trees, { rows, values });
    const capacity = Math.ceil((limits.capacity - rules.length) / (bins.length - done));
    const goal = new RuleGoal(bin, counts[bin] / rows.length, limits, capacity);
    const budget = remaining / (bins.length - done);
    const { spent, ...coverage } = searchBin(space, goal, {
      maxLength: Math.min(limits.maxLength, trees.length),
      budget,
      onProgress: (fraction) => onProgress((done + fraction) / bins.length),
    });
    remaining -= spent;
    rules = rules.concat(checkLongRules(space, goal.settle(), coverage.exactUpTo, checkingShare * budget));
    exactUpTo = Math.min(exactUpTo, coverage.exactUpTo, goal.fullAtLength - 1);
    isFull ||= goal.fullAtLength < Infinity;
    budgetReached ||= coverage.budgetReached || isFull;
    nearest = Math.max(nearest, goal.nearest);
  });
  return { rules, exactUpTo, budgetReached, isFull, nearest };
}
