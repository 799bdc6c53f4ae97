import { cluster, hierarchy, type HierarchyPointNode } from 'd3-hierarchy';
import type { Hierarchy, HierarchyNode } from '../../src/model/hierarchy';

/** A node as it is drawn, or (with no `node`) the stand-in for values that are not. */
export interface Branch {
  /** Child indices from the root, which stay the same as nodes open and close. */
  path: string;
  node?: HierarchyNode;
  children: Branch[];
  /** On a stand-in: values that a click would show, and those that the audit left out. */
  hidden?: number;
  omitted?: number;
}

export interface Unfolding {
  /** Levels that are open until the user says otherwise. */
  depth: number;
  toggled: ReadonlyMap<string, boolean>;
  /** Extra children that the user has asked for, by the parent's path. */
  extra: ReadonlyMap<string, number>;
  /** Such a node is listed however many siblings it has. */
  mustShow(node: HierarchyNode): boolean;
  /** Whether levels past `depth` open to reach those nodes. */
  opensToShown: boolean;
}

export const childrenAtOnce = 10;
export const rowHeight = 24;

export function layOutTree({ root, origin }: Hierarchy, unfolding: Unfolding): HierarchyPointNode<Branch> {
  const hasOwnOrder = origin === 'tree' || origin === 'cuts' || origin === 'calendar';
  const leadsToShown = (node: HierarchyNode): boolean => unfolding.mustShow(node) || node.children.some(leadsToShown);

  const grow = (node: HierarchyNode, path: string, depth: number): Branch => {
    const isOpen =
      unfolding.toggled.get(path) ??
      (depth < unfolding.depth || (unfolding.opensToShown && node.children.some(leadsToShown)));
    if (!isOpen) return { path, node, children: [] };
    const limit = hasOwnOrder ? Infinity : childrenAtOnce + (unfolding.extra.get(path) ?? 0);
    const shown = [...node.children.entries()]
      .sort(([, left], [, right]) => (hasOwnOrder ? 0 : (right.t ?? 0) - (left.t ?? 0)))
      .filter(([, child], rank) => rank < limit || node.children.length <= limit + 2 || leadsToShown(child))
      .sort(([, left], [, right]) => (hasOwnOrder ? 0 : (right.value ?? -Infinity) - (left.value ?? -Infinity)));
    const children = shown.map(([index, child]) => grow(child, `${path}/${index}`, depth + 1));
    const hidden = node.children.length - shown.length;
    if (shown.length > 0 && (hidden > 0 || node.omitted)) {
      children.push({ path: `${path}/more`, children: [], hidden, omitted: node.omitted });
    }
    return { path, node, children };
  };

  // A cluster layout gives every leaf a row of its own, so a leaf's label may run to the right edge.
  const layout = cluster<Branch>()
    .nodeSize([rowHeight, 1])
    .separation(() => 1);
  return layout(hierarchy(grow(root, '', 0)));
}
