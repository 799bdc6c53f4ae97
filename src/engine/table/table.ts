import type { ColumnSummary, Scripts, ShownAs, StoredType } from '../../model/input';
import { UserError } from '../../model/message';
import { valueNotations, valueTypeOf } from '../../model/notation';
import { scriptsIn } from './scripts';

/** The narrowest array that holds the codes. */
export type Codes = Uint8Array | Uint16Array | Uint32Array;

interface NamedColumn extends Readonly<Pick<ColumnSummary, 'name' | 'missingAs' | 'written' | 'isList'>> {
  /** It is a sample of a larger column, which may hold other values. */
  readonly isSample?: true;
}

/** NaN is missing. Dates are milliseconds since 1970 on the file's own clock, so `Date`'s UTC fields read them. */
export interface NumberColumn extends NamedColumn {
  readonly kind: 'number' | 'date';
  readonly values: Float64Array;
  readonly shownAs?: ShownAs;
  /** By row, the minutes that the file's clock is ahead of UTC, unless it never is. */
  readonly offsets?: Int16Array;
  /** By row, the file's own numbers, where it counts its dates. */
  readonly counts?: Float64Array;
  /** The values are the lengths of this column's texts or lists. */
  readonly lengthOf?: CategoryColumn | TextColumn;
  /** Where it is some rows of another column: the values of all rows. */
  readonly allValues?: Float64Array;
  /** How the file spells a value, where the column has few values and that is not `String(value)`: "1.0". */
  readonly spellings?: ReadonlyMap<number, readonly string[]>;
}

/** Code 0 is missing, so `levels[0]` is never a value. Levels are trimmed and distinct, and some may be unused. */
export interface CategoryColumn extends NamedColumn {
  readonly kind: 'category';
  readonly codes: Codes;
  readonly levels: readonly string[];
  readonly stored: StoredType;
  /** By code, every spelling in the file, where that is not just the level: " EU", "EU". */
  readonly spellings?: ReadonlyMap<number, readonly string[]>;
  /** Each row's own spelling, where its code does not tell it. */
  readonly exact?: { readonly texts: readonly (string | null)[]; readonly codes: Codes };
  /** Where it stands for a column of scores: the levels that are none, such as `parse_error`. */
  readonly unscored?: { readonly of: CategoryColumn; readonly levels: readonly string[] };
}

/** Too many distinct or too long strings to be categories: ids, free text, vectors. */
export interface TextColumn extends NamedColumn {
  readonly kind: 'text';
  readonly rowCount: number;
  /** Null is missing. It is trimmed, and a vector may be cut short. */
  readonly textAt: (row: number) => string | null;
  /** As the file spells it. Read it through `documentsOf`, which follows `origin`. */
  readonly exactAt?: (row: number) => string | null;
  /** Where it is some rows of another column. */
  readonly origin?: { readonly column: TextColumn; readonly rows: Uint32Array };
}

export type Column = NumberColumn | CategoryColumn | TextColumn;

export interface Table {
  readonly rowCount: number;
  /** Names are distinct. */
  readonly columns: readonly Column[];
}

export const missingCode = 0;

export function allocateCodes(length: number, codeCount: number): Codes {
  if (codeCount <= 2 ** 8) return new Uint8Array(length);
  return codeCount <= 2 ** 16 ? new Uint16Array(length) : new Uint32Array(length);
}

/** Fills `values` with each row's entry of `byCode`. */
export function decode<Values extends Codes | Float64Array>(
  codes: Codes,
  byCode: ArrayLike<number>,
  values: Values,
): Values {
  for (let row = 0; row < values.length; row++) values[row] = byCode[codes[row]];
  return values;
}

const knownScripts = new WeakMap<object, Scripts | undefined>();

/** Costs one pass over the distinct cells, once for a file. */
function scriptsOf(column: CategoryColumn | TextColumn): Scripts | undefined {
  const cells = column.kind === 'text' ? (column.origin?.column ?? column) : column.levels;
  if (!knownScripts.has(cells)) {
    const spelled = column.kind === 'text' ? undefined : column.spellings;
    const found =
      'textAt' in cells
        ? scriptsIn(cells.rowCount, cells.exactAt ?? cells.textAt)
        : scriptsIn(cells.length, (code) => spelled?.get(code)?.join('') ?? cells[code]);
    knownScripts.set(cells, found);
  }
  return knownScripts.get(cells);
}

export function summariseColumn(column: Column): ColumnSummary {
  const stored = column.kind === 'category' ? column.stored : column.kind;
  const { name, kind, missingAs, written, isList } = column;
  const shownAs = isNumeric(column) && column.shownAs;
  const scripts = !isNumeric(column) && !isList && scriptsOf(column);
  return {
    name,
    kind,
    stored,
    ...(isList && { isList }),
    ...(shownAs && { shownAs }),
    ...(missingAs && { missingAs }),
    ...(written && { written }),
    ...(scripts && { scripts }),
  };
}

export function valueText(column: NumberColumn, value: number): string {
  const type = valueTypeOf(column);
  return type === 'number' ? String(value) : valueNotations[type].format(value);
}

/** Null is missing. */
export function cellText(column: Column, row: number): string | null {
  if (column.kind === 'text') return column.textAt(row);
  if (column.kind === 'category') return column.codes[row] === missingCode ? null : column.levels[column.codes[row]];
  const value = column.values[row];
  return Number.isNaN(value) ? null : valueText(column, value);
}

/** Two files may keep one moment on different clocks, and one clock shows an hour twice in autumn. */
export function inUtc(column: Column): Column {
  if (!isNumeric(column) || !column.offsets) return column;
  const { values, offsets, ...rest } = column;
  return { ...rest, values: values.map((time, row) => time - offsets[row] * 60_000) };
}

export function columnNamed({ columns }: Table, name: string): Column {
  const column = columns.find((candidate) => candidate.name === name);
  if (!column) throw new UserError('noColumn', [name, namesOf(columns)]);
  return column;
}

export const isColumnOf = ({ columns }: Table, column: Column): boolean =>
  columns.includes((column.kind === 'category' && column.unscored?.of) || column);

export const namesOf = (named: readonly { name: string }[]): string[] => named.map(({ name }) => name);

export function isNumeric(column: Column): column is NumberColumn {
  return column.kind === 'number' || column.kind === 'date';
}

/** Numeric, and no date. */
export const isNumber = (column: Column): column is NumberColumn => column.kind === 'number';

export function take<Values extends Codes | Float64Array | Int16Array>(values: Values, rows: Uint32Array): Values {
  const taken = new (values.constructor as new (length: number) => Values)(rows.length);
  for (let index = 0; index < rows.length; index++) taken[index] = values[rows[index]];
  return taken;
}

export function takeColumn<Kind extends Column>(column: Kind, rows: Uint32Array): Kind {
  if (column.kind === 'text') {
    const { column: whole = column, rows: taken } = column.origin ?? {};
    const origin = { column: whole, rows: taken ? rows.map((row) => taken[row] ?? row) : rows };
    return { ...column, origin, rowCount: rows.length, textAt: (row: number) => whole.textAt(origin.rows[row]) };
  }
  if (column.kind === 'category') {
    const exact = column.exact && { exact: { ...column.exact, codes: take(column.exact.codes, rows) } };
    return { ...column, codes: take(column.codes, rows), ...exact };
  }
  return {
    ...column,
    values: take(column.values, rows),
    allValues: column.allValues ?? column.values,
    ...(column.offsets && { offsets: take(column.offsets, rows) }),
    ...(column.counts && { counts: take(column.counts, rows) }),
    ...(column.lengthOf && { lengthOf: takeColumn(column.lengthOf, rows) }),
  };
}

/** Copies every column. */
export function takeRows(table: Table, rows: Uint32Array): Table {
  return { rowCount: rows.length, columns: table.columns.map((column) => takeColumn(column, rows)) };
}

/** As `take`, with no copy where the ascending rows are all there are. */
export function valuesAt(values: Float64Array, rows: Uint32Array): Float64Array {
  return rows.length === values.length ? values : take(values, rows);
}
