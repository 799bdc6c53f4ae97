import type { Term } from '../../model/condition';
import { auditDefaults } from '../../model/defaults';
import type { ReportProgress } from '../../model/progress';
import type { Subgroup } from '../../model/subgroup';
import { termOf } from '../features/clause';
import { EverySubgroup } from '../search/goals/every-subgroup';
import { compareItemSets, isRedundant, TopSubgroups, type ItemSet } from '../search/goals/top-subgroups';
import { search, type Exactness } from '../search/search';
import { buildSpace, type SearchSpace } from '../search/space';
import type { Tree } from '../search/trees/tree';
import { allRows } from '../table/take-rows';
import { aimsOf } from './aims';
import { itemsOf } from './conditions';
import { figuresOf } from './contrast';
import { limitsOf, type Study } from './study';

export interface Ranking extends Exactness {
  readonly subgroups: Subgroup[];
}

export function spaceOf({ outcome, all }: Study, trees: Parameters<typeof buildSpace>[0], sign: number): SearchSpace {
  const values = sign > 0 ? outcome.values : outcome.values.map((value) => -value);
  return buildSpace(trees, { rows: allRows(all.rows), values });
}

function rankOneSide(study: Study, trees: readonly Tree[], sign: number, report: ReportProgress): Ranking {
  const { top = auditDefaults.top, redundancy, search: kind } = study.options;
  const items = itemsOf(study, trees, kind, sign);
  const space = spaceOf(study, items.trees, sign);
  const limits = limitsOf(study, (fraction) => report({ stage: 'Ranking subgroups', fraction }));

  const goal =
    top === 'all'
      ? new EverySubgroup(study.minRows)
      : new TopSubgroups(space, { count: top, minRows: study.minRows, redundancy });
  const coverage = search(
    space,
    goal,
    top === 'all' ? { ...limits, budget: Infinity, headStart: false } : { ...limits, headStart: true },
  );
  const entries: ItemSet[] = goal.entries;
  const ranked =
    top === 'all'
      ? entries
          .filter((found) => !isRedundant(space, found, redundancy))
          .sort((left, right) => compareItemSets(space.items, left, right))
      : entries;

  const terms: Term[] = [];
  const subgroups = ranked.map((found) => ({
    conditions: found.items.flatMap((item) => (terms[item] ??= termOf(items.clauses[item]))),
    ...figuresOf(study, { ...found, sum: sign * found.sum + 0 }),
  }));
  return { ...coverage, subgroups };
}

/** The paper's list: subgroups by divergence, not corrected for the search. */
export function rankSubgroups(study: Study, trees: readonly Tree[], report: ReportProgress): Ranking {
  const { top = auditDefaults.top } = study.options;
  const sides = aimsOf(study).map(({ sign }) => ({ sign, ...rankOneSide(study, trees, sign, report) }));
  if (sides.length === 1) return sides[0];
  // Each side keeps what diverges its way; a divergence of zero, or none, goes to the first.
  const isOwn = (sign: number, { divergence }: Subgroup): boolean => (divergence ?? 0) < 0 === sign < 0;
  const sizeOf = ({ divergence }: Subgroup): number => (divergence === null ? -1 : Math.abs(divergence));
  const subgroups = sides
    .flatMap(({ sign, subgroups: own }) => own.filter((subgroup) => isOwn(sign, subgroup)))
    .sort((left, right) => sizeOf(right) - sizeOf(left) || right.rows - left.rows);
  return {
    subgroups: top === 'all' ? subgroups : subgroups.slice(0, top),
    exactUpTo: Math.min(...sides.map((side) => side.exactUpTo)),
    budgetReached: sides.some((side) => side.budgetReached),
  };
}
