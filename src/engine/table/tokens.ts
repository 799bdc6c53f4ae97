import { textLimits } from '../../model/limits';
import { UserError } from '../../model/message';
import { isUnspaced, isWordCharacter, lowerCase, unspacedRanges } from '../../model/words';
import { itemsIn, type Documents } from './documents';
import { Numbering } from './numbering';
import { sampleRows } from './statistics';

/** Every document's words or items in their order, as numbers. */
export class Tokens {
  readonly spellings: string[] = [];
  /** Where each document starts in `numbers`, and where the last one ends. */
  readonly starts: Uint32Array;
  /** `gap` parts two that are no neighbours. */
  numbers = new Int32Array(1024);
  length = 0;

  constructor(
    { count, textAt }: Documents,
    private readonly column: string,
    read: (text: string, tokens: Tokens) => void,
  ) {
    this.starts = new Uint32Array(count + 1);
    for (let document = 0; document < count; document++) {
      const text = textAt(document);
      if (text !== null) read(text, this);
      this.starts[document + 1] = this.length;
    }
  }

  push(number: number): void {
    if (this.length === this.numbers.length) {
      this.check('words', this.length + 1);
      const full = this.numbers;
      // Pages that are never written cost nothing.
      (this.numbers = new Int32Array(Math.min(textLimits.words, 8 * full.length))).set(full);
    }
    this.numbers[this.length++] = number;
  }

  /** Its number. */
  spell(spelling: string): number {
    this.check('vocabulary', this.spellings.push(spelling));
    return this.spellings.length - 1;
  }

  private check(limit: keyof typeof textLimits, amount: number): void {
    if (amount > textLimits[limit])
      throw new UserError('pastTextLimit', [limit, textLimits[limit], this.column], 'ignore');
  }
}

export const gap = -1;

export function itemTokens(documents: Documents, column: string): Tokens {
  const numberOf = new Map<string, number>();
  return new Tokens(documents, column, (cell, tokens) => {
    for (const item of itemsIn(cell)) {
      if (item === null) continue;
      if (!numberOf.has(item)) numberOf.set(item, tokens.spell(item));
      tokens.push(numberOf.get(item) ?? gap);
    }
  });
}

/** By character: 0 until it is first met, then one of these two, or else itself in lower case. */
const folded = new Uint32Array(0x110000);
const [between, unspaced] = [1, 2];

function fold(character: number): number {
  const text = String.fromCodePoint(character);
  // By way of the capital, `ς` is `σ`. The pattern has the last word: `ı` is not `i`.
  const isSame = (other: string): boolean => new RegExp(`^${other}$`, 'iu').test(text);
  if (!isWordCharacter(text)) return (folded[character] = isUnspaced(text) ? unspaced : between);
  const lower = [text.toUpperCase().toLowerCase().normalize(), 'ﬆ', text.toLowerCase()].find(isSame) ?? text;
  return (folded[character] = lower.codePointAt(0) ?? character);
}

const [segmentedDocuments, segmentedLength, longestUnspaced] = [2000, 500, 12];
const unspacedRun = new RegExp(`[${unspacedRanges}]+`, 'g');

/** Splitting such scripts takes a dictionary and is slow, so a sample proposes the words and phrases, as a trie. */
function unspacedWords({ count, textAt }: Documents): { steps: Numbering; wordAt: Map<number, string> } {
  const segmenter = new Intl.Segmenter('en', { granularity: 'word' });
  const counts = new Map<string, number>();
  for (const document of sampleRows(count, segmentedDocuments))
    for (const run of textAt(document)?.slice(0, segmentedLength).match(unspacedRun) ?? []) {
      const words = Array.from(segmenter.segment(run), ({ segment, isWordLike }) => (isWordLike ? segment : ''));
      const phrases = words.map((word, at) => word && words[at + 1] && word + words[at + 1]);
      for (const term of [...words, ...phrases]) if (term) counts.set(term, (counts.get(term) ?? 0) + 1);
    }
  const [steps, wordAt] = [new Numbering(), new Map<number, string>()];
  for (const [term, times] of counts)
    if (times > 1 && term.length <= longestUnspaced)
      wordAt.set(
        [...term].reduce((node, letter) => steps.add(node, letter.charCodeAt(0)), -1),
        term,
      );
  return { steps, wordAt };
}

/** One pass that makes no string but for a new word. Two hashes tell words apart. */
export function wordTokens(documents: Documents, column: string): Tokens {
  const known = new Numbering();
  let trie: ReturnType<typeof unspacedWords> | undefined;
  const pushUnspaced = (text: string, start: number, tokens: Tokens): void => {
    const { steps, wordAt } = (trie ??= unspacedWords(documents));
    tokens.push(gap);
    for (let at = start, node = -1; at < text.length && (node = steps.find(node, text.charCodeAt(at))) >= 0; at++) {
      const word = wordAt.get(node);
      if (word === undefined) continue;
      const number = known.add(node, 0);
      if (number === tokens.spellings.length) tokens.spell(word);
      tokens.push(number);
      tokens.push(gap);
    }
  };
  return new Tokens(documents, column, (text, tokens) => {
    let start = 0, first = 0, second = 0; // prettier-ignore
    for (let at = 0; at <= text.length; at++) {
      let character = at < text.length ? text.charCodeAt(at) : 32;
      if (character >= 0xd800) character = text.codePointAt(at) ?? 32;
      const letter = folded[character] || fold(character);
      if (letter > unspaced) {
        first = Math.imul(first ^ letter, 0x01000193);
        second = (Math.imul(second, 0x2c1b3c6d) + letter) | 0;
        if (character > 0xffff) at++;
        continue;
      }
      if (at > start) {
        const number = known.add(first, second);
        if (number === tokens.spellings.length) tokens.spell(lowerCase(text.slice(start, at)));
        tokens.push(number);
      }
      if (letter === unspaced) pushUnspaced(text, at, tokens);
      start = at + 1;
      first = second = 0;
    }
  });
}
