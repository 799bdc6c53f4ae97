import type { FileFormat } from '../../model/input';
import { Cancelled, isOutOfMemory, UserError } from '../../model/message';
import type { ReadingOptions } from '../../model/options/table';
import type { TableBuilder } from '../columns/table-builder';
import type { Source } from '../source';

/** Appends the rows of one part to the table, and tells which format it was in. */
export type Reader = (source: Source, table: TableBuilder, options: ReadingOptions) => Promise<FileFormat>;

/** Takes a part's text in chunks, appends its rows to the table, and tells which format it was in. */
export interface TextParser {
  write(chunk: string): void;
  end(): FileFormat;
  /** Parses what it has held back, whose errors come before one that ends the text. */
  catchUp?(): void;
  /** Called last, also after an error. */
  close?(): void;
}

/** Thrown where rows that are in the table turn out to be misread. The next attempt knows better. */
export class ReadAgain extends Error {}

/** A chunk's cells then die young, before the garbage collector would copy them. */
export const chunkSize = 2 ** 16;

type Container = 'parquet' | 'arrow' | 'xlsx' | 'zip' | 'gzip' | 'zstd';

/** What a library throws on the file's bytes means that they are damaged, unless the disk or the memory failed it. */
export function asDamage(error: unknown, source: Source, format: Container): unknown {
  if (error instanceof UserError || error instanceof Cancelled || isOutOfMemory(error)) return error;
  if (error instanceof Error && 'syscall' in error) return error;
  return new UserError('damaged', [source.name, format, error instanceof Error ? error.message : String(error)]);
}

/** Runs a library on the file's bytes. */
export async function decoding<Result>(
  source: Source,
  format: Container,
  decode: () => Result,
): Promise<Awaited<Result>> {
  try {
    return await decode();
  } catch (error) {
    throw asDamage(error, source, format);
  }
}
