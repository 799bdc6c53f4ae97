import type { ShownAs } from '../../model/input';
import { formatDate, valueNotations } from '../../model/notation';
import { formatClock } from '../../model/times';

/** A vector's later entries would be cut off with the rest of a long cell. */
const mostListedEntries = 64;

function plainForm(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint') return Number(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return [...(value as unknown[]).slice(0, mostListedEntries)];
  // Spark keeps a dense vector as a struct.
  const vector = value as { type?: unknown; values?: unknown } | null;
  return Number(vector?.type) === 1 && typeof vector?.values === 'object' ? plainForm('', vector.values) : value;
}

/** A cell of a typed file, as pandas would write it to CSV. */
export function spellCell(cell: unknown): string {
  if (typeof cell === 'string') return cell;
  if (cell === null || cell === undefined || Number.isNaN(cell)) return '';
  if (typeof cell === 'boolean') return cell ? 'True' : 'False';
  if (cell instanceof Date) return Number.isNaN(cell.getTime()) ? '' : formatDate(cell.getTime());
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
