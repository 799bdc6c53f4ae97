import type { Audit, Contribution, IdentifyingColumn, Shares } from './audit';
import type { Condition } from './condition';
import type { Explanation, HeatMap, RowPage } from './explanation';
import type { ColumnSummary } from './input';
import type { PlainCode } from './message';
import type { MetricInfo } from './metric';
import type { AuditOptions, RulesOptions } from './options/table';
import type { Dismissal, Weakness } from './project';
import type { Candidates } from './roles';
import type { Rules } from './rules';
import type { Contrast } from './subgroup';

export interface Progress {
  stage: PlainCode;
  /** From 0 to 1 within the stage, where that is known. */
  fraction?: number;
}

/** Cheap to call. It throws `Cancelled` once the run is cancelled, so long loops call it every few milliseconds. */
export type ReportProgress = (progress: Progress) => void;

/** All paths are absolute. */
export interface Request<Options> {
  file: string;
  options: Options;
  /** Only the rows that also meet these, as if they were added to `where`. */
  inside?: Condition[];
}

/**
 * The same files seen otherwise. `missing`: having no usable prediction is the outcome. `tamed`: rows with a wild value
 * are left out. `filled`: they are too, but a wild or missing prediction is a wrong class, or the mean.
 * `periods`: the reference rows are there too. `unlabelled`: having no truth is the outcome.
 */
export type View = 'missing' | 'unlabelled' | 'tamed' | 'filled' | 'periods';

export interface AuditRequest extends Request<AuditOptions> {
  view?: View;
}

/**
 * Every call carries its whole request, so a worker can be released at any time. The worker keeps the last table and
 * reads a file again only when the file or a reading option has changed.
 */
export interface EngineApi {
  audit(request: AuditRequest): Promise<Audit>;
  rules(request: Request<RulesOptions>): Promise<Rules>;
  /** The file's columns, for asking the user; it needs no roles. */
  columns(request: AuditRequest): Promise<ColumnSummary[]>;
  candidates(request: AuditRequest): Promise<Candidates>;
  explain(request: AuditRequest, conditions: Condition[]): Promise<Explanation>;
  heatMap(request: AuditRequest, conditions: Condition[], features: [x: string, y: string]): Promise<HeatMap>;
  rows(request: AuditRequest, conditions: Condition[], range: { offset: number; limit: number }): Promise<RowPage>;
  contributions(request: AuditRequest): Promise<Contribution[]>;
  /** Rejects with a `UserError` where a condition does not fit the file's columns. */
  measure(request: AuditRequest, conditions: Condition[]): Promise<{ metric: MetricInfo; measured: Contrast }>;
  /** Says what `measure` will be asked, so that a database can answer all of it in one pass. */
  foresee(request: AuditRequest, subgroups: Condition[][]): Promise<void>;
  /** `result[i][j]` is the Jaccard index of the rows of `left[i]` and `right[j]`; 0 where a column is gone. */
  overlaps(request: AuditRequest, left: Condition[][], right: Condition[][]): Promise<number[][]>;
  /** For each weakness, the index of the dismissal that covers it. All must be of the request's metric. */
  cover(
    request: AuditRequest,
    weaknesses: Weakness[],
    dismissals: Dismissal[],
    chanceLevel: number,
  ): Promise<(number | null)[]>;
  /** The identifying columns, with those of these conditions' words that a report may show. */
  identifying(request: AuditRequest, conditions: Condition[]): Promise<IdentifyingColumn[]>;
  /** As a fault's `meanSaving`; null where the model's output cannot be corrected. */
  meanSaving(request: AuditRequest, conditions: Condition[]): Promise<number | null>;
  /** Of the rows that lie in any of the subgroups. */
  shares(request: AuditRequest, subgroups: Condition[][]): Promise<Shares>;
}
