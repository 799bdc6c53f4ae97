import {
  CompressionType,
  Precision,
  setCompressionCodec,
  tableFromIPC,
  Type,
  type DataType,
  type Table,
} from '@uwdata/flechette';
import { decompressZstd } from 'hyparquet-compressors';
import { decompressBlock } from 'lz4js';
import { checkLimit } from '../../model/limits';
import { widenFloat32Cells } from '../columns/cells';
import type { Source } from '../source';
import { withDictionariesFirst } from './arrow-footer';
import { decoding, withoutIndexName, type Reader } from './reader';

const batchLength = 2 ** 16;

/** The library's own walk over a frame misplaces the checksums that polars puts after each block. */
function decompressLz4Frame(frame: Uint8Array, unpacked: Uint8Array): void {
  const view = new DataView(frame.buffer, frame.byteOffset, frame.byteLength);
  const [checksumLength, sizeLength] = [frame[4] & 0x10 ? 4 : 0, frame[4] & 0x08 ? 8 : 0];
  let filled = 0;
  for (let at = 7 + sizeLength; view.getUint32(at, true) !== 0;) {
    const [isStored, length] = [view.getInt32(at, true) < 0, view.getUint32(at, true) & 0x7fffffff];
    if (isStored) unpacked.set(frame.subarray(at + 4, at + 4 + length), filled);
    filled = isStored ? filled + length : decompressBlock(frame, unpacked, at + 4, length, filled);
    at += 4 + length + checksumLength;
  }
  if (filled !== unpacked.length) throw new RangeError();
}

/** The library compares its output buffer with a number, which would spell out every byte as text. */
function decompressZstdInto(packed: Uint8Array, unpacked: Uint8Array): void {
  decompressZstd(packed, Object.assign(unpacked.subarray(), { valueOf: () => 0 }));
}

function decodeTable(source: Source, bytes: Buffer): Table {
  let unpackedBytes = 0;
  const register = (type: 0 | 1, unpack: (packed: Uint8Array, unpacked: Uint8Array) => unknown): void => {
    const decode = (packed: Uint8Array, length: number): Uint8Array => {
      checkLimit('arrowBytes', (unpackedBytes += length), source.name);
      source.report();
      const unpacked = new Uint8Array(length);
      unpack(packed, unpacked);
      return unpacked;
    };
    setCompressionCodec(type, { decode, encode: (plain) => plain });
  };
  register(CompressionType.LZ4_FRAME, decompressLz4Frame);
  register(CompressionType.ZSTD, decompressZstdInto);
  // A stream ends with an empty message and a file with its signature. Without either, whole batches may be gone.
  const ending = bytes.subarray(-8).toString('latin1');
  if (!ending.endsWith('ARROW1') && ending !== '\xff\xff\xff\xff\0\0\0\0') throw new RangeError();
  return tableFromIPC(ending.endsWith('ARROW1') ? withDictionariesFirst(bytes) : bytes, {
    useBigInt: true,
    useDate: true,
  });
}

function isFloat32(type: DataType): boolean {
  if (type.typeId === Type.Dictionary) return isFloat32(type.dictionary);
  return type.typeId === Type.Float && type.precision === Precision.SINGLE;
}

/** Arrow files and streams, and Feather, which is the same. */
export const readArrow: Reader = async (source, table) => {
  checkLimit('arrowBytes', source.size, source.name);
  const bytes = await source.bytes();
  const { schema, numRows, children } = await decoding(source, 'arrow', () => decodeTable(source, bytes));
  table.checkSize(table.rowCount + numRows, children.length);
  const columns = table.columnsOf(schema.fields.map(({ name }) => withoutIndexName(name)));
  source.fraction = 1;
  for (const [index, { data, type }] of children.entries())
    for (const batch of data)
      for (let start = 0; start < batch.length; start += batchLength) {
        const end = Math.min(batch.length, start + batchLength);
        const cells = await decoding(source, 'arrow', () => batch.slice(start, end));
        columns[index].appendCells(isFloat32(type) ? widenFloat32Cells(cells) : cells);
        source.report();
      }
  table.addRows(numRows);
  return 'arrow';
};
