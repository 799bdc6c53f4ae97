import type { TermCondition } from '../../model/condition';
import { UserError } from '../../model/message';
import { isUnspaced, wordCharacter, wordPattern } from '../../model/words';
import { documentOfRows, documentsOf, holdsDocuments, itemsIn, lengthsOf, type DocumentColumn } from './documents';
import { builtLexiconOf, documentsHolding } from './lexicon';
import { memoised } from './statistics';
import { missingCode, type CategoryColumn, type Codes, type Column } from './table';

export const [holdsCode, lacksCode] = [1, 2];

/** Whether each row holds a word or an item, as a column of two values. */
export interface TermColumn extends CategoryColumn {
  readonly term: TermCondition;
  /** The size of the lexicon that it was picked from. */
  readonly choices: number;
}

const knownOf = memoised<DocumentColumn, Map<string, TermColumn>>(() => new Map());

/** By document, 1 where it holds the term. The scan defines that; a lexicon only gives the same answer sooner. */
function holdersOf(column: DocumentColumn, term: string): Uint8Array {
  const [{ count, textAt }, lexicon] = [documentsOf(column), builtLexiconOf(column)];
  const [flags, number] = [new Uint8Array(count), lexicon?.numberOf.get(term)];
  if (lexicon && number !== undefined) {
    const documents = documentsHolding(lexicon, number);
    for (let at = 0; at < documents.length; at++) flags[documents[at]] = 1;
    return flags;
  }
  const pattern = wordPattern(term);
  const holds = (cell: string | null): boolean =>
    cell !== null && (column.isList ? itemsIn(cell).includes(term) : pattern.test(cell));
  return flags.map((_, document) => +holds(textAt(document)));
}

/** A missing cell has no length. */
function codesOf(holders: Uint8Array, documents: Codes, lengths: Float64Array): Uint8Array {
  const codes = new Uint8Array(documents.length).fill(missingCode);
  for (let row = 0; row < codes.length; row++) if (lengths[row] >= 0) codes[row] = lacksCode - holders[documents[row]];
  return codes;
}

/** It is not kept, so it suits a term that is only tried. */
export const newTermColumn = (column: DocumentColumn, term: string): TermColumn => ({
  kind: 'category',
  name: column.name,
  codes: codesOf(holdersOf(column, term), documentOfRows(column), lengthsOf(column).values),
  levels: ['', term, `no ${term}`],
  stored: 'text',
  term: column.isList ? { column: column.name, contains: term } : { column: column.name, word: term },
  // A filter can ask for a term before any search has built the lexicon.
  get choices(): number {
    return builtLexiconOf(column)?.terms.length ?? 1;
  },
});

export function termColumns(column: DocumentColumn, terms: readonly string[]): TermColumn[] {
  const known = knownOf(column);
  for (const term of terms.filter((each) => !known.has(each))) known.set(term, newTermColumn(column, term));
  return terms.map((term) => known.get(term) as TermColumn);
}

const wholeWords = new RegExp(`^${wordCharacter}(.*${wordCharacter})?$`, 'su');

export function termColumnOf(column: Column, condition: TermCondition): TermColumn {
  const isItem = 'contains' in condition;
  if (!holdsDocuments(column) || isItem !== (column.isList ?? false))
    throw new UserError('noTerms', [column.name, isItem]);
  // `c++` would find every `c`.
  if (!isItem && !isUnspaced(condition.word) && !wholeWords.test(condition.word))
    throw new UserError('noWord', [condition.word]);
  return termColumns(column, [isItem ? condition.contains : condition.word])[0];
}
