import { message, UserError, type PlainCode } from '../../model/message';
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

const refusals: readonly [signature: RegExp, what: PlainCode][] = [
  [/^(\x28\xb5\x2f\xfd|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf)/, 'otherCompression'],
  [/^\xd0\xcf\x11\xe0/, 'oldWorkbook'],
  [/^FEA1\0/, 'oldFeather'],
  [/^\x80[\x02-\x05]/, 'pickle'],
  [/^\x93NUMPY/, 'numpyArray'],
  [/^version https:\/\/git-lfs/, 'lfsPointer'],
  [/^\s*<(!doctype|html|\?xml)/i, 'markup'],
];

/** By the first bytes, since a file's name often lies. */
export async function chooseReader(source: Source): Promise<Reader> {
  const head = Buffer.from(await source.slice(0, 64)).toString('latin1');
  for (const [signature, what] of refusals)
    if (signature.test(head)) throw new UserError('noTable', [source.name, message(what)]);
  const [, load] = readers.find(([signature]) => signature.test(head)) ?? [];
  return load ? load() : textReader('none');
}
