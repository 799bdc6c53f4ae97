import type { Audit, Provenance } from '../model/audit';
import type { ReportProgress } from '../model/engine-api';
import { globalContributions } from './explain/contributions';
import { hierarchiesOf } from './explain/hierarchies';
import { rankSubgroups } from './explain/ranked-list';
import { worstUnits } from './explain/worst-units';
import { findFindings } from './findings/findings';
import { namedGroups } from './groups/named-groups';
import { checkOptions } from './measures/choose-measure';
import { overviewOf } from './measures/overview';
import type { Study } from './search/study';
import type { Tree } from './search/trees/tree';

export interface AuditHooks {
  readonly report: ReportProgress;
  /** Gets the audit before the findings are looked for. */
  readonly onRanked?: (audit: Audit) => void;
}

/** `about` is what the earlier stages have to say of the input and the metric. */
export function runAudit(
  about: Provenance & Pick<Audit, 'metric' | 'options'>,
  study: Study,
  trees: readonly Tree[],
  { report, onRanked }: AuditHooks,
): Audit {
  const { dataset, measure, options } = study;
  checkOptions(measure, options);
  const comparison = measure.comparison?.();
  const ranked: Audit = {
    ...{ version: about.version, findings: [], summary: null },
    ...about,
    ...(comparison && { comparison: { ...comparison, improvements: [] } }),
    ...overviewOf(dataset),
    ...(dataset.design.units.length > 0 && { worstUnits: worstUnits(dataset, measure) }),
    minRows: study.settings.minRows,
    groups: namedGroups(dataset, measure, options),
    ...rankSubgroups(study, trees, report),
    hierarchies: hierarchiesOf(trees, measure),
    ...(options.contributions && { contributions: globalContributions(study, trees, report) }),
  };
  if (!options.findings) return ranked;
  onRanked?.(ranked);
  const { findings, improvements, summary } = findFindings(study, report);
  return { ...ranked, findings, summary, ...(comparison && { comparison: { ...comparison, improvements } }) };
}
