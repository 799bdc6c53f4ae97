import { RowSet } from '../../table/row-set';
import type { Table } from '../../table/table';
import type { Assignment } from '../assignment';
import {
  commonestClass,
  type ClassModel,
  type ClassTarget,
  type FreeTarget,
  type NumberTarget,
  type Target,
} from '../dataset';
import { rowsWithValues } from './select-rows';
import { finiteMean } from '../model/separation';
import { mapArrays, type Change } from '../narrow';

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
      rows: rowsWithValues(due, column),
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

/** The outcome that is 1 on all other rows. */
export function gapsIn(rows: RowSet): FreeTarget {
  return { kind: 'outcome', values: new Float64Array(rows.rowCount).map((_, row) => +!rows.has(row)), isMerit: false };
}

/** 1 on each row that lacks any of them. */
export function missingTarget(outputs: readonly Output[], rowCount: number): Target {
  const answered = outputs.reduce((rows, output) => rows.and(output.rows), RowSet.all(rowCount));
  return { ...gapsIn(answered), areGaps: true };
}

/** Each gap takes the value that `other` has there, or else `fallback`, or else the mean. */
function filled<Part>(part: Part, other?: Part, fallback?: number): Part {
  const fill: Change = (values, others) => {
    const usual = fallback ?? finiteMean(Float64Array.from(values));
    return values.map((value, row) => (Number.isFinite(value) ? value : (others?.[row] ?? usual)));
  };
  return mapArrays(part, fill, other);
}

function filledNumbers(target: NumberTarget, isRanking: boolean): NumberTarget {
  const mean = finiteMean((!isRanking && target.truth) || target.model);
  const own = filled(
    { model: target.model, range: target.range, baselineRange: target.baselineRange },
    undefined,
    mean,
  );
  return { ...target, ...own, baseline: filled(target.baseline, own.model) };
}

function filledClasses(target: ClassTarget): ClassTarget {
  const { classes, truth, positive } = target;
  const commonest = commonestClass(target);
  const wrongAt = (row: number): number => {
    if (truth && truth[row] < classes.length) return (truth[row] + 1) % classes.length;
    return positive === undefined ? commonest : (positive + 1) % classes.length;
  };
  const filledModel = (own: ClassModel, other?: ClassModel): ClassModel => ({
    ...filled(own, other),
    predicted: own.predicted.map((code, row) =>
      code < classes.length ? code : (other?.predicted[row] ?? wrongAt(row)),
    ),
  });
  const model = filledModel(target.model);
  return { ...target, model, baseline: target.baseline && filledModel(target.baseline, model) };
}

/** Where the model gave nothing, it gave a wrong class, or the mean. Where the baseline gave nothing, it agrees with the model. */
export function filledTarget({ target, roles }: Assignment): Target {
  if (target.kind === 'outcome') return target;
  return target.kind === 'classes' ? filledClasses(target) : filledNumbers(target, roles.task === 'ranking');
}
