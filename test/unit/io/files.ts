import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { cellText } from '../../../src/engine/table/table';
import { readInput } from '../../../src/io/read-input';
import { refusalIn } from '../../support/wording';

const root = mkdtempSync(join(tmpdir(), 'blindspot-io-'));
process.once('exit', () => rmSync(root, { recursive: true, force: true }));

export const newFolder = () => mkdtempSync(join(root, 'case-'));

export function save(content, name = 'p.csv', folder = newFolder()) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

export const readPath = (path, options = {}) => readInput(path, options, () => {});
export const read = (content, options = {}) => readPath(save(content), options);

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Numbers as numbers, all else as text, and null where missing. */
export function cellsOf(column, rowCount) {
  return times(rowCount, (row) => {
    const text = cellText(column, row);
    return column.kind === 'number' && text !== null ? column.values[row] : text;
  });
}

export function contentOf({ table }) {
  return Object.fromEntries(table.columns.map((column) => [column.name, cellsOf(column, table.rowCount)]));
}

/** Reads these cells as a file's first column, beside one that counts the rows. */
export async function readColumn(cells, options = {}) {
  const { table, notices } = await read(`x,row\n${cells.map((cell, row) => `"${cell}",${row}\n`).join('')}`, options);
  return { ...table.columns[0], cells: cellsOf(table.columns[0], table.rowCount), notices };
}

export async function refusal(reading, message) {
  const error = await reading.then(() => assert.fail('The input was accepted.'), refusalIn);

  assert.match(error.message, message);
  return error;
}
