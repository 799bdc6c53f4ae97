import { namesOf, type Column, type Table } from '../../engine/table/table';
import type { ReportProgress } from '../../model/engine-api';
import { UserError } from '../../model/message';
import { matchKeys, pairOf, sameValues, type Key, type Pair } from './match-keys';

export type NamedTable = Table & { readonly name: string };

const indexName = /^(Unnamed: \d+|index|level_0|\.\.\.1)$/;
const idName = /(^|[\s_.-])(id|ID|Id|uuid|key)$|[a-z](ID|Id)$|^(id|ID)[\s_.-]/;

export const isIndex = ({ name }: Column): boolean => indexName.test(name);
const isId = ({ name }: Column): boolean => idName.test(name);
const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export function sharedColumns(left: Table, right: Table): Pair[] {
  const byName = new Map(right.columns.map((column) => [column.name.toLowerCase(), column]));
  return left.columns.flatMap((column): Pair[] => {
    const other = byName.get(column.name.toLowerCase());
    return other ? [pairOf(column, other)] : [];
  });
}

function keyColumn({ name, columns }: NamedTable, wanted: string): Column {
  const column =
    columns.find((other) => other.name === wanted) ?? columns.find((other) => sameName(other.name, wanted));
  if (column) return column;
  throw new UserError('noKeyColumn', [name, wanted, namesOf(columns)], 'on');
}

/** `id`, or `user,item` for a key of several columns, or `id=row_id` where the files name it differently. */
function namedPairs(on: string, left: NamedTable, right: NamedTable): Pair[] {
  const isOneName = left.columns.some(({ name }) => name === on);
  return (isOneName ? [[on]] : on.split(',').map((term) => term.split('='))).map(([first, second = first]) =>
    pairOf(keyColumn(left, first.trim()), keyColumn(right, second.trim())),
  );
}

function isCounter(column: Column): boolean {
  return column.kind === 'number' && column.values.every((value, row) => value === column.values[0] + row);
}

function mayIdentifyRows(column: Column, rowCount: number): boolean {
  if (column.kind === 'text') return true;
  if (column.kind === 'category') return column.levels.length > rowCount;
  const first = column.values.subarray(0, 1000);
  return first.every(Number.isInteger) && new Set(first).size === first.length;
}

function guessKey(left: Table, right: Table, report: ReportProgress): Key | undefined {
  const tryKey = (...pairs: Pair[]): Key => matchKeys(pairs, left, right, report);
  const isUnique = (key: Key): boolean => key.repeats.rows.length === 0;
  const shared = sharedColumns(left, right);
  const ids = shared.filter(([column]) => isId(column));
  const idKeys = ids.map((pair) => tryKey(pair));
  if (ids.length > 1 && !idKeys.some(isUnique)) idKeys.push(tryKey(...ids));
  const [idKey] = idKeys.sort((a, b) => a.repeats.rows.length - b.repeats.rows.length || b.matchedRows - a.matchedRows);
  // An id that repeats a lot, such as a store's, is a feature.
  if (idKey && idKey.repeats.rows.length < right.rowCount / 10) return idKey;

  // Nothing but their values says that these are keys, so most of those must match.
  const renamed = left.columns
    .filter(isId)
    .flatMap((column) => right.columns.filter(isId).map((other) => pairOf(column, other)));
  const fewerRows = Math.min(left.rowCount, right.rowCount);
  for (const pair of [...shared.filter(([column]) => !isIndex(column)), ...renamed]) {
    if (!mayIdentifyRows(pair[1], right.rowCount)) continue;
    const key = tryKey(pair);
    if (isUnique(key) && key.usedRows >= fewerRows * (pair[1].kind === 'text' ? 0.5 : 0.9)) return key;
  }
  // An index that merely counts the rows of one file says nothing about the rows of another.
  const index = shared.find(([column]) => isIndex(column) && (!isCounter(column) || left.rowCount === right.rowCount));
  const key = index && tryKey(index);
  if (key && isUnique(key) && key.matchedRows === left.rowCount) return key;
  // Rows cannot be paired by position against what an id says.
  const isAligned =
    left.rowCount === right.rowCount && ids.every(([first, second]) => sameValues(first, second, left.rowCount));
  return isAligned ? undefined : idKey;
}

/** The key that `on` names, else one that the files share. Without one, the files have the same number of rows. */
export function findKey(
  left: NamedTable,
  right: NamedTable,
  on: string | undefined,
  report: ReportProgress,
): Key | undefined {
  const key =
    on === undefined ? guessKey(left, right, report) : matchKeys(namedPairs(on, left, right), left, right, report);
  const files = namesOf([left, right]);
  if (key?.matchedRows === 0) throw new UserError('noSharedKey', [files, key.names], 'on');
  if (key || left.rowCount === right.rowCount) return key;
  const shared = sharedColumns(left, right).map(([{ name }]) => name);
  throw new UserError('whichKey', [files, [left.rowCount, right.rowCount]], 'on').offering(shared);
}
