import { auditOf, openFindings, viewOf, type Audit, type IdentifyingColumn } from '../model/audit';
import type { AuditRequest, EngineApi } from '../model/engine-api';
import {
  isAbout,
  worseGroups,
  type Dismissal,
  type DismissalResult,
  type FileSettings,
  type Weakness,
} from '../model/project';
import { judgePins } from './pins';

async function judgeDismissals(
  engine: EngineApi,
  request: AuditRequest,
  audit: Audit,
  dismissals: readonly Dismissal[],
): Promise<DismissalResult[]> {
  const weaknesses: Weakness[] = [...audit.findings, ...worseGroups(audit)];
  const covering = new Map<Weakness, Dismissal>();
  for (const view of new Set(weaknesses.map(viewOf))) {
    const own = weaknesses.filter((weakness) => viewOf(weakness) === view);
    const fitting = dismissals.filter((dismissal) => isAbout(dismissal, auditOf(own[0], audit)));
    if (fitting.length === 0) continue;
    const chanceLevel = audit[view ?? 'summary']?.chanceLevel ?? 0;
    const indices = await engine.cover(view ? { ...request, view } : request, own, fitting, chanceLevel);
    indices.forEach((index, at) => index !== null && covering.set(own[at], fitting[index]));
  }
  const { length } = audit.findings;
  return dismissals.map((dismissal) => {
    const covered = [...weaknesses.keys()].filter((index) => covering.get(weaknesses[index]) === dismissal);
    return {
      dismissal,
      findings: covered.filter((index) => index < length),
      groups: covered.flatMap((index) => (index < length ? [] : index - length)),
    };
  });
}

/** The audit with what is dismissed in it, and with a summary of the findings that are not. */
export async function withDismissals(
  engine: EngineApi,
  request: AuditRequest,
  audit: Audit,
  settings: FileSettings,
): Promise<Audit> {
  const dismissals = await judgeDismissals(engine, request, audit, settings.dismissed ?? []);
  const dismissed = dismissals.flatMap(({ findings }) => findings).sort((left, right) => left - right);
  const reviewed = { ...audit, dismissed, dismissals };
  if (dismissed.length === 0 || !audit.summary) return reviewed;
  const open = openFindings(reviewed).flatMap(({ conditions, isMissing }) => (isMissing ? [] : [conditions]));
  return { ...reviewed, summary: { ...audit.summary, ...(await engine.shares(request, open)) } };
}

/** Pins and dismissals can look for words that the audit did not. */
async function withSavedWords(
  engine: EngineApi,
  request: AuditRequest,
  { identifying }: Audit,
  { pins = [], dismissed = [] }: FileSettings,
): Promise<IdentifyingColumn[]> {
  const saved = [...pins, ...dismissed].flatMap(({ conditions }) => conditions).filter((each) => 'word' in each);
  if (saved.length === 0) return identifying;
  const known = identifying.flatMap(({ column, words = [] }) => words.map((word) => ({ column, word })));
  return engine.identifying(request, [...known, ...saved]);
}

/** An audit that was made from `request`, as it stands with its file's dismissals and pins. */
export async function review(
  engine: EngineApi,
  request: AuditRequest,
  audit: Audit,
  settings: FileSettings,
): Promise<Audit> {
  return {
    ...(await withDismissals(engine, request, audit, settings)),
    pins: await judgePins(engine, request, audit, settings),
    identifying: await withSavedWords(engine, request, audit, settings),
  };
}
