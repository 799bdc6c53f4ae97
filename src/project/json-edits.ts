import { isDeepStrictEqual } from 'node:util';
import { createScanner, findNodeAtLocation, parseTree, type JSONPath, type Node } from 'jsonc-parser';

// jsonc-parser's own `modify` drops the comments next to what it removes and reformats the lines that it touches.

const widestInlineValue = 90;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const endOf = (node: Node): number => node.offset + node.length;
const lineStart = (text: string, offset: number): number => text.lastIndexOf('\n', offset - 1) + 1;
const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset)))?.[0] ?? '';
const splice = (text: string, from: number, to: number, content = ''): string =>
  text.slice(0, from) + content + text.slice(to);

function styleOf(text: string): { step: string; newline: string } {
  return { step: /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ', newline: text.includes('\r\n') ? '\r\n' : '\n' };
}

function print(value: unknown, indent: string, text: string): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const { step, newline } = styleOf(text);
  const isList = Array.isArray(value);
  const members = Object.entries(value).map(
    ([key, member]) => (isList ? '' : `${JSON.stringify(key)}: `) + print(member, indent + step, text),
  );
  const [open, close] = isList ? '[]' : '{}';
  const inline = members.join(', ');
  if (inline.length <= widestInlineValue && !inline.includes('\n'))
    return isList || inline === '' ? open + inline + close : `{ ${inline} }`;
  return open + members.map((member) => newline + indent + step + member).join(',') + newline + indent + close;
}

function nodeAt(text: string, path: JSONPath): Node {
  const root = parseTree(text, [], { allowTrailingComma: true });
  const node = root && findNodeAtLocation(root, path);
  if (!node) throw new Error(`Nothing to edit at ${path.join('.')}`);
  return node;
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function append(text: string, path: JSONPath, value: unknown, key?: string): string {
  const parent = nodeAt(text, path);
  const last = parent.children?.at(-1);
  const { step, newline } = styleOf(text);
  const outer = indentAt(text, parent.offset);
  const isLastOnOwnLine = last !== undefined && lineStart(text, last.offset) > parent.offset;
  const indent = isLastOnOwnLine ? indentAt(text, last.offset) : outer + step;
  const member = (key === undefined ? '' : `${JSON.stringify(key)}: `) + print(value, indent, text);
  const close = endOf(parent) - 1;
  const contentEnd = text.slice(0, close).trimEnd().length;
  const isOneLine = !text.slice(parent.offset, close).includes('\n');
  const gap = text.slice(contentEnd, close);
  const closing = gap.includes('\n') ? gap : newline + outer;
  const staysInline = last !== undefined && isOneLine && typeof value !== 'object';
  const added = staysInline ? ` ${member}${gap}` : newline + indent + member + closing;
  const edited = splice(text, contentEnd, close, added);
  return last && commaAfter(text, last) === undefined ? splice(edited, endOf(last), endOf(last), ',') : edited;
}

function remove(text: string, path: JSONPath): string {
  const value = nodeAt(text, path);
  const member = value.parent?.type === 'property' ? value.parent : value;
  const previous = member.parent?.children?.findLast((sibling) => sibling.offset < member.offset);
  const ownComma = commaAfter(text, member);
  const earlierComma = ownComma === undefined && previous ? commaAfter(text, previous) : undefined;
  let edited = ownComma === undefined ? text : splice(text, ownComma, ownComma + 1);
  const start = lineStart(text, member.offset);
  const restOfLine = /^[ \t]*\r?\n/.exec(edited.slice(endOf(member)))?.[0];
  const hasOwnLines = restOfLine !== undefined && text.slice(start, member.offset).trim() === '';
  edited = hasOwnLines
    ? splice(edited, start, endOf(member) + restOfLine.length)
    : splice(edited, member.offset, endOf(member));
  return earlierComma === undefined ? edited : splice(edited, earlierComma, earlierComma + 1);
}

function editRecord(text: string, path: JSONPath, before: object, after: object): string {
  const old = new Map(Object.entries(before));
  for (const [key, value] of Object.entries(after))
    text = old.has(key) ? editJson(text, [...path, key], old.get(key), value) : append(text, path, value, key);
  for (const key of old.keys()) if (!Object.hasOwn(after, key)) text = remove(text, [...path, key]);
  return text;
}

/** A pin or a dismissal stays the same one while its conditions do. */
const identityOf = (item: unknown): unknown => (isRecord(item) && item.conditions) || item;

function editList(text: string, path: JSONPath, before: unknown[], after: unknown[]): string {
  const kept: unknown[] = [];
  for (const [index, item] of before.entries()) {
    const next = after[kept.length];
    // Of two pins on one subgroup, the one that is unchanged is the one that stays.
    const isLater =
      !isDeepStrictEqual(item, next) &&
      after.length < before.length &&
      before.slice(index + 1).some((later) => isDeepStrictEqual(later, next));
    const stays = kept.length < after.length && !isLater && isDeepStrictEqual(identityOf(item), identityOf(next));
    if (stays) kept.push(item);
    else text = remove(text, [...path, kept.length]);
  }
  after.forEach((item, index) => {
    text = index < kept.length ? editJson(text, [...path, index], kept[index], item) : append(text, path, item);
  });
  return text;
}

/**
 * Turns the value at `path` from `before` into `after` by the smallest edits. Comments, layout and keys that `before`
 * does not mention stay as they are.
 */
export function editJson(text: string, path: JSONPath, before: unknown, after: unknown): string {
  if (isDeepStrictEqual(before, after)) return text;
  if (isRecord(before) && isRecord(after)) return editRecord(text, path, before, after);
  if (Array.isArray(before) && Array.isArray(after)) return editList(text, path, before, after);
  const node = nodeAt(text, path);
  return splice(text, node.offset, endOf(node), print(after, indentAt(text, node.offset), text));
}
