import { group as groupBy } from 'd3-array';
import { labelKey, labelsOf } from '../../table/labels';
import { byName, compareLevels } from '../../table/order';
import { isProbability, isWithinUnit, memoised, sampleRows } from '../../table/statistics';
import { cellText, isNumber, isNumeric, type Column, type NumberColumn } from '../../table/table';
import { hintsOf, phraseOf, wordsOf } from '../columns/column-names';

/** One model's probability of every class. */
export interface ClassColumns {
  /** The file's columns that they were read from. */
  readonly sources: readonly Column[];
  /** In the order of the classes where `isNamed`, else in that of their numbers. */
  readonly probabilities: readonly Float64Array[];
  readonly isNamed: boolean;
  /** Their names end in 0, 1, 2 and so on. */
  readonly isNumbered?: boolean;
  /** What their names share. */
  readonly name: string;
}

const vectorCell = /^(?:[[(]|array\(\[|tensor\(\[)\s*[-+.\d][-+.\deE]*(?:[,;\s]+[-+.\d][-+.\deE]*)+[\s,]*[\])]+$/;

/** Also one that a reader has cut short, or one in Spark's sparse form. */
export function isVector(text: string): boolean {
  return /^(?:[[(]|array\(\[|tensor\(\[)[-+.\deE,;\s[\]()]{3,}(…\S*)?$/.test(text) && /\d\.?[,;\s]+[-+.\d[]/.test(text);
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
  if (!probabilities || !sumToOne(probabilities)) return undefined;
  return { sources: [column], probabilities, isNamed: false, isNumbered: true, name: column.name };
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

function setOf(name: string, sources: readonly NumberColumn[], isNamed: boolean): ClassColumns[] {
  const values = sources.map((column) => column.values);
  const probabilities = sources.every(isLogit) ? softmax(values) : values;
  const isValid = sumToOne(probabilities) || (isNamed && sources.length > 2 && hintsOf({ name }).score === 2);
  return isValid ? [{ sources, probabilities, isNamed, name }] : [];
}

/** By what their names share: the columns, each with its own words. */
function byStem(columns: readonly NumberColumn[]): Map<string, { column: NumberColumn; words: string }[]> {
  const splits = columns.flatMap((column) =>
    [...waysToSplit(column)].map(([words, stem]) => ({ column, words, stem })),
  );
  return groupBy(splits, ({ stem }) => stem);
}

const isShare = (column: NumberColumn): boolean =>
  isLogit(column) || isProbability(column) || (hintsOf(column).score === 2 && isWithinUnit(column));

export const isScoreStem = (name: string): boolean => {
  const { score, prediction } = hintsOf({ name });
  return score + prediction > 0 || name === 'class';
};

/** Sets whose names hold these classes: `.pred_cat`, `cat`, or `animal.cat` where `animal` is one of the `columns`. */
function namedSets(
  shares: readonly NumberColumn[],
  keys: readonly string[],
  columns: readonly Column[],
): ClassColumns[] {
  if (keys.length < 2 || keys.length > shares.length) return [];
  const indexOf = new Map(keys.flatMap((key, index) => spellingsInNames(key).map((words) => [words, index] as const)));
  return [...byStem(shares)].flatMap(([name, members]) => {
    const byClass = new Map(members.map(({ column, words }) => [indexOf.get(words), column]));
    const sources = keys.flatMap((_, index) => byClass.get(index) ?? []);
    const isWhole =
      new Set(sources).size === keys.length &&
      (name === '' || isScoreStem(name) || columns.some((column) => phraseOf(column) === name));
    return isWhole ? setOf(name, sources, true) : [];
  });
}

/** Sets that sum to one, whatever their classes are called: `p0` and `p1`, or `prob_NEG` and `prob_POS`. */
function unnamedSets(shares: readonly NumberColumn[]): ClassColumns[] {
  return [...byStem(shares)].flatMap(([name, members]) => {
    const own = isScoreStem(name) ? members : name === '' ? members.filter(({ words }) => /^\d+$/.test(words)) : [];
    const sources = own.toSorted((a, b) => compareLevels(a.words, b.words)).map(({ column }) => column);
    const isNumbered = own.every(({ words }) => /^\d+$/.test(words));
    return sources.length > 1 ? setOf(name, sources, false).map((set) => ({ ...set, isNumbered })) : [];
  });
}

/** The sets for each list of classes, and then those that need none. */
export function classSetsIn(columns: readonly Column[], classLists: () => (readonly string[])[]): ClassColumns[] {
  const shares = columns.filter(isNumber).filter(isShare);
  const lists = shares.length < 2 ? [] : groupBy(classLists(), String).values();
  return [...[...lists].flatMap(([keys]) => namedSets(shares, keys, columns)), ...unnamedSets(shares)];
}

/** Those that give each of these classes a probability. */
export const classColumnsOf = (columns: readonly Column[], keys: readonly string[]): ClassColumns[] =>
  classSetsIn(columns, () => [keys])
    .filter(({ sources }) => sources.length === keys.length)
    .sort((a, b) => +isLogit(a) - +isLogit(b) || +b.isNamed - +a.isNamed || byName(a, b));

/** Whether the names hold this column's labels, which yes and no or a few numbers would by accident. */
export function namesClassesOf({ sources }: ClassColumns, column: Column): boolean {
  const labels = column.kind === 'category' ? labelsOf(column) : undefined;
  return labels?.isYesNo === false && namedSets(sources.filter(isNumber), labels.keys, [column]).length > 0;
}
