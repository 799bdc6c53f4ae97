import type { ShownAs, Written } from '../../model/input';
import type { Message } from '../../model/message';
import { cellValues, spellTyped } from './cells';
import { Dictionary } from './dictionary';
import { isMissingValue } from './missing';
import { bestReadings, plainDates, plainNumbers } from './notation';
import { isIdentifier } from './numbers';
import { longestKeptText, PackedText } from './packed-text';
import { ParsedValues } from './parsed-values';
import type { TableBuilder } from './table-builder';

/** A column with more distinct spellings than this is tried as numbers or dates without waiting for its end. */
export const fewSpellings = 255;
/** A column with more distinct values than this is text if they are long. */
export const fewLongTexts = 100;
const batchLength = 4096;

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
  /** What the file's schema or header says of the column. */
  declared: { written?: Written; shownAs?: ShownAs } = {};
  /** The notice that says why the column is left out of the table. */
  unread: Message | undefined;
  /** Whether a cell came as anything but a string whose type the file declares. */
  private isLoose = false;

  constructor(
    readonly name: string,
    readonly header: string,
    private readonly room: Pick<TableBuilder, 'capacityFor' | 'mostSpellings'>,
    private keepsSpellings: boolean,
  ) {}

  /** Whether the file says that every value is a string, so that `NA` is a value and `007` no number. */
  get isStrings(): boolean {
    return this.holdsStrings && !this.isLoose && !this.isTyped;
  }

  /** Cells of a text file. */
  appendText(cells: readonly string[]): void {
    this.holdsEmptyText = this.isLoose = true;
    this.appendSpellings(cells);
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
      const store = this.storeFor(cellValues(batch, scratch));
      if (!store) this.appendSpellings(this.spell(batch));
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

  private spell(cells: ArrayLike<unknown>): string[] {
    const texts = new Array<string>(cells.length);
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index];
      if (cell === '') this.holdsEmptyText = true;
      if (typeof cell === 'string') this.holdsStrings = true;
      else if (cell !== null && cell !== undefined && !Number.isNaN(cell)) this.isLoose = true;
      texts[index] = typeof cell === 'string' ? cell : spellTyped(cell, this.declared.shownAs);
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
      this.store = this.successorOf(store, capacity);
    } else if (store instanceof PackedText) store.append(cells);
    else if ((this.isTyped && cells.some(isIdentifier)) || !store?.append(cells, capacity)) this.store = undefined;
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
    const packed = new PackedText();
    packed.append(Array.from(codes.subarray(0, rowCount), (code) => spellings[code]));
    return packed;
  }
}
