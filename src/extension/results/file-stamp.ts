import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { InputFile } from '../../model/input';

interface Footprint {
  bytes: number;
  stamp: string;
}

/** Of a file, or of a folder with its partitions. A missing file has no bytes and an empty stamp. */
export async function footprintOf(path: string, depth = 3): Promise<Footprint> {
  try {
    const stats = await stat(path);
    if (!stats.isDirectory() || depth === 0) return { bytes: stats.size, stamp: `${stats.size}@${stats.mtimeMs}` };
    const names = (await readdir(path)).filter((name) => !name.startsWith('.'));
    const parts = await Promise.all(names.map((name) => footprintOf(join(path, name), depth - 1)));
    return { bytes: parts.reduce((sum, part) => sum + part.bytes, 0), stamp: parts.map((part) => part.stamp).join() };
  } catch {
    return { bytes: 0, stamp: '' };
  }
}

/** Changes whenever one of the files is written. */
export async function stampOf(paths: readonly string[]): Promise<string> {
  const footprints = await Promise.all(paths.map((path) => footprintOf(path)));
  return footprints.map(({ stamp }) => stamp).join(';');
}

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
