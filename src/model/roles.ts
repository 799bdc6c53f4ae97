import type { Condition } from './condition';
import type { Message } from './message';

/** `answers` are free-form, and judged by exact match. `outcome` is an audit of a column with no prediction. */
export type Task = 'binary' | 'multiclass' | 'multilabel' | 'answers' | 'regression' | 'ranking' | 'outcome';

export interface ExcludedColumn {
  column: string;
  reason: Message;
}

/** A way in which rows belong together. */
export interface UnitInfo {
  /** They share an `id`, or the `values` of several columns, or a block of `time`. */
  kind: 'id' | 'values' | 'time';
  /** None where the order of the rows is their time. */
  columns: string[];
  count: number;
  /** Only consecutive rows are one unit. */
  isRun?: boolean;
  /** How many consecutive times a block holds. */
  timesEach?: number;
}

export interface Roles {
  task: Task;
  truth: string | null;
  prediction: string | null;
  score: string | null;
  features: string[];
  excluded: ExcludedColumn[];
  /** The audited one of `models`. */
  model?: string;
  /** The values of a column of model names, or what the names of each model's columns share. */
  models?: string[];
  baseline?: string;
  /** The cases that the baseline has and the model has no row for, `of` all the baseline's. */
  omittedCases?: { count: number; of: number };
  outcome?: string;
  /** The sample weights, which every value then applies. */
  weight?: string;
  /** The chance test and every interval allow for these. */
  units?: UnitInfo[];
  query?: string;
  /** The ends of the prediction interval. */
  lower?: string;
  upper?: string;
  /** The share that the interval is meant to cover, where its names say so. */
  nominalCoverage?: number;
  /** The levels of the predicted quantiles, where there is more than a median. */
  quantiles?: number[];
  classes?: string[];
  positive?: string;
  /** Set where the prediction was made from the score. */
  threshold?: number;
  /** Spellings that were read as one class, where truth and prediction differ. */
  labelMapping?: { label: string; spellings: string[] }[];
  split?: { column: string; audited: 'test' | 'train' | 'all' };
  /** Other models' columns or names: the candidates for a comparison. */
  otherModels?: string[];
  /** One-hot columns read as the one feature that they came from. */
  regrouped?: { feature: string; sources: string[] }[];
  /** Columns that split the rows exactly as `feature` does. */
  equivalents?: { feature: string; columns: string[] }[];
}

/** By option, the columns whose values fit it; for `task`, the tasks that the model's columns fit. */
export type Candidates = Record<'baseline' | 'score' | 'split' | 'weight' | 'outcome' | 'task', string[]>;

/** How many rows a part of a split has. One that came from a file of its own has no condition. */
export interface PartSize {
  rows: number;
  condition?: Condition;
}
