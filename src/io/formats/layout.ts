import { group as groupBy } from 'd3-array';
import { UserError } from '../../model/message';
import { isMissingValue } from '../columns/missing';
import { plainDates } from '../columns/notation';
import { parseWritten } from '../columns/numbers';

type Row = readonly string[];

/** Where the table lies among the first rows of a sheet. */
export interface Layout {
  readonly headers: Row;
  readonly headerRow: number;
  /** How many fields most rows have, which is one more than the header where they end in a delimiter. */
  readonly width: number;
  /** Rows between the header and this one hold units. */
  readonly firstDataRow: number;
  /** The columns that mostly hold numbers or dates. */
  readonly valueColumns: readonly number[];
}

const leastFilledShare = 0.6;
const judgedRows = 15;
export const mostFooterRows = 5;

export const isFilled = (cell: string | undefined): cell is string => cell !== undefined && cell.trim() !== '';

export function commonestLength(rows: readonly (readonly unknown[])[]): number {
  const byLength = groupBy(rows, ({ length }) => length);
  return [...byLength].sort(([a, aRows], [b, bRows]) => bRows.length - aRows.length || b - a).at(0)?.[0] ?? 0;
}

export function isValue(cell: string): boolean {
  return (
    !Number.isNaN(parseWritten(cell, 'point')) ||
    !Number.isNaN(parseWritten(cell, 'comma')) ||
    !Number.isNaN(plainDates.parse(cell))
  );
}

const isWord = (cell: string): boolean => !isMissingValue(cell) && !isValue(cell);
/** A row of units in which no column, or only one, has a unit. */
const isDashes = (row: Row): boolean =>
  row.filter((cell) => cell === '-').length >= 2 &&
  row.filter((cell) => !isMissingValue(cell)).length <= 1 &&
  !row.some(isValue);
/** An index column has no name, so an empty first cell counts too. */
const namesIn = (row: Row): string[] => row.filter((cell, index) => index === 0 || isFilled(cell));

function checkIsHeader(name: string, headers: Row, valueCells: Row, body: readonly Row[]): void {
  // A gap says nothing, except in the first field, where it names an index.
  const cells = isFilled(headers[0]) ? valueCells.filter((cell) => !isMissingValue(cell)) : valueCells;
  if (cells.length < 2 || !cells.every(isValue)) return;
  // Columns may be numbered, or named for years or classes; those rise, and no name is a value of its own column.
  const rises = cells.every(
    (cell, index) => /^\d+$/.test(cell) && (index === 0 || Number(cell) > Number(cells[index - 1])),
  );
  if (rises && !body.some((row) => row.some((cell, column) => cell === headers[column] && !isValue(cell)))) return;
  throw new UserError('noHeader', [name, cells]);
}

/** R names every column but the row names; some exports end only the data rows with a delimiter. */
function headersFor(header: Row, body: readonly Row[]): Row {
  const lacksOne = body.length > 1 && body.every((row) => row.length === header.length + 1);
  const hasRowNames =
    lacksOne && body.some((row) => isFilled(row.at(-1))) && new Set(body.map((row) => row[0])).size === body.length;
  return hasRowNames ? ['', ...header] : header;
}

/** `rows` are the first rows that are not blank. */
export function findLayout(name: string, rows: readonly Row[]): Layout {
  const width = commonestLength(rows);
  const body = rows.slice(1).filter((row) => row.length === width);
  const judged = body.slice(-judgedRows);
  const columns = Array.from({ length: width }, (_, column) => column);
  const usedWidth = columns.filter((column) => judged.some((row) => isFilled(row[column]))).length;
  const valueColumns = columns.filter((column) => {
    const cells = judged.map((row) => row[column]).filter((cell) => !isMissingValue(cell));
    return cells.filter(isValue).length > cells.length / 2;
  });
  const valueCells = (row: Row): string[] => valueColumns.map((column) => row[column] ?? '');
  const isFull = (row: Row): boolean => namesIn(row).length >= usedWidth * leastFilledShare;

  let headerRow = Math.max(0, rows.findIndex(isFull));
  let firstDataRow = headerRow + 1;
  for (let index = firstDataRow; index < rows.length; index++) {
    const [row, cells] = [rows[index], valueCells(rows[index])];
    const words = cells.some(isValue) ? 0 : cells.filter(isWord).length;
    const namesMore = new Set(namesIn(row)).size > new Set(namesIn(rows[headerRow])).size;
    // A row of group names or of export details may stand above the header, and a row of units below it.
    if (words > 0 && words >= cells.length - 1 && namesMore && row.length <= width)
      [headerRow, firstDataRow] = [index, index + 1];
    else if (index === firstDataRow && row.length === width && (words >= 2 || isDashes(row))) firstDataRow++;
    else if (row.length >= width && namesIn(row).length >= namesIn(rows[headerRow]).length) break;
  }
  const headers = headersFor(rows[headerRow], rows.slice(firstDataRow, firstDataRow + judgedRows));
  checkIsHeader(name, headers, valueCells(headers), rows.slice(firstDataRow));
  return { headers, headerRow, width, firstDataRow, valueColumns };
}

const totalLabel = /^((grand|sub) ?)?(totals?|sum|summe|gesamt|average|mean)( .*|:)?$/i;

/** Whether a last row sums up the table or remarks on it. `above` is a row of the table. */
export function isFooter(row: Row, above: Row, { headers, valueColumns }: Layout): boolean {
  const filled = row.filter(isFilled);
  if (filled.length === 1 && headers.length > 2 && isFilled(row[0]) && /^[#`(]|[a-z:] \S+ |: /i.test(row[0]))
    return true;
  const labelAt = row.findIndex(isFilled);
  if (labelAt < 0 || !totalLabel.test(row[labelAt].trim()) || row[labelAt] === above[labelAt]) return false;
  // "Total" may be a category, but not in a column of numbers, nor in a row whose other categories are blank.
  const others = headers.flatMap((_, column) => (column === labelAt || valueColumns.includes(column) ? [] : [column]));
  const hasBlanks = above.some((cell, column) => isFilled(cell) && !isFilled(row[column]));
  const isPlainTotal = others.length === 0 && /total/i.test(row[labelAt]);
  return (
    valueColumns.includes(labelAt) || isPlainTotal || (hasBlanks && !others.some((column) => isFilled(row[column])))
  );
}
