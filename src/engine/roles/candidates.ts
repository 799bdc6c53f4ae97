import type { Candidates, Roles } from '../../model/roles';
import { keyedAlike, labelsOf } from '../table/labels';
import { rangeOf } from '../table/statistics';
import { columnNamed, isNumber, namesOf, type Column, type Table } from '../table/table';
import { attempt } from './assignment';
import { columnsNamed } from './columns/given';
import type { Dataset } from './dataset';
import { isScoreFor } from './model/agreement';
import { scaleOf } from './model/score-scale';
import { findSplit } from './rows/split';

/** Whether most of its labels are those of `known`. */
function sharesLabels(known: Column, column: Column): boolean {
  const sides = [labelsOf(known), labelsOf(column)].filter((labels) => labels !== undefined);
  const [own, other] = keyedAlike(sides).map(({ keys }) => new Set(keys));
  return other !== undefined && [...other].filter((key) => own.has(key)).length > other.size / 2;
}

function mayBeBaseline(table: Table, roles: Roles, column: Column): boolean {
  const [truth, output] = columnsNamed(table, roles.truth, roles.outcome ?? roles.prediction ?? roles.score);
  if (!output || column.kind === 'date') return false;
  if (roles.task === 'answers') return isNumber(column) === isNumber(output);
  if (roles.task === 'multilabel') return !isNumber(column) && column.isList === output.isList;
  if (roles.task !== 'binary' && roles.task !== 'multiclass')
    return isNumber(output) ? isNumber(column) : sharesLabels(output, column);
  if (truth && isNumber(column) && isScoreFor(truth, column))
    return roles.task === 'binary' && scaleOf(column).threshold !== undefined;
  return sharesLabels(truth ?? output, column);
}

function mayWeigh(column: Column): boolean {
  if (!isNumber(column)) return false;
  const { present, least, most } = rangeOf(column);
  return present === column.values.length && least >= 0 && most > 0 && most < Infinity;
}

function fittingTasks(table: Table, roles: Roles): string[] {
  const [truth, prediction, score] = columnsNamed(table, roles.truth, roles.prediction, roles.score);
  const output = prediction ?? score;
  const areAmounts = [truth, output].every((column) => !column || isNumber(column));
  const order = score ?? prediction;
  const isOfClasses = (actual: Column, said: Column): boolean =>
    labelsOf(actual) !== undefined && (sharesLabels(actual, said) || (isNumber(said) && isScoreFor(actual, said)));
  const fits = {
    classification: roles.classes !== undefined || !truth || !output || isOfClasses(truth, output),
    regression: areAmounts,
    ranking: !order || isNumber(order),
  };
  return Object.entries(fits).flatMap(([task, doesFit]) => (doesFit ? task : []));
}

/** For each role that asks something of a column's values, the columns of the whole `table` that have it. */
export function candidatesOf(table: Table, { roles, table: audited }: Dataset): Candidates {
  const { truth, prediction, score, outcome } = roles;
  const named = (fits: (column: Column) => unknown, taken = [truth, prediction, score, outcome]): string[] =>
    namesOf(table.columns.filter((column) => !taken.includes(column.name) && fits(column)));
  return {
    baseline: named((column) => mayBeBaseline(table, roles, column)),
    score: named((column) => isNumber(column) || column.isList || column.name === score, [truth]),
    split: named((column) => attempt(() => findSplit(table, [], column.name))),
    weight: named(({ name }) => mayWeigh(columnNamed(audited, name))),
    outcome: named((column) => isNumber(column) || labelsOf(column), []),
    task: fittingTasks(table, roles),
  };
}
