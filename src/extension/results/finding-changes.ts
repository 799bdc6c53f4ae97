import { auditOf, viewOf, type Audit } from '../../model/audit';
import type { Condition } from '../../model/condition';
import type { AuditRequest, EngineApi } from '../../model/engine-api';
import { UserError } from '../../model/message';
import type { MetricInfo } from '../../model/metric';
import type { FindingChanges, UnlistedFinding } from '../../model/panel-api';
import { gapOf } from '../../model/project';
import type { Finding } from '../../model/subgroup';
import { formatValue } from '../../present/numbers';

/** Jaccard indices from which two findings are one finding, and from which it has kept its rows. */
const sameFinding = 0.5;
const sameRows = 0.95;
/** The share of a finding's gap that must have closed for it to be gone. */
const leastMended = 0.5;

/** `overlaps[i][j]` is that of `current[i]` and `before[j]`. The closest pairs are matched first, each finding once. */
export function matchFindings(
  current: readonly Finding[],
  before: readonly Finding[],
  overlaps: readonly number[][],
  metric: Pick<MetricInfo, 'unit'>,
): Pick<FindingChanges, 'current'> & { unmatched: Finding[] } {
  const pairs = overlaps
    .flatMap((row, now) => row.map((overlap, then) => ({ now, then, overlap })))
    .filter(({ overlap }) => overlap >= sameFinding)
    .sort((a, b) => b.overlap - a.overlap);
  const statuses: FindingChanges['current'] = current.map(() => ({ status: 'new' }));
  const matched = new Set<number>();
  for (const { now, then, overlap } of pairs) {
    if (statuses[now].before || matched.has(then)) continue;
    matched.add(then);
    const readsAlike = formatValue(current[now].value, metric) === formatValue(before[then].value, metric);
    statuses[now] = { status: overlap >= sameRows && readsAlike ? 'same' : 'changed', before: before[then] };
  }
  return { current: statuses, unmatched: before.filter((_, index) => !matched.has(index)) };
}

/** Where the file has lost one of its columns, another wording may still select its rows. */
function wordingIn({ columns }: Audit, finding: Finding): Condition[] {
  const fits = ({ conditions }: Pick<Finding, 'conditions'>): boolean =>
    conditions.every(({ column }) => columns.some(({ name }) => name === column));
  return ([finding, ...finding.alternatives].find(fits) ?? finding).conditions;
}

/** Nothing where its rows have mended, or have left the file. */
async function unlessGone(
  engine: EngineApi,
  request: AuditRequest,
  audit: Audit,
  finding: Finding,
): Promise<UnlistedFinding | undefined> {
  const view = viewOf(finding);
  if (view && auditOf(finding, audit) === audit) return undefined;
  try {
    const [conditions, before] = [wordingIn(audit, finding), finding.fault?.meanSaving];
    const { rows, value } = (await engine.measure({ ...request, view }, conditions)).measured;
    if (value === null) return undefined;
    // A fault can be mended with no change in the metric. What a correction saves goes with the square of its gap.
    const saving = before ? await engine.meanSaving(request, conditions) : null;
    const closed =
      before && saving !== null ? 1 - Math.sqrt(saving / before) : (finding.value - value) / gapOf(finding);
    const isMended = closed >= leastMended;
    return isMended ? undefined : { finding, now: { rows, value } };
  } catch (error) {
    if (error instanceof UserError) return { finding };
    throw error;
  }
}

/** How the findings of `audit`, which was made from `request`, differ from the earlier ones. */
export async function findingChanges(
  engine: EngineApi,
  request: AuditRequest,
  audit: Audit,
  before: readonly Finding[],
): Promise<FindingChanges> {
  const wordings = (findings: readonly Finding[]): Condition[][] => findings.map((each) => wordingIn(audit, each));
  const overlaps = await engine.overlaps(request, wordings(audit.findings), wordings(before));
  const { current, unmatched } = matchFindings(audit.findings, before, overlaps, audit.metric);
  const standing = await Promise.all(unmatched.map((finding) => unlessGone(engine, request, audit, finding)));
  return {
    current,
    gone: unmatched.filter((_, index) => !standing[index]),
    unlisted: standing.filter((each) => each !== undefined),
  };
}
