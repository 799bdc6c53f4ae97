import { evaluate, type Formula } from './formula';
import type { Input } from './input';
import { cellText, columnNamed, type Table } from './table';

/** What rows are grouped by: a number, or a column's text. */
export type Key = Formula | { readonly label: string };

/** Some sums, for each combination of keys that any row has. Each sum is of a product, and skips what is undefined. */
export interface Question {
  readonly keys: readonly Key[];
  readonly sums: readonly (readonly Formula[])[];
}

export interface Cell {
  readonly keys: readonly (number | string | null)[];
  readonly sums: readonly number[];
}

/** Each row is drawn with its chance. Rows that share the values of the `unit` columns share their luck. */
export interface Draw {
  readonly chance: Formula;
  readonly unit?: readonly string[];
}

/** A table that is too large to be fetched. Each call is one pass over it, and `table` is a sample that formulas were made on. */
export interface Population {
  readonly rows: number;
  /** About so many rows may be drawn. */
  readonly sampleRows: number;
  draw(draw: Draw, table: Table): Promise<Input>;
  sum(question: Question, table: Table): Promise<Cell[]>;
}

/** The answer on a table in memory. */
export function sumOver({ keys, sums }: Question, table: Table): Cell[] {
  const keysAt = keys.map((key): ((row: number) => number | string | null) => {
    if (typeof key === 'object' && 'label' in key) {
      const column = columnNamed(table, key.label);
      return (row) => cellText(column, row);
    }
    const values = evaluate(table, key);
    return (row) => (Number.isNaN(values[row]) ? null : values[row]);
  });
  const factors = new Map([...new Set(sums.flat())].map((factor) => [factor, evaluate(table, factor)]));
  const products = sums.map((own) => own.map((factor) => factors.get(factor) as Float64Array));
  const cells = new Map<string, { keys: Cell['keys']; sums: number[] }>();
  for (let row = 0; row < table.rowCount; row++) {
    const own = keysAt.map((keyAt) => keyAt(row));
    const name = own.join('\0');
    let cell = cells.get(name);
    if (!cell) cells.set(name, (cell = { keys: own, sums: sums.map(() => 0) }));
    for (let at = 0; at < products.length; at++) {
      let product = 1;
      for (const values of products[at]) product *= values[row];
      cell.sums[at] += product || 0;
    }
  }
  return [...cells.values()];
}
