import type { FileFormat } from '../../model/input';
import { Cancelled, UserError } from '../../model/message';
import type { ReadingOptions } from '../../model/options/table';
import type { TableBuilder } from '../columns/table-builder';
import type { Source } from '../source';

/** Appends the rows of one part to the table, and tells which format it was in. */
export type Reader = (source: Source, table: TableBuilder, options: ReadingOptions) => Promise<FileFormat>;

/** Runs a library on the file's bytes. Whatever it throws means that they are damaged. */
export async function decoding<Result>(
  source: Source,
  format: 'parquet' | 'arrow' | 'xlsx',
  decode: () => Result,
): Promise<Awaited<Result>> {
  try {
    return await decode();
  } catch (error) {
    if (error instanceof UserError || error instanceof Cancelled) throw error;

    throw new UserError('damaged', [source.name, format, error instanceof Error ? error.message : String(error)]);
  }
}

/** pandas stores an unnamed index under a name of its own, where its CSV has an empty header. */
export function withoutIndexName(name: string): string {
  return name.replace(/^__index_level_(\d+)__$/, 'Unnamed: $1');
}
