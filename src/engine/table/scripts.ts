import type { Scripts } from '../../model/input';
import { isWordCharacter, unspacedRanges } from '../../model/words';

const beyondAscii = /[^\0-\x7f]/;
const disputed = /[\p{No}\p{Pc}\p{Join_Control}]|(?=\p{So})\p{Alphabetic}/u;

/** As few ranges as hold these ascending characters and nothing that parts words. */
function wordRanges(characters: readonly string[]): string {
  const ranges: [number, number][] = [];
  for (const code of characters.map((character) => character.codePointAt(0) ?? 0)) {
    const last = ranges.at(-1) ?? [0, 0];
    let next = last[1] + 1;
    while (next < code && isWordCharacter(String.fromCodePoint(next))) next++;
    if (next === code) last[1] = code;
    else ranges.push([code, code]);
  }
  return ranges.map((ends) => [...new Set(ends)].map((end) => String.fromCodePoint(end)).join('-')).join('');
}

/** Undefined where every tool finds the same words in these texts. */
export function scriptsIn(count: number, textAt: (index: number) => string | null): Scripts | undefined {
  const codes = new Set<number>();
  for (let index = 0; index < count; index++) {
    const text = textAt(index) ?? '';
    for (let at = text.search(beyondAscii); at >= 0 && at < text.length; at++) {
      const code = text.codePointAt(at) ?? 0;
      if (code > 0x7f) codes.add(code);
    }
  }
  const characters = [...codes].sort((a, b) => a - b).map((code) => String.fromCodePoint(code));
  const [all, letters] = [characters.join(''), characters.filter(isWordCharacter)];
  const marks = wordRanges(letters.filter((letter) => /\p{M}/u.test(letter)));
  const unspaced = (unspacedRanges.match(/.-./g) ?? []).filter((range) => new RegExp(`[${range}]`).test(all)).join('');
  const scripts: Scripts = {
    ...(letters.length > 0 && { letters: true }),
    ...(/[İı]/.test(all) && { turkish: true }),
    ...(disputed.test(all) && { disputed: true }),
    ...(marks && { marks }),
    ...(unspaced && { unspaced }),
  };
  return Object.keys(scripts).length > 0 ? scripts : undefined;
}
