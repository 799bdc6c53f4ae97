import type { Audit } from '../model/audit';
import type { AuditRequest, EngineApi } from '../model/engine-api';
import { findingKinds } from '../model/fault';
import type { Dismissal, FileSettings } from '../model/project';
import type { Finding } from '../model/subgroup';

/** A Jaccard index. It lets a bound shift a little, but not a finding grow by more than a third. */
const leastOverlap = 0.75;
const mostGrowth = 2;

function isAsAccepted(finding: Finding, { divergence, kind, shape, saving }: Dismissal): boolean {
  if (kind && findingKinds.indexOf(finding.kind) < findingKinds.indexOf(kind)) return false;
  if (shape && finding.fault && finding.fault.shape !== shape) return false;
  // A loss grows with the square of a gap.
  if (saving && finding.fault) return finding.fault.saving / finding.fault.rows < mostGrowth ** 2 * saving;
  if (!divergence) return true;
  const growth = finding.divergence / divergence;
  return growth > 0 && growth < mostGrowth;
}

/** By the index of each dismissed finding, the dismissal whose rows are most like its own. */
export type DismissedFindings = ReadonlyMap<number, Dismissal>;

export async function dismissedFindings(
  engine: EngineApi,
  request: AuditRequest,
  audit: Audit,
  { dismissed: dismissals = [] }: FileSettings,
): Promise<DismissedFindings> {
  const isComparison = audit.comparison !== undefined;
  const applies = ({ metric, comparison = false }: Dismissal): boolean =>
    metric === audit.metric.name && comparison === isComparison;
  const matches = new Map<number, Dismissal>();
  if (audit.findings.length === 0 || !dismissals.some(applies)) return matches;
  const overlaps = await engine.overlaps(
    request,
    audit.findings.map(({ conditions }) => conditions),
    dismissals.map(({ conditions }) => conditions),
  );
  for (const [index, finding] of audit.findings.entries()) {
    const fits = dismissals.map((dismissal, other) =>
      applies(dismissal) && isAsAccepted(finding, dismissal) ? overlaps[index][other] : 0,
    );
    const best = Math.max(...fits);
    if (best >= leastOverlap) matches.set(index, dismissals[fits.indexOf(best)]);
  }
  return matches;
}
