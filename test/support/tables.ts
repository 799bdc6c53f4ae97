import { matchRows } from '../../src/engine/table/match-rows';
import { RowSet } from '../../src/engine/table/row-set';
import { allocateCodes } from '../../src/engine/table/table';

/** Null is missing. */
export function numberColumn(name, values, kind = 'number') {
  return { kind, name, values: Float64Array.from(values, (value) => value ?? NaN) };
}

export function categoryColumn(name, values) {
  const codeOf = new Map([[null, 0]]);
  for (const value of values) if (!codeOf.has(value)) codeOf.set(value, codeOf.size);
  const codes = allocateCodes(values.length, codeOf.size);
  values.forEach((value, row) => (codes[row] = codeOf.get(value)));
  return { kind: 'category', name, codes, levels: [...codeOf.keys()].map((level) => level ?? ''), stored: 'text' };
}

/** From `{ name: cells }`; the cells of a column are strings, numbers or dates. */
export function tableOf(cellsByName) {
  const columns = Object.entries(cellsByName).map(([name, cells]) => {
    const first = cells.find((cell) => cell !== null);
    if (typeof first === 'string') return categoryColumn(name, cells);
    return numberColumn(name, cells, first instanceof Date ? 'date' : 'number');
  });
  return { rowCount: Object.values(cellsByName)[0].length, columns };
}

/** 1 for each row that meets the conditions, else 0. */
export function maskOf(table, conditions) {
  const rows = matchRows(table, conditions);
  return Uint8Array.from({ length: table.rowCount }, (_, row) => Number(rows.has(row)));
}

export const setOf = (flags) => RowSet.where(flags.length, (row) => Boolean(flags[row]));

export const allRows = (rowCount) => new Uint32Array(rowCount).map((_, row) => row);
