import {
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type ColumnData,
  type Compressors,
  type FileMetaData,
} from 'hyparquet';
import { compressors as libraryCompressors, decompressLz4Raw } from 'hyparquet-compressors';
import { checkLimit } from '../../model/limits';
import { widenFloat32Cells } from '../columns/cells';
import { decoding, withoutIndexName, type Reader } from './reader';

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

/** One column of one row group at a time, so that only that much is ever held as JavaScript values. */
export const readParquet: Reader = async (source, table) => {
  const file = { byteLength: source.size, slice: (start: number, end = source.size) => source.slice(start, end) };
  const metadata = await decoding(source, 'parquet', () => parquetMetadataAsync(file));
  const schema = await decoding(source, 'parquet', () => parquetSchema(metadata));
  const fields = schema.children.map(({ element }) => element);
  const rowCount = Number(metadata.num_rows);
  table.checkSize(table.rowCount + rowCount, fields.length);
  checkUnpackedSize(metadata, source.name);
  const columns = table.columnsOf(fields.map(({ name }) => withoutIndexName(name)));
  await source.checksumWhole();

  let rowsRead = 0;
  for (const group of metadata.row_groups) {
    const groupRows = Number(group.num_rows);
    if (groupRows === 0) continue;
    source.fraction = (rowsRead += groupRows) / rowCount;
    for (const [index, { name, type }] of fields.entries()) {
      const pages: ColumnData['columnData'][] = [];
      // The library plans each read over all the metadata that it is given.
      const chunks = group.columns.filter(({ meta_data }) => meta_data?.path_in_schema[0] === name);
      const narrowed = { ...metadata, num_rows: group.num_rows, row_groups: [{ ...group, columns: chunks }] };
      await decoding(source, 'parquet', async () => {
        await parquetRead({
          file,
          metadata: narrowed,
          compressors,
          onChunk: ({ columnData }) => pages.push(columnData),
        });
        if (pages.reduce((sum, page) => sum + page.length, 0) !== groupRows) throw new RangeError(name);
      });
      for (const page of pages) {
        columns[index].appendCells(type === 'FLOAT' ? widenFloat32Cells(page) : page);
        source.report();
      }
    }
    table.addRows(groupRows);
  }
  return 'parquet';
};
