import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { checkLimit } from '../model/limits';
import { message, UserError } from '../model/message';
import { withoutPasswords } from '../model/database';
import { partName } from '../model/part-names';

/** A file, or one of the files in a folder that together hold a table. */
export interface Part {
  readonly path: string;
  /** For messages. */
  readonly name: string;
  readonly size: number;
  /** Differs after any write. */
  readonly version: string;
  /** The columns that folder names such as `region=EU` give to every row of this part. */
  readonly partition: ReadonlyMap<string, string | null>;
}

const nullPartition = '__HIVE_DEFAULT_PARTITION__';
const bookkeepingFile = /^[._]/;
const partitionFolder = /^([^=]+)=(.*)$/;
const transactionLogs = ['_delta_log', '.hoodie'];

/** Turns a failure of the file system into a message, and leaves any other error as it is. */
export function explainFileError(error: unknown, path: string): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (syscall === undefined) return error;
  if (code === 'ENOENT' || code === 'ENOTDIR') return new UserError('noFile', [withoutPasswords(path)]);
  return new UserError('unreadable', [path, String(code)]);
}

async function partsInFolder(path: string, name: string, partition: Part['partition']): Promise<Part[]> {
  const entries = await readdir(path, { withFileTypes: true });
  const folders = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  const isIceberg = folders.includes('data') && folders.includes('metadata');
  if (isIceberg || folders.some((folder) => transactionLogs.includes(folder)))
    throw new UserError('noTable', [name, message('versionedTable')]);
  // Padded, so that part.10 follows part.9.
  const sortKey = (entryName: string): string => entryName.replace(/\d+/g, (digits) => digits.padStart(12, '0'));
  const parts: Part[] = [];
  for (const entry of entries.sort((a, b) => (sortKey(a.name) < sortKey(b.name) ? -1 : 1))) {
    const [, key, value] = (entry.isDirectory() && partitionFolder.exec(entry.name)) || [];
    if (key === undefined && bookkeepingFile.test(entry.name)) continue;
    const inner = new Map(partition);
    if (key !== undefined) inner.set(unescape(key), value === nullPartition ? null : unescape(value));
    for (const part of await partsAt(join(path, entry.name), `${name}/${entry.name}`, inner)) parts.push(part);
    checkLimit('files', parts.length, name);
  }
  return parts;
}

async function partsAt(path: string, name: string, partition: Part['partition']): Promise<Part[]> {
  const stats = await stat(path);
  if (stats.isDirectory()) return partsInFolder(path, name, partition);
  if (!stats.isFile()) throw new UserError('noTable', [name, message('pipe')]);
  const version = [path, stats.size, stats.mtimeMs, stats.ctimeMs].join();
  return stats.size === 0 ? [] : [{ path, name, size: stats.size, version, partition }];
}

/** The parts that hold bytes, in a fixed order. */
export async function listParts(path: string): Promise<Part[]> {
  const parts = await partsAt(path, basename(path), new Map()).catch((error: unknown) => {
    throw explainFileError(error, path);
  });
  if (parts.length === 0) throw new UserError('emptyFile', [basename(path)]);
  return parts;
}

/** Whether a writer of tables named it. */
export const isWritersPart = ({ path }: Part): boolean => partName.test(basename(path));

/** For a part below folders such as `region=EU`, the folder of its whole table. Any other path is its own table. */
export async function partitionedTableOf(path: string): Promise<string> {
  let folder = dirname(resolve(path));
  if (!partName.test(basename(path)) || !partitionFolder.test(basename(folder))) return path;
  if (!(await stat(path).catch(() => undefined))?.isFile()) return path;
  while (partitionFolder.test(basename(folder))) folder = dirname(folder);
  // Folders such as `lr=0.1` may also stand among a project's other files.
  const names = await readdir(folder).catch(() => ['']);
  return names.every((name) => bookkeepingFile.test(name) || partitionFolder.test(name)) ? folder : path;
}

export function versionOf(parts: readonly Part[]): string {
  return parts.map((part) => part.version).join('\n');
}

/** Changes whenever one of the files is written. A file that cannot be read has an empty version. */
export async function stampOf(paths: readonly string[]): Promise<string> {
  const versions = await Promise.all(paths.map((path) => listParts(path).then(versionOf, () => '')));
  return versions.join(';');
}
