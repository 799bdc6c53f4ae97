import type { DecimalMark } from '../../model/input';
import { message, UserError, type PlainCode } from '../../model/message';
import { spellCell } from '../columns/cells';
import type { ColumnBuilder } from '../columns/column-builder';
import type { TableBuilder } from '../columns/table-builder';
import type { Digest, DigestPlan } from './csv-digest';
import { differingMark, markCluesOf, withOtherMark } from './decimal-marks';
import { findLayout, isFilled, isFooter, mostFooterRows, type Layout } from './layout';

type Row = readonly unknown[];

/** A row that waits. Its line is worked out only if a message needs it. */
interface Held {
  readonly row: Row;
  readonly line: () => number;
}

const sampledRows = 50;

const textsOf = (row: Row): string[] => row.map(spellCell);
const hasValue = (cell: unknown): boolean => (typeof cell === 'string' ? isFilled(cell) : cell !== null);

/** Not where every other line is blank, as doubled line ends make it. */
function isOneColumn(rows: readonly Row[]): boolean | undefined {
  if (rows.length === 0) return undefined;
  return rows.every((row) => row.length === 1) && rows.some((row, index) => index % 2 === 1 && hasValue(row[0]));
}

/** Takes the rows of a text file or a worksheet, tells the table from what people put around it, and counts the rest. */
export class Sheet {
  /** One for each field, once the header is found. */
  columns: ColumnBuilder[] = [];
  /** The decimal mark that goes with the delimiter. */
  usualMark: DecimalMark = 'point';
  private layout: Layout | undefined;
  private isOneColumn: boolean | undefined;
  /** Before the layout is known, every row; after that the last few, which may be a footer. */
  private held: Held[] = [];
  /** A column has one reading, so these are respelled: an earlier file has the other decimal mark there. */
  private readonly otherMarks = new Map<ColumnBuilder, DecimalMark>();
  private readonly skipped = new Map<PlainCode, { count: number; line: number }>();

  constructor(
    private readonly name: string,
    private readonly table: TableBuilder,
    private readonly cells: 'text' | 'typed',
  ) {}

  addRows(rows: readonly Row[], lineOf: (index: number) => number): void {
    this.isOneColumn ??= isOneColumn(rows.slice(0, sampledRows));
    rows.forEach((row, index) => {
      const line = (): number => lineOf(index);
      // In a table of one column a blank row is a missing value, and a join by position needs it.
      if (row.some(hasValue) || (this.isOneColumn && (this.layout || this.held.length > 0)))
        this.held.push({ row, line });
      else if (row.length > 1 && this.cells === 'text') this.skip('emptyCells', line);
    });
    if (this.layout || this.held.length >= sampledRows) this.release(this.layout ?? this.start(), mostFooterRows);
  }

  digestPlan(): Omit<DigestPlan, 'delimiter'> | undefined {
    if (!this.layout || this.otherMarks.size > 0) return undefined;
    return { firstHeader: this.layout.headers[0], forms: this.columns.map((column) => column.digestForm) };
  }

  /** `lineOf` is for its last rows. */
  addDigest({ columns, rowCount, lastRows }: Digest, lineOf: (index: number) => number): void {
    if (this.layout) this.release(this.layout, 0);
    this.columns.forEach((column, field) => column.appendDigest(columns[field], rowCount));
    this.table.addRows(rowCount);
    this.addRows(lastRows, lineOf);
  }

  end(): void {
    while (this.held.at(-1)?.row.some(hasValue) === false) this.held.pop();
    if (!this.layout && this.held.length === 0) return;
    const layout = this.layout ?? this.start();
    const tail = this.held.slice(-mostFooterRows).map(({ row }) => textsOf(row));
    while (tail.length > 1 && isFooter(tail[tail.length - 1], tail[0], layout)) {
      tail.pop();
      for (const { line } of this.held.splice(-1)) this.skip('footer', line);
    }
    this.release(layout, 0);
    for (const [reason, { count, line }] of this.skipped)
      this.table.notices.push(message('linesSkipped', [this.name, line, count, message(reason)]));
  }

  private start(): Layout {
    const sample = this.held.slice(0, sampledRows).map(({ row }) => row);
    this.table.checkSize(0, Math.max(...sample.map((row) => row.length)));
    const layout = (this.layout = findLayout(this.name, sample.map(textsOf)));
    this.held.splice(0, layout.firstDataRow).forEach(({ line }, index) => {
      if (index !== layout.headerRow) this.skip(index < layout.headerRow ? 'aboveHeader' : 'units', line);
      else if (line() > 1) this.table.layout.linesAbove = line() - 1;
    });
    this.columns = this.table.columnsOf(layout.headers, true);
    if (this.cells === 'text') this.compareMarks(sample.slice(layout.firstDataRow).map(textsOf));
    return layout;
  }

  private compareMarks(rows: readonly string[][]): void {
    const { markClues } = this.table;
    markCluesOf(rows, this.columns.length, this.usualMark).forEach((clues, field) => {
      const column = this.columns[field];
      const earlier = column.isTyped ? ({ shown: 'point', usual: 'point' } as const) : markClues.get(column.name);
      const mark = clues && earlier && differingMark(earlier, clues);
      if (mark) this.otherMarks.set(column, mark);
      else if (clues && !earlier) markClues.set(column.name, clues);
    });
  }

  /** Appends all but the last `keep` of the rows that wait. */
  private release(layout: Layout, keep: number): void {
    const released = this.held.splice(0, Math.max(0, this.held.length - keep));
    const rows = released.filter((held) => this.isData(held, layout)).map(({ row }) => row);
    if (rows.length === 0) return;
    const cells = new Array<unknown>(rows.length).fill('');
    const blank = this.cells === 'text' ? '' : null;
    this.columns.forEach((column, field) => {
      if (column.store) for (let index = 0; index < rows.length; index++) cells[index] = rows[index][field] ?? blank;
      const mark = this.otherMarks.get(column);
      if (mark) column.appendText(cells.map((cell) => withOtherMark(cell as string, mark)));
      else if (this.cells === 'text') column.appendText(cells as string[]);
      else column.appendLooseCells(cells);
    });
    this.table.addRows(rows.length);
  }

  private isData({ row, line }: Held, { headers, width }: Layout): boolean {
    if (row.length === headers.length && row[0] !== headers[0]) return true;
    if (headers.every((header, field) => header === (row[field] ?? ''))) return this.skip('repeatedHeader', line);
    // A delimiter at the end of the header or of every row adds nothing. In one row alone it may mean shifted cells.
    const isUsual = row.length <= Math.max(headers.length, width);
    if (isUsual && !row.slice(headers.length).some(hasValue) && !headers.slice(row.length).some(isFilled)) return true;
    if (row.length === 1 && spellCell(row[0]).startsWith('#')) return this.skip('comments', line);

    throw new UserError('fieldCount', [this.name, line(), row.length, headers.length, row.slice(0, 20).join()]);
  }

  private skip(reason: PlainCode, line: () => number): false {
    const entry = this.skipped.get(reason) ?? { count: 0, line: line() };
    this.skipped.set(reason, { ...entry, count: entry.count + 1 });
    return false;
  }
}
