import { union } from 'd3-array';
import { RowSet } from '../../table/row-set';
import { isColumnOf, namesOf, type Column, type Table } from '../../table/table';
import type { Assignment } from '../assignment';
import { commonestClass, type ClassModel, type ClassTarget, type FreeTarget, type Target } from '../dataset';
import { rowsWithValues } from './select-rows';
import { finiteMean } from '../model/separation';
import { mapArrays, type Change } from '../narrow';

/**
 * The outputs of the model or its baseline that some of the `due` rows lack, and the rows that have them all.
 * A score that is not needed counts too, since faults are found by it.
 */
export function lackingOutputs(table: Table, { target, roles, required }: Assignment, due: RowSet): [string[], RowSet] {
  if (target.kind === 'outcome' && !target.awaitsTruth && !target.areScores && !target.baseline) return [[], due];
  const isOwn = (column: Column): boolean => isColumnOf(table, column);
  const needed = required.filter((column) => column.name !== roles.truth || !isOwn(column));
  const answered = rowsWithValues(due, ...needed);
  const interval = target.kind === 'numbers' ? target.range?.interval : undefined;
  const score = target.kind === 'classes' ? (target.model.score ?? target.model.confidence) : undefined;
  const isPaired = target.paired && Float64Array.from(target.paired, (flag) => flag || NaN);
  const names = [roles.score ?? 'score', roles.lower, roles.upper, roles.baseline];
  const further = [score, interval?.lower, interval?.upper, isPaired]
    .flatMap((values, at) =>
      values ? { name: String(names[at]), rows: RowSet.between(values, -Infinity, Infinity) } : [],
    )
    .filter(({ rows }) => answered.without(rows).size > 0);
  const lacking = needed
    .filter((column) => rowsWithValues(due, column).size < due.size)
    .map((column) => (isOwn(column) ? column.name : String(roles.baseline)));
  return [[...union(lacking, namesOf(further))], further.reduce((all, { rows }) => all.and(rows), answered)];
}

/** The outcome that is 1 on all other rows. */
export function gapsIn(rows: RowSet): FreeTarget {
  return { kind: 'outcome', values: new Float64Array(rows.rowCount).map((_, row) => +!rows.has(row)), isMerit: false };
}

/** Each gap takes the value that `other` has there, or else `fallback`, or else the mean. */
function filled<Part>(part: Part, other?: Part, fallback?: number): Part {
  const fill: Change = (values, others) => {
    const usual = fallback ?? finiteMean(Float64Array.from(values));
    return values.map((value, row) => (Number.isFinite(value) ? value : (others?.[row] ?? usual)));
  };
  return mapArrays(part, fill, other);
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
  if (target.kind === 'classes') return filledClasses(target);
  const { truth, model, range, baseline, baselineRange } = target;
  const mean = finiteMean((roles.task !== 'ranking' && truth) || model);
  const own = filled({ model, range, baselineRange }, undefined, mean);
  return { ...target, ...own, baseline: filled(baseline, own.model) };
}
