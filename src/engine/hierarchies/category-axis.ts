import type { DatePart } from '../../model/condition';
import type { HierarchyOrigin } from '../../model/hierarchy';
import type { CategoryFeature } from '../roles/dataset';

/** An inner node over a column's values. Sibling groups share no code. */
export interface LevelGroup {
  readonly label: string;
  /** Every code under it, those of its children too. */
  readonly codes: readonly number[];
  readonly children: readonly LevelGroup[];
  /** Set on a group that was learned from the outcome; see `LevelsClause`. */
  readonly freedom?: number;
}

/** A category column, or one part of a date, with the levels that are known without looking at the outcome. */
export interface CategoryAxis {
  readonly kind: 'category';
  readonly feature: CategoryFeature;
  readonly part?: DatePart;
  readonly origin: HierarchyOrigin;
  /** The outermost groups. A code in none of them lies directly under the root. */
  readonly groups: readonly LevelGroup[];
  /** A subgroup has at most one condition from the axes of one family. It is also the hierarchy's name. */
  readonly family: string;
  /** In a dependency: the next coarser feature and, by code, the code there that most of its rows have. */
  readonly parent?: { readonly feature: string; readonly codeOf: Uint32Array };
}

/** By column: each child's parent. */
export type Taxonomy = ReadonlyMap<string, ReadonlyMap<string, string>>;
