import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import type { Input } from '../engine/table/input';
import type { ReportProgress } from '../model/engine-api';
import type { InputFile } from '../model/input';
import { Cancelled, message, UserError, type Message } from '../model/message';
import type { ReadingOptions } from '../model/options/table';
import { TableBuilder } from './columns/table-builder';
import { chooseReader } from './formats/choose-reader';
import { explainFileError, listParts, stampOf, versionOf, type Part } from './parts';
import { Source } from './source';

interface Listing {
  readonly role: InputFile['role'];
  readonly path: string;
  readonly parts: readonly Part[];
}

const stage = 'readingFile';

async function readPass(
  listings: readonly Listing[],
  options: ReadingOptions,
  report: ReportProgress,
  earlier?: TableBuilder,
): Promise<TableBuilder> {
  const totalBytes = listings.flatMap(({ parts }) => parts).reduce((sum, { size }) => sum + size, 0);
  let bytesBefore = 0;
  let source: Source | undefined;
  const fractionRead = (): number => (bytesBefore + (source ? source.size * source.fraction : 0)) / totalBytes;
  const builder = new TableBuilder(fractionRead, earlier);
  for (const { role, path, parts } of listings) {
    const checksum = createHash('sha256');
    let format: InputFile['format'] = 'csv';
    for (const part of parts) {
      bytesBefore += source?.size ?? 0;
      if (part.partition.size > 0) checksum.update(JSON.stringify([...part.partition]));
      source = new Source(part, checksum, () => report({ stage, fraction: fractionRead() }));
      builder.part = part;
      try {
        format = await (await chooseReader(source))(source, builder, options);
      } catch (error) {
        throw explainFileError(error, part.path);
      }
    }
    builder.endFile({ role, name: basename(path), format, sha256: checksum.digest('hex') });
  }
  return builder;
}

async function checkUnchanged(listings: readonly Listing[]): Promise<void> {
  for (const { path, parts } of listings)
    if ((await stampOf([path])) !== versionOf(parts)) throw new UserError('changedWhileRead', [basename(path)]);
}

/** Names the columns that only the training file or only the test file has. */
function compareColumns(files: TableBuilder['files']): Message[] {
  return files.flatMap(({ file, columns }, index) => {
    const other = files[1 - index];
    const own = [...columns].filter((name) => !other.columns.has(name));
    if (own.length === columns.size) throw new UserError('noSharedColumn', [file.name, other.file.name], 'test');
    return own.length > 0 ? [message('ownColumns', [file.name, own])] : [];
  });
}

/** One file, or one folder of parts. A test file's rows follow the predictions, so that both decide a column's type. */
export async function readTable(
  path: string,
  options: ReadingOptions,
  report: ReportProgress,
  role: InputFile['role'] = 'predictions',
): Promise<Input> {
  const listings: Listing[] = [{ role, path, parts: await listParts(path) }];
  if (role === 'predictions' && options.test !== undefined)
    listings.push({ role: 'test', path: options.test, parts: await listParts(options.test) });
  let builder: TableBuilder;
  try {
    builder = await readPass(listings, options, report);
    if (builder.needsAnotherPass) builder = await readPass(listings, options, report, builder);
  } catch (error) {
    // A half-written file looks broken in many ways; the true cause comes first.
    if (!(error instanceof Cancelled)) await checkUnchanged(listings);
    throw error;
  }
  await checkUnchanged(listings);
  const table = builder.finish(options, () => report({ stage, fraction: 1 }));
  const { files, notices } = builder;
  const input = { table, files: files.map(({ file }) => file), notices };
  if (files.length === 1) return input;
  return { ...input, notices: [...notices, ...compareColumns(files)], firstTestRow: files[0].endRow };
}
