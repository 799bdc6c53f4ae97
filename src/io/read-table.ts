import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import Papa from 'papaparse';
import { allocateCodes, type Column, type Table } from '../engine/table/table';
import type { InputFile } from '../model/input';
import type { ReadingOptions } from '../model/options/reading';
import type { ReportProgress } from '../model/progress';
import { UserError } from '../model/user-error';

const missing = /^(|na|nan|null|\?)$/i;

function columnOf(name: string, cells: string[]): Column {
  const present = cells.filter((cell) => !missing.test(cell));
  if (present.every((cell) => !Number.isNaN(Number(cell))))
    return { kind: 'number', name, values: Float64Array.from(cells, (cell) => (cell ? Number(cell) : NaN)) };
  if (present.every((cell) => /^\d{4}-\d\d-\d\d/.test(cell)))
    return { kind: 'date', name, values: Float64Array.from(cells, (cell) => Date.parse(cell)) };
  const levels = [...new Set(['', ...cells])];
  if (levels.length > 100 && levels.length > cells.length * 0.9)
    return { kind: 'text', name, textAt: (row) => cells[row] || null };
  const codeOf = new Map(levels.map((level, code) => [level, code]));
  const codes = allocateCodes(cells.length, levels.length);
  cells.forEach((cell, row) => (codes[row] = codeOf.get(cell) ?? 0));
  const stored = present.every((cell) => /^(true|false)$/i.test(cell)) ? 'boolean' : 'text';
  return { kind: 'category', name, codes, levels, stored };
}

export async function readTable(
  file: string,
  options: ReadingOptions,
  report: ReportProgress,
): Promise<{ table: Table; file: Omit<InputFile, 'role'>; notices: string[] }> {
  report({ stage: 'Reading the file' });
  const bytes = await readFile(file);
  const text = new TextDecoder(options.encoding).decode(bytes);
  const [header, ...rows] = Papa.parse<string[]>(text, { skipEmptyLines: true }).data;
  if (rows.length === 0) throw new UserError(`${basename(file)} has no rows. Save the predictions again.`);
  const cellsAt = (index: number): string[] => rows.map((row) => (row[index] ?? '').trim());
  const columns = header.map((name, index) => columnOf(name || `Unnamed: ${index}`, cellsAt(index)));
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  return {
    table: { rowCount: rows.length, columns },
    file: { name: basename(file), format: 'csv', sha256 },
    notices: [],
  };
}
