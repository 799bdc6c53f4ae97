import type { InputFile } from '../../model/input';
import type { Message } from '../../model/message';
import { namesOf, take, takeColumn, takeRows, type Column, type Table } from './table';

/** Everything that was read for one request, as one table. */
export interface Input {
  readonly table: Table;
  readonly files: readonly InputFile[];
  readonly notices: readonly Message[];
  /** The columns that came from the joined file, without its key. */
  readonly joinedColumns?: readonly string[];
  /** The key of a join, which is no feature. */
  readonly joinKey?: string;
  /** The rows from this index on came from the test file. */
  readonly firstTestRow?: number;
  /** Likewise from the reference file, up to any that are `unknown`. */
  readonly firstReferenceRow?: number;
  /** The columns of the baseline's file, row for row with `table`. */
  readonly baselineTable?: Table;
  readonly pairings?: readonly Pairing[];
  readonly unmatched?: Unmatched;
  /** The rows from `firstRow` on came from the joined file alone, so their values in `columns` could be any. */
  readonly unknown?: { readonly firstRow: number; readonly columns: readonly string[] };
  readonly sample?: Sample;
}

/** How the rows were drawn from a larger table. */
export interface Sample {
  /** By row, the chance that it had. */
  readonly chances: Float64Array;
  /** The columns of the units that were drawn whole. */
  readonly unit?: readonly string[];
  /** The columns on which the database can test no condition. */
  readonly untestable: readonly string[];
}

/** How a second file's rows were matched. Only the roles can tell whether a column that differs may do so. */
export interface Pairing {
  readonly role: 'join' | 'baseline';
  readonly files: string[];
  /** `order` is their position, or a row index. */
  readonly by: 'given key' | 'key' | 'values' | 'order';
  /** The other columns that both files have, with the rows on which they differ. `twin` names the second file's in `table`. */
  readonly shared: readonly { readonly name: string; readonly differing: number; readonly twin?: string }[];
}

/** A joined file that has rows which the first file lacks. */
export interface Unmatched {
  /** Its columns, named as in the joined table. */
  readonly columns: readonly Column[];
  /** Its row for each row of the joined table, and then those further rows. */
  readonly rows: Uint32Array;
}

/** Past the end of any table, so a column taken at this row gives a missing value. */
export const noRow = 0xffffffff;

/** The rows must ascend. */
export function takeInput(input: Input, rows: Uint32Array): Input {
  const { table, baselineTable, firstTestRow, firstReferenceRow, unknown } = input;
  const placeOf = (first: number): number => rows.filter((row) => row < first).length;
  return {
    ...input,
    table: takeRows(table, rows),
    baselineTable: baselineTable && takeRows(baselineTable, rows),
    firstTestRow: firstTestRow && placeOf(firstTestRow),
    firstReferenceRow: firstReferenceRow && placeOf(firstReferenceRow),
    unknown: unknown && { ...unknown, firstRow: placeOf(unknown.firstRow) },
    unmatched: undefined,
    sample: input.sample && { ...input.sample, chances: take(input.sample.chances, rows) },
  };
}

/** With the joined file's further rows at the end. Those are known to lack the `outputs`. */
export function withUnmatched(input: Input, { columns, rows }: Unmatched, outputs: readonly (string | null)[]): Input {
  const longer = takeInput(
    input,
    rows.map((_, row) => (row < input.table.rowCount ? row : noRow)),
  );
  const whole = longer.table.columns.map((own) => {
    const joined = columns.find(({ name }) => name === own.name);
    return joined ? takeColumn(joined, rows) : own;
  });
  const unknown = namesOf(whole).filter((name) => ![...outputs, ...namesOf(columns)].includes(name));
  return {
    ...longer,
    table: { rowCount: rows.length, columns: whole },
    unknown: { firstRow: input.table.rowCount, columns: unknown },
  };
}

/** By column: each child's parent. */
export type Taxonomy = ReadonlyMap<string, ReadonlyMap<string, string>>;
