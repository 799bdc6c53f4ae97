import type { Contribution } from '../../model/audit';
import type { ReportProgress } from '../../model/engine-api';
import { UserError } from '../../model/message';
import { termOf } from '../features/clause';
import { itemsOf } from '../search/forest';
import { EverySubgroup } from '../search/goals/every-subgroup';
import type { ItemSet } from '../search/goals/top-subgroups';
import { sampleOf } from '../search/row-layout';
import { search } from '../search/search';
import { buildSpace, type SearchSpace } from '../search/space';
import type { SearchSettings, Study } from '../search/study';
import type { Tree } from '../search/trees/tree';
import { shapleyWeight } from './lattice';
import { figuresOfSet } from './ranked-list';

/** Under the work budget, the longest subgroups are left out beyond this many. Their weights are the smallest. */
const budgetedSubgroups = 200_000;

function frequentSubgroups(limits: SearchSettings, space: SearchSpace, report: ReportProgress): ItemSet[] {
  const onProgress = (fraction: number): void => report({ stage: 'addingContributions', fraction });
  const listUpTo = (maxLength: number, most?: number): ItemSet[] => {
    const goal = new EverySubgroup(limits.minRows, most);
    search(space, goal, { ...limits, maxLength, budget: Infinity, headStart: false, onProgress });
    return goal.entries;
  };
  if (limits.budget === Infinity) return listUpTo(limits.maxLength);
  let found = listUpTo(1);
  try {
    const most = Math.min(budgetedSubgroups, limits.budget / space.words);
    for (let length = 2; length <= limits.maxLength; length++) found = listUpTo(length, most);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
  return found;
}

/** How much each leaf condition moves the divergence, averaged over the frequent subgroups that it can join. */
export function globalContributions(study: Study, trees: readonly Tree[], report: ReportProgress): Contribution[] {
  const { measure } = study;
  const leaves = itemsOf(study, trees, 'leaves', 1);
  const { clauses } = leaves;
  const space = buildSpace(leaves.trees, sampleOf(measure.everyRow, measure.statistic.proxy));
  const subgroups = frequentSubgroups(study.settings, space, report).flatMap((set) => {
    const { divergence } = figuresOfSet(measure, leaves, set);
    return divergence === null ? [] : { items: set.items, divergence };
  });
  const divergences = new Map(subgroups.map(({ items, divergence }) => [items.join(), divergence])).set('', 0);
  const { familyEnd } = space.items;
  const familySizes = familyEnd.map((end) => end - familyEnd.indexOf(end));

  const values = new Float64Array(clauses.length);
  for (const { items, divergence } of subgroups) {
    const weight = items.reduce(
      (share, item) => share / familySizes[item],
      shapleyWeight(items.length - 1, space.familyCount),
    );
    items.forEach((item, position) => {
      values[item] += weight * (divergence - (divergences.get(items.toSpliced(position, 1).join()) ?? NaN));
    });
  }
  return clauses
    .map((clause, item) => ({ conditions: termOf(clause), value: values[item] }))
    .sort((left, right) => right.value - left.value);
}
