import type { Codes } from './table';
import { addOutcome, emptyTally, type Tally } from './tally';

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

const lowestRow = (word: number, bits: number): number => 32 * word + 31 - Math.clz32(bits & -bits);

/** Some rows of a table, as a bit for each. It never changes, and combining two costs a step for every 32 rows. */
export class RowSet {
  private readonly words: Int32Array;
  private knownSize?: number;

  /** The empty set. */
  constructor(readonly rowCount: number) {
    this.words = new Int32Array(Math.ceil(rowCount / 32));
  }

  static all(rowCount: number): RowSet {
    const set = new RowSet(rowCount);
    set.words.fill(-1);
    if (rowCount % 32 > 0) set.words[rowCount >>> 5] = ~(-1 << rowCount);
    return set;
  }

  static where(rowCount: number, isInside: (row: number) => boolean): RowSet {
    const set = new RowSet(rowCount);
    const { words } = set;
    for (let row = 0; row < rowCount; row++) words[row >>> 5] |= +isInside(row) << row;
    return set;
  }

  static of(rowCount: number, rows: Uint32Array): RowSet {
    const set = new RowSet(rowCount);
    for (let index = 0; index < rows.length; index++) set.words[rows[index] >>> 5] |= 1 << rows[index];
    return set;
  }

  /** From `least` to `most`, both included. Several times as fast as `where`. */
  static between(values: Float64Array, least: number, most: number): RowSet {
    const set = new RowSet(values.length);
    const { words } = set;
    for (let word = 0, row = 0; row < values.length; word++) {
      let bits = 0;
      for (const end = Math.min(values.length, row + 32); row < end; row++)
        bits |= (+(values[row] >= least) & +(values[row] <= most)) << row;
      words[word] = bits;
    }
    return set;
  }

  /** `isWanted` is by code. Several times as fast as `where`. */
  static withCodes(codes: Codes, isWanted: Uint8Array): RowSet {
    const set = new RowSet(codes.length);
    for (let word = 0, row = 0; row < codes.length; word++) {
      let bits = 0;
      for (const end = Math.min(codes.length, row + 32); row < end; row++) bits |= isWanted[codes[row]] << row;
      set.words[word] = bits;
    }
    return set;
  }

  /** For the kernel to copy: the lowest bit of the first byte is row 0. */
  get bits(): ArrayBufferView {
    return this.words;
  }

  get size(): number {
    return (this.knownSize ??= this.countShared(this));
  }

  has(row: number): boolean {
    return ((this.words[row >>> 5] >>> row) & 1) === 1;
  }

  and(other: RowSet): RowSet {
    return this.combine(other, 0, 0);
  }

  or(other: RowSet): RowSet {
    return this.combine(other, -1, -1);
  }

  without(other: RowSet): RowSet {
    return this.combine(other, 0, -1);
  }

  countShared({ words: others }: RowSet): number {
    const { words } = this;
    let count = 0;
    for (let word = 0; word < words.length; word++) count += countBits(words[word] & others[word]);
    return count;
  }

  isDisjointFrom({ words: others }: RowSet): boolean {
    return this.words.every((bits, word) => (bits & others[word]) === 0);
  }

  /** Shared rows over the rows in either. */
  jaccard(other: RowSet): number {
    const shared = this.countShared(other);
    return shared && shared / (this.size + other.size - shared);
  }

  /** Ascending. This and `tally` cost as much as the set has rows. */
  indices(): Uint32Array {
    const { words } = this;
    const rows = new Uint32Array(this.size);
    for (let word = 0, next = 0; word < words.length; word++)
      for (let bits = words[word]; bits !== 0; bits &= bits - 1) rows[next++] = lowestRow(word, bits);
    return rows;
  }

  /** `values` is by row of the table. */
  tally(values: Float64Array): Tally {
    const { words } = this;
    const tally = emptyTally();
    for (let word = 0; word < words.length; word++)
      for (let bits = words[word]; bits !== 0; bits &= bits - 1) addOutcome(tally, values[lowestRow(word, bits)]);
    return tally;
  }

  /** An "and" of the two, each negated where its flip is -1. Negating both and the result makes an "or". */
  private combine({ words: others }: RowSet, ownFlip: number, otherFlip: number): RowSet {
    const set = new RowSet(this.rowCount);
    const [words, combined] = [this.words, set.words];
    for (let word = 0; word < words.length; word++)
      combined[word] = ((words[word] ^ ownFlip) & (others[word] ^ otherFlip)) ^ ownFlip;
    return set;
  }
}
