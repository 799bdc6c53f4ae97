import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { checkLimit } from '../../model/limits';
import type { Source } from '../source';
import { asDamage, chunkSize } from './reader';

/** Four bytes of Zstandard can stand for 128 KB, and the library unpacks all that it is given at once. */
const zstdStep = 2 ** 10;

export async function* gunzipped(source: Source): AsyncGenerator<Buffer> {
  try {
    // A failure at either step ends the iteration with that error.
    yield* pipeline(source.chunks(chunkSize / 4), createGunzip({ chunkSize }), () => {});
  } catch (error) {
    throw asDamage(error, source, 'gzip');
  }
}

export async function* unzstd(source: Source): AsyncGenerator<Buffer> {
  const { Decompress } = await import('fzstd');
  const blocks: Buffer[] = [];
  const decompressor = new Decompress((block) => {
    // The library moves its whole window after each block, and tells a frame's window only in its state.
    checkLimit('zstdWindow', (decompressor as unknown as { s?: { e?: number } }).s?.e ?? 0, source.name);
    blocks.push(Buffer.from(block));
  });
  try {
    for await (const chunk of source.chunks(chunkSize / 4))
      for (let start = 0; start < chunk.length; start += zstdStep) {
        decompressor.push(chunk.subarray(start, start + zstdStep));
        yield* blocks.splice(0);
      }
    decompressor.push(new Uint8Array(0), true);
    yield* blocks;
  } catch (error) {
    throw asDamage(error, source, 'zstd');
  }
}
