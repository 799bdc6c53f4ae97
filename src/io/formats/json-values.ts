import { checkLimit } from '../../model/limits';
import type { Scattered } from '../columns/scattered';
import type { TableBuilder } from '../columns/table-builder';

export type JsonRecord = Record<string, unknown>;

const mayNeedMending = /NaN|Infinity|[:,[]\s*-?\d{16}/;
const tokens = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|Infinity|-?\d[\d.eE+-]*/g;

function mend(token: string): string {
  if (token === 'NaN') return 'null';
  if (token === 'Infinity') return '1e999';
  return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
}

/** Python writes NaN and Infinity, which JSON lacks, and `JSON.parse` would round a 64-bit id. */
export const mended = (text: string): string => (mayNeedMending.test(text) ? text.replace(tokens, mend) : text);

/** No line of JSON starts as a comment or a code fence does. The lines keep their numbers. */
export const withoutRemarks = (text: string): string => text.replace(/(?<=^|\n)(\/\/|#|```)[^\n]*/g, '');

const [quote, backslash, opening, closing] = [...'"\\{}'].map((character) => character.charCodeAt(0));

/** Parsed, `{}` takes thirty times its size, and whatever walks a document needs stack for each level. */
export function checkShape(text: string, name: string): void {
  let [objects, depth, deepest, isQuoted] = [0, 0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === quote) isQuoted = !isQuoted;
    else if (isQuoted) at += Number(code === backslash);
    // A bracket differs from its brace in this one bit.
    else if ((code | 32) === closing) depth--;
    else if ((code | 32) === opening) {
      objects++;
      deepest = Math.max(deepest, ++depth);
    }
  }
  checkLimit('jsonDepth', deepest, name);
  checkLimit('jsonObjects', objects, name);
}

/** Undefined where the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(mended(text));
  } catch {
    return undefined;
  }
}

export const isRecord = (value: unknown): value is JsonRecord =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The cells of the table's next rows. */
export function recordsByKey(
  records: readonly (JsonRecord | undefined)[],
  table: TableBuilder,
): Map<string, Scattered> {
  const byKey = new Map<string, Scattered>();
  records.forEach((record, index) => {
    for (const key in record) {
      let found = byKey.get(key);
      if (!found) {
        table.checkKeys(byKey.size + 1);
        byKey.set(key, (found = { rows: [], cells: [] }));
      }
      found.rows.push(table.rowCount + index);
      found.cells.push(record[key]);
    }
  });
  return byKey;
}

export function appendRecords(records: readonly JsonRecord[], table: TableBuilder): void {
  const byKey = recordsByKey(records, table);
  // Where nothing is a number, the writer quoted every value, and its strings say nothing of types.
  const isLoose = ![...byKey.values()].some(({ cells }) => cells.some((cell) => typeof cell === 'number'));
  for (const [key, found] of byKey) table.appendScattered(key, found, isLoose);
  table.addRows(records.length);
}
