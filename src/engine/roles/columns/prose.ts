import { isUnspaced } from '../../../model/words';
import { holdsDocuments, someTexts } from '../../table/documents';
import { memoised, usedCodes } from '../../table/statistics';
import type { Column } from '../../table/table';

/** Cells of about this many words are sentences, and of fewer the names of things. */
export const sentenceWords = 5;
/** With fewer cells, sentences are the answers of a form. */
const leastSentences = 30;

/** Counts two characters as a word in a script with no spaces. */
const meanWords = memoised((column: Column): number => {
  const texts = holdsDocuments(column) && !column.isList ? someTexts(column) : [];
  const words = texts.flatMap((text) => text.slice(0, 1000).split(/\s+/));
  const count = words.reduce((sum, word) => sum + (isUnspaced(word) ? word.length / 2 : +/\p{L}/u.test(word)), 0);
  return count / texts.length || 0;
});

export const holdsPhrases = (column: Column): boolean => meanWords(column) >= 2;

export const holdsSentences = (column: Column): boolean => meanWords(column) >= sentenceWords;

/** Whether its words, and not its whole cells, are what rows share. Short cells, such as queries, must seldom repeat. */
export function holdsProse(column: Column, rowCount: number): boolean {
  if (!holdsPhrases(column)) return false;
  const distinct = column.kind === 'category' ? usedCodes(column).length : rowCount;
  return distinct >= leastSentences && (holdsSentences(column) || distinct > rowCount / 2);
}
