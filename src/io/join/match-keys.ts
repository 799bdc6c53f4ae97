import { noRow } from '../../engine/table/input';
import { cellText, inUtc, type Column, type Table } from '../../engine/table/table';
import type { ReportProgress } from '../../model/engine-api';
import { hashOf } from '../columns/dictionary';
import { shortened } from '../columns/packed-text';

export type Pair = readonly [left: Column, right: Column];

/** Counted dates are compared as the file's own numbers, unless the other file has dates in another form. */
export function pairOf(left: Column, right: Column): Pair {
  const formOf = ({ written }: Column): string => JSON.stringify(written?.count ?? {});
  if (left.kind === 'date' && right.kind === 'date' && formOf(left) !== formOf(right)) return [left, right];
  const own = (column: Column): Column =>
    column.kind === 'date' && column.counts ? { kind: 'number', name: column.name, values: column.counts } : column;
  return [own(left), own(right)];
}

/** One file may hold a long cell whole where the other has it shortened. */
export function keyText(column: Column, row: number): string | null {
  const text = cellText(column, row);
  return text && shortened(text);
}

/** Gives a row's key as text, null where it has none. */
export function compositeKey(given: readonly Column[], mayHaveGaps = false): (row: number) => string | null {
  const columns = given.map(inUtc);
  if (columns.length === 1) return (row) => keyText(columns[0], row);
  return (row) => {
    const parts = columns.map((column) => keyText(column, row));
    return parts.includes(null) && !mayHaveGaps ? null : JSON.stringify(parts);
  };
}

export function sameValues(left: Column, right: Column, rowCount: number): boolean {
  const isSame =
    'values' in left && 'values' in right
      ? (row: number) => Object.is(left.values[row], right.values[row])
      : (row: number) => keyText(left, row) === keyText(right, row);
  for (let row = 0; row < rowCount; row++) if (!isSame(row)) return false;
  return true;
}

export interface Key {
  readonly pairs: readonly Pair[];
  readonly names: string[];
  /** For each left row, the first right row with its key, or `noRow`. */
  readonly rows: Uint32Array;
  readonly matchedRows: number;
  /** The right rows that some left row points to. */
  readonly usedRows: number;
  /** The right rows whose key an earlier one has, and those earlier rows. */
  readonly repeats: { readonly rows: Uint32Array; readonly firstRows: Uint32Array };
}

/** A hash table of row numbers: a `Map` of the keys would take ten times the memory, and holds at most 16 million. */
export function matchKeys(
  pairs: readonly Pair[],
  left: Table,
  right: Table,
  report: ReportProgress,
  mayHaveGaps = false,
): Key {
  const [leftKeyAt, rightKeyAt] = [0, 1].map((side) =>
    compositeKey(
      pairs.map((pair) => pair[side]),
      mayHaveGaps,
    ),
  );
  const slots = new Uint32Array(2 ** Math.ceil(Math.log2(2 * right.rowCount + 1))).fill(noRow);
  const hashes = new Int32Array(right.rowCount);
  const slotOf = (key: string, hash: number): number => {
    let slot = hash & (slots.length - 1);
    while (slots[slot] !== noRow && (hashes[slots[slot]] !== hash || rightKeyAt(slots[slot]) !== key))
      slot = (slot + 1) & (slots.length - 1);
    return slot;
  };
  const eachKey = (rowCount: number, keyAt: typeof leftKeyAt, visit: (row: number, key: string) => void): void => {
    for (let row = 0; row < rowCount; row++) {
      if (row % 2 ** 14 === 0) report({ stage: 'matchingRows' });
      const key = keyAt(row);
      if (key !== null) visit(row, key);
    }
  };

  const [repeated, firstRows]: number[][] = [[], []];
  eachKey(right.rowCount, rightKeyAt, (row, key) => {
    const slot = slotOf(key, (hashes[row] = hashOf(key)));
    if (slots[slot] === noRow) return void (slots[slot] = row);
    repeated.push(row);
    firstRows.push(slots[slot]);
  });
  const rows = new Uint32Array(left.rowCount).fill(noRow);
  const isUsed = new Uint8Array(right.rowCount);
  let [matchedRows, usedRows] = [0, 0];
  eachKey(left.rowCount, leftKeyAt, (row, key) => {
    const match = (rows[row] = slots[slotOf(key, hashOf(key))]);
    if (match === noRow) return;
    matchedRows++;
    usedRows += 1 - isUsed[match];
    isUsed[match] = 1;
  });
  const repeats = { rows: Uint32Array.from(repeated), firstRows: Uint32Array.from(firstRows) };
  return { pairs, names: pairs.map(([{ name }]) => name), rows, matchedRows, usedRows, repeats };
}
