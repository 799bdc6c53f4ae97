import type { Contribution } from '../../model/audit';
import type { ReportProgress } from '../../model/progress';
import { itemsOf } from '../audit/conditions';
import { spaceOf } from '../audit/ranking';
import { limitsOf, type Study } from '../audit/study';
import { termOf } from '../features/clause';
import { EverySubgroup, TooManySubgroups } from '../search/goals/every-subgroup';
import type { ItemSet } from '../search/goals/top-subgroups';
import { search } from '../search/search';
import type { SearchSpace } from '../search/space';
import type { Tree } from '../search/trees/tree';
import { shapleyWeight } from './lattice';

/** Under the work budget, the longest subgroups are left out beyond this many. Their weights are the smallest. */
const budgetedSubgroups = 200_000;

function frequentSubgroups(study: Study, space: SearchSpace, report: ReportProgress): ItemSet[] {
  const limits = limitsOf(study, (fraction) => report({ stage: 'Adding up contributions', fraction }));
  const listUpTo = (maxLength: number, most?: number): ItemSet[] => {
    const goal = new EverySubgroup(study.minRows, most);
    search(space, goal, { ...limits, maxLength, budget: Infinity, headStart: false });
    return goal.entries;
  };
  if (limits.budget === Infinity) return listUpTo(limits.maxLength);
  let found = listUpTo(1);
  try {
    const most = Math.min(budgetedSubgroups, limits.budget / space.words);
    for (let length = 2; length <= limits.maxLength; length++) found = listUpTo(length, most);
  } catch (error) {
    if (!(error instanceof TooManySubgroups)) throw error;
  }
  return found;
}

/** How much each leaf condition moves the divergence, averaged over the frequent subgroups that it can join. */
export function globalContributions(study: Study, trees: readonly Tree[], report: ReportProgress): Contribution[] {
  const { clauses, trees: itemTrees } = itemsOf(study, trees, 'leaves', 1);
  const space = spaceOf(study, itemTrees, 1);
  const overall = space.all.sum / space.all.defined;
  const subgroups = frequentSubgroups(study, space, report).filter((found) => found.defined > 0);
  const divergences = new Map(subgroups.map(({ items, sum, defined }) => [items.join(), sum / defined - overall])).set(
    '',
    0,
  );
  const { familyEnd } = space.items;
  const familySizes = familyEnd.map((end) => end - familyEnd.indexOf(end));

  const values = new Float64Array(clauses.length);
  for (const { items, sum, defined } of subgroups) {
    const weight = items.reduce(
      (share, item) => share / familySizes[item],
      shapleyWeight(items.length - 1, space.familyCount),
    );
    items.forEach((item, position) => {
      values[item] +=
        weight * (sum / defined - overall - (divergences.get(items.toSpliced(position, 1).join()) ?? NaN));
    });
  }
  return clauses
    .map((clause, item) => ({ conditions: termOf(clause), value: values[item] }))
    .sort((left, right) => right.value - left.value);
}
