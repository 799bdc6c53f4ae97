import { visit } from 'jsonc-parser';
import type { FileFormat } from '../../model/input';
import { message, UserError } from '../../model/message';
import type { TableBuilder } from '../columns/table-builder';
import { chooseTable } from './choose-table';
import { appendRecords, checkShape, isRecord, mended, parseJson, type JsonRecord } from './json-values';
import { Sheet } from './sheet';
import { zoneClock } from './zone-clock';

const batchLength = 4096;

const isList = (value: unknown): value is unknown[] => Array.isArray(value);
const isListOf = <Item>(value: unknown, isItem: (item: unknown) => item is Item): value is Item[] =>
  isList(value) && value.every(isItem);

function inBatches<Item>(items: readonly Item[], take: (batch: Item[], start: number) => void): void {
  for (let start = 0; start < items.length; start += batchLength) take(items.slice(start, start + batchLength), start);
}

function refuseSyntax(text: string, name: string): never {
  const onError = (_code: unknown, _offset: number, _length: number, line: number, column: number): never => {
    const place = text.split('\n', line + 1)[line].slice(Math.max(0, column - 30), column + 30);
    throw new UserError('brokenJson', [name, line + 1, place.trim()]);
  };
  visit(mended(text), { onError }, { disallowComments: true });
  throw new UserError('noTable', [name, message('jsonDocument')]);
}

/** The keys of the outer object and of those in it. `JSON.parse` sorts keys such as "7", which would reorder the rows. */
function keysInOrder(text: string): [outer: string[], inner: string[]] {
  const keys = [new Set<string>(), new Set<string>()];
  let depth = -1;
  visit(text, {
    onObjectBegin: () => void depth++,
    onObjectEnd: () => void depth--,
    onObjectProperty: (key) => void keys.at(depth)?.add(key),
  });
  return [[...keys[0]], [...keys[1]]];
}

/** pandas' index becomes a column, as in its CSV, unless it only counts the rows. */
function appendFrame(
  table: TableBuilder,
  headers: readonly string[],
  index: readonly unknown[],
  cellAt: (row: number, column: number) => unknown,
): void {
  const hasIndex = index.some((label, row) => String(label) !== String(row));
  table.checkSize(table.rowCount + index.length, headers.length);
  const columns = table.columnsOf(hasIndex ? ['', ...headers] : headers);
  const labels = hasIndex ? columns.shift() : undefined;
  if (labels) labels.declared = { written: { position: 0, index: true } };
  const hasNumbers = index.some((_, row) => headers.some((_, field) => typeof cellAt(row, field) === 'number'));
  const append = hasNumbers ? 'appendCells' : 'appendLooseCells';
  inBatches(index, (batch, start) => {
    labels?.appendText(batch.map(String));
    columns.forEach((column, field) => column[append](batch.map((_, row) => cellAt(start + row, field) ?? null)));
    table.addRows(batch.length);
  });
}

/** `{column: {row: value}}` or `{row: {column: value}}`. */
function appendNested(document: Record<string, JsonRecord>, text: string, table: TableBuilder): FileFormat {
  const [outer, inner] = keysInOrder(mended(text));
  const cellAt = (first: string, second: string): unknown =>
    Object.hasOwn(document[first], second) ? document[first][second] : null;
  const isMixed = (cells: unknown[]): boolean =>
    new Set(cells.filter((cell) => cell !== null).map((cell) => typeof cell)).size > 1;
  const areNumbered = (keys: string[]): number => Number(keys.every((key) => /^-?\d+$/.test(key)));
  const [someOuter, someInner] = [outer.slice(0, 100), inner.slice(0, 100)];
  // A column's values are of one type; rows are numbered; and there are more rows than columns.
  const leaning =
    Number(someInner.some((second) => isMixed(someOuter.map((first) => cellAt(first, second))))) -
      Number(someOuter.some((first) => isMixed(someInner.map((second) => cellAt(first, second))))) ||
    areNumbered(inner) - areNumbered(outer) ||
    inner.length - outer.length;
  if (leaning >= 0) appendFrame(table, outer, inner, (row, column) => cellAt(outer[column], inner[row]));
  else appendFrame(table, inner, outer, (row, column) => cellAt(outer[row], inner[column]));
  return leaning >= 0 ? 'json-columns' : 'json-index';
}

function appendSplit(columns: unknown[], data: unknown[][], index: unknown, table: TableBuilder): FileFormat {
  const odd = data.findIndex((row) => row.length !== columns.length);
  if (odd >= 0) throw new UserError('rowLength', [table.part.name, odd + 1, data[odd].length, columns.length]);
  const labels = isList(index) && index.length === data.length ? index : [...data.keys()];
  appendFrame(table, columns.map(String), labels, (row, column) => data[row][column]);
  return 'json-split';
}

function appendList(list: unknown[], table: TableBuilder): FileFormat {
  const { name } = table.part;
  if (isListOf(list, isList)) {
    if (list[0]?.some((cell) => typeof cell === 'number')) throw new UserError('noHeader', [name, list[0].map(String)]);
    const sheet = new Sheet(name, table, 'typed');
    inBatches(list, (rows, start) => sheet.addRows(rows, (row) => start + row + 1));
    sheet.end();
    table.layout.isLists = true;
  } else if (isListOf(list, isRecord)) inBatches(list, (records) => appendRecords(records, table));
  else throw new UserError('noTable', [name, message('jsonDocument')]);
  return 'json';
}

function clockIn(zone: string): ReturnType<typeof zoneClock> | undefined {
  try {
    return zoneClock(zone);
  } catch {
    return undefined;
  }
}

/** pandas' layout `table` writes moments in UTC, and keeps their zone and the index in its schema. */
function applySchema({ fields, primaryKey }: JsonRecord, records: JsonRecord[], table: TableBuilder): void {
  const levels = isList(primaryKey) ? primaryKey : [];
  for (const { name, tz } of isListOf(fields, isRecord) ? fields : []) {
    if (typeof name !== 'string' || !Object.hasOwn(records[0], name)) continue;
    const column = table.column(name, name);
    const index = levels.includes(name) && { index: levels.length === 1 || levels.indexOf(name) };
    const zone = typeof tz === 'string' && tz !== 'UTC' ? tz.replace(/^UTC(?=[-+])/, '') : undefined;
    column.declared = { written: { ...index, ...(zone && { zone }) } };
    if (!zone) continue;
    const clock = clockIn(zone);
    if (!clock) column.unread ??= message('columnUnread', [table.part.name, name, message('otherZone', [zone])]);
    else for (const record of records) record[name] &&= clock(new Date(String(record[name])));
  }
}

/** Reads every layout of pandas' `to_json`, an object of lists, and a list of records under a key. */
export function readDocument(text: string, table: TableBuilder, wanted: string | undefined): FileFormat {
  const { name } = table.part;
  checkShape(text, name);
  const document = parseJson(text);
  if (isList(document)) return appendList(document, table);
  if (!isRecord(document)) return refuseSyntax(text, name);
  const { columns, data, index, schema } = document;
  if (isList(columns) && isListOf(data, isList)) return appendSplit(columns, data, index, table);
  // promptfoo keeps its rows one level down, beside its prompts.
  const inner = isRecord(document.results) ? document.results.results : undefined;
  if (isListOf(inner, isRecord) && inner.length > 0) return appendList(inner, table);
  const [keys, values] = [Object.keys(document), Object.values(document)];
  const plainValues = values.filter((value) => !isRecord(value) && !isList(value)).length;
  // JSON Lines may have just one row, above all in a part of a folder.
  const isOneRow = name.includes('/') && text.endsWith('\n') ? plainValues > 0 : plainValues === values.length;
  if (isOneRow && !text.trim().includes('\n')) {
    appendRecords([document], table);
    return 'jsonl';
  }
  const lists = keys.flatMap((key) => {
    const records = document[key];
    if (!isListOf(records, isRecord) || records.length === 0) return [];
    return [{ name: key, records, rows: records.length, size: records.length }];
  });
  if (
    isListOf(values, isList) &&
    lists.length < keys.length &&
    values.every((own) => own.length === values[0].length)
  ) {
    appendFrame(table, keys, [...values[0].keys()], (row, column) => values[column][row]);
    return 'json-columns';
  }
  if (lists.length > 0) {
    const chosen = chooseTable(lists, wanted, table);
    table.layout.table = chosen.name;
    if (isRecord(schema)) applySchema(schema, chosen.records, table);
    appendList(chosen.records, table);
    return isRecord(schema) ? 'json-table' : 'json';
  }
  if (values.length > 0 && values.every(isRecord))
    return appendNested(document as Record<string, JsonRecord>, text, table);
  throw new UserError('noTable', [name, message('jsonDocument')]);
}
