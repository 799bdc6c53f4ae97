import { countCodes } from '../../engine/table/statistics';
import { allocateCodes, decode, type Codes } from '../../engine/table/table';
import type { Texts } from './notation';

/** FNV-1a. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash ^ (hash >>> 15);
}

/** A piece of a string keeps the whole string alive, which here would be a chunk of the file. */
function detached(text: string): string {
  return text.length < 13 ? text : [text[0], text.slice(1)].join('');
}

/** Cells as codes of their exact spellings. */
export class Dictionary {
  readonly spellings: string[] = [];
  codes: Codes = new Uint8Array(0);
  rowCount = 0;
  longest = 0;
  /** Open addressing, in pairs of a hash and its code plus one. A `Map` is half as fast on strings it has never hashed. */
  private slots = new Int32Array(32);

  /** `capacity` is the number of rows to make room for, if more room is needed. */
  append(cells: readonly string[], capacity: number): void {
    if (this.rowCount + cells.length > this.codes.length) this.reallocate(capacity);
    const { spellings, rowCount } = this;
    let { codes, slots } = this;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index];
      const hash = hashOf(cell);
      let slot = (hash << 1) & (slots.length - 1);
      while (slots[slot + 1] !== 0 && (slots[slot] !== hash || spellings[slots[slot + 1] - 1] !== cell))
        slot = (slot + 2) & (slots.length - 1);
      let code = slots[slot + 1] - 1;
      if (code < 0) {
        code = this.add(cell, hash, rowCount + index);
        ({ codes, slots } = this);
      }
      codes[rowCount + index] = code;
    }
    this.rowCount += cells.length;
  }

  /** The cells of another dictionary. */
  appendCoded(spellings: readonly string[], codes: Codes, capacity: number): void {
    const first = this.rowCount;
    if (first + codes.length > this.codes.length) this.reallocate(capacity);
    // Each spelling is appended once, which gives its own code, and is then written over.
    this.append(spellings, capacity);
    const ownCodes = this.codes.slice(first, this.rowCount);
    this.rowCount = first + codes.length;
    decode(codes, ownCodes, this.codes.subarray(first, this.rowCount));
  }

  texts(): Texts {
    const { spellings, codes, rowCount } = this;
    let counts: Uint32Array | undefined;
    const rowsAt = (code: number): number =>
      (counts ??= countCodes(codes.subarray(0, rowCount), spellings.length))[code];
    return { length: spellings.length, rowCount, textAt: (code) => spellings[code], rowsAt };
  }

  private place(hash: number, entry: number): void {
    const { slots } = this;
    let slot = (hash << 1) & (slots.length - 1);
    while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
    slots[slot] = hash;
    slots[slot + 1] = entry;
  }

  private add(cell: string, hash: number, filled: number): number {
    const code = this.spellings.push(detached(cell)) - 1;
    this.place(hash, code + 1);
    if (code * 4 > this.slots.length) {
      const full = this.slots;
      this.slots = new Int32Array(full.length * 2);
      for (let slot = 0; slot < full.length; slot += 2)
        if (full[slot + 1] !== 0) this.place(full[slot], full[slot + 1]);
    }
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
