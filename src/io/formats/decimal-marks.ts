import type { DecimalMark } from '../../model/input';
import { isMissingValue } from '../columns/missing';
import { parseWritten } from '../columns/numbers';

const fits = (cell: string, mark: DecimalMark): boolean => !Number.isNaN(parseWritten(cell, mark));

/** The marks with which all of these cells are numbers. */
function marksFitting(cells: readonly string[]): DecimalMark[] {
  const filled = cells.filter((cell) => !isMissingValue(cell));
  return (['point', 'comma'] as const).filter((mark) => filled.every((cell) => fits(cell, mark)));
}

/** Each column's mark by a sample of rows. A column that leaves doubt takes the one mark that the others show. */
export function decimalMarksOf(rows: readonly (readonly string[])[], width: number): (DecimalMark | undefined)[] {
  const fitting = Array.from({ length: width }, (_, field) => marksFitting(rows.map((row) => row[field] ?? '')));
  const shown = new Set(fitting.filter((marks) => marks.length === 1).flat());
  return fitting.map((marks) => (marks.length < 2 ? marks.at(0) : shown.size === 1 ? [...shown][0] : undefined));
}

/** A number that is written with `mark`, as it is written with the other. */
export function withOtherMark(cell: string, mark: DecimalMark): string {
  return fits(cell, mark) ? cell.replace(/[.,]/g, (own) => (own === '.' ? ',' : '.')) : cell;
}
