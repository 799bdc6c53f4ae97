import type { Input } from '../../engine/table/input';
import { allRows, namesOf, takeRows, type Table } from '../../engine/table/table';
import type { ReportProgress } from '../../model/engine-api';
import { UserError } from '../../model/message';
import { checkSameOrder, findKey, type NamedTable } from './find-key';
import { noRow, sameValues } from './match-keys';

/** For each row of `left`, its row in `right`. */
function pairRows(left: NamedTable, right: NamedTable, on: string | undefined, report: ReportProgress): Uint32Array {
  const { rowCount } = left;
  const files = namesOf([left, right]);
  if (rowCount !== right.rowCount)
    throw new UserError('otherRowCount', [files, [rowCount, right.rowCount]], 'baselineFile');
  const key = findKey(left, right, on, report);
  if (key?.usedRows === rowCount) return key.rows;
  if (key && !key.pairs.every(([first, second]) => sameValues(first, second, rowCount)))
    throw new UserError('unpairedByKey', [files, key.names, rowCount - key.usedRows], 'on');
  checkSameOrder(left, right);
  return allRows(rowCount);
}

function rowsFrom(table: Table, firstRow: number): Table {
  return firstRow === 0 ? table : takeRows(table, allRows(table.rowCount).subarray(firstRow));
}

/** Adds another model's file, row for row. Beside `--test` it may hold only the test rows. */
export function withBaseline(input: Input, baseline: Input, on: string | undefined, report: ReportProgress): Input {
  const { table, firstTestRow = 0 } = input;
  const firstRow = baseline.table.rowCount === table.rowCount - firstTestRow ? firstTestRow : 0;
  const left = { name: input.files[firstRow === 0 ? 0 : 1].name, ...rowsFrom(table, firstRow) };
  const right = { name: baseline.files[0].name, ...baseline.table };
  // The key may be meant for the join alone.
  const isForJoin = input.joinedColumns !== undefined && !right.columns.some(({ name }) => name === on);
  const rows = new Uint32Array(table.rowCount).fill(noRow);
  rows.set(pairRows(left, right, isForJoin ? undefined : on, report), firstRow);
  return {
    ...input,
    files: [...input.files, ...baseline.files],
    notices: [...input.notices, ...baseline.notices],
    baselineTable: rows.every((match, row) => match === row) ? baseline.table : takeRows(baseline.table, rows),
  };
}
