import type { Input } from '../../engine/table/input';
import type { Column } from '../../engine/table/table';
import { takeColumn } from '../../engine/table/take-rows';
import { formatRows } from '../../model/number-format';
import type { ReportProgress } from '../../model/progress';
import { UserError } from '../../model/user-error';
import { excerpt } from '../excerpt';
import { checkLimit } from '../limits';
import type { ReadTable } from '../read-table';
import { findKey, isIndex, type Key, type NamedTable } from './find-key';
import { compositeKey, noRow, sameValues } from './match-keys';
import { checkSameOrder } from './same-order';

/** A repeated key is harmless only where its rows say the same. */
function checkRepeats({ repeats, pairs, label }: Key, right: NamedTable): void {
  const { rows, firstRows } = repeats;
  for (const column of right.table.columns.filter((other) => !isIndex(other))) {
    const [later, first] = [rows, firstRows].map((taken) => compositeKey([takeColumn(column, taken)]));
    const conflict = rows.find((_, index) => later(index) !== first(index));
    if (conflict === undefined) continue;
    const value = excerpt(compositeKey(pairs.map((pair) => pair[1]))(conflict) ?? '');
    const cause = `The key ${label} is repeated in ${formatRows(rows.length)} of ${right.name}`;
    throw new UserError(
      `${cause}, and the rows for ${value} differ in ${excerpt(column.name)}. Keep one row for each key, or name another key with --on.`,
    );
  }
}

function keyNotices(key: Key, left: NamedTable, right: NamedTable): string[] {
  const repeated = key.repeats.rows.length;
  const counts: [number, string][] = [
    [left.table.rowCount - key.matchedRows, `of ${left.name} had no match there, so the joined columns are missing`],
    [right.table.rowCount - key.usedRows - repeated, `of ${right.name} had no match and went unused`],
    [key.matchedRows - key.usedRows, `of ${left.name} repeated an earlier key`],
    [repeated, `of ${right.name} repeated an earlier row and went unused`],
  ];
  const remarks = counts.filter(([count]) => count > 0).map(([count, remark]) => `${formatRows(count)} ${remark}.`);
  return [[`Joined ${right.name} on ${key.label}.`, ...remarks].join(' ')];
}

/** Adds a second file's columns. Every row of the first is kept, in its order. */
export function withJoin(input: Input, joined: ReadTable, on: string | undefined, report: ReportProgress): Input {
  const left = { name: input.files[0].name, table: input.table };
  const right = { name: joined.file.name, table: joined.table };
  const { rowCount, columns } = input.table;
  checkLimit(
    'cells',
    rowCount * (columns.length + right.table.columns.length),
    `The join of ${left.name} and ${right.name}`,
  );
  const key = findKey(left, right, on, report);
  if (key) checkRepeats(key, right);
  else checkSameOrder(left, right);
  const notices = key
    ? keyNotices(key, left, right)
    : [`Joined ${right.name} by position: the files share no key, and have as many rows.`];

  const added: Column[] = [];
  for (const source of right.table.columns) {
    const namesake = columns.find(({ name }) => name === source.name);
    if (key?.pairs.some((pair) => pair[1] === source) || (namesake && isIndex(source))) continue;
    const column = key ? takeColumn(source, key.rows) : source;
    if (!namesake) added.push(column);
    else if (!sameValues(namesake, column, rowCount, (row) => key?.rows[row] !== noRow)) {
      const name = `${source.name} (${right.name})`;
      added.push({ ...column, name });
      notices.push(
        `The files differ in ${excerpt(source.name)}, so the joined column is named ${JSON.stringify(name)}.`,
      );
    }
  }
  return {
    ...input,
    table: { rowCount, columns: [...columns, ...added] },
    files: [...input.files, { role: 'join', ...joined.file }],
    notices: [...input.notices, ...joined.notices, ...notices],
    joinedColumns: added.map(({ name }) => name),
    ...(key?.pairs.length === 1 && { joinKey: key.pairs[0][0].name }),
  };
}
