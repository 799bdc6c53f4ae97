import type { Column } from '../../engine/table/table';
import type { Written } from '../../model/input';
import type { ColumnBuilder } from './column-builder';
import { Dictionary } from './dictionary';
import { joinedTags } from './joined-tags';
import { labelColumn } from './label-column';
import { isMissingValue } from './missing';
import type { Texts } from './notation';
import type { PackedText } from './packed-text';
import { PrintedCells } from './printed-cells';

const listStart = /^\s*([[({]|set\(|array\()/;
/** A longer list of whole numbers holds tokens or pixels. */
const mostIds = 50;
/** Up to so many pairs of numbers are the names of bins. */
const mostBins = 50;

export const isPlainItem = (item: unknown): boolean => item === null || typeof item !== 'object';

/** Each text as a JSON array, and empty where it is missing. Nothing unless they are lists of items, rather than vectors. */
function listsIn(texts: Texts, printed: PrintedCells): string[] | undefined {
  const [lists, lengths] = [[] as string[], new Set<number>()];
  let [hasWords, hasRepeats] = [false, false];
  for (let index = 0; index < texts.length; index++) {
    const text = texts.textAt(index);
    const list = listStart.test(text) ? printed.parse(text) : undefined;
    if (Array.isArray(list) && list.every(isPlainItem)) {
      if (list.some((item) => typeof item === 'string')) hasWords = true;
      else if (list.length > mostIds || /\d\.|\de/.test(text) || list.includes(Infinity)) return undefined;
      else hasRepeats ||= new Set(list).size < list.length;
      lengths.add(list.length);
      lists.push(JSON.stringify(list));
    } else if (isMissingValue(text)) lists.push('');
    else return undefined;
  }
  if (lengths.size !== 1) return lengths.size > 1 ? lists : undefined;
  // Numbers that have fixed places, as in [0, 1, 0], are a vector.
  const arePlaced = !hasWords && (hasRepeats || (lengths.has(2) && texts.length <= mostBins));
  return arePlaced ? undefined : lists;
}

/** Generated code must spell an item as the file does. */
function itemTypes(lists: readonly string[]): Pick<Written, 'items'> {
  const bare = lists.map((list) => list.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/g, '"'));
  if (!bare.some((list) => /\d|true|false/.test(list))) return {};
  return { items: bare.some((list) => /"|true|false/.test(list)) ? 'mixed' : 'numbers' };
}

/** A column whose every cell is a list, in whatever notation. */
export function listColumn(builder: ColumnBuilder, store: Dictionary | PackedText): Column | undefined {
  const [texts, printed] = [store instanceof Dictionary ? store.texts() : store, new PrintedCells()];
  const { listAt, maps } = builder.declared.written ?? {};
  const joined = listAt === undefined && !maps ? joinedTags(builder.name, texts) : undefined;
  const lists = joined?.lists ?? listsIn(texts, printed);
  if (!lists) return undefined;
  const respelled = builder.respelled((row) => lists[store instanceof Dictionary ? store.codes[row] : row] || null);
  const missingAs = [...new Set(lists.flatMap((list, index) => (list ? [] : texts.textAt(index))))];
  const written = joined
    ? { separator: joined.separator }
    : { ...(!builder.holdsLists && printed.written), ...itemTypes(lists) };
  return { ...labelColumn(respelled, respelled.sealed() as Dictionary | PackedText), isList: true, missingAs, written };
}
