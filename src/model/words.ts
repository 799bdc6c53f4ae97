// What a word is. The engine, generated code and the panel's marks all follow this.

/** Thai, Lao, Burmese, Khmer, kana and Han put no spaces between words, so one of theirs is found anywhere in a text. */
export const unspacedRanges =
  '\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f';

/** In any other script, a word is a run of letters, marks, digits and underscores. */
export const wordCharacter = `(?:(?![${unspacedRanges}])[\\p{L}\\p{M}\\p{N}_])`;

const unspaced = new RegExp(`[${unspacedRanges}]`);

export const isUnspaced = (word: string): boolean => unspaced.test(word);

/** The words that a condition asks for in a row, in lower case. Any other characters may stand between them. */
export function wordsIn(phrase: string): string[] {
  return isUnspaced(phrase) ? [phrase] : (phrase.toLowerCase().match(new RegExp(`${wordCharacter}+`, 'gu')) ?? []);
}

/** Finds a word or phrase in a text, in any letter case. */
export function wordPattern(phrase: string, flags = ''): RegExp {
  if (isUnspaced(phrase)) return new RegExp(phrase.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'), `iu${flags}`);
  const words = wordsIn(phrase).join('[^\\p{L}\\p{M}\\p{N}_]+') || '[]';
  return new RegExp(`(?<!${wordCharacter})${words}(?!${wordCharacter})`, `iu${flags}`);
}
