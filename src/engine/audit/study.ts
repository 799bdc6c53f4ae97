import { auditDefaults } from '../../model/defaults';
import type { AuditOptions } from '../../model/options';
import type { ReportProgress } from '../../model/progress';
import { UserError } from '../../model/user-error';
import { checkCuts, numberAxis, sortAxes, type Axis } from '../features/axis';
import { categoryAxes } from '../features/category-axes';
import type { Taxonomy } from '../features/category-axis';
import { extremesOf, type Extremes } from '../measures/extremes';
import { outcomeOf } from '../measures/metrics';
import type { Outcome } from '../measures/outcome';
import type { Dataset } from '../roles/dataset';
import type { SearchLimits } from '../search/search';
import type { Team } from '../search/team';
import { rowsForShare } from '../table/statistics';
import { tallyOf, type Tally } from '../table/tally';

/** The features as codes. They do not depend on the metric, so they outlast a change of it. */
export interface Axes {
  readonly axes: readonly Axis[];
  readonly notices: readonly string[];
}

/** What an audit and every later question about it start from. */
export interface Study {
  readonly dataset: Dataset;
  readonly options: AuditOptions;
  readonly axes: readonly Axis[];
  readonly outcome: Outcome;
  readonly all: Tally;
  readonly extremes: Extremes;
  readonly minRows: number;
  readonly team?: Team;
  readonly notices: readonly string[];
}

/** About half a second of search. It is work, not time, so that results repeat. */
const workBudget = 1e9;
/** A tall table took long to read, so it may take longer to search. */
const workPerRow = 700;

export function axesOf(
  dataset: Dataset,
  options: AuditOptions,
  taxonomy: Taxonomy | undefined,
  report: ReportProgress,
): Axes {
  const { features, table } = dataset;
  checkCuts(features, options.cuts);
  const fileColumns = table.columns.map((column) => column.name);
  const categories = categoryAxes(features, { taxonomy, published: options.published ?? false, fileColumns });
  const asCategories = new Set(categories.axes.filter((axis) => !axis.part).map((axis) => axis.feature.name));
  const numbers = features.flatMap((feature, index) => {
    report({ stage: 'Preparing the columns', fraction: index / features.length });
    return feature.kind === 'category' || asCategories.has(feature.name)
      ? []
      : [numberAxis(feature, features.length, options)];
  });
  return { axes: sortAxes([...numbers, ...categories.axes]), notices: categories.notices };
}

export function studyOf(dataset: Dataset, { axes, notices }: Axes, options: AuditOptions, team?: Team): Study {
  const outcome = outcomeOf(dataset, options);
  if (options.criterion === 'entropy' && !outcome.isBinary) {
    throw new UserError(
      `The entropy criterion needs a yes/no outcome, and "${outcome.metric.name}" is not one. Use --criterion divergence.`,
    );
  }
  const all = tallyOf(outcome.values);
  const extremes = extremesOf(outcome, all, (row) => (dataset.fileRows?.[row] ?? row) + 1);
  const { rowCount } = dataset.table;
  const minRows =
    options.support === undefined
      ? Math.max(auditDefaults.minRows, rowsForShare(auditDefaults.support, rowCount))
      : rowsForShare(options.support, rowCount);
  return {
    dataset,
    options,
    axes,
    outcome,
    team,
    all,
    extremes,
    minRows,
    notices: [...notices, ...outcome.notices, ...extremes.notices],
  };
}

export function limitsOf(
  { options, dataset, team }: Study,
  onProgress: SearchLimits['onProgress'],
): Omit<SearchLimits, 'headStart'> {
  const { maxConditions = auditDefaults.maxConditions } = options;
  const budget =
    options.maxConditions === undefined ? Math.max(workBudget, workPerRow * dataset.table.rowCount) : Infinity;
  return { maxLength: maxConditions === 'all' ? Infinity : maxConditions, budget, onProgress, team };
}
