import type { Scripts } from '../model/input';
import { escapePattern, isUnspaced, isWordCharacter, unspacedRanges, wordsIn } from '../model/words';

// Each tool has its own idea of `\b`, so a pattern is the shortest that finds our words among a column's characters.

const escaped = (ranges = ''): string =>
  ranges.replace(/[^-]/gu, (end) => {
    const digits = (end.codePointAt(0) ?? 0).toString(16);
    return end.length === 1 ? `\\u${digits.padStart(4, '0')}` : `\\U${digits.padStart(8, '0')}`;
  });

function joined(
  phrase: string,
  before: string,
  between: string,
  after: string,
  spell = (word: string) => word,
): string {
  if (isUnspaced(phrase)) return spell(escapePattern(phrase));
  const words = wordsIn(phrase).map(spell);
  return words.length === 0 ? '[^\\s\\S]' : before + words.join(`${between}+`) + after;
}

const plain = (phrase: string): string => joined(phrase, '\\b', '\\W', '\\b');

/** For RE2, PCRE and Rust, which know Unicode's classes. */
function byClasses(phrase: string, { letters, unspaced }: Scripts, hasAsciiEdge: boolean): string {
  const between = `[^\\pL\\pM\\pN_${escaped(unspaced)}]`;
  if (hasAsciiEdge && !letters) return joined(phrase, '\\b', unspaced ? between : '\\W', '\\b');
  const edge = `[^\\pL\\pM\\pN_]${unspaced ? `|[${escaped(unspaced)}]` : ''}`;
  return joined(phrase, `(^|${edge})`, between, `($|${edge})`);
}

const hasOnlyLetters = ({ marks, unspaced, disputed }: Scripts): boolean => !marks && !unspaced && !disputed;

/** The word may have letters that the column lacks, and still match: `ſ` is a form of `s`. */
const withWord = (scripts: Scripts, phrase: string): Scripts =>
  [...phrase].some((letter) => letter > '\x7f' && isWordCharacter(letter)) ? { ...scripts, letters: true } : scripts;

/** In RE2, `\b` knows only ASCII. */
export const re2Pattern = (phrase: string, scripts: Scripts = {}): string =>
  byClasses(phrase, withWord(scripts, phrase), true);

/** So it does in PCRE, unless it is told otherwise. */
export const pcrePattern = (phrase: string, scripts: Scripts = {}): string =>
  scripts.letters && hasOnlyLetters(scripts) && !isUnspaced(phrase)
    ? `(*UCP)${plain(phrase)}`
    : re2Pattern(phrase, scripts);

export const rustPattern = (phrase: string, scripts: Scripts = {}): string =>
  scripts.unspaced || scripts.disputed ? byClasses(phrase, scripts, false) : plain(phrase);

/** pandas hands a pattern to RE2 unless it looks around. Python's `\w` has no marks, and its `i` is also `İ` and `ı`. */
export function pythonPattern(phrase: string, scripts: Scripts = {}): string {
  const { letters, turkish, marks, unspaced } = withWord(scripts, phrase);
  if (!letters && !unspaced && !turkish) return plain(phrase);
  const letter = unspaced
    ? `[^\\W${escaped(unspaced)}]${marks ? `|[${escaped(marks)}]` : ''}`
    : marks
      ? `[\\w${escaped(marks)}]`
      : '\\w';
  const between = marks || unspaced ? `[^\\w${escaped(marks)}${escaped(unspaced)}]` : '\\W';
  const spell = (word: string): string =>
    turkish || /[İı]/.test(word) ? word.replace(/[iIİı]/g, (i) => `(?-i:${/[iI]/.test(i) ? '[iI]' : i})`) : word;
  return joined(phrase, `(?<!${letter})`, between, `(?!${letter})`, spell);
}

/** Each letter with its other case, for an engine that folds case in another way than ours, or not at all. */
export const inEitherCase = (word: string): string =>
  word.replace(/\p{L}/gu, (letter) => {
    const forms = new Set([letter, letter.toUpperCase(), letter.toUpperCase().toLowerCase(), 'ς']);
    const alike = [...forms].filter((form) => new RegExp(`^${letter}$`, 'iu').test(form));
    return alike.length > 1 ? `[${alike.join('')}]` : letter;
  });

/** Java takes `İ` and `ı` for forms of `i`, and its `\b` differs between versions. */
export function javaPattern(phrase: string, { unspaced }: Scripts = {}): string {
  const between = '[^\\pL\\pM\\pN_]';
  const edge = unspaced ? `${between}|[${escaped(unspacedRanges)}]` : between;
  return joined(phrase, `(^|${edge})`, between, `($|${edge})`, inEitherCase);
}

/** Whether the phrase is found just as it is, with no pattern. */
export const isLiteral = (phrase: string): boolean =>
  isUnspaced(phrase) && phrase.toLowerCase() === phrase.toUpperCase();

/** The pattern with its `\u0e00` as RE2 spells it. A backslash that is escaped starts none. */
export const withBraces = (pattern: string): string =>
  pattern.replace(/\\\\|\\u([\da-f]{4})/g, (all, digits?: string) => (digits ? `\\x{${digits}}` : all));
