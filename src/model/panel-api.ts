import type { Audit, Contribution, Provenance } from './audit';
import type { Condition } from './condition';
import type { Progress } from './engine-api';
import type { Explanation, HeatMap, RowPage } from './explanation';
import type { ColumnSummary } from './input';
import type { Failure } from './message';
import type { OptionKey } from './options/table';
import type { Dismissal, FileSettings, OpenWeakness, Pin, Weakness } from './project';
import type { Candidates, Roles } from './roles';
import type { Rules } from './rules';
import type { Finding } from './subgroup';

/** While it runs, `result` is the previous one or the ranked list that comes before the findings. */
export interface Run<Result> {
  status: 'idle' | 'running' | 'done' | 'failed' | 'cancelled';
  result?: Result;
  progress?: Progress;
  failure?: Failure;
}

export type Work = 'audit' | 'rules';
export type ViewName = 'findings' | 'subgroups' | 'hierarchies' | 'rules' | 'compare' | 'groups';
export const codeDialects = ['pandas', 'polars', 'sql', 'postgresql', 'spark', 'pyspark', 'r'] as const;
export type CodeDialect = (typeof codeDialects)[number];
/** Those in which code is written into a notebook or a script. */
export type FrameDialect = Extract<CodeDialect, 'pandas' | 'polars' | 'r'>;

/** A finding from before that is none now, though nothing shows that its rows have mended. */
export interface UnlistedFinding {
  finding: Finding;
  /** Its rows' figures. There are none where the file no longer has the columns that select them. */
  now?: { rows: number; value: number };
}

/** How the findings differ from those before the file last changed. */
export interface FindingChanges {
  /** One entry for each of the audit's findings. */
  current: { status: 'new' | 'changed' | 'same'; before?: Finding }[];
  gone: Finding[];
  unlisted: UnlistedFinding[];
}

export interface PanelState {
  /** `id` is what the page saves, so that the host can restore the panel after a window reload. */
  file: { id: string; name: string };
  settings: FileSettings;
  /** The subgroups that the user has gone into, the widest first. Both runs are of the rows that lie in all of them. */
  scopes: Condition[][];
  /** Known once the file was read, even where the roles are in doubt. */
  columns: ColumnSummary[];
  candidates?: Candidates;
  audit: Run<Audit>;
  /** While the run has no result: what the controls need of the last audit that worked. */
  lastWorking?: Provenance & Pick<Audit, 'metric'>;
  rules: Run<Rules>;
  changes?: FindingChanges;
  /** What fails the gate only without the wild rows. */
  hidden?: OpenWeakness[];
  /** The runs that were started by a choice which has given no result yet. */
  undoable: Work[];
  /** Whether some open code names the file. */
  hasCode: boolean;
  /** What the host wants shown. The page follows it once for each new `serial`. */
  reveal?: { serial: number; view: ViewName; conditions?: Condition[] };
}

/** A key set to null is removed. */
export type SettingsPatch = { [Key in keyof FileSettings]?: FileSettings[Key] | null };

export const noComparison = { baseline: null, baselineFile: null, reference: null, referenceWhere: null };

/** Two models are compared unasked, until one is named. */
export const endComparison = (roles?: Roles): SettingsPatch => ({
  ...noComparison,
  ...(roles?.model !== undefined && { model: roles.model }),
});

/** Answers are text, and the threshold is the one option asked about that is not. */
export function answerPatch(option: OptionKey, answer: string): SettingsPatch {
  return { [option]: option === 'threshold' ? Number(answer) : answer };
}

/** What the page asks of the extension, over birpc. A call rejects with a `Failure`. */
export interface HostApi {
  state(): Promise<PanelState>;
  /** Saves to `blindspot.json`, and reruns what the change affects. */
  changeSettings(patch: SettingsPatch): Promise<void>;
  /** Adds a scope. */
  auditInside(conditions: Condition[]): Promise<void>;
  /** Keeps so many of the scopes. */
  returnTo(depth: number): Promise<void>;
  /** Takes back the last choice that started this work. */
  undo(what: Work): Promise<void>;
  run(what: Work): Promise<void>;
  cancel(): Promise<void>;
  explain(conditions: Condition[]): Promise<Explanation>;
  heatMap(conditions: Condition[], features: [x: string, y: string]): Promise<HeatMap>;
  rows(conditions: Condition[], range: { offset: number; limit: number }): Promise<RowPage>;
  contributions(): Promise<Contribution[]>;
  /** Puts the filter on the clipboard and returns it. */
  copyCode(
    conditions: Condition[],
    dialect: CodeDialect,
    from: 'audit' | 'missing' | 'unlabelled' | 'rules',
  ): Promise<string>;
  /** Pins the subgroup on the audit's metric. */
  pin(conditions: Condition[]): Promise<void>;
  /** Null removes the limit. */
  limitPin(pin: Pin, limit: number | null): Promise<void>;
  unpin(pin: Pin): Promise<void>;
  dismiss(weakness: Weakness): Promise<void>;
  dismissHidden(dismissal: Dismissal): Promise<void>;
  restore(dismissal: Dismissal): Promise<void>;
  showInCode(): Promise<void>;
  chooseBaselineFile(): Promise<void>;
  chooseReference(): Promise<void>;
  exportReport(): Promise<void>;
}

/** What the extension tells the page. These are events, with no reply. */
export interface PageApi {
  update(state: PanelState): void;
  /** Sent alone, because it is frequent and a state is large. */
  progress(what: Work, progress: Progress): void;
}

/** The HTML report holds this as JSON in `<script type="application/json" id="report">`, and has no host. */
export interface EmbeddedReport {
  fileName: string;
  audit?: Audit;
  rules?: Rules;

  /** For the findings, then the comparison's improvements. `rows` is there only where the user asked for raw rows. */
  details: { conditions: Condition[]; explanation: Explanation; code?: Record<CodeDialect, string>; rows?: RowPage }[];
}
