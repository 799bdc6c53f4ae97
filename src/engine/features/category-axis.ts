import type { DatePart } from '../../model/condition';
import type { CategoryFeature } from '../roles/dataset';
import type { Levels } from '../table/value-structure';

/** A category column, or one part of a date, with the levels that are known without looking at the outcome. */
export interface CategoryAxis extends Levels {
  readonly kind: 'category';
  readonly feature: CategoryFeature;
  readonly part?: DatePart;

  /** A subgroup has at most one condition from the axes of one family. It is also the hierarchy's name. */
  readonly family: string;
  /** It offers only the paper's conditions: no missing values and no learned sets. */
  readonly published?: boolean;
  /** In a dependency: the next coarser feature and, by code, the code there that most of its rows have. */
  readonly parent?: { readonly feature: string; readonly codeOf: Uint32Array };
}

/** By column: each child's parent. */
export type Taxonomy = ReadonlyMap<string, ReadonlyMap<string, string>>;
