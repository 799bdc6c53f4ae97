import { group as groupBy } from 'd3-array';
import { compareText } from './order';

/** An inner node over a column's values. Sibling groups share no code. */
export interface LevelGroup {
  readonly label: string;
  /** Every code under it, those of its children too. */
  readonly codes: readonly number[];
  readonly children: readonly LevelGroup[];
  /** Set on a group that was learned from the outcome; see `LevelsClause`. */
  readonly freedom?: number;
}

/** The label of a value's ancestor at a depth, outermost first; undefined where it has no more. */
export type AncestorAt = (code: number, depth: number) => string | undefined;

function groupsBelow(codes: readonly number[], ancestorAt: AncestorAt, depth: number): LevelGroup[] {
  const groups: LevelGroup[] = [];
  for (const [label, own] of groupBy(codes, (code) => ancestorAt(code, depth))) {
    if (label === undefined || own.length === 1) continue;
    const children = groupsBelow(own, ancestorAt, depth + 1);
    groups.push(children[0]?.codes.length === own.length ? children[0] : { label, codes: own, children });
  }
  return groups.sort((left, right) => compareText(left.label, right.label));
}

/** The tree over these codes, with groups in the order of their labels. No group holds one value, the same values as its child, or all values. */
export function nest(codes: readonly number[], ancestorAt: AncestorAt): readonly LevelGroup[] {
  const groups = groupsBelow(codes, ancestorAt, 0);
  return groups[0]?.codes.length === codes.length ? groups[0].children : groups;
}
