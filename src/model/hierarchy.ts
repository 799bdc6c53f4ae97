import type { Subgroup } from './subgroup';

export type HierarchyOrigin =
  | 'tree'
  | 'cuts'
  | 'values'
  | 'taxonomy'
  | 'dependency'
  | 'prefix'
  | 'path'
  | 'ip'
  | 'postal'
  | 'calendar'
  | 'learned'
  | 'words'
  | 'items';

/** `conditions` is the node's one term, and is empty at the root. */
export interface HierarchyNode extends Subgroup {
  /** Short, without the column's name: "≤ 25", "MGR". */
  label: string;
  children: HierarchyNode[];
  /** Further values under this node that are too rare to list. */
  omitted?: number;
}

export interface Hierarchy {
  /** The feature, or the features that it spans, or a date part such as "opened (weekday)". */
  name: string;
  features: string[];
  origin: HierarchyOrigin;
  /** The largest share of the outcome's variance that one of its nodes explains. */
  importance: number;
  root: HierarchyNode;
}

/** In preorder. */
export function nodesUnder<Node extends { children: readonly Node[] }>(root: { children: readonly Node[] }): Node[] {
  return root.children.flatMap((child) => [child, ...nodesUnder(child)]);
}
