import { failsGate, type Audit } from '../model/audit';
import type { AuditRequest, EngineApi } from '../model/engine-api';
import { message, UserError, type Message } from '../model/message';
import {
  defaultPinRows,
  pinPasses,
  pinVerdict,
  type FileCheck,
  type FileSettings,
  type GateFailure,
  type Pin,
  type PinResult,
} from '../model/project';
import { comparisonSentence, standaloneSentence } from '../present/findings';
import { say } from '../present/say';
import { pinFailureSentence, unjudgedPinSentence } from '../present/verdicts';
import { dismissedFindings } from './dismissals';

const mostSkipped = 0.05;

export async function judgePin(engine: EngineApi, { file, options }: AuditRequest, pin: Pin): Promise<PinResult> {
  const { metric, measured } = await engine.measure(
    { file, options: { ...options, metric: pin.metric } },
    pin.conditions,
  );
  if (metric.unit === 'share' && Math.abs(pin.limit ?? 0) > 1) throw new UserError('limitNoShare', [Number(pin.limit)]);
  return { pin, metric, measured, verdict: pinVerdict(pin, measured, metric) };
}

/** A model must not pass by giving no answer where it is weak. Rows that only wait for their truth are no fault of it. */
function skippedCause({ rows, skippedRows, roles, scope, metric }: Audit): Message | null {
  const { unscored } = metric;
  const output = unscored > 0 ? (roles.score ?? roles.prediction) : (roles.prediction ?? roles.score);
  const unchecked = unscored + (scope.some(({ column }) => column === output) ? skippedRows : 0);
  if (unchecked <= mostSkipped * (rows + skippedRows)) return null;
  return message('rowsUnchecked', [unchecked, rows + skippedRows], 'where');
}

/** An audit that could not have found anything is no pass. */
function unjudgedCause(
  { metric, summary, roles, comparison, rows, minRows }: Audit,
  pins: readonly Pin[],
): Message | null {
  if (metric.overall === null) return message('gateUndefined', [metric.title]);
  if (comparison?.verdict === 'unknown') return message('gateOneUnit');
  if (pins.some(({ limit }) => limit !== undefined)) return null;
  if (metric.defined < defaultPinRows) return message('gateFewDefined', [metric.name, metric.defined, defaultPinRows]);
  if (comparison) return null;
  if (!summary) return message('gateNoFindings');
  if (roles.features.length === 0) return message('gateNoFeatures');
  return rows <= minRows ? message('gateFewRows', [rows]) : null;
}

function auditFailures(audit: Audit, dismissed: readonly number[], settings: FileSettings): GateFailure[] {
  const { comparison, findings, metric } = audit;
  const failures = findings
    .filter((finding, index) => failsGate(finding, audit) && !dismissed.includes(index))
    .map((finding): GateFailure => ({
      kind: comparison ? 'regression' : 'finding',
      message: standaloneSentence(finding, audit),
      conditions: finding.conditions,
    }));
  const isOverallAccepted = settings.dismissed?.some(
    (dismissal) => dismissal.comparison && dismissal.metric === metric.name && dismissal.conditions.length === 0,
  );
  if (comparison?.verdict === 'worse' && !isOverallAccepted)
    failures.unshift({ kind: 'regression', message: comparisonSentence(comparison, metric), conditions: [] });
  const cause = unjudgedCause(audit, settings.pins ?? []) ?? skippedCause(audit);
  return cause === null ? failures : [...failures, { kind: 'unjudged', message: say(cause) }];
}

/** The gate's verdict on an audit that was made from `request`, given the file's saved pins and dismissals. */
export async function judgeAudit(
  engine: EngineApi,
  request: AuditRequest,
  audit: Audit,
  settings: FileSettings,
): Promise<Omit<FileCheck, 'file'>> {
  const dismissed = [...(await dismissedFindings(engine, request, audit, settings)).keys()];
  const failures = auditFailures(audit, dismissed, settings);
  const pins: PinResult[] = [];
  for (const pin of settings.pins ?? []) {
    try {
      const result = await judgePin(engine, request, { ...pin, metric: pin.metric ?? settings.metric });
      pins.push(result);
      if (!pinPasses(result))
        failures.push({ kind: 'pin', message: pinFailureSentence(result), conditions: pin.conditions });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;

      failures.push({ kind: 'pin', message: unjudgedPinSentence(pin, error.failure), conditions: pin.conditions });
    }
  }
  return { failures, pins, dismissed, audit };
}
