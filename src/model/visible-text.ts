/** Controls that would move a terminal's cursor, break a line or reorder what a reader sees. */
const hidden = /[\p{Cc}\u061C\u200E\u200F\u2028-\u202E\u2066-\u2069]/gu;

const unicodeEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** One line in which every control is spelt out. */
export function visible(text: string): string {
  return text.replace(hidden, (character) => (character === '\n' ? '\\n' : unicodeEscape(character)));
}

/** JSON that is safe to print. A string in it is also a valid literal in Python and R. */
export function visibleJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(hidden, (character) =>
    character === '\n' ? character : unicodeEscape(character),
  );
}
