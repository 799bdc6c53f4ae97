import type { Readable } from 'node:stream';
import crc32 from 'crc-32';
import yauzl from 'yauzl';
import { checkLimit } from '../../model/limits';
import { message, UserError } from '../../model/message';
import type { TableBuilder } from '../columns/table-builder';
import type { Source } from '../source';
import { chooseTable } from './choose-table';
import { asDamage, decoding } from './reader';

export interface ZippedFile {
  /** When unpacked. The library fails where the file turns out longer. */
  readonly size: number;
  chunks(): AsyncGenerator<Buffer>;
}

/** Its files by their paths. */
export type Archive = ReadonlyMap<string, ZippedFile>;

const isBookkeeping = /(^|\/)(\.[^./]|__MACOSX\/|_SUCCESS$|(readme|licen[cs]e)(\.(md|txt|rst|html|pdf))?$)|\/$/i;
const otherSpreadsheet = /^(xl\/workbook\.bin|content\.xml|Index\/Document\.iwa)$/;

class SourceReader extends yauzl.RandomAccessReader {
  constructor(private readonly source: Source) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return this.source.stream(start, end, 2 ** 16);
  }
}

async function* unzipped(zip: yauzl.ZipFile, entry: yauzl.Entry, source: Source): AsyncGenerator<Buffer> {
  if (!entry.canDecodeFileData()) throw new UserError('noTable', [source.name, message('lockedZip')]);
  try {
    let checksum = 0;
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32.buf(chunk, checksum);
      yield chunk;
    }
    if (checksum >>> 0 !== entry.crc32) throw new RangeError('CRC-32');
  } catch (error) {
    throw asDamage(error, source, 'zip');
  }
}

export function openZip(source: Source): Promise<Archive> {
  return decoding(source, 'zip', async () => {
    // Decoding the names would refuse absolute paths, which do no harm where nothing is written.
    const options = { autoClose: false, decodeStrings: false };
    const zip = await yauzl.fromRandomAccessReaderPromise(new SourceReader(source), source.size, options);
    checkLimit('files', zip.entryCount, source.name);
    const archive = new Map<string, ZippedFile>();
    for await (const entry of zip.eachEntry()) {
      const path = String(entry.fileName).replaceAll('\\', '/');
      archive.set(path, { size: entry.uncompressedSize, chunks: () => unzipped(zip, entry, source) });
      source.report();
    }
    return archive;
  });
}

/** The bytes of the archive's one table, or of the one that is asked for. */
export async function* tableInZip(
  archive: Archive,
  source: Source,
  table: TableBuilder,
  wanted: string | undefined,
): AsyncGenerator<Buffer> {
  const files = [...archive]
    .filter(([name, { size }]) => size > 0 && !isBookkeeping.test(name))
    .map(([name, file]) => ({ name, ...file }));
  if (files.length === 0) throw new UserError('emptyFile', [source.name]);
  if (files.some(({ name }) => otherSpreadsheet.test(name)))
    throw new UserError('noTable', [source.name, message('otherSpreadsheet')]);
  if (files.every(({ name }) => name.endsWith('.npy')))
    throw new UserError('noTable', [source.name, message('numpyArray')]);
  const { name, size, chunks } = chooseTable(files, wanted, table);
  table.layout.member = name;
  checkLimit('unpackedBytes', size, source.name);
  await source.checksumWhole();
  let position = 0;
  for await (const chunk of chunks()) {
    source.fraction = (position += chunk.length) / size;
    yield chunk;
  }
}
