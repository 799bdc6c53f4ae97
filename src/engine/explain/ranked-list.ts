import type { Term } from '../../model/condition';
import type { ReportProgress } from '../../model/progress';
import type { Figures, Subgroup } from '../../model/subgroup';
import { termOf } from '../features/clause';
import type { Measure } from '../measures/measure';
import { itemsOf } from '../search/forest';
import { EverySubgroup } from '../search/goals/every-subgroup';
import { compareItemSets, isRedundant, TopSubgroups, type ItemSet } from '../search/goals/top-subgroups';
import { rowsIn } from '../search/region';
import { sampleOf } from '../search/row-layout';
import { search, type Exactness } from '../search/search';
import { buildSpace } from '../search/space';
import type { Study } from '../search/study';
import type { Items } from '../search/trees/grow';
import type { Tree } from '../search/trees/tree';
import type { RowSet } from '../table/row-set';

export interface RankedList extends Exactness {
  readonly subgroups: Subgroup[];
}

/** The figures of a set of items from a search of `sign` times the proxy. */
export function figuresOfSet(measure: Measure, { clauses }: Items, set: ItemSet, sign = 1): Figures {
  const rows = (): RowSet =>
    rowsIn(
      measure.everyRow,
      set.items.map((item) => clauses[item]),
    );
  return measure.figures({ tally: { ...set, sum: sign * set.sum + 0 }, rows });
}

function rankByProxy(
  study: Study,
  items: Items,
  proxy: Float64Array,
  sign: number,
  report: ReportProgress,
): RankedList {
  const {
    measure,
    settings,
    options: { top, redundancy },
  } = study;
  const space = buildSpace(items.trees, sampleOf(measure.everyRow, sign > 0 ? proxy : proxy.map((value) => -value)));
  const { minRows } = settings;
  const goal =
    top === 'all' ? new EverySubgroup(minRows) : new TopSubgroups(space, { count: top, minRows, redundancy });
  const exactness = search(space, goal, {
    ...settings,
    ...(top === 'all' && { budget: Infinity }),
    headStart: top !== 'all',
    onProgress: (fraction) => report({ stage: 'ranking', fraction }),
  });
  const entries: ItemSet[] = goal.entries;
  const sets =
    top !== 'all'
      ? entries
      : entries
          .filter((set) => !isRedundant(space, set, redundancy))
          .sort((left, right) => compareItemSets(space.items, left, right));
  const terms: Term[] = [];
  const subgroups = sets.map((set) => ({
    conditions: set.items.flatMap((item) => (terms[item] ??= termOf(items.clauses[item]))),
    ...figuresOfSet(measure, items, set, sign),
  }));
  return { ...exactness, subgroups };
}

function merge(lists: readonly RankedList[], sizeOf: (divergence: number) => number, top: number | 'all'): RankedList {
  const distinct = new Map(
    lists.flatMap((list) => list.subgroups.map((subgroup) => [JSON.stringify(subgroup.conditions), subgroup])),
  );
  const keyOf = ({ divergence }: Subgroup): number => (divergence === null ? -Number.MAX_VALUE : sizeOf(divergence));
  const subgroups = [...distinct.values()].sort((left, right) => keyOf(right) - keyOf(left) || right.rows - left.rows);
  return {
    subgroups: top === 'all' ? subgroups : subgroups.slice(0, top),
    exactUpTo: Math.min(...lists.map((list) => list.exactUpTo)),
    budgetReached: lists.some((list) => list.budgetReached),
  };
}

/** A proxy that is exact only around one value is searched around the list's last, until that stays: Dinkelbach's method. */
function rankTail(study: Study, trees: readonly Tree[], sign: number, report: ReportProgress): RankedList {
  const {
    options: { top, search: kind },
    measure: { statistic },
  } = study;
  const items = itemsOf(study, trees, kind, sign);
  let list = rankByProxy(study, items, statistic.proxy, sign, report);
  if (!statistic.proxyAround) return list;
  const signed = (divergence: number): number => sign * divergence;
  const lastValue = (): number | null | undefined => list.subgroups[Number(top) - 1]?.value;
  list = merge([list], signed, top);
  for (let last = lastValue(); typeof last === 'number'; last = last === lastValue() ? null : lastValue())
    list = merge([list, rankByProxy(study, items, statistic.proxyAround(last), sign, report)], signed, top);
  return list;
}

/** The paper's list: subgroups by divergence, not corrected for the search. */
export function rankSubgroups(study: Study, trees: readonly Tree[], report: ReportProgress): RankedList {
  const lists = study.measure.tails(study.options.direction).map(({ sign }) => rankTail(study, trees, sign, report));
  return lists.length === 1 ? lists[0] : merge(lists, Math.abs, study.options.top);
}
