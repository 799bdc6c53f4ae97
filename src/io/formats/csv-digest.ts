import { digesterFor, type ColumnDigest, type DigestForm } from '../columns/column-digest';
import { countLineEnds, hasDoubledBackslash, parseRows } from './csv-dialect';
import { isFilled, mostFooterRows } from './layout';
import { chunkSize } from './reader';

/** What the start of a file has settled. */
export interface DigestPlan {
  readonly delimiter: string;
  readonly firstHeader: string;
  /** By field. */
  readonly forms: readonly DigestForm[];
}

/** A block of whole, ordinary rows, column by column. */
export interface Digest {
  readonly columns: readonly ColumnDigest[];
  readonly rowCount: number;
  /** The rows after those, which may be a footer. */
  readonly lastRows: string[][];
  readonly lineEnds: number;
  readonly hasDoubledBackslash: boolean;
}

/** `text` is taken to start with a row. Nothing where it does not end with one, or holds any that needs a closer look. */
export function digestOf({ text, plan }: { text: string; plan: DigestPlan }): Digest | undefined {
  const { delimiter, firstHeader, forms } = plan;
  const isOrdinary = (row: string[]): boolean =>
    row.length === forms.length && row[0] !== firstHeader && row.some(isFilled);
  const lineEnds = countLineEnds(text);
  const digesters = forms.map((form) => digesterFor(form, lineEnds));
  let [rowCount, lastRows]: [number, string[][]] = [0, []];
  for (let start = 0; start < text.length;) {
    const { data, errors, meta } = parseRows(text.slice(start, start + chunkSize), { delimiter }, true);
    if (data.length === 0 || errors.some(({ row = 0 }) => row < data.length) || !data.every(isOrdinary))
      return undefined;
    const rows = lastRows.concat(data);
    lastRows = rows.splice(-mostFooterRows);
    const cells = new Array<string>(rows.length).fill('');
    digesters.forEach((digester, field) => {
      for (let index = 0; index < rows.length; index++) cells[index] = rows[index][field];
      digester.append(cells);
    });
    rowCount += rows.length;
    start += meta.cursor;
  }
  if (rowCount === 0) return undefined;
  return {
    columns: digesters.map((digester) => digester.finish()),
    rowCount,
    lastRows,
    lineEnds,
    hasDoubledBackslash: hasDoubledBackslash(text),
  };
}
