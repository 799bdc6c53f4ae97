import type { ShownAs, Written } from '../../model/input';
import type { Message } from '../../model/message';
import { inputLimits, nestingLimits } from '../../model/limits';
import { cellValues, emptyText, isDeeperThan, spellTyped } from './cells';
import type { ColumnDigest, DigestForm } from './column-digest';
import { Dictionary } from './dictionary';
import { mayHoldFields, type Fields } from './fields';
import { dictionaryOf, fewLongTexts } from './label-column';
import { isMissingValue } from './missing';
import { bestReadings, notations, plainDates, plainNumbers } from './notation';
import { isIdentifier } from './numbers';
import { isKeptWhole, longestKeptText, PackedText } from './packed-text';
import { ParsedValues } from './parsed-values';
import type { TableBuilder } from './table-builder';

/** A column with more distinct spellings than this is tried as numbers or dates without waiting for its end. */
export const fewSpellings = 255;
const batchLength = 4096;

/** What the file's schema or header says of a column. */
export interface Declared {
  readonly written?: Written;
  readonly shownAs?: ShownAs;
  /** Why it is left out. */
  readonly unread?: Message;
  readonly isMap?: boolean;
  /** For a struct or a map. */
  readonly fieldOf?: (key: string) => Declared | undefined;
}

/**
 * Collects one column's cells, first as a dictionary. When its spellings grow many it goes on as parsed values, if they
 * settle a notation, or else as packed text. Parsed values forget their spellings, so a later cell that does not fit
 * leaves no store, and the column is read again with `keepsSpellings`. The order of rows thus never decides a type.
 */
export class ColumnBuilder {
  store: Dictionary | ParsedValues | PackedText | undefined = new Dictionary();
  rowCount = 0;
  /** Whether a typed file holds strings here, which a dataframe library will not turn into anything else. */
  holdsStrings = false;
  /** Whether an empty cell may be an empty string rather than null. */
  holdsEmptyText = false;
  /** Whether every value came as a number or a date, not as text. */
  isTyped = false;
  /** Whether a typed file holds lists here, and not strings that spell them. */
  holdsLists = false;
  /** Whether a workbook formats some cell as a time or a duration. */
  holdsClocks = false;
  declared: Declared = {};
  /** Whether objects among the cells go to `fields`. */
  splits = false;
  fields: Fields | undefined;
  /** Beside fields, the rows that hold some other value. Known after `end`. */
  plainRows = 0;
  /** Likewise, whether any holds another string, though it be a missing one such as `None`. */
  hasStrays = false;
  /** The notice that says why the column is left out of the table. */
  unread: Message | undefined;
  /** Whether a cell came as anything but a string whose type the file declares. */
  private isLoose = false;

  constructor(
    public name: string,
    readonly header: string,
    private readonly room: Pick<
      TableBuilder,
      'capacityFor' | 'mostSpellings' | 'fieldsOf' | 'checkText' | 'checkDepth'
    >,
    private keepsSpellings: boolean,
  ) {}

  /** Whether the file says that every value is a string, so that `NA` is a value and `007` no number. */
  get isStrings(): boolean {
    return this.holdsStrings && !this.isLoose && !this.isTyped;
  }

  /** A few objects among other values are values themselves, so that column too is read again. */
  get isFinished(): boolean {
    return this.store !== undefined && (!this.fields || (this.isObjects && !this.fields.table.needsAnotherPass));
  }

  get isObjects(): boolean {
    return this.store !== undefined && this.fields !== undefined && this.fields.filledRows >= this.plainRows;
  }

  /** Cells of a text file. */
  appendText(cells: readonly string[]): void {
    this.holdsEmptyText = this.isLoose = true;
    this.appendSpellings(this.store instanceof ParsedValues ? cells : (this.withoutObjects(cells) as string[]));
  }

  get digestForm(): DigestForm {
    const { store } = this;
    if (store instanceof Dictionary) return 'codes';
    if (!store) return 'nothing';
    // The habits of a written notation rest on all earlier cells.
    const isPlain = store instanceof ParsedValues && !store.notation.written && !this.isTyped;
    return isPlain ? notations.indexOf(store.notation) : 'cells';
  }

  /** As `appendText` would. The digest has a form that this column has asked for, though perhaps before its store changed. */
  appendDigest(digest: ColumnDigest, count: number): void {
    const { store } = this;
    if (digest && 'cells' in digest) return this.appendText(digest.cells);
    const isCoded = digest && 'codes' in digest;
    if (isCoded && (!(store instanceof Dictionary) || (this.splits && mayHoldFields(digest.spellings))))
      return this.appendText(Array.from(digest.codes, (code) => digest.spellings[code]));
    this.holdsEmptyText = this.isLoose = true;
    const capacity = this.advance(count);
    if (isCoded && store instanceof Dictionary) {
      store.appendCoded(digest.spellings, digest.codes, capacity);
      this.store = this.successorOf(store, capacity);
    } else if (digest && 'values' in digest && store instanceof ParsedValues) {
      store.extend(count, capacity).set(digest.values);
      for (const spelling of digest.missing) store.missing.add(spelling);
    } else this.store = undefined;
  }

  /** Cells of a type that only text can carry here, such as a time with its offset. Null is missing. */
  appendSpelled(cells: readonly (string | null)[]): void {
    this.isLoose = true;
    this.appendSpellings(cells.map((cell) => cell ?? ''));
  }

  /** Cells of a spreadsheet, where a number or a gap may have been typed in as text. */
  appendLooseCells(cells: ArrayLike<unknown>): void {
    this.isLoose = true;
    this.appendCells(cells);
  }

  /** Cells of a typed file. A column of nothing but strings and nulls stays strings. */
  appendCells(cells: ArrayLike<unknown>): void {
    const scratch = new Float64Array(Math.min(batchLength, cells.length));
    for (let start = 0; start < cells.length; start += batchLength) {
      const batch = (cells as unknown[]).slice(start, start + batchLength);
      const kind = cellValues(batch, scratch);
      const store = this.storeFor(kind);
      if (!store) this.appendSpellings(this.spell(kind ? batch : this.withoutObjects(batch)));
      else {
        store.extend(batch.length, this.advance(batch.length)).set(scratch.subarray(0, batch.length));
        if (batch.includes(NaN)) store.missing.add('NaN');
      }
    }
  }

  /** Repeats a cell until the column has `rowCount` rows. */
  fill(cell: string | null, rowCount: number): void {
    if (cell !== null) this.isLoose = true;
    while (this.rowCount < rowCount)
      this.appendCells(new Array(Math.min(batchLength, rowCount - this.rowCount)).fill(cell));
  }

  /** Call after the last cell. */
  end(): void {
    const { fields, store, rowCount } = this;
    if (!fields || !store) return;
    fields.catchUp(rowCount);
    fields.table.endInput();
    const spellingAt = this.spellingAt();
    // Each object has left an empty string.
    let ownBlanks = fields.areListed ? 0 : fields.filledRows;
    for (let row = 0; row < rowCount; row++) {
      const spelling = spellingAt(row);
      if (spelling === '' || spelling === '[]' || (spelling === emptyText && ownBlanks-- > 0)) continue;
      this.hasStrays = true;
      if (!isMissingValue(spelling)) this.plainRows++;
    }
  }

  /** The store once every cell is in, as a dictionary if it can be one. */
  sealed(): ColumnBuilder['store'] {
    if (!(this.store instanceof PackedText)) return this.store;
    this.store.seal();
    return (this.store = dictionaryOf(this.store) ?? this.store);
  }

  spellingAt(): (row: number) => string {
    const store = this.sealed();
    if (store instanceof Dictionary) return (row) => store.spellings[store.codes[row]];
    return (row) => (store instanceof PackedText ? store.textAt(row) : String(store?.values[row]));
  }

  /** The same column with other cells, as a typed file would give them. */
  respelled(cellAt: (row: number) => unknown): ColumnBuilder {
    // These cells take the place of ones that were counted against the limits.
    if (this.store instanceof PackedText) this.room.checkText(this, 0, -this.store.longLength);
    const column = new ColumnBuilder(this.name, this.header, this.room, true);
    for (let start = 0; start < this.rowCount; start += batchLength)
      column.appendCells(
        Array.from({ length: Math.min(batchLength, this.rowCount - start) }, (_, at) => cellAt(start + at)),
      );
    return column;
  }

  private withoutObjects(cells: readonly unknown[]): readonly unknown[] {
    if (!this.splits || !this.store || !mayHoldFields(cells)) return cells;
    return (this.fields ??= this.room.fieldsOf(this)).take(cells, this.rowCount);
  }

  private spell(cells: ArrayLike<unknown>): string[] {
    const texts = new Array<string>(cells.length);
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index];
      if (cell === '') this.holdsEmptyText = true;
      if (typeof cell === 'string') this.holdsStrings = true;
      else if (cell !== null && cell !== undefined && !Number.isNaN(cell)) this.isLoose = true;
      if (typeof cell === 'object' && cell !== null) {
        this.holdsLists = true;
        if (isDeeperThan(nestingLimits.depth, cell)) this.room.checkDepth(this, Infinity);
      }
      texts[index] = typeof cell === 'string' ? cell || emptyText : spellTyped(cell, this.declared.shownAs);
    }
    return texts;
  }

  /** Counts new rows, and returns the capacity for them. */
  private advance(count: number): number {
    return this.room.capacityFor((this.rowCount += count));
  }

  private storeFor(kind: ReturnType<typeof cellValues>): ParsedValues | undefined {
    const { store } = this;
    if (store instanceof ParsedValues) return kind === 'null' || kind === store.notation.kind ? store : undefined;
    if (kind === undefined || kind === 'null' || this.keepsSpellings) return undefined;
    if (!(store instanceof Dictionary) || !store.spellings.every(isMissingValue)) return undefined;
    const values = new ParsedValues(kind === 'date' ? plainDates : plainNumbers);
    values.extend(store.rowCount, store.rowCount).fill(NaN);
    for (const spelling of store.spellings) values.missing.add(spelling);
    this.isTyped = true;
    return (this.store = values);
  }

  private appendSpellings(cells: readonly string[]): void {
    const { store } = this;
    const capacity = this.advance(cells.length);
    if (store instanceof Dictionary) {
      store.append(cells, capacity);
      if (store.longest > inputLimits.cellLength) this.checkCells(cells);
      this.store = this.successorOf(store, capacity);
    } else if (store instanceof PackedText) this.pack(store, cells);
    else if ((this.isTyped && cells.some(isIdentifier)) || !store?.append(cells, capacity)) this.store = undefined;
  }

  private checkCells(cells: readonly string[]): void {
    for (const cell of cells)
      if (cell.length > inputLimits.cellLength && isKeptWhole(cell)) this.room.checkText(this, cell.length, 0);
  }

  private pack(packed: PackedText, cells: readonly string[]): PackedText {
    const before = packed.longLength;
    this.checkCells(cells);
    packed.append(cells);
    if (packed.longLength > before) this.room.checkText(this, 0, packed.longLength - before);
    return packed;
  }

  private successorOf(dictionary: Dictionary, capacity: number): Dictionary | ParsedValues | PackedText {
    const { spellings, codes, rowCount, longest } = dictionary;
    if (spellings.length > fewSpellings && !this.keepsSpellings) {
      const texts = dictionary.texts();
      const readings = bestReadings(texts, this.isStrings);
      if (readings.length === 1 && readings[0].strayRows === 0)
        return new ParsedValues(readings[0].notation).start(readings[0], texts, codes, capacity);
      this.keepsSpellings = true;
    }
    if (spellings.length <= (longest > longestKeptText ? fewLongTexts : this.room.mostSpellings())) return dictionary;
    return this.pack(
      new PackedText(),
      Array.from(codes.subarray(0, rowCount), (code) => spellings[code]),
    );
  }
}
