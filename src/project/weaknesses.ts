import { failsGate, isComparison, openFindings, type Audit } from '../model/audit';
import type { AuditRequest, EngineApi } from '../model/engine-api';
import {
  dismissalOf,
  openGroups,
  overallDifference,
  type FileSettings,
  type GateFailure,
  type OpenWeakness,
  type Weakness,
} from '../model/project';
import { pocketSentence, standaloneSentence } from '../present/findings';
import { groupFailureSentence, overallRegression, tamedSentence } from '../present/verdicts';
import { withDismissals } from './review';

const opened = (audit: Audit, weakness: Weakness, kind: GateFailure['kind'], message: string): OpenWeakness => ({
  failure: { kind, message, conditions: weakness.conditions },
  dismissal: dismissalOf(audit, weakness),
});

/** The overall regression and the protected groups that fail a reviewed audit. */
export function otherWeaknesses(audit: Audit): OpenWeakness[] {
  const [regression, overall] = [
    overallRegression(audit),
    { conditions: [], divergence: Number(overallDifference(audit)) },
  ];
  return [
    ...(regression ? [opened(audit, overall, 'regression', regression)] : []),
    ...openGroups(audit).map((group) => opened(audit, group, 'group', groupFailureSentence(group, audit))),
  ];
}

export function openWeaknesses(audit: Audit): OpenWeakness[] {
  const findings = openFindings(audit)
    .filter((finding) => failsGate(finding, audit))
    .map((finding) => {
      const kind = isComparison(audit) && !finding.isMissing ? 'regression' : 'finding';
      return opened(audit, finding, kind, standaloneSentence(finding, audit) + pocketSentence(finding, audit));
    });
  const others = otherWeaknesses(audit);
  const isGroup = ({ failure }: OpenWeakness): boolean => failure.kind === 'group';
  return [...others.filter((each) => !isGroup(each)), ...findings, ...others.filter(isGroup)];
}

interface Taming {
  /** The failures are worded from what this leaves of the audit. */
  readonly shown?: (tamed: Audit) => Audit;
  /** Holds that audit between calls on the same request and files. */
  readonly kept?: { tamed?: Audit };
}

/** What fails once the wild rows are left out, which takes an audit of its own. */
export async function hiddenWeaknesses(
  engine: EngineApi,
  plain: AuditRequest,
  audit: Audit,
  settings: FileSettings,
  { shown = (tamed) => tamed, kept = {} }: Taming = {},
): Promise<OpenWeakness[]> {
  if (!audit.wildRows) return [];
  const request: AuditRequest = { ...plain, view: 'tamed' };
  kept.tamed ??= await engine.audit(request);
  const tamed = await withDismissals(engine, request, kept.tamed, settings);
  return openWeaknesses(shown(tamed)).map(({ failure, dismissal }) => ({
    failure: { ...failure, message: tamedSentence(failure.message, audit) },
    dismissal,
  }));
}
