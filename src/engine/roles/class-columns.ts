import { labelKey } from '../table/labels';
import { byName } from '../table/order';
import { isProbability, isWithinUnit, memoised, sampleRows } from '../table/statistics';
import { cellText, isNumber, isNumeric, type Column, type NumberColumn } from '../table/table';
import { hintsOf, wordsOf } from './column-names';

/** One model's probability of every class. */
export interface ClassColumns {
  /** The file's columns that they were read from. */
  readonly sources: readonly Column[];
  /** In the order of the classes where `isNamed`, else in that of their numbers. */
  readonly probabilities: readonly Float64Array[];
  readonly isNamed: boolean;
  /** What their names share. */
  readonly name: string;
}

const vectorCell = /^(?:[[(]|array\(\[|tensor\(\[)\s*[-+.\d][-+.\deE]*(?:[,;\s]+[-+.\d][-+.\deE]*)+[\s,]*[\])]+$/;

/** Also one that a reader has cut short, or one in Spark's sparse form. */
export function isVector(text: string): boolean {
  return /^(?:[[(]|array\(\[|tensor\(\[)[-+.\deE,;\s[\]()]{3,}…?$/.test(text) && /\d\.?[,;\s]+[-+.\d[]/.test(text);
}

export const isLogit = (column: { readonly name: string }): boolean =>
  hintsOf(column).words.some((word) => /^(logits?|logodds)$/.test(word));

function softmax(logits: readonly Float64Array[]): Float64Array[] {
  const share = (own: number, row: number): number =>
    1 / logits.reduce((sum, other) => sum + Math.exp(other[row] - own), 0);
  return logits.map((values) => values.map(share));
}

function sumToOne(probabilities: readonly Float64Array[]): boolean {
  const tolerance = 0.01 + 0.005 * Math.min(probabilities.length, 20);
  return sampleRows(probabilities[0].length, 500).every(
    (row) => !(Math.abs(probabilities.reduce((sum, values) => sum + values[row], -1)) > tolerance),
  );
}

/** Cells such as "[0.9, 0.1]", as Spark and Ludwig write them. Nothing unless every cell has `size` numbers. */
export function vectorProbabilities(column: Column, rowCount: number, size: number): ClassColumns | undefined {
  if (isNumeric(column)) return undefined;
  let entries: Float64Array[] | undefined;
  for (let row = 0; row < rowCount; row++) {
    const cell = cellText(column, row);
    if (cell === null) continue;
    const numbers = vectorCell.test(cell) ? cell.match(/[-+.\d][-+.\deE]*/g) : null;
    if (numbers?.length !== size) return undefined;
    entries ??= numbers.map(() => new Float64Array(rowCount).fill(NaN));
    for (let index = 0; index < size; index++) entries[index][row] = Number(numbers[index]);
  }
  const probabilities = entries && (isLogit(column) ? softmax(entries) : entries);
  const isValid = probabilities && sumToOne(probabilities);
  return isValid ? { sources: [column], probabilities, isNamed: false, name: column.name } : undefined;
}

/** Signs are all that tells `<=50K` from `>50K`, or `A+` from `A`. */
const labelWordsOf = (text: string): string[] => wordsOf(text.replace(/[<>+]/g, (sign) => ` ${sign.charCodeAt(0)} `));

/** By the words that a name may end or start with: its other words. */
const waysToSplit = memoised((column: Column): Map<string, string> => {
  const words = labelWordsOf(column.name.replace(/(\d)\.0$/, '$1'));
  const ways = new Map<string, string>();
  for (let at = words.length - 1; at > 0; at--) ways.set(words.slice(0, at).join(' '), words.slice(at).join(' '));
  for (let at = 0; at < words.length; at++) ways.set(words.slice(at).join(' '), words.slice(0, at).join(' '));
  return ways;
});

const yesNoSpellings = new Map([
  ['0', ['0', 'no', 'false', 'neg', 'negative']],
  ['1', ['1', 'yes', 'true', 'pos', 'positive']],
]);

const spellingsInNames = (key: string): string[] => yesNoSpellings.get(key) ?? [labelWordsOf(labelKey(key)).join(' ')];

/** The one class, by index, that a name such as `proba_cat` holds. */
export function classInName(column: Column, keys: readonly string[]): number | undefined {
  const ways = waysToSplit(column);
  const lengths = keys.map((key) =>
    Math.max(0, ...spellingsInNames(key).map((words) => (ways.has(words) ? words.length : 0))),
  );
  const longest = Math.max(...lengths);
  const index = lengths.indexOf(longest);
  return longest > 0 && index === lengths.lastIndexOf(longest) ? index : undefined;
}

function familiesOf(columns: readonly NumberColumn[], keys: readonly string[], isNamed: boolean): ClassColumns[] {
  const indexOf = new Map(keys.flatMap((key, index) => spellingsInNames(key).map((words) => [words, index] as const)));
  const members = new Map<string, Map<number, NumberColumn>>();
  for (const column of columns)
    for (const [words, rest] of waysToSplit(column)) {
      const index = indexOf.get(words);
      if (index !== undefined) members.set(rest, (members.get(rest) ?? new Map()).set(index, column));
    }
  return [...members].flatMap(([name, byClass]) => {
    if (new Set(byClass.values()).size < keys.length) return [];
    const sources = [...byClass].sort(([left], [right]) => left - right).map(([, column]) => column);
    const values = sources.map((column) => column.values);
    const probabilities = sources.every(isLogit) ? softmax(values) : values;
    const isValid = sumToOne(probabilities) || (isNamed && keys.length > 2 && hintsOf({ name }).score === 2);
    return isValid ? [{ sources, probabilities, isNamed, name }] : [];
  });
}

/** Every set of columns that gives each class a probability, by its label (`.pred_cat`) or its number (`p0`). */
export function classColumnsOf(columns: readonly Column[], keys: readonly string[]): ClassColumns[] {
  if (keys.length < 2 || keys.length > columns.length) return [];
  const labelWords = new Set(keys.flatMap((key, index) => [...spellingsInNames(key), String(index)]));
  const isHinted = (column: Column): boolean => {
    const { score, prediction, words } = hintsOf(column);
    return score > 0 || prediction === 2 || words[0] === 'class' || labelWords.has(labelWordsOf(column.name).join(' '));
  };
  const holdsShares = (column: NumberColumn): boolean =>
    isProbability(column) || (hintsOf(column).score === 2 && isWithinUnit(column));
  const usable = columns
    .filter(isNumber)
    .filter((column) => isHinted(column) && (isLogit(column) || holdsShares(column)));
  const named = familiesOf(usable, keys, true);
  const numberings = [0, 1].map((first) => keys.map((_, index) => String(first + index)));
  const found = named.length > 0 ? named : numberings.flatMap((numbers) => familiesOf(usable, numbers, false));
  return found.sort((a, b) => +isLogit(a) - +isLogit(b) || byName(a, b));
}
