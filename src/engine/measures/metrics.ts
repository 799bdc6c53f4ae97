import { auditDefaults } from '../../model/defaults';
import type { MetricInfo } from '../../model/metric';
import { formatNumber, formatRows } from '../../model/number-format';
import type { AuditOptions } from '../../model/options';
import { UserError } from '../../model/user-error';
import type { Dataset, Target } from '../roles/dataset';
import { rangeOfValues } from '../table/statistics';
import { metricNamed, metricTable, type MetricEntry } from './metric-table';
import type { Outcome } from './outcome';
import { pairOutcomes } from './row-outcomes';

/** One way to compute outcomes for the model and, in a comparison, one for the baseline. */
type Measures = (() => Float64Array)[];

function sidesOf(target: Target): Target[] {
  if (target.kind === 'outcome' || !target.baseline) return [target];
  return [target, { ...target, model: target.baseline } as Target];
}

function measuresOf(entry: MetricEntry, { target, roles }: Dataset, topK: number): Measures | undefined {
  const measures = sidesOf(target).map((side) => entry.measure(side, { task: roles.task, topK }));
  if (measures.length > 1 && entry.unpaired) return undefined;
  return measures.every((measure) => measure !== undefined) ? measures : undefined;
}

function refusal(name: string, dataset: Dataset, fitting: readonly MetricEntry[]): UserError {
  const { target } = dataset;
  const entry = metricNamed(name);
  const remedy =
    fitting.length > 0
      ? `Use --metric with one of: ${fitting.map((fit) => fit.name).join(', ')}.`
      : 'Other metrics need a truth: add it with --truth or --join.';
  if (!entry) return new UserError(`There is no metric "${name}". ${remedy}`);
  const isComparison = sidesOf(target).length > 1;
  if (isComparison && entry.unpaired)
    return new UserError(`"${entry.name}" cannot compare two models row by row: ${entry.unpaired}. ${remedy}`);
  const lacksPositive = target.kind === 'classes' && target.positive === undefined;
  if (lacksPositive && measuresOf(entry, { ...dataset, target: { ...target, positive: 0 } }, 1)) {
    const listed = target.classes.slice(0, 20).join(', ') + (target.classes.length > 20 ? ', …' : '');
    return new UserError(
      `"${entry.name}" sets one class against the rest. Name it with --positive (${listed}), or take another metric. ${remedy}`,
      {
        option: 'positive',
        prompt: 'Which class is set against the rest?',
        candidates: target.classes.map((value) => ({ value })),
      },
    );
  }
  const mayBeAmounts =
    entry.isOfNumbers &&
    dataset.roles.task === 'multiclass' &&
    dataset.roles.classes?.every((label) => Number.isFinite(Number(label)));
  const needs = `${entry.needs}${mayBeAmounts ? ' (--task regression reads the classes so)' : isComparison ? ', for both models' : ''}`;
  return new UserError(`"${entry.name}" does not fit this ${dataset.roles.task} task: it needs ${needs}. ${remedy}`);
}

function holdsOnlyZeroAndOne(values: Float64Array): boolean {
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value !== 0 && value !== 1 && !Number.isNaN(value)) return false;
  }
  return true;
}

/** Past this, or all under its inverse, the squares and cubes behind every test overflow or vanish. */
const largestOutcome = 1e100;

function refuseExtremes(values: Float64Array, { title }: MetricInfo): void {
  const { least, most } = rangeOfValues(values);
  const size = Math.max(-least, most);
  if (size > largestOutcome)
    throw new UserError(
      `${title} reaches ${formatNumber(size)} on one row, which is too large to test. Correct that row, leave it out with --where, or use a larger unit.`,
    );
  if (size > 0 && size < 1 / largestOutcome)
    throw new UserError(
      `${title} is at most ${formatNumber(size)} on any row, which is too small to test. Use a smaller unit or a logarithm.`,
    );
}

function describe(entry: MetricEntry, { roles }: Dataset, isBinary: boolean): MetricInfo {
  const { name, title, unit, worse, excessOf } = entry;
  if (roles.outcome === undefined) return { name, title, unit, worse, excessOf };
  const ofColumn = `${isBinary ? 'Rate of' : 'Mean'} ${roles.outcome}`;
  return { name, title: ofColumn, unit: isBinary ? 'share' : unit, worse, excessOf: roles.outcome };
}

function noticesOn({ name }: MetricEntry, { roles, target }: Dataset, topK: number): string[] {
  if (name === 'top-k') return [`The top is the ${formatRows(topK)} with the highest score; --top-k changes that.`];
  const zeros = name === 'mape' && target.kind === 'numbers' && target.truth?.filter((actual) => actual === 0).length;
  if (zeros) return [`The percentage error is undefined on the ${formatRows(zeros)} whose truth is 0.`];
  const isOneAgainstRest = roles.task === 'multiclass' && roles.positive !== undefined;
  return isOneAgainstRest ? [`The class "${roles.positive}" is set against the rest.`] : [];
}

/** Each row's outcome under the chosen metric; with a baseline, the model's outcome less the baseline's. */
export function outcomeOf(dataset: Dataset, options: Pick<AuditOptions, 'metric' | 'topK'>): Outcome {
  const topK = options.topK ?? Math.ceil(dataset.table.rowCount * auditDefaults.topShare);
  const fitting = metricTable.filter((entry) => measuresOf(entry, dataset, topK));
  const entry = options.metric === undefined ? fitting.at(0) : metricNamed(options.metric);
  const measures = entry && measuresOf(entry, dataset, topK);
  if (!entry || !measures) throw refusal(options.metric ?? 'error', dataset, fitting);

  const [own, other] = measures.map((measure) => measure());
  const values = other ? pairOutcomes(own, other, (model, baseline) => model - baseline) : own;
  const isBinary = !other && (entry.isYesNo ?? (entry.kind === 'free' && holdsOnlyZeroAndOne(values)));
  const metric = describe(entry, dataset, isBinary);
  if (entry.isOfNumbers || dataset.target.kind === 'outcome') refuseExtremes(values, metric);
  const common = {
    metric,
    values,
    isBinary,
    available: fitting.map((fit) => ({ name: fit.name, title: fit === entry ? metric.title : fit.title })),
    notices: noticesOn(entry, dataset, topK),
  };
  if (!other) return { ...common, kind: entry.kind };
  // Both sides cover the same rows, so that their means differ by the mean of the differences.
  const wherePaired = (side: Float64Array): Float64Array =>
    pairOutcomes(side, values, (value, difference) => (Number.isNaN(difference) ? NaN : value));
  return { ...common, kind: 'paired', sides: { model: wherePaired(own), baseline: wherePaired(other) } };
}
