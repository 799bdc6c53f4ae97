import type { AuditOptions } from '../../model/options/table';
import type { ReportProgress } from '../../model/progress';
import { isRangeClause } from '../features/clause';
import { objectiveOf, scanOf } from './scan';
import { treeSettingsOf, type Study } from './study';
import { growTree, selectItems, type Items } from './trees/grow';
import { histogramOf, splitSample } from './trees/histogram';
import { canLearnGroup, withLearnedGroup } from './trees/learned-groups';
import type { Tree, TreeNode } from './trees/tree';

/** Each axis's tree over all rows. */
export function growForest(study: Study, report: ReportProgress): Tree[] {
  const { measure, settings, options } = study;
  const tails = settings.axes.some(canLearnGroup) ? measure.tails(options.direction) : [];
  const axes = tails.reduce((grouped, tail) => {
    const scan = scanOf(study, tail, () => undefined);
    const sample = splitSample(measure.everyRow, scan.test.values);
    return grouped.map((axis) => withLearnedGroup(axis, sample, objectiveOf(scan, scan.test.tally)));
  }, settings.axes);
  const sample = splitSample(measure.everyRow, measure.statistic.proxy);
  return axes.map((axis, index) => {
    report({ stage: 'growingTrees', fraction: index / axes.length });
    return growTree(axis, histogramOf(axis, sample), treeSettingsOf(settings, sample));
  });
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
    return (
      kind !== 'polarity' || !isRangeClause(clause) || sign * (tally.sum * all.defined - all.sum * tally.defined) > 0
    );
  });
}
