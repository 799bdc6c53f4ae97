import { access, constants, realpath, stat, writeFile } from 'node:fs/promises';
import type { BigIntStats } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { refuseWriting, UserError } from '../model/message';
import { settingsFileName } from '../model/project';
import { isReplaceable } from './recognise';

const batchLength = 1 << 16;

const statOf = (path: string): Promise<BigIntStats | undefined> => stat(path, { bigint: true }).catch(() => undefined);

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

/** Cheap, so a caller can ask before a long audit. Files are compared by identity, which sees through any link. */
export async function checkDestination(path: string, inputs: readonly string[], isConfirmed = false): Promise<void> {
  const target = await realpath(path).catch(() => undefined);
  const folder = await realpath(dirname(path)).catch(refuseWriting(path));
  const real = target ?? resolve(folder, basename(path));
  const isSettings = [path, real].some((name) => basename(name).toLowerCase() === settingsFileName);
  if (isSettings || (await isAmong(real, await Promise.all(inputs.map(statOf)))))
    throw new UserError('overwritesInput', [path]);
  const existing = await statOf(path);
  if (existing?.isDirectory()) throw new UserError('reportIsFolder', [path]);
  await access(existing ? path : folder, constants.W_OK).catch(refuseWriting(path));
  if (existing?.isFile() && !isConfirmed && !(await isReplaceable(path).catch(refuseWriting(path))))
    throw new UserError('notOurReport', [path]);
}

/** Whole or not at all, and never over one of `inputs` or a `blindspot.json`. Any other file that is no report is replaced only where the user
 * has confirmed that. */
export async function writeReport(
  path: string,
  pieces: Iterable<string>,
  inputs: readonly string[],
  isConfirmed = false,
): Promise<void> {
  await checkDestination(path, inputs, isConfirmed);
  const bytes = Buffer.concat(Array.from(inBatches(pieces), (batch) => Buffer.from(batch)));
  const { default: writeAtomically } = await import('write-file-atomic');
  // A device or a pipe must be written to, not replaced.
  const isSpecial = (await statOf(path))?.isFile() === false;
  await (isSpecial ? writeFile(path, bytes) : writeAtomically(path, bytes)).catch(refuseWriting(path));
}
