import { createHash } from 'node:crypto';
import type { Texts } from './notation';

/** A longer cell is a long text, which a key, a vector or a file's bytes need not be kept as. */
export const longestKeptText = 256;
/** So many of the longest cells still fit in one string. */
const blockLength = 512;

const longestGap = 16;

/** Only a short cell, or one that starts with a blank, can stand for no value. */
export const mayBeGap = (cell: string): boolean => cell.length <= longestGap || cell.charCodeAt(0) <= 32;

interface Block {
  readonly mayHoldGaps: boolean;
  readonly bytes: Buffer;
  readonly encoding: 'latin1' | 'utf16le';
  /** Where each cell starts in `bytes`, and where the last one ends. */
  readonly offsets: Uint32Array;
}

/** A long text is cut, and ends in a digest of the whole, so that two keys stay apart. Cutting it again changes nothing. */
export function shortened(text: string): string {
  if (text.length <= longestKeptText) return text;
  const whole = text.trim().normalize();
  if (whole.length <= longestKeptText) return whole;
  const digest = createHash('sha256').update(whole).digest('base64url').slice(0, 15);
  return `${whole.slice(0, longestKeptText - digest.length - 1)}…${digest}`;
}

const vectorStart = /^(array\(|tensor\()?[[(][-+.\deE,;\s[\]()]+$/;
const bytesStart = /^[\w+/=:;,.-]+$|\0/;
const [longestIdList, longestWord] = [1500, 10_000];

/** All but a vector, and a file such as an image, in base 64 or as it is. */
export function isKeptWhole(text: string): boolean {
  const start = text.slice(0, longestKeptText);
  if (vectorStart.test(start)) return text.length <= longestIdList && !start.includes('.');
  return text.length <= longestWord || !bytesStart.test(start);
}

function pack(cells: readonly string[]): Block {
  const text = cells.join('');
  const encoding = Buffer.byteLength(text) === text.length ? 'latin1' : 'utf16le';
  const width = encoding === 'latin1' ? 1 : 2;
  const offsets = new Uint32Array(cells.length + 1);
  for (let index = 0; index < cells.length; index++) offsets[index + 1] = offsets[index] + cells[index].length * width;
  return { bytes: Buffer.from(text, encoding), encoding, offsets, mayHoldGaps: cells.some(mayBeGap) };
}

/** Cells laid end to end outside the JavaScript heap, at four bytes a cell above their text. */
export class PackedText implements Texts {
  rowCount = 0;
  longest = 0;
  /** The characters of the long cells that are kept whole. */
  longLength = 0;
  private readonly blocks: Block[] = [];
  private unpacked: string[] = [];

  get length(): number {
    return this.rowCount;
  }

  append(cells: readonly string[]): void {
    for (const cell of cells) {
      if (cell.length > this.longest) this.longest = cell.length;
      const isLong = cell.length > longestKeptText;
      const isCut = isLong && !isKeptWhole(cell);
      if (isLong && !isCut) this.longLength += cell.length;
      this.unpacked.push(isCut ? shortened(cell) : cell);
      if (this.unpacked.length === blockLength) this.seal();
    }
    this.rowCount += cells.length;
  }

  /** Call after the last cell, before any is read. */
  seal(): void {
    if (this.unpacked.length > 0) this.blocks.push(pack(this.unpacked));
    this.unpacked = [];
  }

  textAt(row: number): string {
    const { bytes, encoding, offsets } = this.blocks[Math.floor(row / blockLength)];
    return bytes.toString(encoding, offsets[row % blockLength], offsets[(row % blockLength) + 1]);
  }

  /** All cells in order, or those of some blocks, which is quicker than asking for each. */
  *batches(isWanted: (block: Block) => boolean = () => true): Generator<string[]> {
    for (const { bytes, encoding, offsets } of this.blocks.filter(isWanted)) {
      const [text, shift] = [bytes.toString(encoding), encoding === 'latin1' ? 0 : 1];
      const cells = new Array<string>(offsets.length - 1);
      for (let index = 0; index < cells.length; index++)
        cells[index] = text.slice(offsets[index] >> shift, offsets[index + 1] >> shift);
      yield cells;
    }
  }

  rowsAt(): number {
    return 1;
  }
}
