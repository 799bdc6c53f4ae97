import { message, UserError, type Message } from '../../model/message';
import type { Metric, MetricInfo } from '../../model/metric';
import { withDefaults } from '../../model/options/option';
import { optionsByStage, usualLimits, type AuditOptions } from '../../model/options/table';
import type { Roles } from '../../model/roles';
import type { Dataset, Target } from '../roles/dataset';
import type { Purpose } from '../roles/resolve';
import { namesOf } from '../table/table';
import { PairedMeasure } from './families';
import type { Measure } from './measure';
import { metricNamed, metricTable, type MetricEntry } from './metric-table';
import { outlierNotices } from './outliers';
import { valueOfTotals, type Statistic } from './statistic';

/** What a metric asks of the roles: some need no truth, or make a ranking of a regression. */
export function purposeOf(metric: string | undefined): Purpose {
  const needs = metricNamed(metric ?? '')?.needs;
  return needs === 'order' ? 'ranking' : needs === 'selections' ? 'selections' : 'audit';
}

/** One way to compute the statistic for the model and, in a comparison, one for the baseline. */
function statisticsOf(entry: MetricEntry, { target, roles }: Dataset, topK: number): (() => Statistic)[] | undefined {
  const targets =
    target.kind !== 'outcome' && target.baseline ? [target, { ...target, model: target.baseline } as Target] : [target];
  if (targets.length > 1 && entry.unpaired) return undefined;
  const fits = targets.map((each) => entry.statisticOf(each, { task: roles.task, topK }));
  return fits.every((fit) => fit !== undefined) ? fits : undefined;
}

function refusal(name: string, dataset: Dataset, fitting: string[]): UserError {
  const { target, roles } = dataset;
  const entry = metricNamed(name);
  if (!entry) return new UserError('noMetric', [name, fitting], 'metric');
  const isComparison = roles.baseline !== undefined;
  if (isComparison && entry.unpaired)
    return new UserError('metricUnpaired', [entry.name, message(entry.unpaired), fitting], 'metric');
  const lacksPositive = target.kind === 'classes' && target.positive === undefined;
  if (lacksPositive && statisticsOf(entry, { ...dataset, target: { ...target, positive: 0 } }, 1))
    return new UserError('metricOfOneClass', [entry.name, target.classes, fitting], 'positive').offering(
      target.classes,
    );
  const mayBeAmounts =
    entry.needs === 'numbers' &&
    roles.task === 'multiclass' &&
    roles.classes?.every((label) => Number.isFinite(Number(label)));
  return new UserError(
    'metricUnfit',
    [entry.name, entry.needs, roles.task, mayBeAmounts ? 'amounts' : isComparison && 'both', fitting],
    'metric',
  );
}

function infoOf(
  { name, title, unit, worse, excessOf }: MetricEntry,
  { outcome }: Roles,
  { isProportion }: Statistic,
): MetricInfo {
  if (outcome === undefined) return { name, title, unit, worse, excessOf };
  return {
    name,
    title: `${isProportion ? 'Rate of' : 'Mean'} ${outcome}`,
    unit: isProportion ? 'share' : unit,
    worse,
    excessOf: outcome,
  };
}

function noticesOn({ name }: MetricEntry, { roles, target }: Dataset, topK: number): Message[] {
  if (name === 'top-k') return [message('topIs', [topK], 'topK')];
  const zeros = name === 'mape' && target.kind === 'numbers' && target.truth?.filter((actual) => actual === 0).length;
  if (zeros) return [message('undefinedAtZero', [zeros])];
  return roles.task === 'multiclass' && roles.positive !== undefined
    ? [message('oneAgainstRest', [roles.positive])]
    : [];
}

export interface ChosenMeasure {
  readonly measure: Measure;
  readonly metric: Metric;
  readonly notices: readonly Message[];
}

/** The named metric, or the first that fits; with a baseline, the model's outcomes less the baseline's. */
export function chooseMeasure(dataset: Dataset, options: AuditOptions): ChosenMeasure {
  const {
    metric: name,
    effectFloor,
    topK = Math.ceil(dataset.table.rowCount * usualLimits.topShare),
  } = withDefaults(optionsByStage.measure, options);
  const fitting = metricTable.filter((entry) => statisticsOf(entry, dataset, topK));
  const entry = name === undefined ? fitting.at(0) : metricNamed(name);
  const [statistic, baseline] = (entry && statisticsOf(entry, dataset, topK))?.map((compute) => compute()) ?? [];
  if (!entry || !statistic) throw refusal(name ?? 'error', dataset, namesOf(fitting));

  const parts = { metric: infoOf(entry, dataset.roles, statistic), statistic, effectFloor, target: dataset.target };
  const measure = baseline ? new PairedMeasure(parts, baseline) : new entry.family(parts);
  const { rows, defined } = measure.overall;
  const metric = {
    ...parts.metric,
    overall: valueOfTotals(measure.overall),
    defined,
    unscored: entry.needs === 'probabilities' || entry.needs === 'order' ? rows - defined : 0,
    outliers: measure.spread.outliers.size,
    ordinary: valueOfTotals(measure.ordinary),
    available: fitting.map((fit) => ({ name: fit.name, title: fit === entry ? parts.metric.title : fit.title })),
  };
  return { measure, metric, notices: [...noticesOn(entry, dataset, topK), ...outlierNotices(measure, dataset)] };
}

/** Refuses the options that only some statistics can serve. */
export function checkOptions({ statistic, metric }: Measure, { criterion, redundancy }: AuditOptions): void {
  if (criterion === 'entropy' && !statistic.isProportion)
    throw new UserError('entropyOfAmounts', [metric.name], 'criterion');
  if (redundancy !== undefined && statistic.proxyAround)
    throw new UserError('redundancyOfRatio', [metric.name], 'redundancy');
}
