import type { Subgroup } from './subgroup';

export const hierarchyOrigins = {
  tree: 'ranges learned from the outcome',
  cuts: 'your cuts',
  values: 'plain values',
  taxonomy: 'your taxonomy',
  dependency: 'columns that determine each other',
  prefix: 'shared prefixes',
  path: 'path segments',
  ip: 'IP address bytes',
  postal: 'postal code areas',
  calendar: 'the calendar',
  learned: 'groups learned from the outcome',
} as const;

export type HierarchyOrigin = keyof typeof hierarchyOrigins;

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
