import iconv from 'iconv-lite';
import type { FileFormat } from '../../model/input';
import { hasCode, message, UserError } from '../../model/message';
import type { ReadingOptions } from '../../model/options/table';
import type { TableBuilder } from '../columns/table-builder';
import type { Source } from '../source';
import { CsvParser } from './csv';
import { detectEncoding, namedEncoding, unknownEncoding } from './encoding';
import { withoutRemarks } from './json-values';
import type { TextParser } from './reader';
import { SharedCsvParser } from './shared-csv';

// eslint-disable-next-line no-control-regex
const controlCharacters = /[\0-\x08\x0e-\x1a]/g;
const jsonStart = /^\s*(\{\s*["}]|\[\s*([[\]{]|("[^"\n]*"|-?[\d.]+)\s*,))/;
const firstArffLine = /^[ \t]*[^%\s].*/m;
const wordWithAccent = /[\w.-]{0,12}[\x80-\uffff][\w.\x80-\uffff-]{0,12}/;

async function parserFor(
  start: string,
  { name, team, report }: Source,
  table: TableBuilder,
  sheet?: string,
): Promise<TextParser> {
  if ((start.match(controlCharacters)?.length ?? 0) >= Math.max(2, start.length / 20))
    throw new UserError('noTable', [name, message('binary')], 'encoding');
  if (jsonStart.test(withoutRemarks(start))) return new (await import('./json')).JsonParser(name, table, sheet);
  if (/^\s*@relation\s/i.test(firstArffLine.exec(start)?.[0] ?? ''))
    return new (await import('./arff')).ArffParser(name, table);
  const parser = new CsvParser(name, table);
  return team ? new SharedCsvParser(parser, team, report) : parser;
}

/**
 * Each chunk's text, and whether all of its bytes fit the encoding. Every kind of line end becomes "\n", but after a first
 * line that ends so, "\r\n" is most likely part of a cell, and stays.
 */
async function* textOf(chunks: AsyncIterable<Buffer>, encoding: iconv.Encoding): AsyncGenerator<[string, boolean]> {
  const decoder = iconv.getDecoder(encoding);
  let [heldReturn, previous]: [string, Buffer] = ['', Buffer.alloc(0)];
  let lineEnd: RegExp | undefined;
  for await (const chunk of chunks) {
    const decoded = decoder.write(chunk);
    // The decoder's mark for a stray byte may also be the file's own.
    const fits =
      !decoded.includes('\uFFFD') ||
      Buffer.concat([previous, chunk]).includes(iconv.encode(decoded, encoding, { addBOM: false }));
    lineEnd ??= /^[^\r\n]*\n/.test(decoded) ? /\r(?!\n)/g : /\r\n?/g;
    const endsInReturn = decoded.endsWith('\r');
    const text = heldReturn + (endsInReturn ? decoded.slice(0, -1) : decoded);
    [heldReturn, previous] = [endsInReturn ? '\r' : '', chunk];
    yield [text.includes('\r') ? text.replace(lineEnd, '\n') : text, fits];
  }
  const rest = heldReturn + (decoder.end() ?? '');
  if (rest) yield [rest.replace(/\r\n?/g, '\n'), !rest.includes('\uFFFD')];
}

/** `start` is the first of `chunks`. */
export async function readText(
  start: Buffer,
  chunks: AsyncIterable<Buffer>,
  source: Source,
  table: TableBuilder,
  { encoding: given, sheet }: ReadingOptions,
): Promise<FileFormat> {
  const { name, report } = source;
  const encoding = given === undefined ? await detectEncoding(start, name) : namedEncoding(given);
  if (!/^utf-?8$/i.test(encoding)) table.layout.encoding = encoding;
  let parser: TextParser | undefined;
  let [length, isParsing] = [0, false];
  try {
    for await (const [text, fits] of textOf(chunks, encoding)) {
      // A few words can fit several code pages, so the user is shown one.
      const isGuess = !parser && given === undefined && !/^utf/i.test(encoding);
      if (
        isGuess &&
        !table.notices.some((notice) => hasCode(notice, 'encodingGuessed') && notice.params[1] === encoding)
      )
        table.notices.push(
          message('encodingGuessed', [name, encoding, wordWithAccent.exec(text)?.[0] ?? ''], 'encoding'),
        );
      parser ??= await parserFor(text, source, table, sheet);
      if (given === undefined && !fits) throw unknownEncoding(name);
      table.checkGrowing('unpackedBytes', (length += text.length));
      report();
      isParsing = true;
      parser.write(text);
      isParsing = false;
    }
    isParsing = true;
    return parser?.end() ?? 'csv';
  } catch (error) {
    if (!isParsing && error instanceof UserError) parser?.catchUp?.();
    throw error;
  } finally {
    parser?.close?.();
  }
}
