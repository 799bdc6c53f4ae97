import { formatDate } from '../../model/number-format';
import { missingCode, type Column } from '../table/table';

/** Null is missing. */
export function cellText(column: Column, row: number): string | null {
  if (column.kind === 'text') return column.textAt(row);
  if (column.kind === 'category') return column.codes[row] === missingCode ? null : column.levels[column.codes[row]];
  const value = column.values[row];
  if (Number.isNaN(value)) return null;
  return column.kind === 'date' ? formatDate(value) : String(value);
}
