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
