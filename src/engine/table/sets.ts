import { asCategory } from './as-category';
import { holdsDocuments, itemsIn } from './documents';
import { labelKey } from './labels';
import { memoised, sampleRows } from './statistics';
import { cellText, isNumeric, type Column } from './table';

/** A column's cells as sets of labels. */
export interface Sets {
  /** The keys of a row's labels. Nothing where the cell is missing. */
  readonly at: (row: number) => ReadonlySet<string> | undefined;
  /** By key, how the file spells it. */
  readonly labels: ReadonlyMap<string, string>;
}

const separator = /\s*[|;,]\s*/;
const sampleSize = 1000;

const bracketed = /^\[(.*)\]$|^\((.*)\)$|^\{(.*)\}$/s;

export const holdsLists = (column: Column): boolean => holdsDocuments(column) && column.isList === true;

/** The items of a list, or labels that are joined as in `bug|login`. */
function itemsOf(column: Column, cell: string): string[] {
  if (holdsLists(column)) return itemsIn(cell).filter((item) => item !== null);
  const inner = bracketed.exec(cell)?.slice(1).join('') ?? cell;
  const items = inner.split(separator).map((item) => item.replace(/^(['"])(.*)\1$/, '$2'));
  return items.filter((item) => item !== '');
}

/** Distinct ones. */
function someCells(column: Column): string[] {
  if (isNumeric(column)) return [];
  const rows = sampleRows(column.kind === 'text' ? column.rowCount : column.codes.length, sampleSize);
  return [...new Set(Array.from(rows, (row) => cellText(column, row)))].filter((cell) => cell !== null);
}

const someLists = memoised((column: Column) => someCells(column).map((cell) => itemsOf(column, cell)));

export const holdsSeveral = (column: Column): boolean => someLists(column).some((items) => items.length > 1);

/** `[0, 1, 1]` has the labels 1 and 2. */
const areFlags = (lists: readonly string[][]): boolean =>
  lists.every(
    (items) =>
      items.length > 1 && items.length === lists[0].length && items.every((item) => /^[01](\.0?)?$/.test(item)),
  );

/** The tags of a sentence's words repeat, numbers of one length are a vector, and the parts of a name seldom recur. */
export const holdsSets = memoised((column: Column): boolean => {
  const lists = someLists(column);
  if (lists.length === 0) return false;
  if (areFlags(lists)) return true;
  if (lists.filter((items) => new Set(items).size === items.length).length < 0.9 * lists.length) return false;
  const isRagged = lists.some((items) => items.length !== lists[0].length);
  if (!someCells(column).every((cell) => bracketed.test(cell)))
    return isRagged && new Set(lists.flat()).size < lists.length;
  return isRagged || lists[0].length === 1 || lists.flat().some((item) => Number.isNaN(Number(item)));
});

export const setsOf = memoised((column: Column): Sets => {
  const { codes, levels } = asCategory(column);
  const isFlags = areFlags(someLists(column));
  const labels = new Map<string, string>();
  const keyOf = (item: string): string => {
    const key = labelKey(item);
    if (!labels.has(key)) labels.set(key, item);
    return key;
  };
  const labelsIn = (items: string[]): string[] =>
    isFlags ? items.flatMap((flag, place) => (Number(flag) === 1 ? String(place) : [])) : items;
  const byCode = levels.map((level, code) =>
    code > 0 ? new Set(labelsIn(itemsOf(column, level)).map(keyOf)) : undefined,
  );
  return { at: (row) => byCode[codes[row]], labels };
});
