import { allocateCodes, type Codes } from '../../engine/table/table';
import type { Texts } from './notation';

const shortcutCount = 1024;

/** A piece of a string keeps the whole string alive, which here would be a chunk of the file. */
function detached(text: string): string {
  return text.length < 13 ? text : Buffer.from(text).toString();
}

/** Cells as codes of their exact spellings. */
export class Dictionary {
  readonly spellings: string[] = [];
  codes: Codes = new Uint8Array(0);
  rowCount = 0;
  longest = 0;
  private readonly codeOf = new Map<string, number>();
  /** The last code seen for a few of a cell's characters. Comparing with that is twice as fast as hashing the cell. */
  private readonly shortcuts = new Int32Array(shortcutCount).fill(-1);

  /** `capacity` is the number of rows to make room for, if more room is needed. */
  append(cells: readonly string[], capacity: number): void {
    if (this.rowCount + cells.length > this.codes.length) this.reallocate(capacity);
    const { spellings, shortcuts, rowCount } = this;
    let { codes } = this;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index];
      const last = cell.length - 1;
      const mix =
        last < 0 ? 0 : last * 61 + cell.charCodeAt(0) * 199 + cell.charCodeAt(last >> 1) * 37 + cell.charCodeAt(last);
      const slot = mix & (shortcutCount - 1);
      let code = shortcuts[slot];
      if (code < 0 || spellings[code] !== cell) {
        code = shortcuts[slot] = this.codeOf.get(cell) ?? this.add(cell, rowCount + index);
        codes = this.codes;
      }
      codes[rowCount + index] = code;
    }
    this.rowCount += cells.length;
  }

  texts(): Texts {
    const { spellings, codes, rowCount } = this;
    let counts: Uint32Array | undefined;
    const rowsAt = (code: number): number => {
      if (!counts) {
        counts = new Uint32Array(spellings.length);
        for (let row = 0; row < rowCount; row++) counts[codes[row]]++;
      }
      return counts[code];
    };
    return { length: spellings.length, rowCount, textAt: (code) => spellings[code], rowsAt };
  }

  /** Fills `values` with each row's entry of `valueOfCode`. */
  expand<Values extends Codes | Float64Array>(valueOfCode: ArrayLike<number>, values: Values): Values {
    const { codes, rowCount } = this;
    for (let row = 0; row < rowCount; row++) values[row] = valueOfCode[codes[row]];
    return values;
  }

  private add(cell: string, filled: number): number {
    const spelling = detached(cell);
    const code = this.spellings.push(spelling) - 1;
    this.codeOf.set(spelling, code);
    this.longest = Math.max(this.longest, cell.length);
    if (code === 2 ** 8 || code === 2 ** 16) this.reallocate(this.codes.length, filled);
    return code;
  }

  private reallocate(capacity: number, filled = this.rowCount): void {
    const codes = allocateCodes(capacity, this.spellings.length);
    codes.set(this.codes.subarray(0, filled));
    this.codes = codes;
  }
}
