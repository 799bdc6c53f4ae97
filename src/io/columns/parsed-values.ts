import { decode, type Codes } from '../../engine/table/table';
import { Habits } from './habits';
import { isMissingValue } from './missing';
import type { Notation, Parsing, Texts } from './notation';

/** Cells as numbers or dates, in a notation that the column's first rows have settled. */
export class ParsedValues {
  rowCount = 0;
  readonly habits: Habits;
  readonly missing = new Set<string>();
  private buffer = new Float64Array(0);
  private offsetBuffer: Int16Array | undefined;

  constructor(readonly notation: Notation) {
    this.habits = new Habits(notation);
  }

  get values(): Float64Array {
    return this.buffer.subarray(0, this.rowCount);
  }

  get offsets(): Int16Array | undefined {
    return this.offsetBuffer?.subarray(0, this.rowCount);
  }

  /** Room for the next `count` rows, for the caller to fill. `capacity` is the size to grow to, if that is needed. */
  extend(count: number, capacity: number): Float64Array {
    if (this.rowCount + count > this.buffer.length) {
      const { values, offsets } = this;
      (this.buffer = new Float64Array(capacity)).set(values);
      if (offsets) (this.offsetBuffer = new Int16Array(capacity)).set(offsets);
    }
    return this.buffer.subarray(this.rowCount, (this.rowCount += count));
  }

  /** Takes the rows so far, from a reading of their texts. Without `codes`, each row has a text of its own. */
  start(reading: Parsing, texts: Texts, codes: Codes | undefined, capacity: number): this {
    const values = this.extend(texts.rowCount, capacity);
    if (codes) decode(codes, reading.values, values);
    else values.set(reading.values);
    for (const spelling of [...reading.missing, ...reading.strays]) this.missing.add(spelling);
    if (!this.notation.written) return this;
    const offsets = reading.values.map((value, index) =>
      Number.isNaN(value) ? 0 : this.habits.note(texts.textAt(index)),
    );
    if (offsets.some((offset) => offset !== 0))
      for (let row = 0; row < values.length; row++) this.setOffset(row, offsets[codes ? codes[row] : row]);
    return this;
  }

  /** False if a cell does not fit the notation. */
  append(cells: readonly string[], capacity: number): boolean {
    const firstRow = this.rowCount;
    const values = this.extend(cells.length, capacity);
    const { parse, written } = this.notation;
    for (let index = 0; index < cells.length; index++) {
      const value = parse(cells[index]);
      values[index] = value;
      if (!Number.isNaN(value)) {
        if (written) this.setOffset(firstRow + index, this.habits.note(cells[index]));
      } else if (!this.missing.has(cells[index])) {
        if (!isMissingValue(cells[index])) return false;
        this.missing.add(cells[index]);
      }
    }
    return true;
  }

  private setOffset(row: number, minutes: number): void {
    if (minutes !== 0) (this.offsetBuffer ??= new Int16Array(this.buffer.length))[row] = minutes;
  }
}
