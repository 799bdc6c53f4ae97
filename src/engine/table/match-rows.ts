import { isRange, isTerm, type Condition, type RangeCondition } from '../../model/condition';
import { UserError } from '../../model/message';
import { valueNotations, valueTypeOf } from '../../model/notation';
import { ownBound } from '../../model/times';
import { datePartColumn } from './date-parts';
import { holdsDocuments, lengthsOf } from './documents';
import { RowSet } from './row-set';
import { cellText, columnNamed, isNumeric, missingCode, type Column, type NumberColumn, type Table } from './table';
import { holdsCode, lacksCode, termColumnOf } from './terms';

function rowsWithValues(column: Column, spellings: readonly string[], rowCount: number): RowSet {
  const wanted = new Set(spellings.map((spelling) => spelling.trim()));
  const hasWanted = (written: readonly string[] = []): boolean =>
    written.some((spelling) => wanted.has(spelling.trim()));
  if (column.kind === 'text') return RowSet.where(rowCount, (row) => wanted.has(column.textAt(row) ?? ''));
  if (column.kind === 'category') {
    const isWanted = Uint8Array.from(
      column.levels,
      (level, code) => +(wanted.has(level) || hasWanted(column.spellings?.get(code))),
    );
    isWanted[missingCode] = 0;
    return RowSet.withCodes(column.codes, isWanted);
  }
  const numbers = new Set(
    [...wanted].map(valueNotations[valueTypeOf(column)].parse).filter((value) => !Number.isNaN(value)),
  );
  for (const [value, written] of column.spellings ?? []) if (hasWanted(written)) numbers.add(value);
  const { values, counts = [] } = column;
  const wantedCounts = new Set([...wanted].map(valueNotations.number.parse).filter(Number.isFinite));
  return RowSet.where(rowCount, (row) => numbers.has(values[row]) || wantedCounts.has(counts[row]));
}

/** The column whose numbers a range bounds. */
export function rangedColumn(column: Column, { part }: RangeCondition): NumberColumn {
  const ranged = part && holdsDocuments(column) ? lengthsOf(column) : column;
  if (part && ranged === column) throw new UserError('noLength', [column.name]);
  if (!isNumeric(ranged)) throw new UserError('noRanges', [column.name]);
  return ranged;
}

/** This defines what a condition means. It costs one pass over the column. */
export function rowsMeeting(column: Column, condition: Condition, rowCount: number): RowSet {
  if ('missing' in condition)
    return RowSet.where(rowCount, (row) =>
      isNumeric(column) ? Number.isNaN(column.values[row]) : cellText(column, row) === null,
    );
  if (isTerm(condition)) {
    const isWanted = new Uint8Array(3).with(condition.negated ? lacksCode : holdsCode, 1);
    return RowSet.withCodes(termColumnOf(column, condition).codes, isWanted);
  }
  if (isRange(condition)) {
    const ranged = rangedColumn(column, condition);
    const upTo = (bound: number): RowSet => RowSet.between(ranged.values, -Infinity, ownBound(ranged, bound));
    const rows = upTo(condition.le ?? Infinity);
    return condition.gt === undefined ? rows : rows.without(upTo(condition.gt));
  }
  if ('isOpen' in condition)
    return RowSet.all(rowCount)
      .without(rowsMeeting(column, { column: column.name, missing: true }, rowCount))
      .without(rowsWithValues(column, condition.except ?? [], rowCount));
  if (!('part' in condition)) return rowsWithValues(column, condition.in, rowCount);
  if (column.kind !== 'date') throw new UserError('noDateParts', [column.name, condition.part]);
  return rowsWithValues(datePartColumn(column, condition.part), condition.in, rowCount);
}

/** The rows that meet every condition. */
export function matchRows(table: Table, conditions: readonly Condition[]): RowSet {
  return conditions.reduce(
    (rows, condition) => rows.and(rowsMeeting(columnNamed(table, condition.column), condition, table.rowCount)),
    RowSet.all(table.rowCount),
  );
}

/** No rows, where a condition does not fit the table's columns. */
export function rowsIfTheyFit(table: Table, conditions: readonly Condition[]): RowSet {
  try {
    return matchRows(table, conditions);
  } catch (error) {
    if (error instanceof UserError) return new RowSet(table.rowCount);
    throw error;
  }
}

export const rowsInAny = (table: Table, subgroups: readonly Condition[][]): RowSet =>
  subgroups.reduce((rows, conditions) => rows.or(matchRows(table, conditions)), new RowSet(table.rowCount));
