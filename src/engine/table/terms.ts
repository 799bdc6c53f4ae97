import type { TermCondition } from '../../model/condition';
import { UserError } from '../../model/message';
import { isUnspaced, wordCharacter, wordPattern } from '../../model/words';
import { documentOfRows, documentsOf, holdsDocuments, itemsIn, lengthsOf, type DocumentColumn } from './documents';
import { builtLexiconOf, rowsHolding } from './lexicon';
import { memoised } from './statistics';
import { decode, missingCode, type CategoryColumn, type Column } from './table';

export const [holdsCode, lacksCode] = [1, 2];

/** Whether each row holds a word or an item, as a column of two values. */
export interface TermColumn extends CategoryColumn {
  readonly term: TermCondition;
  /** The size of the lexicon that it was picked from. */
  readonly choices: number;
}

const knownOf = memoised<DocumentColumn, Map<string, TermColumn>>(() => new Map());

/** This defines what the condition means. A lexicon, where there is one, only gives the same answer sooner. */
function scanned(column: DocumentColumn, term: string): Uint8Array {
  const [{ count, textAt }, documents] = [documentsOf(column), documentOfRows(column)];
  const pattern = wordPattern(term);
  const holds = (cell: string | null): boolean =>
    cell !== null && (column.isList ? itemsIn(cell).includes(term) : pattern.test(cell));
  return decode(
    documents,
    new Uint8Array(count).map((_, document) => +holds(textAt(document))),
    new Uint8Array(documents.length),
  );
}

/** In place of the flags. A missing cell has no length. */
function codesOf(flags: Uint8Array, lengths: Float64Array): Uint8Array {
  for (let row = 0; row < flags.length; row++)
    flags[row] = flags[row] ? holdsCode : lengths[row] >= 0 ? lacksCode : missingCode;
  return flags;
}

export function termColumns(column: DocumentColumn, terms: readonly string[]): TermColumn[] {
  const [known, lexicon, { name }] = [knownOf(column), builtLexiconOf(column), column];
  const fresh = terms.filter((term) => !known.has(term));
  const listed = fresh.filter((term) => lexicon?.numberOf.has(term));
  const flags =
    listed.length > 0
      ? rowsHolding(
          column,
          listed.map((term) => lexicon?.numberOf.get(term) ?? 0),
        )
      : [];
  for (const term of fresh) {
    const codes = codesOf(flags[listed.indexOf(term)] ?? scanned(column, term), lengthsOf(column).values);
    const condition = column.isList ? { column: name, contains: term } : { column: name, word: term };
    known.set(term, {
      kind: 'category',
      name,
      codes,
      levels: ['', term, `no ${term}`],
      stored: 'text',
      term: condition,
      choices: lexicon?.terms.length ?? 1,
    });
  }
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
