import { emptyText } from './cells';
import { isMissingValue } from './missing';
import type { Texts } from './notation';

const tagWord = /(?<![a-z])(tag|label)s(?![a-z])/i;
const plural = /[a-z][^\W\dsui_]s$/i;
/** No number, sentence or quoted text. */
const tag = /^(?=.*\p{L})(?! )[^,;|"\\[\]{}\p{C}]{1,40}(?<! )$/u;
const mostTags = 500;

/** Each text as a JSON array, and empty where it is blank, if the column holds tags that are joined as in `chat,code`. */
export function joinedTags(name: string, texts: Texts): { lists: string[]; separator: string } | undefined {
  if (!tagWord.test(name) && !plural.test(name)) return undefined;
  const [lists, tags, combinations, lengths] = [
    [] as string[],
    new Set<string>(),
    new Set<string>(),
    new Set<number>(),
  ];
  let separator: string | undefined;
  for (let index = 0; index < texts.length; index++) {
    const text = texts.textAt(index);
    if (text === '' || text === emptyText) {
      lists.push('');
      continue;
    }
    // Tools disagree on whether `NA` is a gap, and would split cells with another separator differently.
    separator ??= /[,;|] ?/.exec(text)?.[0];
    const items = separator ? text.split(separator) : [text];
    if (isMissingValue(text) || !items.every((item) => tag.test(item))) return undefined;
    for (const item of items) tags.add(item);
    if (tags.size > mostTags) return undefined;
    if (items.length > 1) combinations.add(text);
    lengths.add(items.length);
    lists.push(JSON.stringify(items));
  }
  // "Paris, France" and "Smith, Ann" have fixed places, and the names of things give fewer combinations than parts.
  return separator && lengths.size > 1 && combinations.size >= Math.max(3, tags.size)
    ? { lists, separator }
    : undefined;
}
