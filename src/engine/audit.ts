import { afterFaults, findsStrengths, type Audit, type Provenance } from '../model/audit';
import type { ReportProgress } from '../model/engine-api';
import type { Metric } from '../model/metric';
import type { Finding } from '../model/subgroup';
import { globalContributions } from './explain/contributions';
import { hierarchiesOf } from './explain/hierarchies';
import { rankSubgroups } from './explain/ranked-list';
import { worstUnits } from './explain/worst-units';
import { findFindings } from './findings/findings';
import { namedGroups } from './groups/named-groups';
import { checkOptions, offeringServed } from './measures/choose-measure';
import { leastEvidence } from './measures/expectation/correction';
import { isInverted } from './measures/inversion';
import { binomialFit } from './measures/likelihood';
import { overviewOf } from './measures/overview';
import { earlierRows, onsetOf } from './periods/timeline';
import { isWaiting, isWarmUp } from './roles/rows/missing-truth';
import { wildPredictions, wildRows } from './roles/rows/wild-rows';
import { namesOf } from './table/table';
import { RowSet } from './table/row-set';
import { matchRows, rowsInAny } from './table/match-rows';
import type { Study } from './search/study';
import type { Tree } from './search/trees/tree';

export interface AuditHooks {
  readonly report: ReportProgress;
  /** Gets the audit before the findings are looked for. */
  readonly onRanked?: (audit: Audit) => void;
}

/** `about` is what the earlier stages have to say of the input and the metric. With a reference, it has no findings yet. */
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
    metric: offeringServed(about.metric, dataset, options),
    ...(comparison && { comparison: { ...comparison, improvements: [] } }),
    ...(wildRows(dataset).size > 0 && {
      wildRows: wildRows(dataset).size,
      wildPredictions: wildPredictions(dataset).size,
    }),
    ...(dataset.isPairingDoubtful && { isPairingDoubtful: true }),
    ...(!dataset.reference && !comparison && { earlierRows: earlierRows(dataset) }),
    ...overviewOf(dataset),
    ...(isInverted(dataset) && { isInverted: true }),
    ...(dataset.design.units.length > 0 && { worstUnits: worstUnits(dataset, measure) }),
    minRows: study.settings.minRows,
    groups: namedGroups(dataset, measure, options),
    ...rankSubgroups(study, trees, report),
    hierarchies: hierarchiesOf(trees, measure),
    ...(options.contributions && { contributions: globalContributions(study, trees, report) }),
  };
  if (!options.findings || dataset.reference) return ranked;
  onRanked?.(ranked);
  const { findings, improvements, summary } = findFindings(study, report);
  return { ...ranked, findings, summary, ...(comparison && { comparison: { ...comparison, improvements } }) };
}

/** Adds what the `missing` view of the same table shows. Its findings follow the faults. */
export function withMissing(audit: Audit, study: Study, metric: Metric, report: ReportProgress): Audit {
  const {
    dataset: { table, scope },
    measure,
  } = study;
  const { sum: lacking } = measure.tally;
  if (lacking === 0) return audit;
  const found = findsStrengths(audit) ? undefined : findFindings(study, report);
  // A forecast from earlier rows has none for the first.
  const times = [
    ...namesOf(table.columns.filter(({ kind }) => kind === 'date')),
    ...(audit.roles.units ?? []).flatMap(({ kind, columns }) => (kind === 'time' ? columns : [])),
  ];
  const isEarly = ({ conditions }: Finding): boolean =>
    times.includes(conditions[0].column) && isWarmUp(study.dataset, conditions);
  const gaps = (found?.findings ?? [])
    .filter((finding) => !isEarly(finding))
    .map((finding): Finding => ({ ...finding, kind: 'fault', isMissing: true }));
  const outside = measure.everyRow.without(
    rowsInAny(
      table,
      gaps.map(({ conditions }) => conditions),
    ),
  );
  const scattered = outside.tally(measure.statistic.proxy).sum;
  return {
    ...audit,
    findings: afterFaults(audit.findings, gaps),
    missing: {
      rows: table.rowCount,
      scope,
      lacking,
      scattered,
      metric,
      chanceLevel: found?.summary.chanceLevel ?? 0,
      ...(found?.findings.some(isEarly) && { hasWarmUp: true }),
    },
  };
}

/** Whether, `among` some rows of the `unlabelled` view, the two models differ clearly more often on those with no truth. */
function hidesDifferences({ dataset: { target }, options }: Study, among: RowSet): boolean {
  const differences = target.kind === 'outcome' && target.truthGaps?.differences;
  if (!differences) return false;
  const lacking = RowSet.between(target.values, 1, 1).and(among);
  const [own, others, all] = [lacking, among.without(lacking), among].map((rows) => rows.tally(differences));
  const [apart, rest, together] = [own, others, all].map(({ defined, sum }) => binomialFit(defined, sum));
  const isMore = own.sum / own.defined > (options.effectFloor * others.sum) / others.defined;
  return isMore && apart + rest - together >= leastEvidence;
}

/** Likewise for the `unlabelled` view. A lack of truth is no fault of the model, so its findings are unexplained. */
export function withUnlabelled(audit: Audit, study: Study, metric: Metric, report: ReportProgress): Audit {
  if (findsStrengths(audit)) return audit;
  const { dataset, measure } = study;
  const { findings, summary } = findFindings(study, report);
  const gaps = findings.filter(({ conditions }) => !isWaiting(dataset, conditions));
  const explained = rowsInAny(
    dataset.table,
    findings.map(({ conditions }) => conditions),
  );
  return {
    ...audit,
    findings: afterFaults(
      audit.findings,
      gaps.map((finding) => ({ ...finding, kind: 'unexplained', isMissing: true, lacksTruth: true })),
    ),
    unlabelled: {
      ...{ rows: dataset.table.rowCount, scope: dataset.scope, lacking: measure.tally.sum, metric },
      chanceLevel: summary.chanceLevel,
      ...(hidesDifferences(study, measure.everyRow.without(explained)) && { hidesDifferences: true }),
    },
  };
}

/** Gives each finding its onset, where the study's rows have dates. */
export function withOnsets(audit: Audit, { dataset, measure }: Study): Audit {
  if (!dataset.table.columns.some(({ kind }) => kind === 'date')) return audit;
  const findings = audit.findings.map((finding) => {
    const onset =
      finding.kind === 'hard' ? undefined : onsetOf(dataset, measure, matchRows(dataset.table, finding.conditions));
    return onset ? { ...finding, onset } : finding;
  });
  return { ...audit, findings };
}
