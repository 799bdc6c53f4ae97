import type { Exactness, Provenance } from './audit';
import type { Condition } from './condition';
import type { FindingKind } from './fault';
import type { Message } from './message';
import type { RulesOptions } from './options/table';

/** A bin of the target: a range of numbers, or a class. */
export type Consequent = { gt?: number; le?: number } | { in: string[] };

export interface RuleFigures {
  /** Rows that match the conditions. */
  rows: number;
  support: { prediction: number; truth: number | null };
  confidence: { prediction: number | null; truth: number | null };
  /** The mean absolute error, or the error rate for classes. */
  error: number | null;
  rmse: number | null;
}

export interface Rule {
  conditions: Condition[];
  consequent: Consequent;
  /** Index into `Rules.target.bins`. */
  bin: number;
  /** Training rows that match the conditions. */
  rows: number;
  pattern: 'real' | 'unreal' | null;
  cause?: 'shifted' | 'scatter';
  /** The rows that show it to be unreal. Test rows are named only where the training rows do not. */
  unrealOn?: 'train' | 'test';
  learned: 'correctly' | 'incorrectly' | null;
  /** For a rule that is incorrectly learned: whether its large error is one that a correction would lessen. */
  errorKind?: FindingKind;
  /** Its test error is well above its training error. */
  overfit: boolean;
  train: RuleFigures;
  test: RuleFigures | null;
}

export interface RuleTarget {
  bins: {
    consequent: Consequent;
    label: string;
    /** The same range of the truth. */
    trueLabel: string;
    predictedRows: number;
    trueRows: number | null;
    coveredRows: number;
  }[];
  /** A finer histogram of a numeric target over the training rows. */
  histogram?: { edges: number[]; prediction: number[]; truth: number[] | null };
}

export interface Rules extends Provenance, Exactness {
  options: RulesOptions;
  /** What the rules cover or, with none, which setting would give some. */
  summary: Message;
  trainRows: number;
  testRows: number;
  /** The model's own error, as in `RuleFigures`. */
  error: { train: number | null; test: number | null };
  target: RuleTarget;
  edges: { column: string; edges: number[] }[];
  dropped: { column: string; correlatedWith: string; correlation: number }[];
  /** Every rule of the prediction: the suspect ones, then the others, each with the widest first. */
  rules: Rule[];
  /** The share of training rows that match at least one rule. */
  coverage: number;
  /** A short set that covers most of those rows: indices into `rules`, and the share of rows that each adds. */
  covering: { rule: number; addedShare: number }[];
  /** Rules of the truth that the predictions do not follow. */
  missed: Rule[];
}

/** Where the model is really wrong. A rule that only scatters, or whose rows are hard, is no fault of the model. */
export function isSuspect({ cause, unrealOn, errorKind }: Pick<Rule, 'cause' | 'unrealOn' | 'errorKind'>): boolean {
  return cause === 'shifted' || unrealOn === 'test' || (errorKind !== undefined && errorKind !== 'hard');
}
