import type { Audit } from '../model/audit';
import type { AuditRequest, EngineApi } from '../model/engine-api';
import type { MetricInfo } from '../model/metric';
import { formatCount, formatRows, formatValue } from '../model/number-format';
import {
  defaultPinRows,
  pinnedValue,
  pinVerdict,
  type FileCheck,
  type FileSettings,
  type GateFailure,
  type Pin,
  type PinResult,
} from '../model/project';
import { UserError } from '../model/user-error';
import { describeConditions } from '../model/wording';
import { dismissedFindings } from './dismissals';
import { auditOptionsOf } from './settings-file';

export type GateEngine = Pick<EngineApi, 'audit' | 'measure' | 'overlaps'>;

const mostSkipped = 0.05;
/** These are undefined only where a score is missing. */
const metricsOfScores = ['log-loss', 'brier', 'calibration', 'top-k', 'exposure'];

const pinTitle = (pin: Pin): string => `Pinned subgroup "${pin.name || describeConditions(pin.conditions)}"`;

async function metricOf(engine: GateEngine, { file, options }: AuditRequest): Promise<MetricInfo> {
  const cheapest = { findings: false, contributions: false, maxConditions: 1, top: 1, criterion: undefined };
  return (await engine.audit({ file, options: { ...options, ...cheapest } })).metric;
}

async function measurePin(engine: GateEngine, audited: AuditRequest, audit: Audit, pin: Pin): Promise<PinResult> {
  const request = { ...audited, options: { ...audited.options, metric: pin.metric } };
  const isAudited = pin.metric === audited.options.metric || pin.metric === audit.metric.name;
  const { name, title, unit, worse, excessOf } = isAudited ? audit.metric : await metricOf(engine, request);
  if (unit === 'share' && Math.abs(pin.limit ?? 0) > 1)
    throw new UserError(
      `Its limit of ${pin.limit} is not a share. Write ${Number(pin.limit) / 100} for ${pin.limit}%.`,
    );
  const metric = { name, title, unit, worse, excessOf };
  const measured = await engine.measure(request, pin.conditions);
  return { pin, metric, measured, verdict: pinVerdict(pin, measured, metric) };
}

function pinFailures({ pin, metric, measured, verdict }: PinResult): GateFailure[] {
  if (verdict === 'within' || verdict === 'watched') return [];
  const [value, limit] = [pinnedValue(measured), pin.limit ?? null];
  const digits = [1, 2, 4, 8].find((extra) => formatValue(value, metric, extra) !== formatValue(limit, metric, extra));
  const show = (figure: number | null): string => formatValue(figure, metric, digits);
  const causes = {
    'no-rows': 'matches no rows. Check its conditions against the file',
    'too-few': `has too few rows to judge: ${metric.name} is defined on ${formatRows(measured.defined)}, and it needs ${pin.minRows ?? defaultPinRows}`,
    'past-limit': `is past its limit: ${metric.title} is ${show(value)}, against a limit of ${show(limit)}; ${formatRows(measured.rows)}`,
  };
  return [{ kind: 'pin', message: `${pinTitle(pin)} ${causes[verdict]}.`, conditions: pin.conditions }];
}

/** A model must not pass by giving no answer where it is weak. Rows that only wait for their truth are no fault of it. */
function skippedCause({ rows, skippedRows, roles, scope, metric }: Audit): string | null {
  const unscored = metricsOfScores.includes(metric.name) ? rows - metric.defined : 0;
  const output = unscored > 0 ? (roles.score ?? roles.prediction) : (roles.prediction ?? roles.score);
  const unchecked = unscored + (scope.some(({ column }) => column === output) ? skippedRows : 0);
  if (unchecked <= mostSkipped * (rows + skippedRows)) return null;
  return `${formatCount(unchecked)} of ${formatRows(rows + skippedRows)} are not checked, for a missing truth or prediction. Fill in the gaps, or leave those rows out with --where.`;
}

/** An audit that could not have found anything is no pass. */
function unjudgedCause(
  { metric, summary, roles, comparison, rows, minRows }: Audit,
  pins: readonly Pin[],
): string | null {
  if (metric.overall === null) return `${metric.title} is undefined on every row. Choose another metric.`;
  if (pins.some(({ limit }) => limit !== undefined)) return null;
  if (metric.defined < defaultPinRows)
    return `Nothing is checked: ${metric.name} is defined on ${formatRows(metric.defined)}, and it needs ${defaultPinRows}.`;
  if (comparison) return null;
  if (!summary) return 'Nothing is checked: findings are turned off and no pin has a limit.';
  if (roles.features.length === 0) return 'Nothing is checked: the file has no features and no pin has a limit.';
  return rows <= minRows ? `Nothing is checked: ${formatRows(rows)} are too few to hold a subgroup.` : null;
}

function auditFailures(audit: Audit, dismissed: readonly number[], settings: FileSettings): GateFailure[] {
  const { comparison, findings, metric } = audit;
  const failures = findings
    .filter((_, index) => !dismissed.includes(index))
    .map(({ sentence, conditions }): GateFailure => ({
      kind: comparison ? 'regression' : 'finding',
      message: sentence,
      conditions,
    }));
  const isOverallAccepted = settings.dismissed?.some(
    (dismissal) => dismissal.comparison && dismissal.metric === metric.name && dismissal.conditions.length === 0,
  );
  if (comparison?.verdict === 'worse' && !isOverallAccepted)
    failures.unshift({ kind: 'regression', message: comparison.sentence, conditions: [] });
  const cause = unjudgedCause(audit, settings.pins ?? []) ?? skippedCause(audit);
  return cause === null ? failures : [...failures, { kind: 'unjudged', message: cause }];
}

/** The gate's verdict on an audit that was made from `request`, given the file's saved pins and dismissals. */
export async function judgeAudit(
  engine: GateEngine,
  request: AuditRequest,
  audit: Audit,
  settings: FileSettings,
): Promise<Omit<FileCheck, 'file'>> {
  const matches = await dismissedFindings(engine, request, audit, settings.dismissed ?? []);
  const dismissed = matches.map(({ finding }) => finding);
  const failures = auditFailures(audit, dismissed, settings);
  const pins: PinResult[] = [];
  for (const pin of settings.pins ?? []) {
    try {
      const result = await measurePin(engine, request, audit, { ...pin, metric: pin.metric ?? settings.metric });
      pins.push(result);
      failures.push(...pinFailures(result));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const message = `${pinTitle(pin)} cannot be judged. ${error.message}`;
      failures.push({ kind: 'pin', message, conditions: pin.conditions });
    }
  }
  return { failures, pins, dismissed, audit };
}

/** The panel saves its direction, but a gate is always about where the model does worse. */
export function gateRequest(file: string, settings: FileSettings): AuditRequest {
  return { file, options: auditOptionsOf({ ...settings, direction: undefined }) };
}
