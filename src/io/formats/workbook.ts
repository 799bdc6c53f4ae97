import { Unzip, UnzipInflate } from 'fflate';
import readXlsxFile, { type Sheet as Worksheet } from 'read-excel-file/node';
import { checkLimit } from '../../model/limits';
import { message, UserError } from '../../model/message';
import type { Source } from '../source';
import { decoding, type Reader } from './reader';
import { Sheet } from './sheet';

const sliceLength = 2 ** 14;
const batchLength = 1024;
/** A sheet with this many times the cells of any other is the table, and the rest are notes. */
const clearLead = 10;
const cellAddress = / r="([A-Z]*)(\d+)"/g;

const columnNumber = (letters: string): number =>
  [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);

/** The library unpacks everything and fills each sheet's whole range, so both are measured first, keeping nothing. */
function checkArchive(source: Source, bytes: Buffer): void {
  let unpackedBytes = 0;
  let hasWorkbook = false;
  const archive = new Unzip((entry) => {
    hasWorkbook ||= entry.name.endsWith('workbook.xml');
    let [lastRow, lastColumn] = [1, 1];
    entry.ondata = (error, data) => {
      if (error) throw error;
      checkLimit('workbookBytes', (unpackedBytes += data.length), source.name);
      if (!entry.name.includes('worksheets/')) return;
      for (const [, column, row] of Buffer.from(data).toString('latin1').matchAll(cellAddress)) {
        lastRow = Math.max(lastRow, Number(row));
        lastColumn = Math.max(lastColumn, columnNumber(column));
      }
      checkLimit('workbookCells', lastRow * lastColumn, source.name);
    };
    if (/\.(xml|rels)$/.test(entry.name)) entry.start();
  });
  archive.register(UnzipInflate);
  for (let start = 0; start < bytes.length; start += sliceLength) {
    archive.push(bytes.subarray(start, start + sliceLength), start + sliceLength >= bytes.length);
    source.report();
  }
  if (!hasWorkbook) throw new UserError('noTable', [source.name, message('zipArchive')]);
}

/** The library rounds a fraction of a day down, which turns 12:00:20 into 12:00:19.999. */
function mendTime(cell: unknown): unknown {
  return cell instanceof Date && cell.getUTCMilliseconds() === 999 ? new Date(cell.getTime() + 1) : cell;
}

function chooseSheet(name: string, sheets: readonly Worksheet[], wanted: string | undefined): Worksheet {
  const cellsIn = (sheet?: Worksheet): number => (sheet?.data.length ?? 0) * (sheet?.data[0]?.length ?? 0);
  const bySize = sheets.toSorted((a, b) => cellsIn(b) - cellsIn(a));
  const named = sheets.find(({ sheet }) => sheet === wanted);
  if (named) return named;
  // The option may be meant for the other workbook of a join.
  if (sheets.length === 1 || (wanted === undefined && cellsIn(bySize[0]) >= clearLead * cellsIn(bySize[1])))
    return bySize[0];
  const answers = bySize.map(({ sheet, data }) => ({ value: sheet, detail: message('rowCount', [data.length]) }));
  throw new UserError('whichSheet', [name, wanted ?? null, bySize.map(({ sheet }) => sheet)], 'sheet').offering(
    answers,
  );
}

export const readWorkbook: Reader = async (source, table, options) => {
  checkLimit('workbookBytes', source.size, source.name);
  const bytes = await source.bytes();
  const sheets = await decoding(source, 'xlsx', () => {
    checkArchive(source, bytes);
    return readXlsxFile(bytes, { trim: false });
  });
  const { sheet: sheetName, data } = chooseSheet(source.name, sheets, options.sheet);
  if (sheets.length > 1) table.notices.push(message('sheetRead', [source.name, sheetName]));
  const sheet = new Sheet(source.name, table, 'typed');
  for (let start = 0; start < data.length; start += batchLength) {
    source.fraction = Math.min(1, (start + batchLength) / data.length);
    sheet.addRows(
      data.slice(start, start + batchLength).map((row) => row.map(mendTime)),
      (index) => start + index + 1,
    );
    source.report();
  }
  sheet.end();
  return 'xlsx';
};
