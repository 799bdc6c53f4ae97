import type { ShownAs } from '../../model/input';
import { formatDate, valueNotations } from '../../model/notation';
import { formatClock } from '../../model/times';

/** A vector is not kept whole. */
const mostListedEntries = 64;

/** Spark keeps a vector as a struct, whose type is 1 where it is dense. */
export function isSparkVector(value: object): value is { type: number | bigint; values: object } {
  const { type, values } = value as { type?: unknown; values?: unknown };
  return typeof values === 'object' && (type === 0 || type === 1 || type === 0n || type === 1n);
}

const isNumbers = (value: unknown): boolean =>
  Array.isArray(value)
    ? value.every(isNumbers)
    : typeof value === 'number' || typeof value === 'bigint' || value === null || ArrayBuffer.isView(value);

function plainForm(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const start = [...(value as unknown[]).slice(0, mostListedEntries)];
    return isNumbers(start) ? start : value;
  }
  return isSparkVector(value) && Number(value.type) === 1 ? plainForm('', value.values) : value;
}

/** Whether lists and objects lie more than `levels` deep in each other. */
export function isDeeperThan(levels: number, cell: unknown): boolean {
  if (typeof cell !== 'object' || cell === null || ArrayBuffer.isView(cell)) return false;
  return (
    levels === 0 || (Array.isArray(cell) ? cell : Object.values(cell)).some((item) => isDeeperThan(levels - 1, item))
  );
}

/** Stands for a typed file's empty string, which is missing as null is, but has a length. */
export const emptyText = '\0';

/** A cell of a typed file, as pandas would write it to CSV. */
export function spellCell(cell: unknown): string {
  if (typeof cell === 'string') return cell;
  if (cell === null || cell === undefined || Number.isNaN(cell)) return '';
  if (typeof cell === 'boolean') return cell ? 'True' : 'False';
  if (cell instanceof Date) return Number.isNaN(cell.getTime()) ? '' : formatDate(cell.getTime());
  // A replacer takes several times as long.
  if (Array.isArray(cell) && cell.every((item) => typeof item === 'string')) return JSON.stringify(cell);
  return typeof cell === 'object' ? JSON.stringify(cell, plainForm) : String(cell);
}

/** Likewise where the number or date stands for a declared type, as it must read beside a CSV's cells. */
export function spellTyped(cell: unknown, shownAs: ShownAs | undefined): string {
  if (cell instanceof Date && (shownAs === 'month' || shownAs === 'quarter'))
    return valueNotations[shownAs].format(cell.getTime());
  if (typeof cell !== 'number' || !shownAs) return spellCell(cell);
  const days = Math.floor(cell / 86_400);
  return `${shownAs === 'duration' ? `${days} days ` : ''}${formatClock(cell - days * 86_400)}`;
}

/** Writes the cells into `values` and tells their kind, if all are numbers, all are dates, or all are null. */
export function cellValues(cells: ArrayLike<unknown>, values: Float64Array): 'number' | 'date' | 'null' | undefined {
  let [numbers, dates] = [0, 0];
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    if (cell === null || cell === undefined) values[index] = NaN;
    else if (typeof cell === 'number' || (typeof cell === 'bigint' && Number.isSafeInteger(Number(cell)))) {
      values[index] = Number(cell) + 0;
      numbers++;
    } else if (cell instanceof Date) {
      values[index] = cell.getTime();
      dates++;
    } else return undefined;
  }
  if (numbers > 0) return dates > 0 ? undefined : 'number';
  return dates > 0 ? 'date' : 'null';
}
