import { access, constants, realpath, stat, writeFile } from 'node:fs/promises';
import type { BigIntStats } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { pathOptions } from '../model/defaults';
import { settingsFileName } from '../model/project';
import { UserError } from '../model/user-error';

const batchLength = 1 << 16;

const statOf = (path: string): Promise<BigIntStats | undefined> => stat(path, { bigint: true }).catch(() => undefined);

/** Every file that a request reads. */
export function inputPaths(file: string, options: Partial<Record<(typeof pathOptions)[number], string>>): string[] {
  return [file, ...pathOptions.flatMap((option) => options[option] ?? [])];
}

/** Joins small pieces, so that each write is worth its cost. */
export function* inBatches(pieces: Iterable<string>): Generator<string> {
  let batch = '';
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < batchLength) continue;
    yield batch;
    batch = '';
  }
  if (batch !== '') yield batch;
}

/** Whether `path` is one of the inputs or lies in one, since a folder of parts is an input too. */
async function isAmong(path: string, inputs: readonly (BigIntStats | undefined)[]): Promise<boolean> {
  const own = await statOf(path);
  if (own && inputs.some((input) => input?.dev === own.dev && input.ino === own.ino)) return true;
  return dirname(path) !== path && isAmong(dirname(path), inputs);
}

function cannotWrite(path: string, { code }: NodeJS.ErrnoException): UserError {
  if (code === 'ENOENT' || code === 'ENOTDIR')
    return new UserError(`Cannot write ${path}: its folder does not exist. Create it, or choose another place.`);
  return new UserError(`Cannot write ${path} (${code}). Check that you may write there and that the disk has room.`);
}

/** Cheap, so a caller can ask before a long audit. Files are compared by identity, which sees through any link. */
export async function checkDestination(path: string, inputs: readonly string[]): Promise<void> {
  const target = await realpath(path).catch(() => undefined);
  const folder = await realpath(dirname(path)).catch((error: NodeJS.ErrnoException) => {
    throw cannotWrite(path, error);
  });
  const real = target ?? resolve(folder, basename(path));
  const isSettings = [path, real].some((name) => basename(name).toLowerCase() === settingsFileName);
  if (isSettings || (await isAmong(real, await Promise.all(inputs.map(statOf)))))
    throw new UserError(`A report at ${path} would overwrite an input. Choose another name for it.`);
  const existing = await statOf(path);
  if (existing?.isDirectory()) throw new UserError(`${path} is a folder. Give the report a file name.`);
  await access(existing ? path : folder, constants.W_OK).catch((error: NodeJS.ErrnoException) => {
    throw cannotWrite(path, error);
  });
}

/** Whole or not at all, and never over one of `inputs` or a `blindspot.json`. */
export async function writeReport(path: string, pieces: Iterable<string>, inputs: readonly string[]): Promise<void> {
  await checkDestination(path, inputs);
  const bytes = Buffer.concat(Array.from(inBatches(pieces), (batch) => Buffer.from(batch)));
  const { default: writeAtomically } = await import('write-file-atomic');
  // A device or a pipe must be written to, not replaced.
  const isSpecial = (await statOf(path))?.isFile() === false;
  await (isSpecial ? writeFile(path, bytes) : writeAtomically(path, bytes)).catch((error: NodeJS.ErrnoException) => {
    throw cannotWrite(path, error);
  });
}
