import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import type { Table } from '../engine/table/table';
import type { ReportProgress } from '../model/engine-api';
import type { InputFile } from '../model/input';
import type { Message } from '../model/message';
import type { ReadingOptions } from '../model/options/table';
import { Cancelled, UserError } from '../model/user-error';
import { TableBuilder } from './columns/table-builder';
import { chooseReader } from './formats/choose-reader';
import { explainFileError, listParts, versionOf, versionsOf, type Part } from './parts';
import { Source } from './source';

interface Listing {
  readonly path: string;
  readonly parts: readonly Part[];
}

export interface ReadTable {
  readonly table: Table;
  readonly file: Omit<InputFile, 'role'>;
  readonly notices: Message[];
}

export interface Stacked {
  readonly table: Table;
  readonly files: { file: Omit<InputFile, 'role'>; firstRow: number; columns: ReadonlySet<string> }[];
  readonly notices: Message[];
}

interface Pass {
  readonly builder: TableBuilder;
  readonly files: Stacked['files'];
}

const stage = 'readingFile';

async function readPass(
  listings: readonly Listing[],
  options: ReadingOptions,
  report: ReportProgress,
  earlier?: TableBuilder,
): Promise<Pass> {
  const totalBytes = listings.flatMap(({ parts }) => parts).reduce((sum, { size }) => sum + size, 0);
  let bytesBefore = 0;
  let source: Source | undefined;
  const fractionRead = (): number => (bytesBefore + (source ? source.size * source.fraction : 0)) / totalBytes;
  const builder = new TableBuilder(fractionRead, earlier);
  const files: Stacked['files'] = [];
  for (const { path, parts } of listings) {
    const [name, firstRow, checksum] = [basename(path), builder.rowCount, createHash('sha256')];
    let format: InputFile['format'] = 'csv';
    for (const part of parts) {
      bytesBefore += source?.size ?? 0;
      if (part.partition.size > 0) checksum.update(JSON.stringify([...part.partition]));
      source = new Source(part, checksum, () => report({ stage, fraction: fractionRead() }));
      builder.startPart(part, part === parts[0]);
      try {
        format = await (await chooseReader(source))(source, builder, options);
      } catch (error) {
        throw explainFileError(error, part.path);
      }
    }
    if (builder.rowCount === firstRow) throw new UserError('noDataRows', [name]);
    files.push({ file: { name, format, sha256: checksum.digest('hex') }, firstRow, columns: builder.namesInFile });
  }
  return { builder, files };
}

async function checkUnchanged(listings: readonly Listing[]): Promise<void> {
  for (const { path, parts } of listings) {
    const [version] = await versionsOf([path]);
    if (version !== versionOf(parts)) throw new UserError('changedWhileRead', [basename(path)]);
  }
}

/** The rows of several files, one after another. A column gets one type, from its values in all of them. */
export async function readStacked(
  paths: readonly string[],
  options: ReadingOptions,
  report: ReportProgress,
): Promise<Stacked> {
  const listings = await Promise.all(paths.map(async (path) => ({ path, parts: await listParts(path) })));
  let pass: Pass;
  try {
    pass = await readPass(listings, options, report);
    if (pass.builder.needsAnotherPass) pass = await readPass(listings, options, report, pass.builder);
  } catch (error) {
    // A half-written file looks broken in many ways; the true cause comes first.
    if (!(error instanceof Cancelled)) await checkUnchanged(listings);
    throw error;
  }
  await checkUnchanged(listings);
  const table = pass.builder.finish(options, () => report({ stage, fraction: 1 }));
  return { table, files: pass.files, notices: pass.builder.notices };
}

/** One file, or one folder of parts. */
export async function readTable(file: string, options: ReadingOptions, report: ReportProgress): Promise<ReadTable> {
  const { table, files, notices } = await readStacked([file], options, report);
  return { table, file: files[0].file, notices };
}
