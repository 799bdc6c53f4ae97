import type { HierarchyOrigin } from '../../../model/hierarchy';
import { codeCountOf, codesOf, type Axis } from '../../features/axis';
import { markCodes, type Clause } from '../../features/clause';
import type { Tally } from '../../table/tally';
import type { ItemTree } from '../space';
import { growCategoryTree } from './category-tree';
import type { Histogram } from './histogram';
import { growNumberTree } from './number-tree';

/** What lies under a tree's root, or under one of its nodes. */
export interface Branches {
  readonly children: readonly TreeNode[];
  /** Values that were too rare to get a node of their own. */
  readonly omitted?: number;
}

export interface TreeNode extends Branches {
  readonly clause: Clause;
  readonly tally: Tally;
}

/** The conditions on one axis, with their tallies over the sample that they were grown on. */
export interface Tree extends Branches {
  readonly axis: Axis;
  readonly origin: HierarchyOrigin;
}

export interface TreeSettings {
  readonly criterion: 'divergence' | 'entropy';
  /** The least rows of a node of a numeric tree, and of a subgroup. */
  readonly minNodeRows: number;
  readonly minRows: number;
}

export function growTree(axis: Axis, histogram: Histogram, settings: TreeSettings): Tree {
  return axis.kind === 'number'
    ? growNumberTree(axis, histogram, settings)
    : growCategoryTree(axis, histogram, settings);
}

export interface Items {
  readonly trees: readonly ItemTree[];
  /** By the search's item number. */
  readonly clauses: readonly Clause[];
}

/** The nodes that a search may combine. A node that is left out passes its children up. */
export function selectItems<Node extends { clause: Clause; children: readonly Node[] }>(
  trees: readonly { axis: Axis; children: readonly Node[] }[],
  isWanted: (node: Node) => boolean,
): Items {
  const clauses: Clause[] = [];
  const itemTrees = trees.map(({ axis, children }): ItemTree => {
    const itemOfCode = new Int32Array(codeCountOf(axis)).fill(-1);
    const parents: number[] = [];
    const add = (node: Node, parent: number): void => {
      const item = isWanted(node) ? parents.push(parent) - 1 : parent;
      if (item !== parent) {
        clauses.push(node.clause);
        markCodes(node.clause, itemOfCode, item);
      }
      for (const child of node.children) add(child, item);
    };
    for (const node of children) add(node, -1);
    return { family: axis.family, codes: codesOf(axis), itemOfCode, parents };
  });
  return { trees: itemTrees, clauses };
}
