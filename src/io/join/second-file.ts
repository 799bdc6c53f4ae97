import { noRow, type Input, type Unmatched } from '../../engine/table/input';
import { RowSet } from '../../engine/table/row-set';
import { namesOf, takeColumn, takeRows, type Column } from '../../engine/table/table';
import type { ReportProgress } from '../../model/engine-api';
import { suffixOf } from '../../model/input';
import { checkLimit } from '../../model/limits';
import { message, UserError, type Message } from '../../model/message';
import type { NamedTable } from './find-key';
import { keyForCode } from './key-spelling';
import { compositeKey, sameValues, type Key } from './match-keys';
import { conflictIn, pairRows, type PairedRows } from './pair-rows';

function checkRepeats(key: Key, right: NamedTable): void {
  const conflict = conflictIn(key, right);
  if (!conflict) return;
  const value = compositeKey(key.pairs.map((pair) => pair[1]))(conflict.row) ?? '';
  throw new UserError('repeatedKey', [right.name, key.names, key.repeats.rows.length, value, conflict.column], 'on');
}

function pairingNotice({ files, key, by, shared }: PairedRows, left: NamedTable, right: NamedTable): Message {
  const agreeing = shared.filter(({ differing }) => differing === 0).map(({ name }) => name);
  if (!key || by === 'values') return message('paired', [files, by, [], agreeing, null]);
  const { names, matchedRows, usedRows, repeats } = key;
  const repeated = repeats.rows.length;
  const [unmatched, unused] = [left.rowCount - matchedRows, right.rowCount - usedRows - repeated];
  return message('paired', [
    files,
    by,
    names,
    agreeing,
    { unmatched, unused, sharing: matchedRows - usedRows, repeated },
  ]);
}

function unmatchedOf({ rows, repeats }: Key, { rowCount }: NamedTable, columns: Column[]): Unmatched | undefined {
  const used = RowSet.of(
    rowCount,
    rows.filter((row) => row !== noRow),
  );
  const further = RowSet.all(rowCount).without(used).without(RowSet.of(rowCount, repeats.rows)).indices();
  if (further.length === 0) return undefined;
  const all = new Uint32Array(rows.length + further.length);
  all.set(rows);
  all.set(further, rows.length);
  return { columns, rows: all };
}

/** Adds a second file's columns. Every row of the first is kept, in its order. */
export function withJoin(input: Input, joined: Input, on: string | undefined, report: ReportProgress): Input {
  const left = { name: input.files[0].name, ...input.table };
  const right = { name: joined.files[0].name, ...joined.table };
  const { rowCount, columns } = input.table;
  checkLimit('cells', rowCount * (columns.length + right.columns.length), `${left.name} + ${right.name}`);
  const paired = pairRows(left, right, on, report);
  const { key, by, files } = paired;
  if (key && by !== 'values') checkRepeats(key, right);

  const isLeftOwn = (name: string): boolean => columns.some((column) => column.name === name);
  const differing = paired.shared.filter((column) => column.differing > 0).map(({ name }) => name);
  const twinOf = (name: string): string => (differing.includes(name) ? name + suffixOf(right.name) : name);
  const sources = right.columns.map((source) => ({ ...source, name: twinOf(source.name) }));
  const added = sources
    .filter(
      ({ name }, index) => !isLeftOwn(name) && !key?.pairs.some((pair) => pair[1].name === right.columns[index].name),
    )
    .map((source) => (key ? takeColumn(source, key.rows) : source));
  const forCode = by !== 'values' && (key ? keyForCode(key, [rowCount, right.rowCount]) : { key: [] });
  const renamed = differing.filter((name) => added.some((column) => column.name === twinOf(name)));
  return {
    ...input,
    table: { rowCount, columns: [...columns, ...added] },
    files: [...input.files, { ...joined.files[0], adds: namesOf(added), ...forCode }],
    notices: [
      ...input.notices,
      ...joined.notices,
      pairingNotice(paired, left, right),
      ...renamed.map((name) => message('joinedRenamed', [name, twinOf(name)])),
    ],
    joinedColumns: added.map(({ name }) => name),
    ...(key?.pairs.length === 1 && { joinKey: key.names[0] }),
    pairings: [
      { role: 'join', files, by, shared: paired.shared.map((column) => ({ ...column, twin: twinOf(column.name) })) },
    ],
    unmatched: key && unmatchedOf(key, right, sources),
  };
}

/** Every row of `left` needs a row of its own in `right`. */
function pairEveryRow(left: NamedTable, right: NamedTable, on: string | undefined, report: ReportProgress): PairedRows {
  const { rowCount } = left;
  if (rowCount !== right.rowCount)
    throw new UserError(
      'otherRowCount',
      [
        [left.name, right.name],
        [rowCount, right.rowCount],
      ],
      'baselineFile',
    );
  const paired = pairRows(left, right, on, report);
  const { key, files, by } = paired;
  if (!key || key.usedRows === rowCount || by === 'values') return paired;
  if (key.pairs.every(([first, second]) => sameValues(first, second, rowCount)))
    return pairRows(left, right, null, report);
  throw new UserError('unpairedByKey', [files, key.names, rowCount - key.usedRows], 'on');
}

/** Adds another model's file, row for row. Beside `--test` it may hold only the test rows. */
export function withBaseline(input: Input, baseline: Input, on: string | undefined, report: ReportProgress): Input {
  const { table, firstTestRow = 0 } = input;
  const firstRow = baseline.table.rowCount === table.rowCount - firstTestRow ? firstTestRow : 0;
  const compared = firstRow === 0 ? table : takeRows(table, RowSet.all(table.rowCount).indices().subarray(firstRow));
  const left = { name: input.files[firstRow === 0 ? 0 : 1].name, ...compared };
  const right = { name: baseline.files[0].name, ...baseline.table };
  // The key may be meant for the join alone.
  const isForJoin = input.joinedColumns !== undefined && !right.columns.some(({ name }) => name === on);
  const paired = pairEveryRow(left, right, isForJoin ? undefined : on, report);
  const rows = new Uint32Array(table.rowCount).fill(noRow);
  rows.set(paired.rows, firstRow);
  const { files, by, shared, key } = paired;
  const isInOrder = paired.rows.every((match, row) => match === row);
  const forCode = isInOrder ? { key: [] } : key && by !== 'values' && keyForCode(key, [left.rowCount, right.rowCount]);
  return {
    ...input,
    files: [...input.files, { ...baseline.files[0], ...forCode }],
    notices: [...input.notices, ...baseline.notices, pairingNotice(paired, left, right)],
    baselineTable: rows.every((match, row) => match === row) ? baseline.table : takeRows(baseline.table, rows),
    pairings: [...(input.pairings ?? []), { role: 'baseline', files, by, shared }],
  };
}
