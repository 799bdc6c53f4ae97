import type { Hash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { arrayBuffer } from 'node:stream/consumers';
import type { Team } from '../model/team';

const largeChunk = 2 ** 20;

/** The bytes of one part. A reader takes them once through `chunks` or `bytes`, which feeds the checksum. */
export class Source {
  readonly name: string;
  readonly size: number;
  /** How far into the part the reader is, from 0 to 1. A reader that jumps about sets it. */
  fraction = 0;

  constructor(
    /** A file on disk, or one that has been unpacked into memory. */
    private readonly part: { name: string; size: number } & ({ path: string } | { bytes: Buffer }),
    private readonly checksum: Hash | undefined,
    /** Shows progress, and throws once the run is cancelled. */
    readonly report: () => void,
    /** Where the input is large enough to be worth sharing out. */
    readonly team?: Team,
  ) {
    this.name = part.name;
    this.size = part.size;
  }

  async *chunks(chunkSize: number): AsyncGenerator<Buffer> {
    let position = 0;
    for await (const chunk of this.stream(0, Infinity, chunkSize)) {
      this.checksum?.update(chunk);
      position += chunk.length;
      this.fraction = Math.min(1, position / this.size);
      this.report();
      yield chunk;
    }
  }

  async bytes(): Promise<Buffer> {
    const bytes = 'bytes' in this.part ? this.part.bytes : await readFile(this.part.path);
    this.checksum?.update(bytes);
    return bytes;
  }

  /** For a reader that takes only slices. */
  async checksumWhole(): Promise<void> {
    for await (const chunk of this.stream(0, Infinity)) {
      this.checksum?.update(chunk);
      this.report();
    }
  }

  slice(start: number, end: number): Promise<ArrayBuffer> {
    return arrayBuffer(this.stream(start, end));
  }

  stream(start: number, end: number, chunkSize = largeChunk): Readable {
    if ('path' in this.part) return createReadStream(this.part.path, { start, end: end - 1, highWaterMark: chunkSize });
    return Readable.from(piecesOf(this.part.bytes.subarray(start, end), chunkSize), { objectMode: false });
  }
}

function* piecesOf(bytes: Buffer, length: number): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += length) yield bytes.subarray(start, start + length);
}
