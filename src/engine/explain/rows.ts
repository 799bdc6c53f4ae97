import type { RowPage } from '../../model/explanation';
import type { Measure } from '../measures/measure';
import type { Dataset } from '../roles/dataset';
import type { RowSet } from '../table/row-set';
import { allRows, cellText, take } from '../table/table';

const digitCount = 2 ** 16;

/** The indices of the keys, smallest key first and ties in order: a radix sort, which spoils `keys`. */
function ascendingOrder(keys: Float64Array): Uint32Array {
  const words = new Int32Array(keys.buffer);
  for (let low = 0; low < words.length; low += 2) {
    // Flipping these bits makes floats sort as unsigned integers do.
    const sign = words[low + 1] >> 31;
    words[low] ^= sign;
    words[low + 1] ^= sign | 0x80000000;
  }
  const allDigits = new Uint16Array(keys.buffer);
  // One place's digits are copied together, so that the scattered reads below stay in the cache.
  const digits = new Uint16Array(keys.length);
  let [order, spare]: Uint32Array[] = [allRows(keys.length), new Uint32Array(keys.length)];
  for (let place = 0; place < 4; place++) {
    const starts = new Uint32Array(digitCount + 1);
    for (let index = 0; index < digits.length; index++) starts[(digits[index] = allDigits[4 * index + place]) + 1]++;
    if (starts.includes(keys.length)) continue;
    for (let digit = 1; digit < digitCount; digit++) starts[digit] += starts[digit - 1];
    for (let index = 0; index < order.length; index++) spare[starts[digits[order[index]]]++] = order[index];
    [order, spare] = [spare, order];
  }
  return order;
}

/** Worst outcome first and undefined ones last; ties keep the file's order. Linear in the rows. */
export function worstFirst(measure: Measure, set: RowSet): Uint32Array {
  const rows = set.indices();
  // Subtracting from zero turns -0 into 0.
  const keys = take(measure.statistic.proxy, rows).map((value) =>
    Number.isNaN(value) ? Infinity : 0 - measure.harm(value),
  );
  return take(rows, ascendingOrder(keys));
}

export function rowPage(
  { table, roles, fileRows }: Dataset,
  { statistic: { outcomes } }: Measure,
  orderedRows: Uint32Array,
  range: { offset: number; limit: number },
): RowPage {
  const byName = new Map(table.columns.map((column) => [column.name, column]));
  const leading = [roles.truth, roles.prediction, roles.score, roles.baseline, roles.outcome];
  const columns = [...new Set([...leading, ...byName.keys()])].flatMap((name) =>
    name ? (byName.get(name) ?? []) : [],
  );
  const offset = Math.max(0, Math.floor(range.offset));
  const rows = Array.from(orderedRows.subarray(offset, offset + Math.max(0, range.limit)), (row) => ({
    row: (fileRows?.[row] ?? row) + 1,
    outcome: Number.isNaN(outcomes[row]) ? null : outcomes[row],
    cells: columns.map((column) => cellText(column, row)),
  }));
  return { columns: columns.map(({ name }) => name), total: orderedRows.length, offset, rows };
}
