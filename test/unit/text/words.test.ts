import assert from 'node:assert/strict';
import { documentsHolding, lexiconOf } from '../../../src/engine/table/lexicon';
import { wordPattern, wordsIn } from '../../../src/model/words';
import { times } from '../io/files';

/** The lexicon's terms, once each is seen to be on just the rows where its pattern is. */
function agreedTerms(cells) {
  const texts = cells.flatMap((cell, place) => times(10, (copy) => `${cell} n${place}x${copy}`));
  const column = { kind: 'text', name: 'text', rowCount: texts.length, textAt: (row) => texts[row] } as const;
  const lexicon = lexiconOf(column);
  const { terms } = lexicon;
  const differing = terms.filter((term, number) => {
    const pattern = wordPattern(term);
    return cells.some((cell, place) => pattern.test(cell) !== documentsHolding(lexicon, number).includes(10 * place));
  });
  assert.deepEqual(differing, []);
  return terms;
}

describe('the lexicon and the pattern of a word', () => {
  it('agree on where words start and end', () => {
    const terms = agreedTerms([
      ...['not good', 'not', 'good', 'not・good', 'not฿good', 'not不good', 'not😀good', 'not²', 'not_good'],
      ...['𝐀not', '𠮷not', '𞤀𞤣𞤤𞤢𞤥', '𞤢𞤣𞤤𞤢𞤥', 'İyi gün', 'İyi', 'gün', 'iyi', 'कमी है', 'कम', '退款不了', 'ไม่ดี'],
    ]);
    for (const term of ['not good', '𞤢𞤣𞤤𞤢𞤥', 'İyi gün', 'कमी', '退款']) assert.ok(terms.includes(term), term);
  });

  it('agree on the case of every letter', () => {
    const letters = times(0x1f000, (code) => String.fromCodePoint(code)).filter((letter) => /\p{CWCM}/u.test(letter));
    assert.ok(agreedTerms(letters).length > 1400);
  });

  it('keep the dotted capital of Turkish', () => {
    assert.deepEqual(wordsIn('İYİ Gün'), ['İyİ', 'gün']);
  });
});
