import { difference } from 'd3-array';
import type { Column, Table } from '../../engine/table/table';
import type { FileLayout, InputFile } from '../../model/input';
import { checkLimit, checkNesting, inputLimits, type Limit } from '../../model/limits';
import { message, UserError, type Message } from '../../model/message';
import type { ReadingOptions } from '../../model/options/table';
import type { MarkClues } from '../formats/decimal-marks';
import type { Part } from '../parts';
import { ColumnBuilder } from './column-builder';
import { withCountedDates } from './counted-dates';
import { Fields } from './fields';
import { draftColumn } from './finish-column';
import { namesOfHeader } from './header-names';
import { withFields } from './nested-columns';
import { scatterInto, type Scattered } from './scattered';

const spellingBudget = 2 ** 21;

const projection = { after: 0.005, leeway: 1.5 };

/** A column takes memory in every row, so the keys that under `share` of the rows have get only so many cells together. */
const rareKeys = { share: 0.01, heldRows: 100, leastKept: 50, cells: 10_000_000 };

const isEmpty = (column: Column): boolean => column.kind === 'number' && column.values.every(Number.isNaN);

/** What every reader writes to: it appends cells to columns, then says how many rows that made. */
export class TableBuilder {
  rowCount = 0;
  hasSemicolons = false;
  /** By column, from the first part that has it. */
  readonly markClues = new Map<string, MarkClues>();
  /** Of the file or folder now being read. */
  layout: FileLayout = {};
  readonly notices: Message[] = [];
  /** The files or folders that have been read to their end. */
  readonly files: { file: InputFile; endRow: number; columns: ReadonlySet<string> }[] = [];
  /** The part now being read. */
  part: Pick<Part, 'name' | 'partition'> = { name: '', partition: new Map() };
  private readonly columns = new Map<string, ColumnBuilder>();
  /** The columns that few rows have had so far, whose cells wait here. */
  private readonly waiting = new Map<ColumnBuilder, Scattered>();
  /** The columns that the file or folder now being read has. */
  private namesInFile = new Set<string>();
  /** The header of the first part of the file or folder that is being read. */
  private first: { part: string; names: string[] } | undefined;
  /** Over the table and those of its fields. `columns` leaves out those that wait. */
  private readonly totals: { columns: number; fields: number; longText: number };

  constructor(
    /** How much of all input has been read, from 0 to 1. */
    private readonly fractionRead: () => number,
    /** An earlier pass over the same input, of which only the unfinished columns are read again. */
    private readonly earlier?: TableBuilder,
    /** Where this is the table of one column's fields. */
    private readonly within?: { table: TableBuilder; path: readonly string[]; isListed: () => boolean },
  ) {
    this.totals = within?.table.totals ?? { columns: 0, fields: 0, longText: 0 };
    if (within) this.part = { name: within.table.part.name, partition: new Map() };
  }

  get needsAnotherPass(): boolean {
    return [...this.columns.values()].some((column) => !column.isFinished);
  }

  endFile(file: InputFile): void {
    if (this.rowCount === (this.files.at(-1)?.endRow ?? 0) || this.namesInFile.size === 0)
      throw new UserError('noDataRows', [file.name]);
    const layout = Object.keys(this.layout).length > 0 && { layout: this.layout };
    this.files.push({ file: { ...file, ...layout }, endRow: this.rowCount, columns: this.namesInFile });
    this.layout = {};
    this.first = undefined;
    this.namesInFile = new Set();
  }

  /** The column with this header, which has no values in the rows so far if it is new. */
  column(header: string, name = header.trim()): ColumnBuilder {
    const column = this.declare(header, name);
    const held = this.waiting.get(column);
    if (!held) return column;
    this.waiting.delete(column);
    this.totals.columns++;
    this.checkSize(this.rowCount);
    if (held.rows.length > 0) scatterInto(column, held);
    column.fill(null, this.rowCount);
    return column;
  }

  /** For a format in which each row names its columns. */
  appendScattered(key: string, found: Scattered, isLoose: boolean): void {
    const column = this.declare(key, key);
    if (isLoose) column.appendLooseCells([]);
    const held = this.waiting.get(column);
    if (!held) return scatterInto(column, found);
    for (const row of found.rows) held.rows.push(row);
    for (const cell of found.cells) held.cells.push(cell);
    if (held.rows.length >= Math.max(rareKeys.heldRows, this.rowCount * rareKeys.share)) this.column(key, key);
  }

  /** Call after the last file. Of the rare keys, the commonest become columns. */
  endInput(): void {
    for (const [{ name }, { rows }] of this.waiting)
      if (rows.length >= this.rowCount * rareKeys.share) this.column(name, name);
    const rare = [...this.waiting].sort(([, a], [, b]) => b.rows.length - a.rows.length).map(([{ name }]) => name);
    const dropped = rare.splice(Math.max(rareKeys.leastKept, rareKeys.cells / this.rowCount));
    for (const name of rare) this.column(name, name);
    for (const name of dropped) this.columns.delete(name);
    this.waiting.clear();
    for (const column of this.columns.values()) column.end();
    if (dropped.length > 0) this.notices.push(message('rareKeys', [dropped.length, rareKeys.share]));
  }

  private declare(header: string, name: string): ColumnBuilder {
    this.namesInFile.add(name);
    let column = this.columns.get(name);
    if (column) return column;
    this.checkKeys(this.columns.size + 1);
    if (this.within) checkNesting('fields', ++this.totals.fields, this.part.name, this.within.path[0]);
    column = new ColumnBuilder(name, header, this, this.earlier !== undefined);
    const earlier = this.earlier?.columns.get(name);
    if (earlier?.isFinished) column.store = undefined;
    column.splits = !this.within?.isListed() && (!this.earlier || earlier?.isObjects === true);
    this.columns.set(name, column);
    this.waiting.set(column, { rows: [], cells: [] });
    return column;
  }

  fieldsOf(column: ColumnBuilder): Fields {
    const { name } = column;
    const path = [...(this.within?.path ?? []), name];
    this.checkDepth(column, path.length);
    const within = { table: this, path, isListed: (): boolean => fields.areListed === true };
    const fields = new Fields(
      new TableBuilder(this.fractionRead, this.earlier?.columns.get(name)?.fields?.table, within),
    );
    return fields;
  }

  checkDepth({ name }: ColumnBuilder, depth: number): void {
    checkNesting('depth', depth, this.part.name, this.within?.path[0] ?? name);
  }

  checkKeys(count: number): void {
    if (this.within) checkNesting('fields', count, this.part.name, this.within.path[0]);
    else this.checkSize(0, count);
  }

  /** Refuses a cell that is too long, or too much long text with what the column has just added. */
  checkText({ name }: ColumnBuilder, cellLength: number, added: number): void {
    if (cellLength > inputLimits.cellLength)
      throw new UserError('pastColumnLimit', [
        'cellLength',
        inputLimits.cellLength,
        this.part.name,
        this.within?.path[0] ?? name,
      ]);
    this.checkGrowing('longText', (this.totals.longText += added));
  }

  /** The columns of a part's header. Only a sheet's may repeat a name: other formats find a column by it. */
  columnsOf(headers: readonly string[], mayRepeat = false): ColumnBuilder[] {
    const part = this.part.name;
    this.checkSize(0, headers.length);
    const named = namesOfHeader(headers);
    const names = named.map(({ name }) => name);
    const { position = 0, repeat } = named.find(({ written }) => written?.repeat)?.written ?? {};
    if (repeat && !mayRepeat)
      throw new UserError('repeatedName', [part, names.indexOf(repeat.of) + 1, position + 1, repeat.of]);
    this.first ??= { part, names };
    const unshared = [...difference(names, this.first.names), ...difference(this.first.names, names)];
    if (unshared.length > 0) throw new UserError('unlikeParts', [this.first.part, part, unshared]);
    return named.map(({ name, written }, position) => {
      const column = this.column(headers[position], name);
      if (written) column.declared = { written };
      return column;
    });
  }

  addRows(count: number): void {
    const rowCount = this.rowCount + count;
    this.checkSize(rowCount);
    this.checkGrowing('rows', rowCount);
    this.checkGrowing('cells', rowCount * this.totals.columns);
    for (const [name, value] of this.part.partition) this.column(name).fill(value, rowCount);
    for (const column of this.columns.values()) if (!this.waiting.has(column)) column.fill(null, rowCount);
    this.rowCount = rowCount;
  }

  /** A reader that knows the size beforehand calls this first. */
  checkSize(rowCount: number, columnCount = this.columns.size - this.waiting.size): void {
    checkLimit('rows', rowCount, this.part.name);
    checkLimit('columns', columnCount, this.part.name);
    checkLimit('cells', rowCount * columnCount, this.part.name);
  }

  /** Also refuses, once there is enough to go by, what will clearly pass the limit by the end of the input. */
  checkGrowing(limit: Limit, amount: number): void {
    const projected =
      amount > inputLimits[limit] * projection.after ? amount / this.fractionRead() / projection.leeway : 0;
    checkLimit(limit, Math.max(amount, projected), this.part.name);
  }

  /** How many rows to allocate when `rowCount` no longer fit. Pages never written cost nothing. */
  capacityFor(rowCount: number): number {
    // Steps of eight that end just above the projected size, so the last copy is small.
    let capacity = Math.min(inputLimits.rows, (1.05 * rowCount) / this.fractionRead());
    while (capacity > rowCount * 16) capacity /= 8;
    return Math.ceil(Math.max(capacity, rowCount * 1.25));
  }

  /** The share of the JavaScript heap that one column's spellings may take, as their number. */
  mostSpellings(): number {
    return Math.min(2 ** 15, Math.max(2 ** 9, spellingBudget / Math.max(this.columns.size, this.totals.fields)));
  }

  /** Each column, from the pass that finished it. */
  builders(): ColumnBuilder[] {
    return [...this.columns].map(([name, column]) =>
      column.store ? column : (this.earlier?.columns.get(name) ?? column),
    );
  }

  finish(options: ReadingOptions, report: () => void): Table {
    const builders = withFields(this.builders(), this.part.name, this.notices);
    const fileEnds = this.files.map(({ endRow }) => endRow);
    const drafts = builders.map((builder) => (report(), draftColumn(builder, fileEnds)));
    const clues = { options, shown: new Set(drafts.map((draft) => draft.shows)), hasSemicolons: this.hasSemicolons };
    const columns = drafts
      .map((draft) => (report(), draft.finish(clues, this.notices)))
      .filter((column, index) => builders[index].header.trim() !== '' || !isEmpty(column));
    return { rowCount: this.rowCount, columns: withCountedDates(columns, this.notices, options.numeric) };
  }
}
