import type { Hash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { arrayBuffer } from 'node:stream/consumers';
import type { Part } from './parts';

const largeChunk = 2 ** 20;

/** The bytes of one part. A reader takes them once through `chunks` or `bytes`, which feeds the checksum. */
export class Source {
  readonly name: string;
  readonly size: number;
  /** How far into the part the reader is, from 0 to 1. A reader that jumps about sets it. */
  fraction = 0;

  constructor(
    private readonly part: Part,
    private readonly checksum: Hash,
    /** Shows progress, and throws once the run is cancelled. */
    readonly report: () => void,
  ) {
    this.name = part.name;
    this.size = part.size;
  }

  async *chunks(chunkSize: number): AsyncGenerator<Buffer> {
    let position = 0;
    for await (const chunk of createReadStream(this.part.path, { highWaterMark: chunkSize })) {
      this.checksum.update(chunk);
      position += chunk.length;
      this.fraction = Math.min(1, position / this.size);
      this.report();
      yield chunk;
    }
  }

  async bytes(): Promise<Buffer> {
    const bytes = await readFile(this.part.path);
    this.checksum.update(bytes);
    return bytes;
  }

  /** For a reader that takes only slices. */
  async checksumWhole(): Promise<void> {
    for await (const chunk of createReadStream(this.part.path, { highWaterMark: largeChunk })) {
      this.checksum.update(chunk);
      this.report();
    }
  }

  slice(start: number, end: number): Promise<ArrayBuffer> {
    return arrayBuffer(createReadStream(this.part.path, { start, end: end - 1, highWaterMark: largeChunk }));
  }
}
