import type { ColumnBuilder } from './column-builder';

/** The cells of a column that only some rows have. `rows` rise. */
export interface Scattered {
  readonly rows: number[];
  readonly cells: unknown[];
}

const batchLength = 4096;

/** Appends the cells at their rows, with nulls between them. */
export function scatterInto(column: ColumnBuilder, { rows, cells }: Scattered): void {
  const end = rows[rows.length - 1] + 1;
  if (end - column.rowCount === cells.length) return column.appendCells(cells);
  for (let index = 0; index < rows.length;) {
    const start = column.rowCount;
    const batch = new Array<unknown>(Math.min(batchLength, end - start)).fill(null);
    for (; rows[index] < start + batch.length; index++) batch[rows[index] - start] = cells[index];
    column.appendCells(batch);
  }
}
