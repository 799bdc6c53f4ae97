import type { Condition } from './condition';
import type { Message } from './message';

/** `outcome` is an audit of a column with no model. */
export type Task = 'binary' | 'multiclass' | 'regression' | 'ranking' | 'outcome';

export interface ExcludedColumn {
  column: string;
  reason: Message;
}

export interface Roles {
  task: Task;
  truth: string | null;
  prediction: string | null;
  score: string | null;
  features: string[];
  excluded: ExcludedColumn[];
  baseline?: string;
  outcome?: string;
  classes?: string[];
  positive?: string;
  /** Set where the prediction was made from the score. */
  threshold?: number;
  /** Spellings that were read as one class, where truth and prediction differ. */
  labelMapping?: { label: string; spellings: string[] }[];
  split?: { column: string; audited: 'test' | 'train' | 'all' };
  /** Other models' prediction columns: the candidates for a comparison. */
  otherModels?: string[];
  /** One-hot columns read as the one feature that they came from. */
  regrouped?: { feature: string; sources: string[] }[];
  /** Columns that split the rows exactly as `feature` does. */
  equivalents?: { feature: string; columns: string[] }[];
}

/** How many rows a part of a split has. One that came from a file of its own has no condition. */
export interface PartSize {
  rows: number;
  condition?: Condition;
}
