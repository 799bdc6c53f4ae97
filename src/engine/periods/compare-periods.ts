import type { Audit, FindingsSummary } from '../../model/audit';
import type { Change } from '../../model/change';
import type { ReportProgress } from '../../model/engine-api';
import { message } from '../../model/message';
import type { Finding } from '../../model/subgroup';
import { alternativesOf } from '../findings/alternatives';
import { mainConfusion } from '../findings/describe';
import { nothingSearched, obstacleOf, sharesOf } from '../findings/findings';
import type { Measure } from '../measures/measure';
import { awaitsTruth } from '../roles/dataset';
import { wildRows } from '../roles/rows/wild-rows';
import { conditionsOf, rowsIn } from '../search/region';
import { leastDefined } from '../search/scan';
import type { Study } from '../search/study';
import { matchRows, rowsInAny } from '../table/match-rows';
import type { RowSet } from '../table/row-set';
import { adjustmentOf, changeOfMix, type Adjustment } from './adjustment';
import { changedRegions, type Changed } from './changed-regions';
import { comparableAxes, periodsAmong, type Periods } from './comparable';
import { changedInputs } from './inputs';
import { mixOf } from './mix';
import { newOutages } from './new-outages';

/** Enough rows prove any change, so that of all rows must reach this share of a subgroup's effect floor. */
const floorShare = 0.25;

/** Additive models miss about this share of the mix where several columns drift together. */
const mixError = 0.3;

type Overall = Pick<Change, 'was' | 'mix' | 'performance' | 'interval' | 'verdict' | 'isWorseApart'>;

function overallOn(measure: Measure, periods: Periods, adjustment: Adjustment): Overall {
  const [now, was] = [periods.now, periods.before].map((rows) => measure.estimate(rows));
  if (now.value === null || was.value === null || Math.min(now.defined, was.defined) < leastDefined)
    return { was, mix: null, performance: null, interval: null, verdict: 'unknown' };
  const { mix, widening } = changeOfMix(measure, periods, adjustment);
  const performance = now.value - was.value - mix;
  if (!now.interval || !was.interval) return { was, mix, performance, interval: null, verdict: 'unknown' };
  const doubt = mixError * mix;
  const low = performance - Math.hypot(now.value - now.interval[0], widening * (was.interval[1] - was.value), doubt);
  const high = performance + Math.hypot(now.interval[1] - now.value, widening * (was.value - was.interval[0]), doubt);
  const floor = measure.floorBeside(was.value, { sign: performance > 0 ? 1 : -1, beyondZero: false }) - was.value;
  const isSame = (low <= 0 && high >= 0) || Math.abs(performance) < floorShare * Math.abs(floor);
  const isWorse = measure.harm(was.value + performance) > measure.harm(was.value);
  return { was, mix, performance, interval: [low, high], verdict: isSame ? 'same' : isWorse ? 'worse' : 'better' };
}

/** A wild value or an outage can widen the interval to any size, so rows that got worse without such values got worse. */
function overallOf(measure: Measure, periods: Periods, adjustment: Adjustment, strays: RowSet): Overall {
  const whole = overallOn(measure, periods, adjustment);
  if (whole.verdict === 'worse' || strays.size === 0) return whole;
  const { verdict } = overallOn(measure, periodsAmong(periods, measure.everyRow.without(strays)), adjustment);
  return verdict === 'worse' ? { ...whole, verdict, isWorseApart: true } : whole;
}

function findingOf(audited: Study, both: Study, { before }: Periods, { region, ofClass, earlier }: Changed): Finding {
  const { dataset, measure } = audited;
  const conditions = [...conditionsOf(region), ...ofClass];
  const [rows, all] = [dataset, both.dataset].map(({ table }) => matchRows(table, conditions));
  const contrast = measure.contrastWithin(rows);
  const was = both.measure.estimate(earlier ?? all.and(before));
  const confusion = mainConfusion(dataset, measure, rows);
  const sign = Number(contrast.value) > Number(was.value) ? 1 : -1;
  return {
    ...{ kind: 'unexplained', conditions, was },
    // It has defined outcomes, so it has every figure.
    ...(contrast as typeof contrast & Pick<Finding, 'value' | 'divergence' | 't' | 'interval'>),
    excess: measure.excess(rows, Number(was.value), { sign, beyondZero: false }),
    lossShare: measure.lossShare?.(rows) ?? null,
    alternatives: (earlier ? [] : alternativesOf(both, region, rowsIn(both.measure.everyRow, region))).map((other) => {
      const worded = [...other.conditions, ...ofClass];
      return { ...other, conditions: worded, rows: matchRows(dataset.table, worded).size };
    }),
    ...(confusion && { confusion }),
  };
}

/** The search may find a part of a change before the whole. It is worth a finding only where it is clearly further off. */
function repeats({ dataset: { table }, measure }: Study, part: Finding, wider: Finding): boolean {
  const tail = { sign: part.value > Number(part.was?.value) ? 1 : -1, beyondZero: false } as const;
  const outside = matchRows(table, part.conditions).without(matchRows(table, wider.conditions));
  return outside.size === 0 && !measure.matters(part.value, wider.value, tail);
}

/** Adds to an audit without findings how its rows differ from the reference's. `stacked` is the study of both. */
export function withChange(audit: Audit, audited: Study, stacked: Study, report: ReportProgress): Audit {
  const { dataset, measure, settings, options } = stacked;
  const onProgress = (): void => report({ stage: 'testingChance' });
  const reference = dataset.reference?.rows ?? measure.everyRow;
  const strays = measure.spread.outliers.or(wildRows(dataset));
  const periods = { now: measure.everyRow.without(reference), before: reference };
  const both = { ...stacked, settings: { ...settings, axes: comparableAxes(settings.axes, periods) } };
  const [obstacle, isDue] = [obstacleOf(both), awaitsTruth(dataset)];
  const mix = mixOf(both, periods, onProgress);
  const tame = measure.statistic.linear.slice();
  for (const row of strays.indices()) tame[row] = NaN;
  const adjustment = adjustmentOf(tame, periods, mix, { weights: measure.design.weights });
  const isSearched = options.findings && !obstacle;
  const outages = isSearched && !isDue ? newOutages(audited, both, periods) : [];
  const intact = outages.reduce((rows, outage) => rows.without(outage.rows), measure.everyRow);
  const { found: changed = [], ...search } = isSearched
    ? changedRegions({ study: both, periods: periodsAmong(periods, intact), mix, adjustment, strays, onProgress })
    : {};
  const found = [...outages.map((outage): Changed => ({ ...outage, ofClass: [], isWorse: true })), ...changed];

  const findingsOf = (isWanted: (isWorse: boolean) => boolean): Finding[] =>
    found
      .filter(({ isWorse }) => isWanted(isWorse))
      .map((changed) => findingOf(audited, both, periods, changed))
      .sort((left, right) => right.excess - left.excess)
      .filter((finding, at, all) => all.slice(0, at).every((wider) => !repeats(audited, finding, wider)));
  const findings = findingsOf((isWorse) => isWorse && !isDue);
  const covered = rowsInAny(
    audited.dataset.table,
    findings.map(({ conditions }) => conditions),
  );
  const summary: FindingsSummary = {
    ...{ ...nothingSearched, detectable: undefined, ...search, ...sharesOf(audited, covered) },
    obstacle: isDue ? message('noTruthYet') : obstacle,
  };
  return {
    ...audit,
    findings,
    summary: options.findings ? summary : null,

    change: {
      file: audit.inputs.find(({ role }) => role === 'reference')?.name,
      conditions: dataset.reference?.conditions,
      ...overallOf(measure, periods, adjustment, strays.or(measure.everyRow.without(intact))),
      ...(isDue && { verdict: 'unknown', awaitsTruth: true }),
      improvements: findingsOf((isWorse) => !isWorse && !isDue),
      shifts: findingsOf(() => isDue),
      ...changedInputs(both, periods, mix),
    },
  };
}
