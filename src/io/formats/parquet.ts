import { tableFromIPC, type Field } from '@uwdata/flechette';
import {
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type AsyncBuffer,
  type ColumnData,
  type Compressors,
  type FileMetaData,
  type RowGroup,
  type SchemaElement,
  type SchemaTree,
} from 'hyparquet';
import { compressors as libraryCompressors, decompressLz4Raw } from 'hyparquet-compressors';
import { checkLimit } from '../../model/limits';
import { message } from '../../model/message';
import { embeddedSchema } from './arrow-messages';
import { decoding, type Reader } from './reader';
import {
  appendTyped,
  arrowReading,
  decimalOf,
  float32Reading,
  integerOf,
  mapReading,
  structReading,
  timeReading,
  typedColumns,
  type FieldReading,
} from './typed-fields';

const compressors: Compressors = {
  ...libraryCompressors,
  // The library fails on the empty page that a column of nulls has.
  LZ4_RAW: (packed, length) => (length === 0 ? new Uint8Array(0) : decompressLz4Raw(packed, length)),
};

function checkUnpackedSize({ row_groups }: FileMetaData, name: string): void {
  const sizes = row_groups.flatMap(({ columns }) =>
    columns.map(({ meta_data }) => Number(meta_data?.total_uncompressed_size ?? 0)),
  );
  for (const size of sizes) checkLimit('rowGroupBytes', size, name);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  checkLimit('unpackedBytes', total, name);
}

const timeUnits = { MILLIS: 'ms', MICROS: 'us', NANOS: 'ns', TIME_MILLIS: 'ms', TIME_MICROS: 'us' } as const;
/** With more digits, the library's division rounds twice. */
const exactDigits = 15;

/** `isRaw`: the library must give the stored bytes or integers. */
type Reading = FieldReading & { isRaw?: boolean };

function decimalReading({ converted_type, logical_type, ...element }: SchemaElement): Reading {
  const { precision = Infinity, scale = 0 } = logical_type?.type === 'DECIMAL' ? logical_type : element;
  const written = { type: 'decimal', scale } as const;
  if (converted_type === 'DECIMAL' && precision <= exactDigits) return { written };
  const convert = (cell: Uint8Array | number | bigint): unknown =>
    decimalOf(cell instanceof Uint8Array ? integerOf(cell) : BigInt(cell), scale);
  return { written, convert, isRaw: true };
}

const intervalField = (bytes: Uint8Array, field: number): number =>
  new DataView(bytes.buffer, bytes.byteOffset).getUint32(4 * field, true);
const hasMonths = (cell: Uint8Array | null): boolean => !!cell && intervalField(cell, 0) !== 0;

/** DuckDB writes every duration so. It has a fixed length unless it `hasMonths`. */
const intervalReading: Reading = {
  written: { type: 'duration', packed: true },
  shownAs: 'duration',
  convert: (cell: Uint8Array) => (intervalField(cell, 1) * 86_400_000 + intervalField(cell, 2)) / 1000,
  isRaw: true,
};

/** Durations, periods and zones are known only to the Arrow schema. Where Parquet has the type too, its own unit holds. */
function readingOf(element: SchemaElement, field: Field | undefined): Reading {
  const { type, converted_type: converted, logical_type: logical } = element;
  if (type === 'FLOAT') return float32Reading;
  if (converted === 'INTERVAL') return intervalReading;
  if (converted === 'DECIMAL' || logical?.type === 'DECIMAL') return decimalReading(element);
  if (logical?.type === 'TIME') return timeReading(timeUnits[logical.unit]);
  if (converted === 'TIME_MILLIS' || converted === 'TIME_MICROS') return timeReading(timeUnits[converted]);
  const reading =
    field && (type === 'INT64' || element.num_children || (type === 'FIXED_LEN_BYTE_ARRAY' && !logical))
      ? arrowReading(field)
      : {};
  return logical?.type === 'TIMESTAMP' && logical.isAdjustedToUTC ? { written: { zone: 'UTC' }, ...reading } : reading;
}

/** Only a whole column can be read raw, so a decimal inside one is left to the library. */
function treeReading({ element, children }: SchemaTree, field: Field | undefined, isNested = false): Reading {
  const [own, kind] = [readingOf(element, field), element.logical_type?.type ?? element.converted_type];
  if (children.length === 0 || own.spell) return isNested && own.isRaw ? { written: own.written } : own;
  const inner = (parent: Field | undefined): Field[] =>
    parent && 'children' in parent.type ? parent.type.children : [];
  const values = children[0].children.at(1);
  if (kind?.startsWith('MAP') && values) return mapReading(treeReading(values, inner(inner(field)[0])[1], true));
  if (kind !== undefined || element.repetition_type === 'REPEATED') return {};
  return structReading(
    children.map((child, index) => ({
      name: child.element.name,
      reading: treeReading(child, inner(field)[index], true),
    })),
  );
}

function arrowFieldsOf(metadata: FileMetaData): Field[] {
  const embedded = valueOf(metadata, 'ARROW:schema');
  const schema = embedded && embeddedSchema(embedded);
  return schema ? tableFromIPC(schema).schema.fields : [];
}

function fieldsOf(metadata: FileMetaData): { name: string; element: SchemaElement; reading: Reading }[] {
  const byName = new Map(arrowFieldsOf(metadata).map((field) => [field.name, field]));
  return parquetSchema(metadata).children.map((tree) => {
    const { name } = tree.element;
    return { name, element: tree.element, reading: treeReading(tree, byName.get(name)) };
  });
}

const valueOf = ({ key_value_metadata }: FileMetaData, wanted: string): string | undefined =>
  key_value_metadata?.find(({ key }) => key === wanted)?.value;

/** The pages of one column, or the library's words for what it does not support. */
async function readChunk(
  file: AsyncBuffer,
  metadata: FileMetaData,
  group: RowGroup,
  { element, reading }: ReturnType<typeof fieldsOf>[number],
): Promise<ColumnData['columnData'][] | string> {
  const pages: ColumnData['columnData'][] = [];
  // The library plans each read over all the metadata that it is given.
  const columns = group.columns.filter(({ meta_data }) => meta_data?.path_in_schema[0] === element.name);
  const raw = { ...element, converted_type: undefined, logical_type: undefined };
  const schema = reading.isRaw ? metadata.schema.map((each) => (each === element ? raw : each)) : metadata.schema;
  try {
    await parquetRead({
      file,
      metadata: { ...metadata, schema, num_rows: group.num_rows, row_groups: [{ ...group, columns }] },
      compressors,
      utf8: !reading.isRaw,
      onChunk: ({ columnData }) => pages.push(columnData),
    });
  } catch (error) {
    // An unknown page or encoding, by contrast, is how damage shows.
    if (error instanceof Error && /not supported$|unsupported compression/.test(error.message)) return error.message;
    throw error;
  }
  if (pages.reduce((sum, page) => sum + page.length, 0) !== Number(group.num_rows)) throw new RangeError(element.name);
  return pages;
}

/** One column of one row group at a time, so that only that much is ever held as JavaScript values. */
export const readParquet: Reader = async (source, table) => {
  const file = { byteLength: source.size, slice: (start: number, end = source.size) => source.slice(start, end) };
  const metadata = await decoding(source, 'parquet', () => parquetMetadataAsync(file));
  const fields = await decoding(source, 'parquet', () => fieldsOf(metadata));
  const rowCount = Number(metadata.num_rows);
  table.checkSize(table.rowCount + rowCount, fields.length);
  checkUnpackedSize(metadata, source.name);
  const columns = await decoding(source, 'parquet', () => typedColumns(table, fields, valueOf(metadata, 'pandas')));
  await source.checksumWhole();

  let rowsRead = 0;
  for (const group of metadata.row_groups) {
    const groupRows = Number(group.num_rows);
    if (groupRows === 0) continue;
    source.fraction = (rowsRead += groupRows) / rowCount;
    for (const { column, ...field } of columns) {
      const pages = column.unread
        ? []
        : await decoding(source, 'parquet', () => readChunk(file, metadata, group, field));
      if (typeof pages === 'string')
        column.unread = message('columnUnread', [source.name, field.name, message('otherEncoding', [pages])]);
      else if (field.reading.written?.packed && pages.some((page) => (page as Uint8Array[]).some(hasMonths)))
        column.unread = message('columnUnread', [source.name, field.name, message('calendarInterval')]);
      else
        for (const page of pages) {
          appendTyped(column, field.reading, page);
          source.report();
        }
    }
    table.addRows(groupRows);
  }
  return 'parquet';
};
