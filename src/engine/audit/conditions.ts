import { auditDefaults } from '../../model/defaults';
import type { SearchOptions } from '../../model/options/search';
import type { ReportProgress } from '../../model/progress';
import { isRangeClause } from '../features/clause';
import { evidenceOf } from '../findings/evidence';
import { inquiryOf, objectiveOf } from '../findings/inquiry';
import { growTree, selectItems, type Items } from '../search/trees/grow';
import { histogramOf, splitSample } from '../search/trees/histogram';
import { canLearnGroup, withLearnedGroup } from '../search/trees/learned-groups';
import type { Tree, TreeNode } from '../search/trees/tree';
import { rowsForShare } from '../table/statistics';
import { allRows } from '../table/take-rows';
import { aimsOf } from './aims';
import type { Study } from './study';

function axesWithLearnedGroups(study: Study): Study['axes'] {
  if (study.options.published || !study.axes.some(canLearnGroup)) return study.axes;
  return aimsOf(study).reduce((axes, aim) => {
    const evidence = evidenceOf(study, aim);
    const objective = objectiveOf(
      inquiryOf(study, evidence, () => undefined),
      evidence.all,
    );
    const sample = splitSample(evidence.sample, study.all.rows);
    return axes.map((axis) => withLearnedGroup(axis, sample, objective));
  }, study.axes);
}

/** Each axis's tree over all rows. */
export function treesOf(study: Study, report: ReportProgress): Tree[] {
  const {
    criterion = auditDefaults.criterion,
    treeSupport = auditDefaults.treeSupport,
    published = false,
  } = study.options;
  const settings = {
    criterion,
    published,
    minRows: study.minRows,
    minNodeRows: rowsForShare(treeSupport, study.all.rows),
  };
  const sample = splitSample({ rows: allRows(study.all.rows), values: study.outcome.values }, study.all.rows);
  return axesWithLearnedGroups(study).map((axis, index, axes) => {
    report({ stage: 'Growing the hierarchies', fraction: index / axes.length });
    return growTree(axis, histogramOf(axis, sample), settings);
  });
}

/** The frequent nodes that a kind of search combines. `sign` is the wanted direction. */
export function itemsOf(
  { all, minRows }: Study,
  trees: readonly Tree[],
  search: SearchOptions['search'],
  sign: number,
): Items {
  const isWanted = ({ clause, tally, children, omitted }: TreeNode): boolean => {
    if (search === 'leaves') return children.length === 0 && omitted === undefined;
    const divergesAsWanted = sign * (tally.sum * all.defined - all.sum * tally.defined) > 0;
    return search !== 'polarity' || !isRangeClause(clause) || divergesAsWanted;
  };
  return selectItems(trees, (node) => node.tally.rows >= minRows && isWanted(node));
}
