import type { Exactness } from '../../model/audit';
import type { Term } from '../../model/condition';
import type { ReportProgress } from '../../model/engine-api';
import type { Figures, Subgroup } from '../../model/subgroup';
import { termOf } from '../features/clause';
import type { Measure } from '../measures/measure';
import { itemsOf } from '../search/forest';
import { EverySubgroup } from '../search/goals/every-subgroup';
import { compareItemSets, isRedundant, TopSubgroups, type ItemSet } from '../search/goals/top-subgroups';
import { regionOf, rowsIn } from '../search/region';
import { sampleOf } from '../search/row-layout';
import { search } from '../search/search';
import { buildSpace } from '../search/space';
import type { Study } from '../search/study';
import type { Items, Tree } from '../search/trees/tree';
import type { RowSet } from '../table/row-set';

/** A rough proxy offers this many subgroups for each place in the list, and their exact values choose. */
const roughFactor = 10;

export interface RankedList extends Exactness {
  readonly subgroups: Subgroup[];
}

/** The figures of a set of items from a search of `sign` times the proxy. */
export function figuresOfSet(measure: Measure, items: Items, set: ItemSet, sign = 1): Figures {
  const rows = (): RowSet => rowsIn(measure.everyRow, regionOf(items, set.items));
  return measure.figures({ tally: { ...set, sum: sign * set.sum + 0 }, rows });
}

function rankByProxy(
  study: Study,
  items: Items,
  proxy: Float64Array,
  sign: number,
  report: ReportProgress,
): RankedList {
  const { measure, settings, options } = study;
  const { top, redundancy } = options;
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
  let sets: ItemSet[] = goal.entries;
  if (top === 'all')
    sets = sets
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
  const { top, search: kind } = study.options;
  const { proxy, proxyAround, isRough, link } = study.measure.statistic;
  const items = itemsOf(study, trees, kind, sign);
  if (isRough) {
    const listOf = (factor: number): RankedList => {
      const wider = { ...study, options: { ...study.options, top: top === 'all' ? top : factor * top } };
      const list = merge([rankByProxy(wider, items, proxy, sign, report)], (divergence) => sign * divergence, top);
      return { ...list, subgroups: list.subgroups.filter(({ value }) => value !== null) };
    };
    const list = listOf(roughFactor);
    return top !== 'all' && list.subgroups.length < top ? listOf(roughFactor ** 2) : list;
  }
  const lists = [rankByProxy(study, items, proxy, sign, report)];
  if (!proxyAround) return lists[0];
  for (let tried = NaN; ;) {
    const list = merge(lists, (divergence) => sign * divergence, top);
    const last = top === 'all' ? undefined : list.subgroups[top - 1]?.value;
    if (typeof last !== 'number' || last === tried) return list;
    lists.push(rankByProxy(study, items, proxyAround(link.mean(last)), sign, report));
    tried = last;
  }
}

/** The paper's list: subgroups by divergence, not corrected for the search. */
export function rankSubgroups(study: Study, trees: readonly Tree[], report: ReportProgress): RankedList {
  const signs = new Set(study.measure.tails(study.options.direction).map(({ sign }) => sign));
  const lists = [...signs].map((sign) => rankTail(study, trees, sign, report));
  return lists.length === 1 ? lists[0] : merge(lists, Math.abs, study.options.top);
}
