import { memoised, sampleRows } from './statistics';
import {
  decode,
  missingCode,
  type CategoryColumn,
  type Codes,
  type Column,
  type NumberColumn,
  type TextColumn,
} from './table';

/** The distinct cells of a column of texts or lists. Columns that were taken from one share them. */
export interface Documents {
  readonly count: number;
  /** As the file spells it. Null is missing. */
  readonly textAt: (document: number) => string | null;
}

export type DocumentColumn = CategoryColumn | TextColumn;

export const holdsDocuments = (column: Column): column is DocumentColumn =>
  column.kind === 'category' || column.kind === 'text';

const byLevels = new WeakMap<object, Documents>();
const ofText = memoised(({ rowCount, textAt, exactAt = textAt }: TextColumn): Documents => ({
  count: rowCount,
  textAt: exactAt,
}));

export function documentsOf(column: DocumentColumn): Documents {
  if (column.kind === 'text') return ofText(column.origin?.column ?? column);
  const { exact, spellings } = column;
  const levels = exact?.texts ?? column.levels;
  const textAt = (code: number): string | null =>
    code === missingCode ? null : ((exact ? undefined : spellings?.get(code)?.[0]) ?? levels[code]);
  if (!byLevels.has(levels)) byLevels.set(levels, { count: levels.length, textAt });
  return byLevels.get(levels) as Documents;
}

/** A row that a join left empty has a number past the last. */
export const documentOfRows = memoised((column: DocumentColumn): Codes => {
  if (column.kind === 'category') return (column.exact ?? column).codes;
  return column.origin?.rows ?? new Uint32Array(column.rowCount).map((_, row) => row);
});

/** The items of a list column's cell, which is a JSON array. A null among them is no item, though it has a place. */
export function itemsIn(cell: string): (string | null)[] {
  return (JSON.parse(cell) as unknown[]).map((item) =>
    item === null || typeof item === 'string' ? item : JSON.stringify(item),
  );
}

const characterCount = (text: string): number => text.length - (text.match(/[\ud800-\udbff]/g)?.length ?? 0);

const lengthsBy = (measure: (cell: string) => number): ((documents: Documents) => Float64Array) =>
  memoised(({ count, textAt }: Documents) =>
    new Float64Array(count).map((_, document) => {
      const cell = textAt(document);
      return cell === null ? NaN : measure(cell);
    }),
  );
const [listLengths, textLengths] = [lengthsBy((cell) => itemsIn(cell).length), lengthsBy(characterCount)];

/** By row, the items of a list or the characters of a text. It stands for the column among the features. */
export const lengthsOf = memoised((column: DocumentColumn): NumberColumn => {
  const [lengths, documents] = [
    (column.isList ? listLengths : textLengths)(documentsOf(column)),
    documentOfRows(column),
  ];
  return {
    kind: 'number',
    name: column.name,
    values: decode(documents, lengths, new Float64Array(documents.length)),
    allValues: lengths,
    lengthOf: column,
  };
});

/** Some of the cells that are not missing. */
export function someTexts(column: DocumentColumn, size = 50): string[] {
  const { count, textAt } = documentsOf(column);
  return Array.from(sampleRows(count, 4 * size), textAt)
    .filter((text) => text !== null)
    .filter((_, at, all) => at % Math.ceil(all.length / size) === 0);
}
