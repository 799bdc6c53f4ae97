import { lstat } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';

export const withForwardSlashes = (path: string): string => path.replaceAll(sep, '/');

/** True of a broken link too. */
export const exists = (path: string): Promise<boolean> => lstat(path).then(Boolean, () => false);

/** The folders at or above `folder` that hold `name`, nearest first. */
export async function foldersHolding(name: string, folder: string): Promise<string[]> {
  const above = dirname(folder) === folder ? [] : await foldersHolding(name, dirname(folder));
  return (await exists(join(folder, name))) ? [folder, ...above] : above;
}
