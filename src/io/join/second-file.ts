import type { Input } from '../../engine/table/input';
import { RowSet } from '../../engine/table/row-set';
import { namesOf, takeColumn, takeRows, type Column } from '../../engine/table/table';
import type { ReportProgress } from '../../model/engine-api';
import { checkLimit } from '../../model/limits';
import { message, UserError, type Message } from '../../model/message';
import { checkSameOrder, findKey, isIndex, type NamedTable } from './find-key';
import { compositeKey, noRow, sameValues, type Key } from './match-keys';

/** A repeated key is harmless only where its rows say the same. */
function checkRepeats({ repeats, pairs, names }: Key, right: NamedTable): void {
  const { rows, firstRows } = repeats;
  for (const column of right.columns.filter((other) => !isIndex(other))) {
    const [later, first] = [rows, firstRows].map((taken) => compositeKey([takeColumn(column, taken)]));
    const conflict = rows.find((_, index) => later(index) !== first(index));
    if (conflict === undefined) continue;
    const value = compositeKey(pairs.map((pair) => pair[1]))(conflict) ?? '';
    throw new UserError('repeatedKey', [right.name, names, rows.length, value, column.name], 'on');
  }
}

function keyNotice({ names, matchedRows, usedRows, repeats }: Key, left: NamedTable, right: NamedTable): Message {
  const repeated = repeats.rows.length;
  const [unmatched, unused] = [left.rowCount - matchedRows, right.rowCount - usedRows - repeated];
  const sharing = matchedRows - usedRows;
  return message('joinedOnKey', [namesOf([left, right]), names, { unmatched, unused, sharing, repeated }]);
}

/** Adds a second file's columns. Every row of the first is kept, in its order. */
export function withJoin(input: Input, joined: Input, on: string | undefined, report: ReportProgress): Input {
  const left = { name: input.files[0].name, ...input.table };
  const right = { name: joined.files[0].name, ...joined.table };
  const { rowCount, columns } = input.table;
  checkLimit('cells', rowCount * (columns.length + right.columns.length), `${left.name} + ${right.name}`);
  const key = findKey(left, right, on, report);
  if (key) checkRepeats(key, right);
  else checkSameOrder(left, right);
  const notices = [key ? keyNotice(key, left, right) : message('joinedByPosition', [right.name])];

  const added: Column[] = [];
  for (const source of right.columns) {
    const namesake = columns.find(({ name }) => name === source.name);
    if (key?.pairs.some((pair) => pair[1] === source) || (namesake && isIndex(source))) continue;
    const column = key ? takeColumn(source, key.rows) : source;
    if (!namesake) added.push(column);
    else if (!sameValues(namesake, column, rowCount, (row) => key?.rows[row] !== noRow)) {
      const name = `${source.name} (${right.name})`;
      added.push({ ...column, name });
      notices.push(message('joinedRenamed', [source.name, name]));
    }
  }
  return {
    ...input,
    table: { rowCount, columns: [...columns, ...added] },
    files: [...input.files, ...joined.files],
    notices: [...input.notices, ...joined.notices, ...notices],
    joinedColumns: added.map(({ name }) => name),
    ...(key?.pairs.length === 1 && { joinKey: key.names[0] }),
  };
}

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
  return RowSet.all(rowCount).indices();
}

/** Adds another model's file, row for row. Beside `--test` it may hold only the test rows. */
export function withBaseline(input: Input, baseline: Input, on: string | undefined, report: ReportProgress): Input {
  const { table, firstTestRow = 0 } = input;
  const firstRow = baseline.table.rowCount === table.rowCount - firstTestRow ? firstTestRow : 0;
  const paired = firstRow === 0 ? table : takeRows(table, RowSet.all(table.rowCount).indices().subarray(firstRow));
  const left = { name: input.files[firstRow === 0 ? 0 : 1].name, ...paired };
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
