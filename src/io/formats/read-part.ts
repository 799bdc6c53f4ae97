import type { FileFormat } from '../../model/input';
import { message, UserError, type PlainCode } from '../../model/message';
import type { ReadingOptions } from '../../model/options/table';
import type { TableBuilder } from '../columns/table-builder';
import { Source } from '../source';
import { gunzipped, unzstd } from './compression';
import { chunkSize } from './reader';
import { readText } from './text';

/* eslint-disable no-control-regex -- the signatures are bytes */
const signatures = [
  [/^PAR1[\x00-\x1f]/, 'parquet'],
  [/^(ARROW1\0|\xff{4})/, 'arrow'],
  [/^PK(\x03\x04|\x05\x06)/, 'zip'],
  [/^\x1f\x8b/, 'gzip'],
  [/^(\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)/, 'zstd'],
] as const;

const refusals: readonly [signature: RegExp, what: PlainCode][] = [
  [/^(BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x04\x22\x4d\x18|[^]{257}ustar[\0 ][ 0])/, 'otherCompression'],
  [/^\xd0\xcf\x11\xe0/, 'oldWorkbook'],
  [/^FEA1\0/, 'oldFeather'],
  [/^\x80[\x02-\x05]/, 'pickle'],
  [/^\x93NUMPY/, 'numpyArray'],
  [/^(RD[XA][23]\n|X\n\0\0\0[\x02\x03])/, 'rData'],
  [/^(SQLite format 3\0|\x89HDF\r\n|ORC[\0-\x1f]|Obj\x01)/, 'otherStore'],
  [/^version https:\/\/git-lfs/, 'lfsPointer'],
  [/^\s*<(!doctype|html|\?xml)/i, 'markup'],
];

const headLength = 512;
/** A workbook in a gzip file in a zip archive. An archive can also hold itself. */
const mostLayers = 3;

/** By the first bytes, since a file's name often lies. */
function kindOf(start: Buffer, name: string): (typeof signatures)[number][1] | 'text' {
  const head = start.toString('latin1', 0, headLength);
  for (const [signature, what] of refusals)
    if (signature.test(head)) throw new UserError('noTable', [name, message(what)]);
  return signatures.find(([signature]) => signature.test(head))?.[1] ?? 'text';
}

/** At least a chunk's worth of the first bytes, and all chunks again. */
async function peek(chunks: AsyncGenerator<Buffer>): Promise<[start: Buffer, all: AsyncGenerator<Buffer>]> {
  let start = Buffer.alloc(0);
  for (let next; start.length < chunkSize && !(next = await chunks.next()).done;)
    start = Buffer.concat([start, next.value]);
  async function* all(): AsyncGenerator<Buffer> {
    yield start;
    yield* chunks;
  }
  return [start, all()];
}

/** For the formats whose readers jump about. */
async function inMemory(chunks: AsyncIterable<Buffer>, { name, report }: Source, table: TableBuilder): Promise<Source> {
  const held: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    table.checkGrowing('heldBytes', (size += chunk.length));
    held.push(chunk);
    report();
  }
  return new Source({ name, size, bytes: Buffer.concat(held) }, undefined, report);
}

/** Appends the rows of one part to the table, unpacking it as needed, and tells which format it was in. */
export async function readPart(
  source: Source,
  table: TableBuilder,
  options: ReadingOptions,
  layer = 1,
): Promise<FileFormat> {
  const kind = kindOf(Buffer.from(await source.slice(0, headLength)), source.name);
  if (kind === 'parquet') return (await import('./parquet')).readParquet(source, table, options);
  if (kind === 'arrow') return (await import('./arrow')).readArrow(source, table, options);
  if (layer > mostLayers) throw new UserError('noTable', [source.name, message('nestedArchives')]);
  let chunks: AsyncGenerator<Buffer>;
  if (kind === 'zip') {
    const { openZip, tableInZip } = await import('./zip');
    const archive = await openZip(source);
    if (archive.has('xl/workbook.xml'))
      return (await import('./workbook')).readWorkbook(archive, source, table, options);
    chunks = tableInZip(archive, source, table, options.sheet);
  } else chunks = kind === 'text' ? source.chunks(chunkSize) : { gzip: gunzipped, zstd: unzstd }[kind](source);
  try {
    const [start, all] = await peek(chunks);
    if (kindOf(start, source.name) === 'text') return await readText(start, all, source, table, options);
    return await readPart(await inMemory(all, source, table), table, options, layer + 1);
  } finally {
    await chunks.return(undefined);
  }
}
