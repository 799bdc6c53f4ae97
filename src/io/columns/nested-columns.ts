import type { Written } from '../../model/input';
import { message, type Message } from '../../model/message';
import type { ColumnBuilder, Declared } from './column-builder';
import { isPlainItem } from './list-column';

/** Items of about this many characters are sentences, as in a chat's turns. */
const sentenceLength = 20;

/** One key of a list of objects: a list in each row that has the parent, or one text where the items are sentences or single. Or why it is left out. */
function gatheredColumn(field: ColumnBuilder, parent: ColumnBuilder): ColumnBuilder | 'deepList' | 'onlyReplies' {
  const [ownAt, parentAt] = [field.spellingAt(), parent.spellingAt()];
  const listAt = (row: number): unknown[] => JSON.parse(ownAt(row) || '[]');
  let [items, characters, longest] = [0, 0, 0];
  for (let row = 0; row < field.rowCount; row++) {
    // Only a vector is cut short.
    if (!/^$|\]$/.test(ownAt(row))) return field;
    const list = listAt(row);
    if (!list.every(isPlainItem)) return 'deepList';
    for (const item of list) if (typeof item === 'string' && /[^!-~]/.test(item)) characters += item.length;
    [items, longest] = [items + list.length, Math.max(longest, list.length)];
  }
  if (items === 0) return 'onlyReplies';
  const isText = characters >= sentenceLength * items;
  return field.respelled((row) => {
    if (parentAt(row) !== '[]') return null;
    return isText ? listAt(row).join('\n') : longest === 1 ? listAt(row)[0] : listAt(row);
  });
}

function placeOf(parent: ColumnBuilder, above: Written): Written {
  const { path = [parent.header], maps = [] } = above;
  const [place, printed] = [path.length - 1, parent.fields?.written];
  return {
    ...above,
    path,
    ...(printed?.cells &&
      !above.cells && { ...printed, ...(place > 0 && { cellsAt: place }), ...(parent.hasStrays && { strays: true }) }),
    ...(parent.declared.isMap && { maps: [...maps, place] }),
    ...(parent.fields?.areListed && { listAt: place }),
  };
}

function leavesOf(column: ColumnBuilder, above: Written, file: string, notices: Message[]): ColumnBuilder[] {
  const { fields, name, unread, declared } = column;
  if (unread) notices.push(unread);
  if (unread) return [];
  const children = fields?.table.builders() ?? [];
  if (!fields || children.length === 0) {
    if (above.path) column.declared = { ...declared, written: { ...declared.written, ...above } };
    return [column];
  }
  notices.push(...fields.table.notices);
  if (column.plainRows > 0) notices.push(message('noObject', [name, column.plainRows]));
  const place = placeOf(column, above);
  return children.flatMap((child) => {
    child.name = `${name}.${child.header}`;
    const field = fields.areListed ? gatheredColumn(child, column) : child;
    const reading: Declared = declared.fieldOf?.(child.header) ?? {};
    const cause = typeof field === 'string' ? message(field) : reading.unread;
    if (cause) notices.push(message('columnUnread', [file, child.name, cause]));
    if (typeof field === 'string' || cause) return [];
    field.declared = reading;
    const replies = fields.replies && fields.replies.key !== child.header && { replies: fields.replies };
    return leavesOf(field, { ...place, ...replies, path: [...(place.path ?? []), child.header] }, file, notices);
  });
}

/** The columns that were read, with each column of objects replaced by its fields. A column of the file keeps its name in a clash. */
export function withFields(columns: readonly ColumnBuilder[], file: string, notices: Message[]): ColumnBuilder[] {
  const leaves = columns.flatMap((column) => leavesOf(column, {}, file, notices));
  const depthOf = ({ declared }: ColumnBuilder): number => declared.written?.path?.length ?? 0;
  const taken = new Set<string>();
  for (const leaf of leaves.toSorted((a, b) => depthOf(a) - depthOf(b))) {
    const { name } = leaf;
    for (let count = 2; taken.has(leaf.name); count++) leaf.name = `${name} (${count})`;
    if (leaf.name !== name) notices.push(message('fieldRenamed', [name, leaf.name]));
    taken.add(leaf.name);
  }
  return leaves;
}
