import type { Codes, Column, Table } from './table';

export function take<Values extends Codes | Float64Array>(values: Values, rows: Uint32Array): Values {
  const taken = new (values.constructor as new (length: number) => Values)(rows.length);
  for (let index = 0; index < rows.length; index++) taken[index] = values[rows[index]];
  return taken;
}

export function takeColumn<Kind extends Column>(column: Kind, rows: Uint32Array): Kind {
  if (column.kind === 'text') return { ...column, textAt: (row: number) => column.textAt(rows[row]) };
  if (column.kind === 'category') return { ...column, codes: take(column.codes, rows) };
  return { ...column, values: take(column.values, rows) };
}

/** Copies every column. */
export function takeRows(table: Table, rows: Uint32Array): Table {
  return { rowCount: rows.length, columns: table.columns.map((column) => takeColumn(column, rows)) };
}

export function allRows(rowCount: number): Uint32Array {
  const rows = new Uint32Array(rowCount);
  for (let row = 0; row < rowCount; row++) rows[row] = row;
  return rows;
}

/** As `take`, with no copy where the ascending rows are all there are. */
export function valuesAt(values: Float64Array, rows: Uint32Array): Float64Array {
  return rows.length === values.length ? values : take(values, rows);
}
