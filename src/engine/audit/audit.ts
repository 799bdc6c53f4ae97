import type { Audit } from '../../model/audit';
import { auditDefaults } from '../../model/defaults';
import type { ReportProgress } from '../../model/progress';
import { globalContributions } from '../explain/contributions';
import { describeHierarchies } from '../explain/hierarchies';
import { findFindings } from '../findings/findings';
import { namedGroups } from '../groups/named-groups';
import type { Tree } from '../search/trees/tree';
import type { Input } from '../table/input';
import { meanOf } from '../table/tally';
import { comparisonOf } from './comparison';
import { figuresOf } from './contrast';
import { provenanceOf, withoutPaths } from './provenance';
import { rankSubgroups } from './ranking';
import type { Study } from './study';

export interface AuditHooks {
  readonly report: ReportProgress;
  /** Gets the audit before the findings are looked for. */
  readonly onRanked?: (audit: Audit) => void;
}

export function runAudit(
  input: Pick<Input, 'files' | 'notices'>,
  study: Study,
  trees: readonly Tree[],
  { report, onRanked }: AuditHooks,
): Audit {
  const { dataset, outcome, options, all } = study;
  const { effectFloor = auditDefaults.effectFloor, protected: columns = [] } = options;
  const groups = namedGroups(dataset, outcome, { columns, effectFloor });
  const { subgroups, exactUpTo, budgetReached } = rankSubgroups(study, trees, report);
  const comparison = comparisonOf(study);
  const { version, ...provenance } = provenanceOf(input, dataset, study.notices);
  const ranked: Audit = {
    version,
    findings: [],
    summary: null,
    metric: { ...outcome.metric, overall: meanOf(all), defined: all.defined, available: [...outcome.available] },
    ...(comparison && { comparison }),
    ...provenance,
    options: withoutPaths(options),
    minRows: study.minRows,
    exactUpTo,
    budgetReached,
    groups,
    subgroups,
    hierarchies: describeHierarchies(trees, all, (tally) => figuresOf(study, tally)),
    ...(options.contributions && { contributions: globalContributions(study, trees, report) }),
  };
  if (options.findings === false) return ranked;
  onRanked?.(ranked);
  const { findings, improvements, summary } = findFindings(study, report);
  return { ...ranked, findings, summary, ...(comparison && { comparison: { ...comparison, improvements } }) };
}
