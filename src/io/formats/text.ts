import { pipeline, type Duplex } from 'node:stream';
import { createGunzip } from 'node:zlib';
import AutoDetectDecoderStream from 'autodetect-decoder-stream';
import iconv from 'iconv-lite';
import { UserError } from '../../model/user-error';
import type { TableBuilder } from '../columns/table-builder';
import type { Source } from '../source';
import { readCsv } from './csv';
import { readJsonLines } from './json-lines';
import type { Reader } from './reader';

type Packing = 'none' | 'gzip';

/** A chunk's cells then die young, before the garbage collector would copy them. */
const chunkSize = 2 ** 16;
const commonEncodings = [
  'windows-1252',
  'utf-8',
  'utf-16le',
  'windows-1250',
  'windows-1251',
  'shift_jis',
  'gbk',
  'euc-kr',
];
// eslint-disable-next-line no-control-regex
const controlCharacters = /[\0-\x08\x0e-\x1a]/g;

function decoderFor(encoding: string | undefined): Duplex {
  if (encoding === undefined) return new AutoDetectDecoderStream({ consumeSize: chunkSize });
  if (iconv.encodingExists(encoding)) return iconv.decodeStream(encoding) as unknown as Duplex;
  throw new UserError(`There is no encoding "${encoding}". Use one such as ${commonEncodings.join(', ')}.`);
}

function unknownEncoding(where: string): UserError {
  return new UserError(`${where} has bytes in an unknown text encoding. Name it, as in --encoding windows-1252.`, {
    option: 'encoding',
    prompt: `${where} has bytes in an unknown text encoding. Which was it saved in?`,
    candidates: commonEncodings.map((value) => ({ value })),
  });
}

function checkIsText({ name }: Source, start: string): void {
  if ((start.match(controlCharacters)?.length ?? 0) < Math.max(2, start.length / 20)) return;
  const remedy = 'Save it as CSV, Parquet, Arrow, JSON Lines or xlsx; if it is UTF-16 text, use --encoding utf-16le.';
  throw new UserError(`${name} is a binary file, not a table. ${remedy}`);
}

/** The part's text, in which every kind of line end is "\n". */
async function* textOf(
  source: Source,
  table: TableBuilder,
  packing: Packing,
  encoding: string | undefined,
): AsyncGenerator<string, void> {
  const decoder = decoderFor(encoding);
  // A failure at any step ends the loop below with that error.
  if (packing === 'gzip') pipeline(source.chunks(chunkSize / 4), createGunzip({ chunkSize }), decoder, () => {});
  else pipeline(source.chunks(chunkSize), decoder, () => {});
  let length = 0;
  let endsInReturn = false;
  try {
    for await (const chunk of decoder as AsyncIterable<string>) {
      if (length === 0) checkIsText(source, chunk);
      if (encoding === undefined && chunk.includes('\uFFFD')) throw unknownEncoding(source.name);
      table.checkGrowing('unpackedBytes', (length += chunk.length));
      source.report();
      const text: string = endsInReturn && chunk.startsWith('\n') ? chunk.slice(1) : chunk;
      endsInReturn = text.endsWith('\r');
      yield text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code?.startsWith('Z_'))
      throw new UserError(`${source.name} is a gzip file that is cut short or damaged (${message}). Save it again.`);
    throw message.startsWith('Encoding not recognized') ? unknownEncoding(source.name) : error;
  }
}

export function textReader(packing: Packing): Reader {
  return async (source, table, { encoding }) => {
    const chunks = textOf(source, table, packing, encoding);
    const start = (await chunks.next()).value ?? '';
    const whole = async function* (): AsyncGenerator<string> {
      yield start;
      yield* chunks;
    };
    const format = /^\s*(\{\s*["}]|\[\s*[[\]{])/.test(start) ? 'jsonl' : 'csv';
    try {
      await (format === 'csv' ? readCsv : readJsonLines)(source.name, whole(), table);
    } finally {
      await chunks.return();
    }
    return format;
  };
}
