import { isUnspaced, wordsIn } from '../../model/words';
import { documentOfRows, documentsOf, type DocumentColumn, type Documents } from './documents';
import { mixed, Numbering } from './numbering';
import { gap, itemTokens, wordTokens, type Tokens } from './tokens';

/** The words and phrases, or the items, that enough documents hold. */
export interface Lexicon {
  readonly terms: readonly string[];
  readonly numberOf: ReadonlyMap<string, number>;
  /** Each document's terms, once each, lie in `held` from its start to the next. */
  readonly starts: Uint32Array;
  readonly held: Uint16Array;
}

const mostTerms = 2 ** 16;

/** A rarer word could not make a finding, and might name a person. */
const leastDocuments = (count: number): number => Math.max(count / 5000, Math.min(10, count / 20), 2);

/** By number, the documents that have it at some place of `numbers`. */
function countDocuments(numbers: Int32Array, starts: Uint32Array, size: number): Uint32Array {
  const [counts, lastSeen] = [new Uint32Array(size), new Int32Array(size).fill(-1)];
  for (let document = 0, at = 0; document + 1 < starts.length; document++)
    for (const end = starts[document + 1]; at < end; at++) {
      const number = numbers[at];
      if (number === gap) continue;
      // Later repeats in a document are struck out, so that what is left can be copied.
      if (lastSeen[number] === document) numbers[at] = gap;
      else counts[number]++;
      lastSeen[number] = document;
    }
  return counts;
}

/** By place, the phrase that ends there. Most pairs occur once or twice, so they are first counted by their hashes alone. */
function phrasesOf({ numbers, starts, length }: Tokens, least: number): { phrases: Int32Array; pairs: number[] } {
  const sketch = new Uint8ClampedArray(2 ** Math.ceil(Math.log2(2 + (4 * length) / least)));
  const [mask, bar] = [sketch.length - 1, Math.min(255, least)];
  for (let at = 1; at < length; at++) sketch[mixed(numbers[at - 1], numbers[at]) & mask]++;
  const [known, pairs, phrases] = [new Numbering(), [] as number[], new Int32Array(length).fill(gap)];
  for (let document = 0; document + 1 < starts.length; document++)
    for (let at = starts[document] + 1, end = starts[document + 1]; at < end; at++) {
      const first = numbers[at - 1];
      const second = numbers[at];
      if (first === gap || second === gap || sketch[mixed(first, second) & mask] < bar) continue;
      phrases[at] = known.add(first, second);
      if (2 * phrases[at] === pairs.length) pairs.push(first, second);
    }
  return { phrases, pairs };
}

/** The documents that repeat an earlier one word for word. */
function repeatsIn({ numbers, starts }: Tokens): number[] {
  const [known, repeats] = [new Numbering(), [] as number[]];
  for (let document = 0; document + 1 < starts.length; document++) {
    let [first, second] = [0, 0];
    for (let at = starts[document]; at < starts[document + 1]; at++) {
      first = mixed(first, numbers[at] + 2);
      second = (Math.imul(second, 31) + numbers[at] + 2) | 0;
    }
    if (known.add(first, second) < document - repeats.length) repeats.push(document);
  }
  return repeats;
}

/** Strikes out the counts that reach `least` only through repeated documents. */
function dropRepeated(
  counts: Uint32Array,
  numbers: Int32Array,
  starts: Uint32Array,
  repeats: number[],
  least: number,
): Uint32Array {
  const distinct = counts.slice();
  for (const document of repeats)
    for (let at = starts[document]; at < starts[document + 1]; at++) if (numbers[at] !== gap) distinct[numbers[at]]--;
  return counts.map((count, number) => (distinct[number] < least ? 0 : count));
}

/** Appends the terms at these places to `held`, and gives its new end. */
function copyTerms(
  numbers: Int32Array,
  termOf: Int32Array,
  from: number,
  to: number,
  held: Uint16Array,
  end: number,
): number {
  for (let at = from; at < to; at++)
    if (numbers[at] !== gap && termOf[numbers[at]] >= 0) held[end++] = termOf[numbers[at]];
  return end;
}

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

/** Without `isPersonal`, the tokens are items, which form no phrases. */
function lexiconFrom(tokens: Tokens, isPersonal?: ReturnType<typeof personalTest>): Lexicon {
  const { numbers, spellings } = tokens;
  const repeats = isPersonal ? repeatsIn(tokens) : [];
  const least = isPersonal ? leastDocuments(tokens.starts.length - 1 - repeats.length) : 1;
  const counted = (some: Int32Array, size: number): Uint32Array =>
    dropRepeated(countDocuments(some, tokens.starts, size), some, tokens.starts, repeats, least);
  const { phrases, pairs } = isPersonal ? phrasesOf(tokens, least) : { phrases: undefined, pairs: [] };
  const wordCounts = counted(numbers, spellings.length);
  spellings.forEach(
    (word, number) => wordCounts[number] >= least && isPersonal?.(word, wordCounts[number]) && (wordCounts[number] = 0),
  );
  const phraseCounts = phrases ? counted(phrases, pairs.length / 2) : [];
  const [termOfWord, termOfPhrase] = [spellings.length, pairs.length / 2].map((size) => new Int32Array(size).fill(-1));
  const candidates = spellings.flatMap((term, number) =>
    wordCounts[number] >= least ? { term, number, count: wordCounts[number], termOf: termOfWord } : [],
  );
  phraseCounts.forEach((count, number) => {
    const [first, second] = [pairs[2 * number], pairs[2 * number + 1]];
    // A phrase that every document with one of its words holds says no more than that word.
    if (count >= least && count < Math.min(wordCounts[first], wordCounts[second]))
      candidates.push({ term: `${spellings[first]} ${spellings[second]}`, number, count, termOf: termOfPhrase });
  });
  const kept = candidates
    .filter(({ term }) => !isPersonal?.(term, Infinity))
    .sort((a, b) => b.count - a.count || (a.term < b.term ? -1 : 1))
    .slice(0, mostTerms);
  kept.forEach(({ number, termOf }, term) => (termOf[number] = term));

  const held = new Uint16Array(kept.reduce((sum, { count }) => sum + count, 0));
  const starts = new Uint32Array(tokens.starts.length);
  for (let document = 0; document + 1 < starts.length; document++) {
    const [from, to] = [tokens.starts[document], tokens.starts[document + 1]];
    const end = copyTerms(numbers, termOfWord, from, to, held, starts[document]);
    starts[document + 1] = phrases ? copyTerms(phrases, termOfPhrase, from, to, held, end) : end;
  }
  const terms = kept.map(({ term }) => term);
  return { terms, numberOf: new Map(terms.map((term, number) => [term, number])), starts, held };
}

const built = new WeakMap<Documents, Lexicon>();

export const builtLexiconOf = (column: DocumentColumn): Lexicon | undefined => built.get(documentsOf(column));

/** Costs a few passes over the texts, once for a file. */
export function lexiconOf(column: DocumentColumn): Lexicon {
  const documents = documentsOf(column);
  const lexicon =
    built.get(documents) ??
    (column.isList
      ? lexiconFrom(itemTokens(documents, column.name))
      : lexiconFrom(wordTokens(documents, column.name), personalTest(documents)));
  built.set(documents, lexicon);
  return lexicon;
}

/** For each of these terms, 1 on the rows that hold it. All of them together cost one pass over the rows' terms. */
export function rowsHolding(column: DocumentColumn, wanted: readonly number[]): Uint8Array[] {
  const [{ terms, starts, held }, documents] = [lexiconOf(column), documentOfRows(column)];
  const flags = wanted.map(() => new Uint8Array(documents.length));
  const placeOf = new Int32Array(terms.length).fill(-1);
  wanted.forEach((term, place) => (placeOf[term] = place));
  for (let row = 0; row < documents.length && wanted.length > 0; row++)
    for (let at = starts[documents[row]], end = starts[documents[row] + 1]; at < end; at++)
      if (placeOf[held[at]] >= 0) flags[placeOf[held[at]]][row] = 1;
  return flags;
}
