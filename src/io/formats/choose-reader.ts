import { UserError } from '../../model/user-error';
import type { Source } from '../source';
import type { Reader } from './reader';
import { textReader } from './text';

/* eslint-disable no-control-regex -- the signatures are bytes */
const readers: readonly [signature: RegExp, load: () => Promise<Reader>][] = [
  [/^PAR1[\x00-\x1f]/, async () => (await import('./parquet')).readParquet],
  [/^(ARROW1\0|\xff{4})/, async () => (await import('./arrow')).readArrow],
  [/^PK\x03\x04/, async () => (await import('./workbook')).readWorkbook],
  [/^\x1f\x8b/, async () => textReader('gzip')],
];

const saveAsTable = 'Save the predictions as CSV or Parquet.';
const refusals: readonly [signature: RegExp, what: string, remedy: string][] = [
  [/^(\x28\xb5\x2f\xfd|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf)/, 'compressed in a way other than gzip', 'Unpack it first.'],
  [/^\xd0\xcf\x11\xe0/, 'an old or password-protected Excel workbook', 'Save it as xlsx or CSV, with no password.'],
  [/^FEA1\0/, 'in version 1 of Feather', 'Save it again with a current pandas, polars or arrow.'],
  [/^\x80[\x02-\x05]/, 'a Python pickle', saveAsTable],
  [/^\x93NUMPY/, 'a NumPy array', saveAsTable],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer', 'Run "git lfs pull" to fetch the file itself.'],
  [/^\s*<(!doctype|html|\?xml)/i, 'a web page or XML', saveAsTable],
];

/** By the first bytes, since a file's name often lies. */
export async function chooseReader(source: Source): Promise<Reader> {
  const head = Buffer.from(await source.slice(0, 64)).toString('latin1');
  for (const [signature, what, remedy] of refusals)
    if (signature.test(head)) throw new UserError(`${source.name} is ${what}. ${remedy}`);
  const [, load] = readers.find(([signature]) => signature.test(head)) ?? [];
  return load ? load() : textReader('none');
}
