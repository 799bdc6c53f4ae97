import { mixed, Numbering } from './numbering';
import { gap, type Tokens } from './tokens';

// These loops take ten million steps in a large file. Where a branch would go either way, they add its outcome as 0 or 1.

type Sequences = Pick<Tokens, 'numbers' | 'starts'>;

/** Each document's numbers, once each. */
export interface Holdings extends Sequences {
  /** By number, the documents that hold it. */
  readonly counts: Uint32Array;
}

/** It overwrites `numbers`, which are all under `size`. */
export function holdingsOf({ numbers, starts: given }: Sequences, size: number): Holdings {
  const counts = new Uint32Array(size);
  const lastSeen = new Int32Array(size).fill(-1);
  const starts = new Uint32Array(given.length);
  for (let document = 0; document + 1 < given.length; document++) {
    let kept = starts[document];
    for (let at = given[document], end = given[document + 1]; at < end; at++) {
      const number = numbers[at];
      if (number === gap) continue;
      const isNew = (lastSeen[number] - document) >>> 31;
      lastSeen[number] = document;
      counts[number] += isNew;
      numbers[kept] = number;
      kept += isNew;
    }
    starts[document + 1] = kept;
  }
  return { numbers, starts, counts };
}

/** The pairs of neighbours by their hashes alone, so no count is too low. */
function sketchPairs(numbers: Int32Array, length: number, least: number): Uint8ClampedArray {
  const sketch = new Uint8ClampedArray(2 ** Math.ceil(Math.log2(2 + (4 * length) / least)));
  const mask = sketch.length - 1;
  for (let at = 1; at < length; at++) sketch[mixed(numbers[at - 1], numbers[at]) & mask]++;
  return sketch;
}

/** The pairs of neighbours that may occur `least` times. Most occur once or twice. `pairs` has both words of each in turn. */
export function phrasesOf(
  { numbers: words, starts: given, length }: Tokens,
  least: number,
): Holdings & { pairs: number[] } {
  const sketch = sketchPairs(words, length, least);
  const mask = sketch.length - 1;
  const tooFew = Math.min(255, Math.ceil(least)) - 1;
  const known = new Numbering();
  const pairs: number[] = [];
  const numbers = new Int32Array(length);
  const starts = new Uint32Array(given.length);
  for (let document = 0; document + 1 < given.length; document++) {
    // First the places where such pairs end, then their numbers instead.
    let kept = starts[document];
    for (let at = given[document] + 1, end = given[document + 1]; at < end; at++) {
      if (words[at - 1] === gap || words[at] === gap) continue;
      numbers[kept] = at;
      kept += (tooFew - sketch[mixed(words[at - 1], words[at]) & mask]) >>> 31;
    }
    for (let index = starts[document]; index < kept; index++) {
      const at = numbers[index];
      numbers[index] = known.add(words[at - 1], words[at]);
      if (2 * known.size > pairs.length) pairs.push(words[at - 1], words[at]);
    }
    starts[document + 1] = kept;
  }
  return { ...holdingsOf({ numbers, starts }, known.size), pairs };
}

/** The documents that repeat an earlier one word for word. */
export function repeatsIn({ numbers, starts }: Sequences): number[] {
  const [known, repeats] = [new Numbering(), [] as number[]];
  for (let document = 0; document + 1 < starts.length; document++) {
    let first = 0;
    let second = 0;
    for (let at = starts[document], end = starts[document + 1]; at < end; at++) {
      first = Math.imul(first ^ (numbers[at] + 2), 0x9e3779b1);
      second = (Math.imul(second, 0x2c1b3c6d) + numbers[at] + 2) | 0;
    }
    if (known.add(first, second) < document - repeats.length) repeats.push(document);
  }
  return repeats;
}

/** The counts, with 0 for those that do not reach `least` without the repeated documents. */
export function commonCounts({ numbers, starts, counts }: Holdings, repeats: number[], least: number): Uint32Array {
  const distinct = counts.slice();
  for (const document of repeats)
    for (let at = starts[document]; at < starts[document + 1]; at++) distinct[numbers[at]]--;
  return counts.map((count, number) => (distinct[number] < least ? 0 : count));
}

/** Appends a document's terms to `held`, and gives its new end. `termOf` is -1 for a number that is no term. */
export function copyTerms(
  { numbers, starts }: Holdings,
  termOf: Int32Array,
  document: number,
  held: Uint16Array,
  kept: number,
): number {
  for (let at = starts[document], end = starts[document + 1]; at < end; at++) {
    const term = termOf[numbers[at]];
    held[kept] = term;
    kept += ~term >>> 31;
  }
  return kept;
}
