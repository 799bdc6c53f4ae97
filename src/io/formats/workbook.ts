import { sum } from 'd3-array';
import { readSheet } from 'read-excel-file/node';
import type { FileFormat } from '../../model/input';
import { checkLimit } from '../../model/limits';
import { message, UserError } from '../../model/message';
import type { ReadingOptions } from '../../model/options/table';
import type { TableBuilder } from '../columns/table-builder';
import type { Source } from '../source';
import { chooseTable } from './choose-table';
import { decoding } from './reader';
import { Sheet } from './sheet';
import { outlineOf, type SheetOutline } from './workbook-outline';
import type { Archive } from './zip';

const batchLength = 1024;
const day = 86_400_000;
/** The library does not take a format such as yyyymmdd for a date, but can be told of one. */
const runTogetherDate = /^[^"[]*(ym|md|dm|my|d\\?T)/i;

/** A date in the first year of the workbook's calendar is a time of day or a duration. */
function mendTime(cell: unknown, dayZero: number): unknown {
  if (!(cell instanceof Date)) return cell;
  // The library rounds a fraction of a day down, which turns 12:00:20 into 12:00:19.999.
  const time = cell.getTime() + Number(cell.getUTCMilliseconds() === 999);
  const elapsed = time - dayZero;
  if (elapsed < 0 || elapsed >= 365 * day) return new Date(time);
  const clock = new Date(elapsed).toISOString().slice(11, -1).replace('.000', '');
  return elapsed < day ? clock : `${Math.floor(elapsed / day)} days ${clock}`;
}

/** A value that is merged down stands for each of its rows. One that is merged across is a title, and stays one cell. */
function fillMerged(data: unknown[][], { merges }: SheetOutline): void {
  for (const [{ row: top, column }, last] of merges)
    for (let row = top + 1; row <= last.row && row < data.length && column < data[row].length; row++)
      data[row][column] = data[top][column];
}

export async function readWorkbook(
  archive: Archive,
  source: Source,
  table: TableBuilder,
  options: ReadingOptions,
): Promise<FileFormat> {
  // The library unpacks everything and fills the sheet's whole range, so both are measured first.
  const unpackedBytes = sum(archive, ([path, { size }]) => (/\.(xml|rels)$/.test(path) ? size : 0));
  checkLimit('workbookBytes', Math.max(source.size, unpackedBytes), source.name);
  const { sheets, is1904, numberFormats } = await decoding(source, 'xlsx', () => outlineOf(archive, source.report));
  if (sheets.length === 0) throw new UserError('noDataRows', [source.name]);
  const outline = chooseTable(sheets, options.sheet, table);
  if (sheets.length > 1) table.layout.table = outline.name;
  checkLimit('workbookCells', outline.rows * outline.columns, source.name);
  checkLimit('workbookRows', outline.lastRow, source.name);
  const bytes = await source.bytes();
  const dateFormat = numberFormats.find((format) => runTogetherDate.test(format));
  const data: unknown[][] = await decoding(source, 'xlsx', () =>
    readSheet(bytes, outline.name, { trim: false, dateFormat }),
  );
  for (const { row, column } of outline.uncalculated) if (column < data[row]?.length) data[row][column] = null;
  fillMerged(data, outline);

  const dayZero = is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const sheet = new Sheet(source.name, table, 'typed');
  const clockFields = new Set<number>();
  const mended = (cell: unknown, field: number): unknown => {
    const own = mendTime(cell, dayZero);
    if (own !== cell && typeof own === 'string') clockFields.add(field);
    return own;
  };
  for (let start = 0; start < data.length; start += batchLength) {
    source.fraction = Math.min(1, (start + batchLength) / data.length);
    sheet.addRows(
      data.slice(start, start + batchLength).map((row) => row.map(mended)),
      (index) => start + index + 1,
    );
    source.report();
  }
  sheet.end();
  sheet.columns.forEach((column, field) => (column.holdsClocks ||= clockFields.has(field)));
  const fields = new Set(outline.uncalculated.map(({ column }) => column));
  const names = [...fields].flatMap((field) => sheet.columns[field]?.name ?? []);
  if (names.length > 0) table.notices.push(message('uncalculated', [source.name, names, outline.uncalculated.length]));
  return 'xlsx';
}
