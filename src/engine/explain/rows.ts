import type { RowPage } from '../../model/explanation';
import type { Measure } from '../measures/measure';
import type { Dataset } from '../roles/dataset';
import { rankValues } from '../table/rank-values';
import type { RowSet } from '../table/row-set';
import { countCodes } from '../table/statistics';
import { cellText, missingCode } from '../table/table';
import { take } from '../table/take-rows';

/** Worst outcome first and undefined ones last; ties keep the file's order. */
export function worstFirst(measure: Measure, set: RowSet): Uint32Array {
  const rows = set.indices();
  const harms = take(measure.statistic.proxy, rows).map((value) => measure.harm(value));
  // A counting sort by rough ranks leaves the comparator, which is slow on many rows, only short stretches.
  const { codes, lows, highs } = rankValues(harms, false);
  const starts = countCodes(codes, highs.length);
  for (let code = starts.length - 1; code > missingCode; code--) starts[code - 1] += starts[code];
  const order = new Uint32Array(rows.length);
  for (let index = rows.length - 1; index >= 0; index--) order[--starts[codes[index]]] = index;
  for (let code = missingCode + 1; code < starts.length; code++) {
    if (lows[code] === highs[code]) continue;
    order.subarray(starts[code], starts[code - 1]).sort((left, right) => harms[right] - harms[left]);
  }
  return take(rows, order);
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
