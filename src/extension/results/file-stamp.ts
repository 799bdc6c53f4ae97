import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';

import { versionsOf } from '../../io/parts';
import type { InputFile } from '../../model/input';

/** Changes whenever one of the files is written. */
export const stampOf = async (paths: readonly string[]): Promise<string> => (await versionsOf(paths)).join(';');

/** Whether the files still hold the bytes that a result was made from. A folder never does. */
export async function stillHold(paths: readonly string[], inputs: readonly InputFile[]): Promise<boolean> {
  try {
    const hashes = await Promise.all(paths.map(sha256Of));
    return hashes.join() === inputs.map(({ sha256 }) => sha256).join();
  } catch {
    return false;
  }
}

async function sha256Of(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}
