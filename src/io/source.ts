import type { Hash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { UserError } from '../model/message';
import type { Part } from './parts';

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
    const bytes = Buffer.from(await this.slice(0, this.size));
    this.checksum.update(bytes);
    return bytes;
  }

  /** For a reader that takes only slices. */
  async checksumWhole(): Promise<void> {
    for await (const chunk of createReadStream(this.part.path, { highWaterMark: 2 ** 20 })) {
      this.checksum.update(chunk);
      this.report();
    }
  }

  async slice(start: number, end: number): Promise<ArrayBuffer> {
    const bytes = new Uint8Array(Math.min(end, this.size) - start);
    const file = await open(this.part.path);
    try {
      for (let filled = 0; filled < bytes.length;) {
        const { bytesRead } = await file.read(bytes, filled, bytes.length - filled, start + filled);
        if (bytesRead === 0) throw new UserError('endsEarly', [this.name]);
        filled += bytesRead;
      }
    } finally {
      await file.close();
    }
    return bytes.buffer;
  }
}
