import type { Audit, Comparison, FindingsSummary, Provenance } from '../model/audit';
import type { Change } from '../model/change';
import type { Check, FileCheck, JudgedPin, PinResult, Review, UnjudgedPin } from '../model/project';
import type { Roles } from '../model/roles';
import type { Rules } from '../model/rules';
import type { Finding, Sides } from '../model/subgroup';
import { changeSentence } from './change';
import { adviceOn } from './faults';
import { comparisonSentence, findingSentence } from './findings';
import { overallRemarks } from './overall';
import { say, sayFailure } from './say';
import { summarySentence } from './summary';

// The JSON reports are the results with every message worded. Their schemas in media/schemas come from these types.

interface WordedProvenance extends Omit<Provenance, 'notices' | 'roles'> {
  /** Whole sentences on choices that were made for the user. */
  notices: string[];
  roles: Omit<Roles, 'excluded'> & { excluded: { column: string; reason: string }[] };
}

/** The sentence stands alone. */
interface WordedFinding extends Finding {
  sentence: string;
  /** What to check next. */
  advice?: string;
}

interface WordedPins {
  pins: JudgedPin[];
  /** Those that could not be measured, which fail the gate. */
  unjudgedPins: (Omit<UnjudgedPin, 'cause'> & { cause: string })[];
}

/** The output of `blindspot rules --format json`. */
export interface RulesReport extends WordedProvenance, Omit<Rules, keyof Provenance | 'summary'> {
  summary: string;
}

/** The output of `blindspot audit --format json`. */
export interface AuditReport
  extends
    WordedProvenance,
    Omit<Audit, keyof Provenance | 'findings' | 'summary' | 'comparison' | 'change' | 'pins'>,
    Partial<WordedPins> {
  /** Faults, then unexplained findings, then hard ones; of each kind, the most important first. */
  findings: WordedFinding[];
  /** Null where findings were not looked for. */
  summary: (Omit<FindingsSummary, 'obstacle'> & { sentence: string }) | null;
  comparison?: Sides &
    Pick<Comparison, 'difference' | 'verdict' | 'ordinary'> & { sentence: string; improvements: WordedFinding[] };
  change?: Omit<Change, 'improvements' | 'shifts'> & {
    sentence: string;
    improvements: WordedFinding[];
    shifts: WordedFinding[];
  };
  /** On the model as a whole: that it is off overall, or always predicts one class. */
  remarks: string[];

  /** With `--fail-on-findings`. */
  gate?: Pick<FileCheck, 'failures'> & Pick<WordedPins, 'pins'>;
  /** In a report from the editor, once rules were mined. */
  rules?: RulesReport;
}

/** The output of `blindspot check --format json`. */
export interface CheckReport extends Omit<Check, 'files'> {
  files: (Omit<FileCheck, 'audit'> & WordedPins & Pick<Review, 'dismissed'> & { audit?: AuditReport })[];
}

function worded({ roles, notices }: Provenance): Pick<WordedProvenance, 'roles' | 'notices'> {
  const excluded = roles.excluded.map(({ column, reason }) => ({ column, reason: say(reason) }));
  return { roles: { ...roles, excluded }, notices: notices.map((notice) => say(notice)) };
}

export const wordedPins = (results: readonly PinResult[] = []): WordedPins => ({
  pins: results.filter((result) => result.verdict !== 'unjudged'),
  unjudgedPins: results.flatMap((result) =>
    result.verdict === 'unjudged' ? { ...result, cause: sayFailure(result.cause) } : [],
  ),
});

export const rulesReport = (rules: Rules): RulesReport => ({ ...rules, ...worded(rules), summary: say(rules.summary) });

export function auditReport(audit: Audit): AuditReport {
  const { findings, summary, comparison, change } = audit;
  const said = (finding: Finding): WordedFinding => ({
    sentence: findingSentence(finding, audit),
    ...finding,
    advice: adviceOn(finding, audit),
  });
  return {
    ...audit,
    ...worded(audit),
    ...wordedPins(audit.pins),
    dismissed: audit.dismissed?.length ? audit.dismissed : undefined,
    findings: findings.map(said),
    remarks: overallRemarks(audit),
    summary: summary && { sentence: summarySentence(summary, audit), ...summary, ...{ obstacle: undefined } },
    change: change && {
      sentence: changeSentence(change, audit),
      ...change,
      improvements: change.improvements.map(said),
      shifts: change.shifts.map(said),
    },
    comparison: comparison && {
      ...comparison,
      sentence: comparisonSentence(comparison, audit),
      improvements: comparison.improvements.map(said),
    },
  };
}

export function checkReport(check: Check): CheckReport {
  const files = check.files.map(({ audit, ...file }) => ({
    ...file,
    ...wordedPins(audit?.pins),
    dismissed: audit?.dismissed ?? [],
    audit: audit && auditReport(audit),
  }));
  return { ...check, files };
}
