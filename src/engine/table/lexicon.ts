import { isUnspaced, wordsIn } from '../../model/words';
import { documentsOf, type DocumentColumn, type Documents } from './documents';
import { commonCounts, copyTerms, holdingsOf, phrasesOf, repeatsIn, type Holdings } from './holdings';
import { memoised } from './statistics';
import { itemTokens, wordTokens } from './tokens';

/** The words and phrases, or the items, that enough documents hold. The commonest come first. */
export interface Lexicon {
  readonly terms: readonly string[];
  readonly numberOf: ReadonlyMap<string, number>;
  /** By term, the documents that hold it. */
  readonly counts: Uint32Array;
  /** Each document's terms, once each, lie in `held` from its start to the next. */
  readonly starts: Uint32Array;
  readonly held: Uint16Array;
}

/** Words, phrases or items, from which terms are taken. */
interface Source {
  readonly holdings: Holdings;
  /** Nothing for a number that may not be a term. */
  readonly spell: (number: number) => string | undefined;
}

const mostTerms = 2 ** 16;

/** A rarer word could not make a finding, and might name a person. */
const leastDocuments = (count: number): number => Math.max(count / 5000, Math.min(10, count / 20), 2);

const address = /[\p{L}\p{N}._+-]{0,64}@[\p{L}\p{N}._-]+/gu;
/** A long number, or a word that starts with a mark, as one after an emoji does. */
const unfit = /\d{5}|\d \d{3}|^\p{M}/u;

/** A report shows words, so none is taken that is mostly part of an e-mail address or a handle, or of a long number. */
function personalTest({ count, textAt }: Documents): (term: string, documents: number) => boolean {
  const inAddresses = new Map<string, number>();
  for (let document = 0; document < count; document++) {
    const text = textAt(document);
    const words = text?.includes('@') ? wordsIn(String(text.toLowerCase().match(address) ?? '')) : [];
    for (const word of new Set(words)) inAddresses.set(word, (inAddresses.get(word) ?? 0) + 1);
  }
  return (term, documents) => (unfit.test(term) && !isUnspaced(term)) || 2 * (inAddresses.get(term) ?? 0) > documents;
}

function itemSources(documents: Documents, column: string): Source[] {
  const tokens = itemTokens(documents, column);
  return [{ holdings: holdingsOf(tokens, tokens.spellings.length), spell: (number) => tokens.spellings[number] }];
}

function textSources(documents: Documents, column: string): Source[] {
  const [tokens, isPersonal] = [wordTokens(documents, column), personalTest(documents)];
  const [{ spellings }, repeats] = [tokens, repeatsIn(tokens)];
  const least = leastDocuments(documents.count - repeats.length);
  const phrases = phrasesOf(tokens, least);
  const words = holdingsOf(tokens, spellings.length);
  const wordCounts = commonCounts(words, repeats, least).map((count, number) =>
    count > 0 && isPersonal(spellings[number], count) ? 0 : count,
  );
  const phraseCounts = commonCounts(phrases, repeats, least);
  const spellPhrase = (number: number): string | undefined => {
    const [count, first, second] = [phraseCounts[number], phrases.pairs[2 * number], phrases.pairs[2 * number + 1]];
    // A phrase that every document with one of its words holds says no more than that word.
    if (count === 0 || count >= Math.min(wordCounts[first], wordCounts[second])) return undefined;
    const phrase = `${spellings[first]} ${spellings[second]}`;
    return isPersonal(phrase, count) ? undefined : phrase;
  };
  return [
    { holdings: words, spell: (number) => (wordCounts[number] > 0 ? spellings[number] : undefined) },
    { holdings: phrases, spell: spellPhrase },
  ];
}

function lexiconFrom(sources: readonly Source[], documentCount: number): Lexicon {
  const candidates: { term: string; count: number; number: number; termOf: Int32Array }[] = [];
  const termsOf = sources.map(({ holdings: { counts }, spell }) => {
    const termOf = new Int32Array(counts.length).fill(-1);
    counts.forEach((count, number) => {
      const term = spell(number);
      if (term !== undefined) candidates.push({ term, count, number, termOf });
    });
    return termOf;
  });
  const kept = candidates.sort((a, b) => b.count - a.count || (a.term < b.term ? -1 : 1)).slice(0, mostTerms);
  const numberOf = new Map<string, number>();
  kept.forEach(({ term, number, termOf }, place) => numberOf.set(term, (termOf[number] = place)));

  // `copyTerms` writes one place ahead.
  const held = new Uint16Array(kept.reduce((sum, { count }) => sum + count, 1));
  const starts = new Uint32Array(documentCount + 1);
  for (let document = 0, end = 0; document < documentCount; starts[++document] = end)
    for (let at = 0; at < sources.length; at++) end = copyTerms(sources[at].holdings, termsOf[at], document, held, end);
  const counts = Uint32Array.from(kept, ({ count }) => count);
  return { terms: kept.map(({ term }) => term), numberOf, counts, starts, held };
}

const built = new WeakMap<Documents, Lexicon>();

export const builtLexiconOf = (column: DocumentColumn): Lexicon | undefined => built.get(documentsOf(column));

/** Costs a few passes over the texts, once for a file. */
export function lexiconOf(column: DocumentColumn): Lexicon {
  const documents = documentsOf(column);
  const lexicon =
    built.get(documents) ??
    lexiconFrom((column.isList ? itemSources : textSources)(documents, column.name), documents.count);
  built.set(documents, lexicon);
  return lexicon;
}

/** Each term's documents lie in `documents` up to its end. */
const postingsOf = memoised(({ counts, starts, held }: Lexicon) => {
  const ends = new Uint32Array(counts.length);
  for (let term = 1; term < counts.length; term++) ends[term] = ends[term - 1] + counts[term - 1];
  const documents = new Uint32Array(held.length);
  for (let document = 0; document + 1 < starts.length; document++)
    for (let at = starts[document], end = starts[document + 1]; at < end; at++) documents[ends[held[at]]++] = document;
  return { ends, documents };
});

/** Ascending. The first call costs a pass over all documents' terms. */
export function documentsHolding(lexicon: Lexicon, term: number): Uint32Array {
  const { ends, documents } = postingsOf(lexicon);
  return documents.subarray(ends[term] - lexicon.counts[term], ends[term]);
}
