import { pipeline, type Duplex } from 'node:stream';
import { createGunzip } from 'node:zlib';
import AutoDetectDecoderStream from 'autodetect-decoder-stream';
import iconv from 'iconv-lite';
import { message, UserError } from '../../model/message';
import type { TableBuilder } from '../columns/table-builder';
import type { Source } from '../source';
import { CsvParser } from './csv';
import { JsonLinesParser } from './json-lines';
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
  throw new UserError('noEncoding', [encoding, commonEncodings], 'encoding');
}

function unknownEncoding(file: string): UserError {
  return new UserError('unknownEncoding', [file], 'encoding').offering(commonEncodings);
}

function parserFor(start: string, name: string, table: TableBuilder): CsvParser | JsonLinesParser {
  if ((start.match(controlCharacters)?.length ?? 0) >= Math.max(2, start.length / 20))
    throw new UserError('noTable', [name, message('binary')], 'encoding');
  return /^\s*(\{\s*["}]|\[\s*[[\]{])/.test(start) ? new JsonLinesParser(name, table) : new CsvParser(name, table);
}

/** The part's text, in which every kind of line end is "\n". */
async function* textOf(source: Source, packing: Packing, encoding: string | undefined): AsyncGenerator<string> {
  const decoder = decoderFor(encoding);
  // A failure at any step ends the loop below with that error.
  if (packing === 'gzip') pipeline(source.chunks(chunkSize / 4), createGunzip({ chunkSize }), decoder, () => {});
  else pipeline(source.chunks(chunkSize), decoder, () => {});
  let endsInReturn = false;
  try {
    for await (const chunk of decoder as AsyncIterable<string>) {
      const text: string = endsInReturn && chunk.startsWith('\n') ? chunk.slice(1) : chunk;
      endsInReturn = text.endsWith('\r');
      yield text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
    }
  } catch (error) {
    const { code, message: cause } = error as NodeJS.ErrnoException;
    if (code?.startsWith('Z_')) throw new UserError('damagedGzip', [source.name, cause]);
    throw cause.startsWith('Encoding not recognized') ? unknownEncoding(source.name) : error;
  }
}

export function textReader(packing: Packing): Reader {
  return async (source, table, { encoding }) => {
    let parser: CsvParser | JsonLinesParser | undefined;
    let length = 0;
    for await (const text of textOf(source, packing, encoding)) {
      parser ??= parserFor(text, source.name, table);
      if (encoding === undefined && text.includes('\uFFFD')) throw unknownEncoding(source.name);
      table.checkGrowing('unpackedBytes', (length += text.length));
      source.report();
      parser.write(text);
    }
    parser?.end();
    return parser?.format ?? 'csv';
  };
}
