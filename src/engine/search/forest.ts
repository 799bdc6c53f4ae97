import type { ReportProgress } from '../../model/engine-api';
import type { AuditOptions } from '../../model/options/table';
import type { Axis, CategoryAxis } from '../features/axis';
import { isRangeClause } from '../features/clause';
import { objectiveOf, scanOf } from './scan';
import { treeSettingsOf, type Study } from './study';
import { contrastWith, withTermAxes } from './term-axes';
import { bestLevelSet, type Objective } from './trees/best-clause';
import { histogramOf, splitSample, tallyBetween, type SplitSample } from './trees/histogram';
import { growTree, selectItems, type Items, type Tree, type TreeNode } from './trees/tree';

/** With fewer values, each can be read on its own. */
const leastValues = 10;

function canLearnGroup(axis: Axis): axis is CategoryAxis {
  return (
    axis.kind === 'category' && !axis.published && axis.origin === 'values' && axis.feature.levels.length > leastValues
  );
}

/**
 * Gives a column of many unrelated values the group of its worst ones. The group must beat the best single value by
 * more than the freedom of picking it, so noise gets none.
 */
function withLearnedGroup(axis: Axis, sample: SplitSample, objective: Objective): Axis {
  if (!canLearnGroup(axis)) return axis;
  const histogram = histogramOf(axis, sample);
  const choice = bestLevelSet(axis, histogram, objective);
  if (!choice || choice.worth <= 0) return axis;
  const { codes, freedom } = choice.clause;
  if (codes.some((code) => objective.score(tallyBetween(histogram, code, code)) - objective.price >= choice.worth))
    return axis;
  return { ...axis, origin: 'learned', groups: [{ label: '', codes, freedom, children: [] }] };
}

/** Each axis's tree over all rows. */
export function growForest(study: Study, report: ReportProgress): Tree[] {
  const { measure, settings, options } = study;

  const tails = settings.axes.some(canLearnGroup) ? measure.tails(options.direction) : [];
  const axes = tails.reduce((grouped, tail) => {
    const scan = scanOf(study, measure.test(tail), () => undefined);
    const sample = splitSample(measure.everyRow, scan.test.values);
    return grouped.map((axis) => withLearnedGroup(axis, sample, objectiveOf(scan, scan.test.tally)));
  }, settings.axes);
  const sample = splitSample(measure.everyRow, measure.statistic.proxy);
  return withTermAxes(axes, sample, contrastWith(sample.tally, settings.minRows), { least: -Infinity }).map(
    (axis, index, { length }) => {
      report({ stage: 'growingTrees', fraction: index / length });
      return growTree(axis, histogramOf(axis, sample), treeSettingsOf(settings, sample.tally));
    },
  );
}

/** The frequent nodes that a kind of search combines. `sign` is the wanted direction. */
export function itemsOf(
  { measure, settings }: Study,
  trees: readonly Tree[],
  kind: AuditOptions['search'],
  sign: number,
): Items {
  const all = measure.tally;
  return selectItems(trees, ({ clause, tally, children, omitted }: TreeNode) => {
    if (tally.rows < settings.minRows) return false;
    if (kind === 'leaves') return children.length === 0 && omitted === undefined;
    // Lacking a bad word trims any subgroup a little, and would fill the list with such trimmings.
    const mustLean = isRangeClause(clause) ? kind === 'polarity' : clause.axis.origin === 'words';
    return !mustLean || sign * (tally.sum * all.defined - all.sum * tally.defined) > 0;
  });
}
