import { formatDate } from '../../model/number-format';
import { UserError } from '../../model/user-error';
import { allocateCodes, type CategoryColumn, type Column } from '../table/table';

/** Numbers become levels in rising order, with the file's own spellings. */
export function asCategory(column: Column): CategoryColumn {
  if (column.kind === 'category') return column;
  if (column.kind === 'text')
    throw new UserError(
      `"${column.name}" holds ids or free text, too many values to be categories. Name another column.`,
    );
  const { name, values, missingAs } = column;
  const seen = new Set<number>();
  for (let row = 0; row < values.length; row++) seen.add(values[row]);
  seen.delete(NaN);
  const distinct = [...Float64Array.from(seen).sort()];
  const codeOf = new Map(distinct.map((value, index) => [value, index + 1]));
  const codes = allocateCodes(values.length, distinct.length + 1);
  for (let row = 0; row < values.length; row++) codes[row] = codeOf.get(values[row]) ?? 0;

  const spellings = new Map<number, readonly string[]>();
  const levels = distinct.map((value, index) => {
    const written = column.spellings?.get(value);
    if (written) spellings.set(index + 1, written);
    if (written?.length === 1) return written[0].trim();
    return column.kind === 'date' ? formatDate(value) : String(value);
  });
  return {
    kind: 'category',
    name,
    codes,
    levels: ['', ...levels],
    stored: column.kind,
    spellings,
    ...(missingAs && { missingAs }),
  };
}
