import { isTerm, type Condition } from './condition';
import { wordPattern } from './words';

/** Where a cell holds the words and items that the conditions ask for, in order and without overlap. */
export function matchesIn(
  text: string,
  column: string,
  conditions: readonly Condition[],
): [from: number, to: number][] {
  const patterns = conditions
    .filter(isTerm)
    .filter((term) => term.column === column && !term.negated)
    .map((term) => wordPattern('word' in term ? term.word : term.contains).source);
  if (patterns.length === 0) return [];
  return Array.from(text.matchAll(new RegExp(patterns.join('|'), 'giu')), ({ index, 0: found }) => [
    index,
    index + found.length,
  ]);
}
