import type { ColumnSummary } from '../model/input';

/**
 * From the file's own column to a field or a list. `field` is of a struct, `entry` of a map, and `each` of every object in a
 * list. `json` and `python` parse a string, and `printed` splits a list that Python printed into its items, still in quotes.
 */
export type Step =
  | { kind: 'field' | 'entry' | 'each'; key: string }
  | { kind: 'json' | 'python' | 'printed' | 'first' | 'join' | 'split'; key?: undefined };

export function stepsTo({ name, isList, stored, written = {} }: ColumnSummary): Step[] {
  const { path = [name], cells, cellsAt = 0, maps, listAt, separator } = written;
  const steps = path.flatMap((_, place): Step[] => {
    const key = path.at(place + 1);
    const parsing = cells === 'python' && key === undefined ? 'printed' : cells;
    const kind = place === listAt ? 'each' : maps?.includes(place) ? 'entry' : 'field';
    return [
      ...(parsing && place === cellsAt ? [{ kind: parsing } as const] : []),
      ...(key === undefined ? [] : [{ kind, key } as const]),
    ];
  });
  if (separator) return [...steps, { kind: 'split' }];
  return listAt === undefined || isList ? steps : [...steps, { kind: stored === 'text' ? 'join' : 'first' }];
}

/** How a language spells the types that JSON is decoded to. */
export interface TypeNames {
  number: string;
  boolean: string;
  text: string;
  list(item: string): string;
  struct(fields: readonly (readonly [key: string, type: string])[]): string;
}

/** The type of just that part of a JSON cell which these steps reach. Any value can be decoded as text. */
export function decodedType(column: ColumnSummary, steps: readonly Step[], names: TypeNames): string {
  const { kind, stored, isList, missingAs = [], written = {} } = column;
  const isPlain = missingAs.length === 0 && !written.decimal;
  const isNumber = isList
    ? written.items === 'numbers'
    : isPlain && (written.count || (kind === 'number' && !column.shownAs));
  const value = isNumber ? names.number : isPlain && stored === 'boolean' ? names.boolean : names.text;
  return steps.reduceRight(
    (inner, { kind: step, key }) => {
      if (key === undefined) return inner;
      if (step !== 'each') return names.struct([[key, inner]]);
      const speaker = written.replies ? [[written.replies.key, names.text] as const] : [];
      return names.list(names.struct([[key, inner], ...speaker]));
    },
    isList && written.listAt === undefined && !written.separator ? names.list(value) : value,
  );
}

/** Keeps a cell that starts as an object or a list does. */
export const containerPattern = String.raw`(?s)^\s*((?:set|array)?[\[({].*)`;

/** One item of a printed list, tuple, set or array, with commas or without. */
export const printedItem = String.raw`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|-?\b(?:\d[\d.e+-]*|None|nan|True|False)`;

const shortEscapes: Record<string, string | undefined> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '\\': '\\\\' };

/** As Python's `repr` gives it. */
function printedText(text: string): string {
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = text.replace(/(?! )[\\\p{C}\p{Z}]/gu, (character) => {
    const digits = (character.codePointAt(0) ?? 0).toString(16);
    const [letter, width] = digits.length <= 2 ? ['x', 2] : digits.length <= 4 ? ['u', 4] : ['U', 8];
    return shortEscapes[character] ?? `\\${letter}${digits.padStart(width, '0')}`;
  });
  return mark + escaped.replaceAll(mark, `\\${mark}`) + mark;
}

/** The Python literal of the number or truth value that an item may stand for in this column. */
export function bareItem({ written: { items } = {} }: ColumnSummary, item: string): string | undefined {
  if (items && Number.isFinite(+item) && String(+item) === item) return item;
  return items === 'mixed' && /^(true|false)$/.test(item) ? item[0].toUpperCase() + item.slice(1) : undefined;
}

/** Every way in which a printed list holds the item. */
export function printedForms(column: ColumnSummary, item: string): string[] {
  const bare = bareItem(column, item);
  if (bare === undefined) return [printedText(item)];
  return column.written?.items === 'numbers' ? [bare] : [bare, printedText(item)];
}
