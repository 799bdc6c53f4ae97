import { createHash } from 'node:crypto';
import type { Input } from '../../engine/table/input';
import type { Column } from '../../engine/table/table';
import type { InputFile } from '../../model/input';
import type { ReadingOptions } from '../../model/options/table';
import { TableBuilder } from '../columns/table-builder';
import { appendTyped, typedColumns } from '../formats/typed-fields';
import type { Field } from './fields';

/** The rows that were fetched: some batches, each with a list of cells for each field. */
export type Batches = readonly (readonly unknown[][])[];

const rowsIn = (batches: Batches): number => batches.reduce((rows, [{ length }]) => rows + length, 0);

/** The other rows may hold NaN or an empty string where these do not, and a condition must allow for that. */
function asSample(column: Column, fields: readonly Field[]): Column {
  const { name, kind, missingAs = [], written: { path, header = name, cells, decimal } = {} } = column;
  const root: Field['reading'] | undefined = fields.find((field) => field.name === (path?.[0] ?? header))?.reading;
  const reading: typeof root = (path ?? []).slice(1).reduce<typeof root>((own, key) => own?.fieldOf?.(key), root);
  const isString = kind === 'text' || (kind === 'category' && column.stored === 'text');
  const gap =
    kind === 'number' && reading?.mayBeNaN && !cells && !decimal ? ['NaN'] : isString && !column.isList ? [''] : [];
  return {
    ...column,
    isSample: true,
    ...(gap.length > 0 && { missingAs: [...new Set([...missingAs, ...gap])].sort() }),
  };
}

/** Reads the cells as those of a typed file are read. */
export function inputOf(
  batches: Batches,
  fields: readonly Field[],
  file: Omit<InputFile, 'sha256'>,
  options: ReadingOptions,
  report: () => void,
): Input {
  const checksum = createHash('sha256');
  for (const batch of batches) checksum.update(JSON.stringify(batch));
  const [sha256, rowCount] = [checksum.digest('hex'), rowsIn(batches)];
  const readPass = (earlier?: TableBuilder): TableBuilder => {
    let rows = 0;
    const builder = new TableBuilder(() => rows / rowCount, earlier);
    builder.part = { name: file.name, partition: new Map() };
    const columns = typedColumns(
      builder,
      fields.map((field, place) => ({ ...field, place })),
      undefined,
    );
    for (const batch of batches) {
      report();
      rows += batch[0].length;
      for (const { column, reading, place } of columns) appendTyped(column, reading, batch[place]);
      builder.addRows(batch[0].length);
    }
    builder.endFile({ ...file, sha256 });
    builder.endInput();
    return builder;
  };
  const first = readPass();
  const builder = first.needsAnotherPass ? readPass(first) : first;
  return { table: builder.finish(options, report), files: [{ ...file, sha256 }], notices: builder.notices };
}

export const sampledColumns = ({ table }: Input, fields: readonly Field[]): Column[] =>
  table.columns.map((column) => asSample(column, fields));
