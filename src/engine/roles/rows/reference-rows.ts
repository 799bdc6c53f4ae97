import { isDatePart, isRange, isTerm, type Condition } from '../../../model/condition';
import { UserError } from '../../../model/message';
import type { RoleOptions } from '../../../model/options/table';
import { asCategory } from '../../table/as-category';
import type { Input } from '../../table/input';
import { matchRows, rangedColumn } from '../../table/match-rows';
import { rangeCondition } from '../../table/range-conditions';
import { RowSet } from '../../table/row-set';
import { spellingsOf, usedCodes } from '../../table/statistics';
import { columnNamed, type Table } from '../../table/table';
import { parseWhere } from '../../table/where';
import { presentCondition } from '../../table/where-values';

/** The rows that the audited ones are compared with. */
export interface Reference {
  readonly option: 'reference' | 'referenceWhere';
  /** Those of the cohort. */
  readonly rows: RowSet;
  /** The rows that may be audited, and conditions that select them in the file. */
  readonly others: RowSet;
  readonly scope: Condition[];
  readonly conditions?: Condition[];
  /** Where no conditions select the others: they are the rows that fail any of these. */
  readonly leftOut?: Condition[];
}

/** Conditions that each select some of the rows which this one does not. */
function negationsOf(table: Table, condition: Condition): Condition[] {
  const column = columnNamed(table, condition.column);
  if ('missing' in condition) return [presentCondition(column)];
  if (isDatePart(condition)) return [];
  if (isTerm(condition)) return [{ ...condition, negated: condition.negated ? undefined : true }];
  if (isRange(condition)) {
    const [{ gt, le }, ranged] = [condition, rangedColumn(column, condition)];
    return [
      ...(le === undefined ? [] : [rangeCondition(ranged, { gt: le })]),
      ...(gt === undefined ? [] : [rangeCondition(ranged, { le: gt })]),
    ];
  }
  const category = asCategory(column);
  const taken = new Set(Array.from(matchRows(table, [condition]).indices(), (row) => category.codes[row]));
  const others = usedCodes(category).filter((code) => !taken.has(code));
  return [{ column: column.name, in: spellingsOf(category, others) }];
}

function parseFilter(text: string, table: Table): Condition[] {
  try {
    return parseWhere(text, table);
  } catch (error) {
    if (error instanceof UserError) error.failure.message.option = 'referenceWhere';
    throw error;
  }
}

function referenceInTable(table: Table, conditions: Condition[], cohort: readonly Condition[]): Reference {
  const option = 'referenceWhere';
  const columns = conditions.map(({ column }) => column);
  // A cohort on the filter's own columns picks the audited rows, and any other applies to both.
  const rows = matchRows(table, [...conditions, ...cohort.filter(({ column }) => !columns.includes(column))]);
  const inCohort = matchRows(table, cohort);
  const others = RowSet.all(table.rowCount).without(rows);
  if (inCohort.isDisjointFrom(others) && inCohort.size > 0) throw new UserError('onlyReferenceRows', [], option);
  const apart: Reference = { option, rows, others, conditions, scope: [] };
  if (inCohort.isDisjointFrom(rows)) return apart;
  const isComplete = (negation: Condition): boolean =>
    inCohort.and(others).without(matchRows(table, [negation])).size === 0;
  const negation = conditions.flatMap((condition) => negationsOf(table, condition)).find(isComplete);
  return negation
    ? { ...apart, others: matchRows(table, [negation]), scope: [negation] }
    : { ...apart, leftOut: conditions };
}

export function referenceOf(input: Input, options: RoleOptions, cohort: readonly Condition[]): Reference | undefined {
  const { table, firstReferenceRow: first, unknown, baselineTable } = input;
  const { referenceWhere: filter, baseline } = options;
  const option = first === undefined ? 'referenceWhere' : 'reference';
  if (first === undefined && filter === undefined) return undefined;
  if (first !== undefined && filter !== undefined) throw new UserError('referenceBeside', ['referenceWhere'], option);
  if (baseline !== undefined || baselineTable)
    throw new UserError('referenceBeside', [baselineTable ? 'baselineFile' : 'baseline'], option);
  if (filter !== undefined)
    return referenceInTable(table, typeof filter === 'string' ? parseFilter(filter, table) : filter, cohort);
  const all = RowSet.where(table.rowCount, (row) => row >= Number(first) && row < (unknown?.firstRow ?? Infinity));
  const others = RowSet.all(table.rowCount).without(all);
  return { option, rows: all.and(matchRows(table, cohort)), others, scope: [] };
}
