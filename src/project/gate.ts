import { failsGate, openFindings, viewOf, type Audit } from '../model/audit';
import type { AuditRequest, EngineApi } from '../model/engine-api';
import { mostRegions } from '../model/limits';
import { hasCode, message, UserError, type Message } from '../model/message';
import { harmOfFigure } from '../model/metric';
import {
  acceptsOverall,
  defaultPinRows,
  failingPins,
  isSameSketch,
  type FileSettings,
  type GateFailure,
} from '../model/project';
import type { Finding } from '../model/subgroup';
import { say } from '../present/say';
import { filledSentence, pinFailureSentence } from '../present/verdicts';
import { hiddenWeaknesses, openWeaknesses } from './weaknesses';

const mostUnchecked = 0.05;

/** A model must not pass by giving no answer. Rows that only wait for their truth are no fault of it. */
function uncheckedCause(audit: Audit): Message | null {
  const { missing, metric, findings, wildPredictions = 0 } = audit;
  if (wildPredictions > mostUnchecked * audit.rows) return message('gateWild', [wildPredictions, audit.rows]);
  const { count = 0, of = 0 } = audit.roles.omittedCases ?? {};
  if (count > mostUnchecked * of) return message('gateOmitted', [count, of], 'where');
  const isOfPredictions = (finding: Finding): boolean => viewOf(finding) === 'missing';
  const open = openFindings(audit).filter(isOfPredictions);
  const areAccepted = findings.some(isOfPredictions) && open.length === 0;
  const [unchecked, rows] = missing
    ? [areAccepted ? missing.scattered : missing.lacking, missing.rows]
    : [metric.unscored, audit.rows];
  const isSaid = open.some((finding) => failsGate(finding, audit));
  return unchecked > mostUnchecked * rows && !isSaid ? message('rowsUnchecked', [unchecked, rows], 'where') : null;
}

/** An audit that could not have found anything is no pass. */
function unjudgedCause({
  metric,
  summary,
  roles,
  comparison,
  rows,
  minRows,
  pins = [],
  groups,
  change,
  isInverted,
}: Audit): Message | null {
  if (change?.awaitsTruth) return message('noTruthYet');
  if (metric.overall === null) return message('gateUndefined', [metric.title]);
  if (change?.verdict === 'unknown' || (change && change.was.defined < defaultPinRows))
    return message('gateFewReference', [change.was.defined, defaultPinRows]);
  if (comparison?.verdict === 'unknown') return message('gateOneUnit');
  if (metric.isOfSample && (groups.length > 0 || comparison?.verdict === 'same'))
    return message('gateOnSample', [metric.title]);
  if (pins.some(({ pin }) => pin.limit !== undefined)) return null;
  if (isInverted) return message('inverted');
  if (metric.defined < defaultPinRows) return message('gateFewDefined', [metric.name, metric.defined, defaultPinRows]);
  if (comparison || change || groups.length > 0) return null;
  if (!summary) return message('gateNoFindings');
  if (roles.features.length === 0) return message('gateNoFeatures');
  return rows <= minRows ? message('gateFewRows', [rows]) : null;
}

/** Dismissed findings can fill the search, and a new weakness then goes unseen behind them. */
function unsearchedCause({ summary, dismissed = [], dismissals = [], rows, sample }: Audit): Message | null {
  const { isCutShort, sketch } = summary ?? {};
  if (!isCutShort || !sketch || dismissed.length < mostRegions) return null;
  const sketches = dismissals.flatMap(({ dismissal }) => (dismissal.audit ? [dismissal.audit.sketch] : []));
  const hasChanged =
    sketches.length > 0 && !sketches.some((before) => isSameSketch(before, sketch, sample?.rows ?? rows));
  return hasChanged ? message('gateFull', [dismissed.length]) : null;
}

function plainFailures(audit: Audit): GateFailure[] {
  const causes = [
    unjudgedCause(audit) ?? uncheckedCause(audit) ?? unsearchedCause(audit),
    audit.unlabelled?.hidesDifferences ? message('gateHidden', [audit.unlabelled.lacking], 'where') : null,
    audit.isPairingDoubtful ? message('gateUnpaired', [], 'on') : null,
  ];
  return [
    ...openWeaknesses(audit).map(({ failure }) => failure),
    ...causes.flatMap((cause): GateFailure[] => (cause ? [{ kind: 'unjudged', message: say(cause) }] : [])),
    ...failingPins(audit).map((result): GateFailure => ({
      kind: 'pin',
      message: pinFailureSentence(result),
      conditions: result.pin.conditions,
    })),
  ];
}

/** An overall regression that shows once the missing predictions count. */
async function filledFailures(engine: EngineApi, request: AuditRequest, audit: Audit): Promise<GateFailure[]> {
  if (!audit.comparison || !(audit.missing ?? audit.wildPredictions)) return [];
  const { measured } = await engine.measure({ ...request, view: 'filled' }, []);
  const isWorse = measured.interval?.every((end) => harmOfFigure(end, audit) > 0);
  return isWorse && !acceptsOverall(audit, measured.value)
    ? [{ kind: 'regression', message: filledSentence(measured, audit), conditions: [] }]
    : [];
}

/**
 * Why a reviewed audit fails the gate. One that would pass must also pass with its missing predictions filled in, and
 * without its wild rows. The failures are worded from what `shown` leaves of an audit.
 */
export async function gateFailures(
  engine: EngineApi,
  request: AuditRequest,
  audit: Audit,
  settings: FileSettings,
  shown: (audit: Audit) => Audit,
): Promise<GateFailure[]> {
  if (audit.notices.some((notice) => hasCode(notice, 'modelGuessed')))
    throw new UserError('whichBaseline', [], 'baseline').offering(audit.roles.models ?? []);
  const plain = plainFailures(shown(audit));
  if (plain.length > 0) return plain;
  const filled = await filledFailures(engine, request, audit);
  if (filled.length > 0) return filled;
  return (await hiddenWeaknesses(engine, request, audit, settings, { shown })).map(({ failure }) => failure);
}
