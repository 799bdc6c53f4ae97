import type { Condition } from './condition';
import { failingKinds, type Miscalibration, type RareEvents } from './fault';
import type { Hierarchy } from './hierarchy';
import type { ColumnSummary, InputFile } from './input';
import type { Message } from './message';
import type { Metric } from './metric';
import type { AuditOptions } from './options/table';
import type { Roles } from './roles';
import type { Estimate, Finding, NamedGroups, Sides, Subgroup, WorstUnit } from './subgroup';

/** What every result says about its input. */
export interface Provenance {
  version: 1;
  inputs: InputFile[];
  /** Rows used. */
  rows: number;
  /** Rows that have no truth or no prediction. */
  skippedRows: number;
  roles: Roles;
  /** Every column of the file. */
  columns: ColumnSummary[];
  /** Conditions that every used row meets (the cohort, the split). Generated code adds them to a subgroup's own. */
  scope: Condition[];
  /** On choices that were made for the user. */
  notices: Message[];
}

export interface Exactness {
  /** Conditions up to which the search was complete. */
  exactUpTo: number;
  /** Whether the work budget ended the exact search before the wanted length. */
  budgetReached: boolean;
}

export interface FindingsSummary {
  /** Why findings could not be looked for. */
  obstacle?: Message;
  /** The search stopped at its limit of findings, not for lack of evidence. */
  isCutShort?: boolean;

  /** Shares of all rows and, for a loss, of all errors that lie in at least one finding. */
  rowShare: number;
  lossShare: number | null;
  shuffles: number;
  /** Conditions up to which the search for findings was complete. */
  exactUpTo: number;
  /** Whether it was greedy beyond that, for lack of work budget. */
  budgetReached: boolean;
  /** Whether each pair of columns was examined, if only at their quartiles and commonest values. */
  hasEveryPair: boolean;
  /** Whether the truth was set against the model's own output, which tells faults from hard rows. */
  hasExpectation: boolean;
  /** How the model departs from the truth over all rows, where it also does outside its faults. */
  offOverall?: Miscalibration;
  /** The truth does not rise with the model's scores or numbers, so nothing is expected from them. */
  lacksSignal?: boolean;
  /** It departs by another amount at each level of prediction. */
  isBent?: boolean;
  /** The values at which subgroups of these sizes would probably have been found. Not given where that depends on more than their size: with weights, with units, and for a metric such as AUC. */
  detectable?: { rows: number; value: number }[];
}

export interface Comparison extends Sides {
  /** The model's value less the baseline's, over all rows. */
  difference: Estimate;
  /** `unknown` has no interval, as with one row or one unit. */
  verdict: 'worse' | 'better' | 'same' | 'unknown';
  /** Where the model beats the baseline. `Audit.findings` holds where it is worse. */
  improvements: Finding[];
}

export interface Contribution {
  conditions: Condition[];
  value: number;
}

/** Its exactness is that of the ranked list. */
export interface Audit extends Provenance, Exactness {
  /** Faults, then unexplained findings, then hard ones; of each kind, the most important first. */
  findings: Finding[];
  /** Null where findings were not looked for, or not yet. */
  summary: FindingsSummary | null;
  metric: Metric;
  comparison?: Comparison;
  rareEvents?: RareEvents;
  /** For each of `roles.units`, those that do worst. */
  worstUnits?: WorstUnit[][];
  /** What is predicted for every row, if there is only one. */
  onlyPrediction?: string | number;
  /** The options as given, without file paths: `inputs` names the files. */
  options: AuditOptions;
  /** The least rows of a subgroup. */
  minRows: number;

  /** Ranked by divergence and not corrected for the search. */
  subgroups: Subgroup[];
  /** Most important first. */
  hierarchies: Hierarchy[];
  groups: NamedGroups[];
  /** Global contributions, where the options ask for them. */
  contributions?: Contribution[];
}

/** A comparison looks both ways whatever the direction, and its findings are always the regressions. */
export const findsStrengths = ({ options, comparison }: Audit): boolean =>
  options.direction === 'better' && !comparison;

/** Unless it is dismissed. Every regression does. */
export function failsGate({ kind }: Finding, audit: Audit): boolean {
  return (
    audit.comparison !== undefined || (!findsStrengths(audit) && (audit.options.failOn ?? failingKinds).includes(kind))
  );
}
