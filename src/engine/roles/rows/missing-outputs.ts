import { RowSet } from '../../table/row-set';
import { countCodes } from '../../table/statistics';
import type { Codes, Table } from '../../table/table';
import { meanOf, tallyOf } from '../../table/tally';
import type { Assignment } from '../assignment';
import type { ClassModel, ClassTarget, NumberTarget, Range, Target } from '../dataset';
import { rowsWithValue } from './select-rows';

/** An output of the model or its baseline, with the rows that have it. */
export interface Output {
  readonly name: string;
  readonly rows: RowSet;
}

/** The outputs that some of the `due` rows lack. A score that is not needed counts too, since faults are found by it. */
export function lackingOutputs(table: Table, { target, roles, required }: Assignment, due: RowSet): Output[] {
  if (target.kind === 'outcome' && !target.awaitsTruth && !target.areScores && !target.baseline) return [];
  const needed = required
    .filter((column) => column.name !== roles.truth || !table.columns.includes(column))
    .map((column) => ({
      name: table.columns.includes(column) ? column.name : String(roles.baseline),
      rows: rowsWithValue(column, table.rowCount),
    }));
  const interval = target.kind === 'numbers' ? target.range?.interval : undefined;
  const score = target.kind === 'classes' ? (target.model.score ?? target.model.confidence) : undefined;
  const further = (
    [
      [roles.score ?? 'score', score],
      [roles.lower, interval?.lower],
      [roles.upper, interval?.upper],
      [roles.baseline, target.paired && Float64Array.from(target.paired, (isPaired) => isPaired || NaN)],
    ] as const
  ).flatMap(([name, values]) => (name && values ? { name, rows: RowSet.between(values, -Infinity, Infinity) } : []));
  const answered = needed.reduce((rows, output) => rows.and(output.rows), due);
  return [
    ...needed.filter(({ rows }) => due.without(rows).size > 0),
    ...further.filter(({ rows }) => answered.without(rows).size > 0),
  ];
}

/** 1 on each row that lacks any of them. */
export function missingTarget(outputs: readonly Output[], rowCount: number): Target {
  const answered = outputs.reduce((rows, output) => rows.and(output.rows), RowSet.all(rowCount));
  return {
    kind: 'outcome',
    values: new Float64Array(rowCount).map((_, row) => +!answered.has(row)),
    isMerit: false,
    areGaps: true,
  };
}

const finiteMean = (values: Float64Array): number => meanOf(tallyOf(values.filter(Number.isFinite))) ?? NaN;

const filledBy = (values: Float64Array, other: (row: number) => number): Float64Array =>
  values.map((value, row) => (Number.isFinite(value) ? value : other(row)));

const filledWith = (values: Float64Array, fallback = finiteMean(values)): Float64Array =>
  filledBy(values, () => fallback);

function filledRange(range: Range | undefined, fallback: number): Range | undefined {
  if (!range) return undefined;
  const { interval, quantiles } = range;
  return {
    interval: interval && { lower: filledWith(interval.lower, fallback), upper: filledWith(interval.upper, fallback) },
    quantiles: quantiles.map(({ level, values }) => ({ level, values: filledWith(values, fallback) })),
  };
}

function filledNumbers(target: NumberTarget, isRanking: boolean): NumberTarget {
  const mean = finiteMean((!isRanking && target.truth) || target.model);
  const model = filledWith(target.model, mean);
  const baseline = target.baseline && filledBy(target.baseline, (row) => model[row]);
  return {
    ...target,
    model,
    baseline,
    range: filledRange(target.range, mean),
    baselineRange: filledRange(target.baselineRange, mean),
  };
}

function filledClasses(target: ClassTarget): ClassTarget {
  const { classes, truth, positive } = target;
  const counts = countCodes(target.model.predicted, classes.length + 1).subarray(0, classes.length);
  const commonest = counts.indexOf(Math.max(...counts));
  const wrongAt = (row: number): number => {
    if (truth && truth[row] < classes.length) return (truth[row] + 1) % classes.length;
    return positive === undefined ? commonest : (positive + 1) % classes.length;
  };
  const filled = ({ predicted, score, probabilities, confidence }: ClassModel, other?: ClassModel): ClassModel => {
    const fill = (values: Float64Array, others?: Float64Array): Float64Array =>
      others ? filledBy(values, (row) => others[row]) : filledWith(values);
    return {
      predicted: predicted.map((code, row) =>
        code < classes.length ? code : (other?.predicted[row] ?? wrongAt(row)),
      ) as Codes,
      score: score && fill(score, other?.score),
      confidence: confidence && fill(confidence, other?.confidence),
      probabilities: probabilities?.map((values, index) => fill(values, other?.probabilities?.[index])),
    };
  };
  const model = filled(target.model);
  return { ...target, model, baseline: target.baseline && filled(target.baseline, model) };
}

/** Where the model gave nothing, it gave a wrong class, or the mean. Where the baseline gave nothing, it agrees with the model. */
export function filledTarget({ target, roles }: Assignment): Target {
  if (target.kind === 'outcome') return target;
  return target.kind === 'classes' ? filledClasses(target) : filledNumbers(target, roles.task === 'ranking');
}
