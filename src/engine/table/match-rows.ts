import { isRange, type Condition } from '../../model/condition';
import { UserError } from '../../model/user-error';
import { datePartColumn } from './date-parts';
import { columnNamed, missingCode, type CategoryColumn, type Column, type Table } from './table';

function keepCodes(mask: Uint8Array, { codes }: CategoryColumn, wanted: Uint8Array): void {
  for (let row = 0; row < mask.length; row++) mask[row] &= wanted[codes[row]];
}

function keepValues(mask: Uint8Array, column: Column, spellings: readonly string[]): void {
  const wanted = new Set(spellings.map((spelling) => spelling.trim()));
  if (column.kind === 'category') {
    const isWanted = (level: string, code: number): boolean =>
      code !== missingCode &&
      (wanted.has(level) || (column.spellings?.get(code)?.some((spelling) => wanted.has(spelling.trim())) ?? false));
    keepCodes(
      mask,
      column,
      Uint8Array.from(column.levels, (level, code) => Number(isWanted(level, code))),
    );
  } else if (column.kind === 'text') {
    for (let row = 0; row < mask.length; row++) if (mask[row] && !wanted.has(column.textAt(row) ?? '')) mask[row] = 0;
  } else {
    const numbers = new Set([...wanted].map(Number).filter((value) => !Number.isNaN(value)));
    for (const [value, written] of column.spellings ?? [])
      if (written.some((spelling) => wanted.has(spelling.trim()))) numbers.add(value);
    for (let row = 0; row < mask.length; row++) if (mask[row] && !numbers.has(column.values[row])) mask[row] = 0;
  }
}

function keepMissing(mask: Uint8Array, column: Column): void {
  if (column.kind === 'category')
    keepCodes(
      mask,
      column,
      Uint8Array.from(column.levels, (_, code) => Number(code === missingCode)),
    );
  else if (column.kind === 'text')
    for (let row = 0; row < mask.length; row++) mask[row] &= Number(column.textAt(row) === null);
  else for (let row = 0; row < mask.length; row++) mask[row] &= Number(Number.isNaN(column.values[row]));
}

function keepRange(mask: Uint8Array, values: Float64Array, gt: number | undefined, le = Infinity): void {
  if (gt === undefined) for (let row = 0; row < mask.length; row++) mask[row] &= +(values[row] <= le);
  else for (let row = 0; row < mask.length; row++) mask[row] &= +(values[row] > gt) & +(values[row] <= le);
}

function keepMatching(mask: Uint8Array, column: Column, condition: Condition): void {
  if ('missing' in condition) return keepMissing(mask, column);
  if (isRange(condition)) {
    if (column.kind === 'number' || column.kind === 'date')
      return keepRange(mask, column.values, condition.gt, condition.le);
    throw new UserError(
      `"${column.name}" does not hold numbers or dates, so it has no ranges. Name its values instead.`,
    );
  }
  if (!('part' in condition)) return keepValues(mask, column, condition.in);
  if (column.kind === 'date') return keepValues(mask, datePartColumn(column, condition.part), condition.in);
  throw new UserError(`"${column.name}" does not hold dates, so it has no ${condition.part}. Name its values instead.`);
}

/** 1 for each row that meets every condition. This defines what a condition means; it costs one pass a condition. */
export function matchRows(table: Table, conditions: readonly Condition[]): Uint8Array {
  const mask = new Uint8Array(table.rowCount).fill(1);
  for (const condition of conditions) keepMatching(mask, columnNamed(table, condition.column), condition);
  return mask;
}
