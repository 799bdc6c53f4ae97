import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import type { Input } from '../engine/table/input';
import { sampleRows } from '../engine/table/statistics';
import { cellText, isNumeric, type Column, type Table } from '../engine/table/table';
import type { ReportProgress } from '../model/engine-api';
import type { InputFile } from '../model/input';
import { Cancelled, message, UserError, type Message } from '../model/message';
import type { ReadingOptions } from '../model/options/table';
import type { Team } from '../model/team';
import { TableBuilder } from './columns/table-builder';
import { readPart } from './formats/read-part';
import { ReadAgain } from './formats/reader';
import { explainFileError, listParts, stampOf, versionOf, type Part } from './parts';
import { Source } from './source';

interface Listing {
  readonly role: InputFile['role'];
  readonly path: string;
  readonly parts: readonly Part[];
}

interface Manner {
  readonly role?: InputFile['role'];
  readonly isWanted?: (part: Part) => boolean;
  readonly team?: Team;
}

const stage = 'readingFile';
/** Less is read before another thread has started. */
const leastSharedBytes = 2 ** 23;

async function readPass(
  listings: readonly Listing[],
  options: ReadingOptions,
  report: ReportProgress,
  team?: Team,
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
      source = new Source(
        part,
        checksum,
        () => report({ stage, fraction: fractionRead() }),
        totalBytes < leastSharedBytes ? undefined : team,
      );
      builder.part = part;
      const own = await readPart(source, builder, options).catch((error: unknown) => {
        throw explainFileError(error, part.path);
      });
      if (part !== parts[0] && own !== format) throw new UserError('unlikeFormats', [parts[0].name, part.name]);
      format = own;
    }
    // Such folders may as well hold different tables with the same columns.
    if (parts.some(({ name, partition }) => name.split('/').length > partition.size + 2))
      builder.notices.push(message('foldersRead', [basename(path), parts.length, parts[0].name]));
    if (parts[0].path !== path) builder.layout.isFolder = true;
    if (parts[0].partition.size > 0) builder.layout.partitions = [...parts[0].partition.keys()];
    builder.endFile({ role, name: basename(path), format, sha256: checksum.digest('hex') });
  }
  builder.endInput();
  return builder;
}

async function checkUnchanged(listings: readonly Listing[]): Promise<void> {
  for (const { path, parts } of listings)
    if ((await stampOf([path])) !== versionOf(parts)) throw new UserError('changedWhileRead', [basename(path)]);
}

/** Names the columns that only one of two files has. */
function compareColumns(files: TableBuilder['files'], option: 'test' | 'reference'): Message[] {
  return files.flatMap(({ file, columns }, index) => {
    const other = files[1 - index];
    const own = [...columns].filter((name) => !other.columns.has(name));
    if (own.length === columns.size) throw new UserError('noSharedColumn', [file.name, other.file.name], option);
    return own.length > 0 ? [message('ownColumns', [file.name, own])] : [];
  });
}

/** A typed file's numbers are not respelled, so after decimal commas a column would be read as text, or in part as missing. */
function checkDecimalMarks({ columns, rowCount }: Table, { files: [first, second], markClues }: TableBuilder): void {
  const markOf = (column: Column, from: number, to: number): string | undefined => {
    const marks = Array.from(sampleRows(to - from, 50), (row) =>
      /^-?\d+(?:([.,])\d+)?$|^$/.exec(cellText(column, from + row) ?? ''),
    );
    return marks.every(Boolean) ? marks.find((mark) => mark?.[1])?.[1] : undefined;
  };
  for (const column of columns) {
    const lostNumbers = column.missingAs?.some((spelling) => /^-?\d+[.,]\d+$/.test(spelling));
    if (lostNumbers && markClues.get(column.name)?.shown === 'comma' && second.file.format !== 'csv')
      throw new UserError('otherDecimalMark', [first.file.name, second.file.name, column.name]);
    if (isNumeric(column)) continue;
    const [own, other] = [markOf(column, 0, first.endRow), markOf(column, first.endRow, rowCount)];
    if (own && other && own !== other)
      throw new UserError('otherDecimalMark', [first.file.name, second.file.name, column.name]);
  }
}

/** One file, or one folder of parts. A test or reference file's rows follow the predictions, so that both decide a column's type. */
export async function readTable(
  path: string,
  options: ReadingOptions,
  report: ReportProgress,
  { role = 'predictions', isWanted = () => true, team }: Manner = {},
): Promise<Input> {
  const listings: Listing[] = [{ role, path, parts: await listParts(path) }];
  const second = options.test === undefined ? 'reference' : 'test';
  const secondPath = role === 'predictions' ? options[second] : undefined;
  if (secondPath !== undefined) listings.push({ role: second, path: secondPath, parts: await listParts(secondPath) });
  const wanted = listings.map((listing) => ({ ...listing, parts: listing.parts.filter(isWanted) }));
  const pass = (earlier?: TableBuilder): Promise<TableBuilder> =>
    readPass(wanted, options, report, team, earlier).catch((error: unknown) => {
      if (error instanceof ReadAgain) return pass(earlier);
      throw error;
    });
  let builder: TableBuilder;
  try {
    builder = await pass();
    if (builder.needsAnotherPass) builder = await pass(builder);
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
  checkDecimalMarks(table, builder);
  return {
    ...input,
    notices: [...notices, ...compareColumns(files, second)],
    [second === 'test' ? 'firstTestRow' : 'firstReferenceRow']: files[0].endRow,
  };
}
