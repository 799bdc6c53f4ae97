import { failsGate, type Audit } from '../model/audit';
import { dismissalOf, openGroups, overallDifference, rounded, type Dismissal } from '../model/project';
import { overallRegression } from '../present/verdicts';

/** The indices of the findings that fail the gate unless they are dismissed. */
export const failingFindings = (audit: Audit): number[] =>
  audit.findings.flatMap((finding, index) => (failsGate(finding, audit) ? index : []));

/** For the protected groups and the overall regression that still fail a reviewed audit. */
export function otherDismissals(audit: Audit): Dismissal[] {
  const overall = { conditions: [], divergence: rounded(Number(overallDifference(audit))) };
  return [...(overallRegression(audit) ? [overall] : []), ...openGroups(audit)].map((each) => dismissalOf(audit, each));
}

/**
 * A reviewed audit's dismissals, with one for each of these findings. One that covered nothing but these is renewed under
 * its own reason, so that all rest on the same audit.
 */
export function withFindingsDismissed(audit: Audit, chosen: readonly number[], reason?: string): Dismissal[] {
  const { dismissals = [], findings } = audit;
  const saved = (index: number, why?: string): Dismissal => ({
    ...dismissalOf(audit, findings[index]),
    ...(why && { reason: why }),
  });
  const kept = dismissals.flatMap(({ dismissal, findings: covered, groups }) => {
    const own = covered.filter((index) => chosen.includes(index));
    const isRenewed = own.length > 0 && own.length === covered.length && groups.length === 0;
    return [...(isRenewed ? [] : [dismissal]), ...own.map((index) => saved(index, dismissal.reason ?? reason))];
  });
  return [...kept, ...chosen.filter((index) => !audit.dismissed?.includes(index)).map((index) => saved(index, reason))];
}
