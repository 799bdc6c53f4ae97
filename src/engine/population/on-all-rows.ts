import { afterFaults, viewOf, type Audit, type Comparison, type Shares } from '../../model/audit';
import { hasCode, message, type Message } from '../../model/message';
import type { Metric } from '../../model/metric';
import type { PartSize } from '../../model/roles';
import type { Finding } from '../../model/subgroup';
import { PairedMeasure } from '../measures/paired';
import { Census, type Sampled, type Selection } from './census';
import { askForFindings } from './findings';
import { askForGroups } from './groups';
import type { Terms } from './terms';

export function sharesIn(census: Census, rows: Selection): Shares {
  const { estimator, terms } = census;
  const [own, all] = [census.part(rows), estimator.all];
  return {
    rowShare: own.sums[0] / all.sums[0],
    lossShare: terms.study.measure.lossShare?.(estimator.fractionOf(own), estimator.fractionOf(all)) ?? null,
  };
}

function metricIn(census: Census, metric: Metric): Metric {
  const { estimator, used, outliers, terms } = census;
  const [{ rows, defined, value }, ordinary] = [used, used.without(outliers)].map((some) =>
    estimator.estimate(census.part(some)),
  );
  const unscored =
    metric.unscored > 0 || /^(log-loss|brier|calibration)$/.test(metric.name) ? Math.max(0, rows - defined) : 0;
  const own = {
    ...metric,
    overall: value,
    defined,
    unscored,
    outliers: rows - ordinary.rows,
    ordinary: ordinary.value,
  };
  return terms.models.length > 0 ? own : { ...own, isOfSample: true };
}

/** As the measure's own: a model that is worse without the outliers is worse. */
function comparisonIn(census: Census, measure: PairedMeasure): Omit<Comparison, 'improvements'> {
  const [whole, { verdict, ...ordinary }] = [census.used, census.used.without(census.outliers)].map((rows) => {
    const { sides, ...difference } = census.estimator.estimate(census.part(rows));
    return { model: null, baseline: null, ...sides, difference, verdict: measure.verdictOn(difference) };
  });
  return whole.verdict !== 'worse' && verdict === 'worse' ? { ...whole, verdict, ordinary } : whole;
}

/** Of the notices that count rows, the first are replaced by counts of all rows, and the others are marked. */
const countingNotices = ['rowsSkipped', 'outliers', 'farthestOutlier', 'undefinedAtZero'] as const;
// prettier-ignore
const sampleNotices = [
  'casesPaired', 'casesRepeated', 'casesUnpaired', 'noObject', 'rareKeys', 'strayText', 'tooFewUnits', 'unanswered',
  'unjudgedAnswers', 'zeroWeights',
] as const;

const droppedNotices = (before: readonly Finding[], after: readonly Finding[]): Message[] =>
  before.length > after.length ? [message('notBorneOut', [before.length - after.length])] : [];

/** The sample's audit, measured again on all rows in one pass. `lacking` counts those that have no usable prediction. */
export async function onAllRows(
  audit: Audit,
  terms: Terms,
  sampled: Sampled,
): Promise<{ audit: Audit; lacking: number }> {
  const census = new Census(terms, sampled);
  const own = audit.findings.filter(({ isMissing }) => !isMissing);
  const [findingsOf, improvementsOf] = [own, audit.comparison?.improvements ?? []].map((some) =>
    askForFindings(census, some),
  );
  const groupsOf = askForGroups(census);
  const [isDue, hasAnswers] = [terms.due, terms.answers].map((meets) => census.flag({ meets }));
  const needs = terms.needs.map((condition) => ({ condition, isMet: census.flag({ meets: [condition] }) }));
  await census.take();

  const { findings, outside } = findingsOf();
  const metric = metricIn(census, audit.metric);
  const rows = census.count(census.used.has);
  const unmet = needs
    .filter(({ isMet }) => census.count((cell) => isDue(cell) && !isMet(cell)) > 0)
    .map(({ condition }) => condition);
  const skippedRows = census.count((cell) => isDue(cell) && needs.some(({ isMet }) => !isMet(cell)));
  const { measure } = terms.study;
  const scaled = (count = 0): number => Math.round((count * rows) / audit.rows);
  const wildRows = Math.max(metric.outliers, scaled(audit.wildRows));
  const notices = audit.notices
    .filter((notice) => !countingNotices.some((code) => hasCode(notice, code)))
    .map((notice): Message =>
      sampleNotices.some((code) => hasCode(notice, code)) ? { ...notice, isOfSample: true } : notice,
    )
    .map((notice) =>
      hasCode(notice, 'onlyPartAudited')
        ? { ...notice, params: notice.params.with(0, { ...(notice.params[0] as PartSize), rows }) }
        : notice,
    );
  return {
    lacking: census.count((cell) => isDue(cell) && !hasAnswers(cell)),
    audit: {
      ...audit,
      ...{ rows, skippedRows, metric, scope: [...terms.due, ...unmet], groups: groupsOf(), earlierRows: undefined },
      sample: audit.sample && { ...audit.sample, overall: audit.metric.overall, defined: audit.metric.defined },
      findings: [...findings, ...audit.findings.filter(({ isMissing }) => isMissing)],
      summary: audit.summary && { ...audit.summary, ...sharesIn(census, census.used.without(outside)) },
      ...(wildRows > 0 && { wildRows, wildPredictions: scaled(audit.wildPredictions) }),
      ...(measure instanceof PairedMeasure && {
        comparison: { ...comparisonIn(census, measure), improvements: improvementsOf().findings },
      }),
      notices: [
        ...notices,
        ...(skippedRows > 0 ? [message('rowsSkipped', [skippedRows, rows, unmet.map(({ column }) => column)])] : []),
        ...(metric.outliers > 0 ? [message('outliers', [metric.outliers])] : []),
        ...(metric.name === 'mape' && metric.defined < rows
          ? [message('undefinedAtZero', [rows - metric.defined])]
          : []),
        ...droppedNotices(own, findings),
      ],
    },
  };
}

/** The same for a view of the rows that lack a prediction or a truth, in a pass of its own. Its findings follow the faults. */
export async function gapsOnAllRows(
  audit: Audit,
  view: 'missing' | 'unlabelled',
  metric: Metric,
  terms: Terms,
  sampled: Sampled,
): Promise<Audit> {
  const census = new Census(terms, sampled);
  const own = audit.findings.filter((finding) => viewOf(finding) === view);
  const findingsOf = askForFindings(census, own);
  await census.take();
  const { findings, outside } = findingsOf();
  const [lacking, scattered] = [census.used, outside].map((rows) =>
    Math.round(census.estimator.fractionOf(census.part(rows)).numerator),
  );
  const others = audit.findings.filter((finding) => !own.includes(finding));
  const counts = {
    rows: census.count(census.used.has),
    scope: terms.study.dataset.scope,
    lacking,
    metric: metricIn(census, metric),
  };
  return {
    ...audit,
    findings: afterFaults(others, findings),
    [view]: { chanceLevel: 0, ...audit[view], ...counts, ...(view === 'missing' && { scattered }) },
    notices: [...audit.notices, ...droppedNotices(own, findings)],
  };
}
