import type { Change } from './change';
import type { Condition } from './condition';
import { failingKinds, type Miscalibration, type RareEvents } from './fault';
import type { Hierarchy } from './hierarchy';
import type { ColumnSummary, InputFile } from './input';
import type { Message } from './message';
import type { Metric } from './metric';
import type { AuditOptions } from './options/table';
import type { Review } from './project';
import type { PartSize, Roles } from './roles';
import type { Estimate, Finding, NamedGroups, Sides, Subgroup, WorstUnit } from './subgroup';

export interface IdentifyingColumn {
  column: string;
  /** Where only their variety suggests it: the values that so many rows share that they name nobody. */
  common?: string[];
  /** It holds prose, of which no cell may be shown. */
  isProse?: true;
  /** Of the words that the result's conditions look for in that prose, those that name nobody. */
  words?: string[];
}

/** Of a database's table that is too large to be fetched. */
export interface Sampling {
  /** Of the rows used, those that were fetched and searched. The ranked list, the hierarchies and rules count only these. */
  rows: number;
  /** The columns of the units that were drawn whole. */
  unit?: string[];
  /** Rare outcomes had a higher chance, and a lower weight. */
  isWeighted?: true;
  /** In an audit: the sample's own value of the metric, and its rows where that is defined. */
  overall?: number | null;
  defined?: number;
}

/** What every result says about its input. */
export interface Provenance {
  version: 1;
  inputs: InputFile[];
  /** Rows used. */
  rows: number;
  sample?: Sampling;
  /** Rows that have no truth or no prediction. */
  skippedRows: number;
  roles: Roles;
  /** Every column of the file. */
  columns: ColumnSummary[];
  /** Conditions that every used row meets (the cohort, the split). Generated code adds them to a subgroup's own. */
  scope: Condition[];
  /** Rows that meet all of these are the reference, and were left out although they meet the scope. */
  leftOut?: Condition[];
  /** What every used row meets in the baseline's file, where that has gaps. No conditions where none can say it. */
  baselineScope?: Pick<Provenance, 'columns' | 'scope'>;
  /** The part of a split that was audited alone, whether a column or a second file marks it. */
  part?: 'train' | 'test';
  /** The parts that rules were mined on and checked on. */
  parts?: Record<'train' | 'test', PartSize>;
  /** Columns whose values may name a person, which a report withholds. */
  identifying: IdentifyingColumn[];
  /** On choices that were made for the user. */
  notices: Message[];
}

export interface Exactness {
  /** Conditions up to which the search was complete. */
  exactUpTo: number;
  /** Whether the work budget ended the exact search before the wanted length. */
  budgetReached: boolean;
}

/** Of all rows and, for a loss, of all errors. */
export interface Shares {
  rowShare: number;
  lossShare: number | null;
}

/** Its shares lie in at least one finding on the audit's metric that is not dismissed. */
export interface FindingsSummary extends Shares {
  /** Why findings could not be looked for. */
  obstacle?: Message;
  /** The log-likelihood ratio that a finding had to pass. */
  chanceLevel: number;
  /** Where there are findings: a few numbers that stay nearly the same only while the model's errors do. */
  sketch?: number[];
  /** The search stopped at its limit of findings, not for lack of evidence. */
  isCutShort?: boolean;
  shuffles: number;
  /** Conditions up to which the search for findings was complete. */
  exactUpTo: number;
  /** Whether it was greedy beyond that, for lack of work budget. */
  budgetReached: boolean;
  /** In a tall table: the rows of the sample on which the truth was searched for departures from the model's output. */
  searchedRows?: number;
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
  /** The two models without the outliers, where the verdict rests on that. */
  ordinary?: Sides & { difference: Estimate };
  /** Where the model beats the baseline. `Audit.findings` holds where it is worse. */
  improvements: Finding[];
}

export interface Contribution {
  conditions: Condition[];
  value: number;
}

/** The rows that should have a prediction, some of which have none that can be used. */
export interface MissingPredictions extends Pick<Provenance, 'rows' | 'scope'> {
  /** How many have none, and how many of those lie in no finding. */
  lacking: number;
  scattered: number;
  /** Being without one, as a metric. */
  metric: Metric;
  chanceLevel: number;
  /** They cluster in the earliest rows, which is no finding. */
  hasWarmUp?: true;
}

/** The rows that have a prediction and do not plainly wait for their truth, some of which have none. */
export interface MissingTruths extends Omit<MissingPredictions, 'scattered' | 'hasWarmUp'> {
  /** The model differs from its baseline clearly more on those than on the others. */
  hidesDifferences?: true;
}

/** Its exactness is that of the ranked list. */
export interface Audit extends Provenance, Exactness, Partial<Review> {
  /** Faults, then unexplained findings, then hard ones; of each kind, the most important first. */
  findings: Finding[];
  /** Null where findings were not looked for, or not yet. */
  summary: FindingsSummary | null;
  metric: Metric;
  comparison?: Comparison;
  change?: Change;
  /** Where the table has a date and no reference: the rows before its latest period, which could be one. */
  earlierRows?: Condition[];
  missing?: MissingPredictions;
  unlabelled?: MissingTruths;
  /** Rows with a value far from all others, which the gate also judges the model without. */
  wildRows?: number;
  /** Those of them whose prediction lies beyond every truth. */
  wildPredictions?: number;
  /** The second file was paired by the order of its rows, and nothing in the two files bears that out. */
  isPairingDoubtful?: true;
  rareEvents?: RareEvents;
  /** For each of `roles.units`, those that do worst. */
  worstUnits?: WorstUnit[][];
  /** What is predicted for every row, if there is only one. */
  onlyPrediction?: string | number;
  /** The model does clearly worse than its own predictions would in a random order. */
  isInverted?: true;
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

/** With a baseline or with a reference. */
export const isComparison = ({ comparison, change }: Audit): boolean => (comparison ?? change) !== undefined;

/** The findings, and then every other subgroup that beat chance. */
export const allFindings = ({ findings, comparison, change }: Audit): Finding[] => [
  ...findings,
  ...((comparison ?? change)?.improvements ?? []),
  ...(change?.shifts ?? []),
];

/** A comparison looks both ways whatever the direction, and its findings are always the regressions. */
export const findsStrengths = (audit: Audit): boolean => audit.options.direction === 'better' && !isComparison(audit);

/** Unless it is dismissed. Every regression does, and so do rows that go unjudged for lack of truth. */
export function failsGate({ kind, lacksTruth }: Finding, audit: Audit): boolean {
  if (lacksTruth) return true;
  return isComparison(audit) || (!findsStrengths(audit) && (audit.options.failOn ?? failingKinds).includes(kind));
}

type Gaps = Pick<Finding, 'isMissing' | 'lacksTruth'>;

/** For a finding about gaps: the view that found it, which is also the key of its rows in an audit. */
export const viewOf = ({ isMissing, lacksTruth }: Gaps): 'missing' | 'unlabelled' | undefined =>
  isMissing && (lacksTruth ? 'unlabelled' : 'missing');

/** Where findings about gaps stand among the others. */
export const afterFaults = (findings: readonly Finding[], gaps: readonly Finding[]): Finding[] =>
  findings.toSpliced(findings.filter(({ kind }) => kind === 'fault').length, 0, ...gaps);

/** The audit that a finding's figures belong to. For missing predictions or truths that is one of its own. */
export function auditOf(finding: Gaps, audit: Audit): Audit {
  const view = viewOf(finding);
  const gaps = view && audit[view];
  if (!gaps) return audit;
  const { rows, scope, metric } = gaps;
  const roles = { ...audit.roles, units: undefined };
  return {
    ...audit,
    rows,
    scope,
    // These views count the rows that lack a baseline too.
    baselineScope: undefined,
    metric,
    roles,
    comparison: undefined,
    change: undefined,
    summary: null,
    options: {},
  };
}

/** The audit that the sample's own figures, such as those of the ranked list, belong to. */
export function sampleOf(audit: Audit): Audit {
  const { sample, metric } = audit;
  return sample
    ? {
        ...audit,
        rows: sample.rows,
        metric: { ...metric, overall: sample.overall ?? null, defined: sample.defined ?? 0 },
      }
    : audit;
}

export const isDismissed = ({ dismissed = [] }: Audit, finding: number): boolean => dismissed.includes(finding);

export const openFindings = (audit: Audit): Finding[] =>
  audit.findings.filter((_, index) => !isDismissed(audit, index));
