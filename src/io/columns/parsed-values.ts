import { isMissingValue } from './missing';
import type { Notation } from './notation';

/** Cells as numbers or dates, in a notation that the column's first rows have settled. */
export class ParsedValues {
  rowCount = 0;
  hasPercent = false;
  readonly missing = new Set<string>();
  private buffer = new Float64Array(0);

  constructor(readonly notation: Notation) {}

  get values(): Float64Array {
    return this.buffer.subarray(0, this.rowCount);
  }

  /** Room for the next `count` rows, for the caller to fill. `capacity` is the size to grow to, if that is needed. */
  extend(count: number, capacity: number): Float64Array {
    if (this.rowCount + count > this.buffer.length) {
      const buffer = new Float64Array(capacity);
      buffer.set(this.values);
      this.buffer = buffer;
    }
    return this.buffer.subarray(this.rowCount, (this.rowCount += count));
  }

  /** False if a cell does not fit the notation. */
  append(cells: readonly string[], capacity: number): boolean {
    const values = this.extend(cells.length, capacity);
    const { parse, written } = this.notation;
    if (written?.decimal) this.hasPercent ||= cells.some((cell) => cell.includes('%'));
    for (let index = 0; index < cells.length; index++) {
      const value = parse(cells[index]);
      values[index] = value;
      if (!Number.isNaN(value) || this.missing.has(cells[index])) continue;
      if (!isMissingValue(cells[index])) return false;
      this.missing.add(cells[index]);
    }
    return true;
  }
}
