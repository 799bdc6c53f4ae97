import { greatest } from 'd3-array';
import Papa from 'papaparse';
import { commonestLength, isValue } from './layout';

const sampledRows = 100;

export function countLineEnds(text: string, end = text.length): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** The whole rows of `text`; `meta.cursor` is where they end. */
export function parseRows(text: string, config: Papa.ParseConfig, hasMore: boolean): Papa.ParseResult<string[]> {
  const parsed: Papa.ParseResult<string[]> = new Papa.Parser({ ...config, newline: '\n' }).parse(text, 0, hasMore);
  if (text.includes('\r')) for (const row of parsed.data) row[row.length - 1] = row[row.length - 1].replace(/\r$/, '');
  return parsed;
}

export const hasDoubledBackslash = (text: string): boolean => text.includes('\\\\');

/** A character that Unicode keeps out of text. */
const filler = '\uFFFF';

/** papaparse knows no escaped backslash, so quoted cells are first respelled, at the same length. */
export const parseBackslashedRows: typeof parseRows = (text, config, hasMore) => {
  const delimiter = String(config.delimiter).replace(/\W/g, '\\$&');
  const quotedCell = new RegExp(`(?<=^|\\n|${delimiter})"[^"\\\\]*(?:\\\\[^][^"\\\\]*)*"?`, 'g');
  const respelled = text.replace(quotedCell, (cell) =>
    cell.replace(/\\["\\]/g, (pair) => (pair === '\\"' ? '""' : `\\${filler}`)),
  );
  const parsed = parseRows(respelled, config, hasMore);
  if (!respelled.includes(filler)) return parsed;
  return { ...parsed, data: parsed.data.map((row) => row.map((cell) => cell.replaceAll(filler, ''))) };
};

/** The share of rows that the delimiter splits alike, with a little more for cells that come out as numbers. */
function fitOf(delimiter: string, text: string): number {
  const { data } = parseRows(text, { delimiter, preview: sampledRows }, false);
  const rows = data.filter((row) => row.length > 1 || row[0].trim() !== '');
  const width = commonestLength(rows);
  const alike = rows.filter((row) => row.length === width);
  if (width < 2) return 0;
  // A lone column of decimal commas under a header with none.
  if (delimiter === ',' && width === 2 && rows[0].length === 1 && alike.every((row) => /^-?\d+,\d+$/.test(row.join())))
    return 0;
  const last = alike[alike.length - 1].slice(0, 50);
  return alike.length / rows.length + last.filter(isValue).length / last.length / sampledRows / 2;
}

/** papaparse's own guess is misled by a title above the table, and by decimal commas. */
export function guessDelimiter(text: string): string {
  const declared = /^"?sep=([^"\n])/i.exec(text)?.[1];
  if (declared) return declared;
  // A quote counts only right after the delimiter, so a space before it must be part of that.
  const plain = ['\t', ';', ',', '|'].filter((delimiter) => text.includes(delimiter));
  const candidates = plain.flatMap((mark) => (text.includes(`${mark} "`) ? [`${mark} `, mark] : [mark]));
  const best = (delimiters: string[], leastFit: number): string | undefined =>
    greatest(delimiters, (delimiter) => Math.max(0, fitOf(delimiter, text) - leastFit) || NaN);
  const inHeader = plain.find((delimiter) => text.trimStart().split('\n', 1)[0].includes(delimiter));
  // Spaces are what R's write.table puts between fields. With no delimiter at all there is one column.
  return best(candidates, 0) ?? inHeader ?? best(/" |\d -?\d/.test(text) ? [' '] : [], 0.95) ?? '\t';
}
