// What a word is. The engine, generated code and the panel's marks all follow this.

/** Thai, Lao, Burmese, Khmer, kana and Han put no spaces between words, so one of theirs is found anywhere in a text. */
export const unspacedRanges =
  '\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f';

/** In any other script, a word is a run of letters, marks, digits and underscores. */
export const wordCharacter = `(?:(?![${unspacedRanges}])[\\p{L}\\p{M}\\p{N}_])`;

const unspaced = new RegExp(`[${unspacedRanges}]`);

export const isUnspaced = (word: string): boolean => unspaced.test(word);

const inWord = new RegExp(wordCharacter, 'u');

export const isWordCharacter = (character: string): boolean => inWord.test(character);

/** `İ` stays, as its lower case is two characters that no tool takes for the same letter. */
export const lowerCase = (text: string): string => text.replace(/[^İ]+/g, (part) => part.toLowerCase());

/** The words that a condition asks for in a row, in lower case. Any other characters may stand between them. */
export function wordsIn(phrase: string): string[] {
  return isUnspaced(phrase) ? [phrase] : (lowerCase(phrase).match(new RegExp(`${wordCharacter}+`, 'gu')) ?? []);
}

export const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Finds a word or phrase in a text, in any letter case. */
export function wordPattern(phrase: string, flags = ''): RegExp {
  if (isUnspaced(phrase)) return new RegExp(escapePattern(phrase), `iu${flags}`);
  const words = wordsIn(phrase).join(`[^\\p{L}\\p{M}\\p{N}_${unspacedRanges}]+`) || '[]';
  return new RegExp(`(?<!${wordCharacter})${words}(?!${wordCharacter})`, `iu${flags}`);
}
