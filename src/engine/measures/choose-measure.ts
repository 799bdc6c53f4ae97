import { message, UserError, type Message } from '../../model/message';
import type { Metric, MetricInfo } from '../../model/metric';
import { withDefaults } from '../../model/options/option';
import { optionsByStage, usualLimits, type AuditOptions } from '../../model/options/table';

import { awaitsTruth, type Dataset } from '../roles/dataset';
import type { Purpose } from '../roles/resolve';
import { namesOf } from '../table/table';

import { Measure } from './measure';
import { metricNamed, metricTable, type MetricEntry } from './metric-table';
import { outlierNotices } from './outliers';
import { PairedMeasure } from './paired';
import { identity, isPlainMean, type Statistic } from './statistic';

/** What a metric asks of the roles: some need no truth, or make a ranking of a regression. */
export function purposeOf(metric: string | undefined): Purpose {
  if (metric === undefined) return 'any';
  const needs = metricNamed(metric)?.needs;
  return needs === 'order' ? 'ranking' : needs === 'selections' || needs === 'queries' ? needs : 'audit';
}

/** One way to compute the statistic for the model and, in a comparison, one for the baseline. */
function statisticsOf(entry: MetricEntry, dataset: Dataset, topK?: number): (() => Statistic)[] | undefined {
  const { target, design } = dataset;
  const baseline =
    target.kind === 'numbers'
      ? target.baseline && { ...target, model: target.baseline, range: target.baselineRange }
      : target.kind === 'classes'
        ? target.baseline && { ...target, model: target.baseline }
        : target.baseline && { ...target, values: target.baseline };
  const fits = (baseline ? [target, baseline] : [target]).map((own) =>
    entry.statisticOf({ ...dataset, target: own, topK }),
  );
  return fits.every((fit) => fit !== undefined) ? fits.map((fit) => () => fit(design.weights)) : undefined;
}

function refusal(name: string, dataset: Dataset, fitting: string[]): UserError {
  const { target, roles } = dataset;
  const entry = metricNamed(name);
  if (!entry) return new UserError('noMetric', [name, fitting], 'metric');
  const isComparison = roles.baseline !== undefined;

  const lacksPositive = target.kind === 'classes' && target.positive === undefined;
  if (lacksPositive && statisticsOf(entry, { ...dataset, target: { ...target, positive: 0 } }))
    return new UserError('metricOfOneClass', [entry.name, target.classes, fitting], 'positive').offering(
      target.classes,
    );
  const isOfLabel = ['classes', 'positiveClass', 'selections'].includes(entry.needs);
  if (roles.task === 'multilabel' && roles.classes && roles.positive === undefined && isOfLabel)
    return new UserError('metricOfOneClass', [entry.name, roles.classes, fitting], 'positive').offering(roles.classes);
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

/** An outcome or a selection is good or bad as the user says, or else as its name does. */
function infoOf(
  entry: MetricEntry,
  { roles: { outcome }, target, lacking }: Dataset,
  { isProportion }: Statistic,
  { higherIsBetter, topK }: AuditOptions,
): MetricInfo {
  if (target.kind === 'outcome' && target.truthGaps)
    return {
      name: 'unlabelled',
      title: `The share with no ${target.truthGaps.column}`,
      unit: 'share',
      worse: 'higher',
      excessOf: 'missing truths',
    };
  if (target.kind === 'outcome' && target.areGaps)
    return {
      name: 'missing',
      title: `The share with no usable ${lacking?.join(' or ') ?? 'prediction'}`,
      unit: 'share',
      worse: 'higher',
      excessOf: 'missing predictions',
    };
  const { name, unit, excessOf } = entry;
  const title = entry.needs === 'queries' && topK ? `${entry.title}@${topK}` : entry.title;
  const isBetter = higherIsBetter ?? (target.kind === 'outcome' ? target.isMerit : entry.worse === 'lower');
  const worse = entry.family !== Measure ? entry.worse : isBetter ? 'lower' : 'higher';
  if (outcome === undefined) return { name, title, unit, worse, excessOf };
  return {
    name,
    title: `${isProportion ? 'Rate of' : 'Mean'} ${outcome}${target.kind === 'outcome' && target.awaitsTruth?.label ? ` = ${target.awaitsTruth.label}` : ''}`,
    unit: isProportion ? 'share' : unit,
    worse,
    excessOf: outcome,
  };
}

function noticesOn(
  { name, worse }: MetricInfo,
  { roles, target, table, queries }: Dataset,
  { topK, higherIsBetter }: AuditOptions,
): Message[] {
  if (name === 'top-k')
    return [
      message(
        'topIs',
        [topK ?? (queries ? null : Math.ceil(table.rowCount * usualLimits.topShare)), queries !== undefined],
        'topK',
      ),
    ];
  if (roles.outcome !== undefined)
    return higherIsBetter === undefined && !(target.kind === 'outcome' && target.awaitsTruth)
      ? [message('directionTaken', [roles.outcome, worse === 'lower'], 'higherIsBetter')]
      : [];
  if (name === 'pinball') return [message('pinballAt', [roles.quantiles ?? [0.5]], 'quantile')];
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
  const { metric: given, effectFloor, topK, higherIsBetter } = withDefaults(optionsByStage.measure, options);
  const name = awaitsTruth(dataset) ? undefined : (given ?? (dataset.isPerQuery ? 'ndcg' : undefined));
  const fitting = metricTable.filter((entry) => statisticsOf(entry, dataset, topK));
  const entry = name === undefined ? fitting.at(0) : metricNamed(name);
  const [statistic, baseline] = (entry && statisticsOf(entry, dataset, topK))?.map((compute) => compute()) ?? [];
  if (!entry || !statistic) throw refusal(name ?? 'error', dataset, namesOf(fitting));

  const { target, design } = dataset;
  const parts = {
    metric: infoOf(entry, dataset, statistic, { higherIsBetter, topK }),
    statistic,
    effectFloor,
    target,
    design,
  };
  const measure = baseline
    ? new PairedMeasure(parts, { ...entry, models: [statistic, baseline] })
    : new entry.family(parts);
  const { rows, defined } = measure.overall;
  const metric = {
    ...parts.metric,
    overall: measure.valueOf(measure.overall),
    defined,
    unscored: ['probabilities', 'scores', 'order'].includes(entry.needs)
      ? rows - defined - (design.weights?.filter((weight) => weight === 0).length ?? 0)
      : 0,
    outliers: measure.spread.outliers.size,
    ordinary: measure.valueOf(measure.ordinary),
    ...(measure.statistic.isRough && { isRough: true as const }),
    ...(entry.family === Measure && { isNeutral: true as const }),
    ...(entry.needs === 'queries' && { isPerQuery: true as const }),
    available: fitting.map((fit) => ({ name: fit.name, title: fit === entry ? parts.metric.title : fit.title })),
  };
  return {
    measure,
    metric,
    notices: [...noticesOn(parts.metric, dataset, options), ...outlierNotices(measure, dataset)],
  };
}

/** The first of the options that only some statistics can serve, which this one cannot. It is computed only for those. */
function unservedOption(
  compute: () => Statistic,
  { criterion, redundancy }: AuditOptions,
): 'criterion' | 'redundancy' | undefined {
  if (criterion !== 'entropy' && redundancy === undefined) return undefined;
  const statistic = compute();
  if (criterion === 'entropy' && !(statistic.isProportion && isPlainMean(statistic))) return 'criterion';
  if (redundancy !== undefined && !(isPlainMean(statistic) && statistic.link === identity)) return 'redundancy';
  return undefined;
}

export function checkOptions({ statistic, metric }: Measure, options: AuditOptions): void {
  const option = unservedOption(() => statistic, options);
  if (option === 'criterion') throw new UserError('entropyOfAmounts', [metric.name], option);
  if (option === 'redundancy') throw new UserError('redundancyOfRatio', [metric.name], option);
}

/** Without the other metrics that `checkOptions` would refuse. */
export function offeringServed(metric: Metric, dataset: Dataset, options: AuditOptions): Metric {
  const isRefused = (entry?: MetricEntry): boolean | undefined =>
    entry && statisticsOf(entry, dataset, options.topK)?.some((compute) => unservedOption(compute, options));
  return { ...metric, available: metric.available.filter(({ name }) => !isRefused(metricNamed(name))) };
}
