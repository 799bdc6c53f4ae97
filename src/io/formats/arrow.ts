import {
  batchType,
  CompressionType,
  Endianness,
  setCompressionCodec,
  tableFromIPC,
  Type,
  type Batch,
  type Field,
  type StructType,
} from '@uwdata/flechette';
import { decompressZstd } from 'hyparquet-compressors';
import { decompressBlock } from 'lz4js';
import { checkLimit } from '../../model/limits';
import { message, UserError } from '../../model/message';
import type { Source } from '../source';
import { arrowMessages } from './arrow-messages';
import { decoding, type Reader } from './reader';
import {
  appendTyped,
  arrowReading,
  decimalOf,
  mapReading,
  structReading,
  typedColumns,
  type FieldReading,
} from './typed-fields';

const batchLength = 2 ** 16;

/** The library's own walk over a frame misplaces the checksums that polars puts after each block. */
function decompressLz4Frame(frame: Uint8Array, length: number): Uint8Array {
  const unpacked = new Uint8Array(length);
  const view = new DataView(frame.buffer, frame.byteOffset, frame.byteLength);
  const [checksumLength, sizeLength] = [frame[4] & 0x10 ? 4 : 0, frame[4] & 0x08 ? 8 : 0];
  let filled = 0;
  for (let at = 7 + sizeLength; view.getUint32(at, true) !== 0;) {
    const [isStored, size] = [view.getInt32(at, true) < 0, view.getUint32(at, true) & 0x7fffffff];
    if (isStored) unpacked.set(frame.subarray(at + 4, at + 4 + size), filled);
    filled = isStored ? filled + size : decompressBlock(frame, unpacked, at + 4, size, filled);
    at += 4 + size + checksumLength;
  }
  return unpacked.subarray(0, filled);
}

function registerCodecs(source: Source): void {
  const register = (type: 0 | 1, unpack: (packed: Uint8Array, length: number) => Uint8Array): void => {
    const decode = (packed: Uint8Array, length: number): Uint8Array => {
      source.report();
      const unpacked = unpack(packed, length);
      if (unpacked.length !== length) throw new RangeError();
      return unpacked;
    };
    setCompressionCodec(type, { decode, encode: (plain) => plain });
  };
  register(CompressionType.LZ4_FRAME, decompressLz4Frame);
  // A copy, since an array of doubles must start at a multiple of eight bytes.
  register(CompressionType.ZSTD, (packed) => decompressZstd(packed).slice());
}

function readingOf(field: Field, isNested = false): FieldReading {
  const { type } = field;
  if (type.typeId === Type.Map) return mapReading(readingOf((type.children[0].type as StructType).children[1], true));
  const own = arrowReading(field);
  if (type.typeId === Type.Struct && !own.spell)
    return structReading(type.children.map((child) => ({ name: child.name, reading: readingOf(child, true) })));
  if (type.typeId !== Type.Decimal) return own;
  if (isNested) return { written: { type: 'decimal', scale: type.scale } };
  const convert = (unscaled: number | bigint): unknown => decimalOf(BigInt(unscaled), type.scale);
  return { written: { type: 'decimal', scale: type.scale }, convert };
}

/** The library's option for exact decimals would also leave those inside lists without their point. */
function withExactDecimals(batch: Batch<unknown>): Batch<unknown> {
  return batch.type.typeId === Type.Decimal ? new (batchType(batch.type, { useDecimalInt: true }))(batch) : batch;
}

/** Arrow files and streams, and Feather, which is the same. */
export const readArrow: Reader = async (source, table) => {
  checkLimit('arrowBytes', source.size, source.name);
  const bytes = await source.bytes();
  const messages = await decoding(source, 'arrow', () => arrowMessages(bytes));
  const parts = messages.map((each) => each.bytes);
  const { schema } = await decoding(source, 'arrow', () => tableFromIPC(parts.slice(0, 1)));
  if (schema.endianness === Endianness.Big) throw new UserError('noTable', [source.name, message('bigEndian')]);
  const rowCount = messages.reduce((sum, each) => sum + each.rowCount, 0);
  checkLimit(
    'arrowBytes',
    messages.reduce((sum, each) => sum + each.unpackedBytes, 0),
    source.name,
  );
  table.checkSize(table.rowCount + rowCount, schema.fields.length);

  registerCodecs(source);
  const { children } = await decoding(source, 'arrow', () => tableFromIPC(parts, { useBigInt: true, useDate: true }));
  const columns = await decoding(source, 'arrow', () => {
    const fields = schema.fields.map((field, index) => ({ name: field.name, reading: readingOf(field), index }));
    return typedColumns(table, fields, schema.metadata?.get('pandas'));
  });
  source.fraction = 1;
  for (const { column, reading, index } of columns)
    for (const batch of children[index].data.map(withExactDecimals))
      for (let start = 0; start < batch.length; start += batchLength) {
        const end = Math.min(batch.length, start + batchLength);
        appendTyped(column, reading, await decoding(source, 'arrow', () => batch.slice(start, end)));
        source.report();
      }
  table.addRows(rowCount);
  return 'arrow';
};
