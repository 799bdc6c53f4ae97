import type { Audit } from '../model/audit';
import type { AuditRequest, EngineApi } from '../model/engine-api';
import type { Dismissal } from '../model/project';
import type { Finding } from '../model/subgroup';

/** A Jaccard index. It lets a bound shift a little, but not a finding grow by more than a third. */
const leastOverlap = 0.75;
const mostGrowth = 2;

function isAsAccepted(finding: Finding, { divergence }: Dismissal): boolean {
  if (!divergence) return true;
  const growth = finding.divergence / divergence;
  return growth > 0 && growth < mostGrowth;
}

/** Each dismissed finding, with the dismissal whose rows are most like its own. */
export async function dismissedFindings(
  engine: Pick<EngineApi, 'overlaps'>,
  request: AuditRequest,
  audit: Audit,
  dismissals: readonly Dismissal[],
): Promise<{ finding: number; dismissal: number }[]> {
  const isComparison = audit.comparison !== undefined;
  const applies = ({ metric, comparison = false }: Dismissal): boolean =>
    metric === audit.metric.name && comparison === isComparison;
  if (audit.findings.length === 0 || !dismissals.some(applies)) return [];
  const overlaps = await engine.overlaps(
    request,
    audit.findings.map(({ conditions }) => conditions),
    dismissals.map(({ conditions }) => conditions),
  );
  return audit.findings.flatMap((finding, index) => {
    const fits = dismissals.map((dismissal, other) =>
      applies(dismissal) && isAsAccepted(finding, dismissal) ? overlaps[index][other] : 0,
    );
    const best = Math.max(...fits);
    return best >= leastOverlap ? [{ finding: index, dismissal: fits.indexOf(best) }] : [];
  });
}
