import { isDeepStrictEqual } from 'node:util';
import { failsGate, type Audit } from '../model/audit';
import { dismissalOf, type Dismissal } from '../model/project';

/** The indices of the findings that fail the gate unless they are dismissed. */
export const failingFindings = (audit: Audit): number[] =>
  audit.findings.flatMap((finding, index) => (failsGate(finding, audit) ? index : []));

/**
 * A reviewed audit's dismissals, with one for each of these findings. One of the same rows, or that covered nothing else, is renewed under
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
    const isSame = own.some((index) => isDeepStrictEqual(findings[index].conditions, dismissal.conditions));
    const isRenewed = isSame || (own.length > 0 && own.length === covered.length && groups.length === 0);
    return [...(isRenewed ? [] : [dismissal]), ...own.map((index) => saved(index, dismissal.reason ?? reason))];
  });
  return [...kept, ...chosen.filter((index) => !audit.dismissed?.includes(index)).map((index) => saved(index, reason))];
}
