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

/** Counts each number once for a document, as the documents come in order. */
class DocumentCounts {
  counts = new Uint32Array(1024);
  private lastSeen = new Uint32Array(1024);

  /** Whether it is new in this document. */
  add(number: number, document: number): boolean {
    if (number >= this.counts.length) {
      const { counts, lastSeen } = this;
      (this.counts = new Uint32Array(2 * number)).set(counts);
      (this.lastSeen = new Uint32Array(2 * number)).set(lastSeen);
    }
    if (this.lastSeen[number] > document) return false;
    this.lastSeen[number] = document + 1;
    this.counts[number]++;
    return true;
  }
}

function countWords({ numbers, starts }: Tokens): Uint32Array {
  const words = new DocumentCounts();
  for (let document = 0; document + 1 < starts.length; document++)
    for (let at = starts[document]; at < starts[document + 1]; at++)
      if (numbers[at] !== gap) words.add(numbers[at], document);
  return words.counts;
}

/** Most pairs occur once or twice, so they are first counted by their hashes alone, in a byte each. */
function countPhrases(
  { numbers, starts, length }: Tokens,
  least: number,
): { phrases: Numbering; pairs: number[]; counts: Uint32Array; mayBeOne: (first: number, second: number) => boolean } {
  const sketch = new Uint8ClampedArray(2 ** Math.ceil(Math.log2(2 + (4 * length) / least)));
  const mask = sketch.length - 1;
  for (let at = 1; at < length; at++) sketch[mixed(numbers[at - 1], numbers[at]) & mask]++;
  const bar = Math.min(255, least);
  const mayBeOne = (first: number, second: number): boolean =>
    (first | second) >= 0 && sketch[mixed(first, second) & mask] >= bar;
  const [phrases, pairs, documents] = [new Numbering(), [] as number[], new DocumentCounts()];
  for (let document = 0; document + 1 < starts.length; document++)
    for (let at = starts[document] + 1; at < starts[document + 1]; at++) {
      if (!mayBeOne(numbers[at - 1], numbers[at])) continue;
      const phrase = phrases.add(numbers[at - 1], numbers[at]);
      if (2 * phrase === pairs.length) pairs.push(numbers[at - 1], numbers[at]);
      documents.add(phrase, document);
    }
  return { phrases, pairs, counts: documents.counts, mayBeOne };
}

function lexiconFrom(tokens: Tokens, least: number, hasPhrases: boolean): Lexicon {
  const { numbers, spellings } = tokens;
  const words = countWords(tokens);
  const found = hasPhrases ? countPhrases(tokens, least) : undefined;
  const candidates = spellings.flatMap((term, number) =>
    words[number] >= least ? { term, number, count: words[number] } : [],
  );
  for (let phrase = 0; found && phrase < found.phrases.size; phrase++) {
    const [first, second, count] = [found.pairs[2 * phrase], found.pairs[2 * phrase + 1], found.counts[phrase]];
    // A phrase that every document with one of its words holds says no more than that word.
    if (count >= least && count < Math.min(words[first], words[second]))
      candidates.push({ term: `${spellings[first]} ${spellings[second]}`, number: spellings.length + phrase, count });
  }
  const kept = candidates.sort((a, b) => b.count - a.count || (a.term < b.term ? -1 : 1)).slice(0, mostTerms);
  const termOf = new Int32Array(spellings.length + (found?.phrases.size ?? 0)).fill(-1);
  kept.forEach(({ number }, term) => (termOf[number] = term));

  const held = new Uint16Array(kept.reduce((sum, { count }) => sum + count, 0));
  const [starts, seen] = [new Uint32Array(tokens.starts.length), new DocumentCounts()];
  for (let document = 0, next = 0; document + 1 < starts.length; starts[++document] = next)
    for (let start = tokens.starts[document], at = start; at < tokens.starts[document + 1]; at++) {
      const word = numbers[at] === gap ? -1 : termOf[numbers[at]];
      if (word < 0) continue;
      if (seen.add(word, document)) held[next++] = word;
      if (!found || at === start || !found.mayBeOne(numbers[at - 1], numbers[at])) continue;
      const phrase = termOf[spellings.length + found.phrases.find(numbers[at - 1], numbers[at])];
      if (phrase >= 0 && seen.add(phrase, document)) held[next++] = phrase;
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
      ? lexiconFrom(itemTokens(documents, column.name), 1, false)
      : lexiconFrom(wordTokens(documents, column.name), leastDocuments(documents.count), true));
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
