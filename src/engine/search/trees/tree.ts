import type { HierarchyOrigin } from '../../../model/hierarchy';
import type { Axis } from '../../features/axis';
import type { Clause } from '../../features/clause';
import type { Tally } from '../../table/tally';

export interface TreeNode {
  readonly clause: Clause;
  readonly tally: Tally;
  readonly children: readonly TreeNode[];
  /** Values under this node that were too rare to get one of their own. */
  readonly omitted?: number;
}

/** The conditions on one axis, with their tallies over the sample that they were grown on. */
export interface Tree {
  readonly axis: Axis;
  readonly origin: HierarchyOrigin;
  readonly children: readonly TreeNode[];
  readonly omitted?: number;
}

export interface TreeSettings {
  readonly criterion: 'divergence' | 'entropy';
  /** The least rows of a node of a numeric tree, and of a subgroup. */
  readonly minNodeRows: number;
  readonly minRows: number;
}
