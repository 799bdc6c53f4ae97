import { asCategory } from './as-category';
import { hasAtMost, levelCounts, memoised, rangeOf, usedCodes } from './statistics';
import type { CategoryColumn, Column } from './table';

const yes = /^(1|yes|y|true|t|positive|pos|ja|oui|si|sí|sim|да|是|wahr|vrai|verdadero)$/;
const no = /^(0|-1|no|n|false|f|negative|neg|nein|non|não|nao|nee|нет|否|falsch|faux|falso)$/;
const wrapped = /^(?:\["([^"]+)"\]|\[(.+)\]|tensor\((.+)\)|b?'(.+)'|label_(\d+)|\d+:(\D.*))$/i;
const decimal = /^[+-]?(\d{1,15}(\.\d*)?|\.\d+)(e[+-]\d\d)?$/i;

/** The most whole numbers that are still read as labels when nobody says so. */
const mostNumberLabels = 2000;

/** One text for the spellings of one label: `1.0` and `1`, `TRUE` and `true`, `['cat']`, `2:cat` and `Cat`. */
export function labelKey(label: string, keepCase = false): string {
  const text = label.trim();
  const inner = wrapped
    .exec(text)
    ?.slice(1)
    .find((part) => part !== undefined);
  if (inner !== undefined && inner.length < 100) return labelKey(inner, keepCase);
  if (decimal.test(text)) return String(Number(text));
  return (keepCase ? text : text.toLowerCase()).replace(/[\s_]+/g, ' ');
}

/** For keys that plainly mean yes or no, and not two kinds of either: whether each means yes. */
export function yesOrNo(keys: readonly string[]): Map<string, boolean> | undefined {
  const distinct = [...new Set(keys)];
  if (distinct.every((key) => yes.test(key) || no.test(key))) {
    // -1 and 0 are two classes, and so are the letters n and f.
    const clashes = [
      ['-1', '0'],
      ['n', 'f'],
      ['y', 't'],
    ].some((pair) => pair.every((key) => distinct.includes(key)));
    return clashes ? undefined : new Map(distinct.map((key) => [key, yes.test(key)]));
  }
  if (distinct.length !== 2) return undefined;
  const denied = distinct.findIndex(
    (key) =>
      /^(no|not|non)[ -]|^non?t?(?=[a-z]{4})/.test(key) &&
      key.includes(distinct.find((other) => other !== key)?.slice(0, 4) ?? ''),
  );
  return denied < 0 ? undefined : new Map(distinct.map((key, index) => [key, index !== denied]));
}

/** Undefined where the text plainly means neither yes nor no. */
export const meansYes = (text: string): boolean | undefined => yesOrNo([labelKey(text)])?.get(labelKey(text));

/** A level that occurs. Levels with one key are one label. */
export interface UsedLevel {
  readonly code: number;
  readonly level: string;
  readonly key: string;
  readonly rows: number;
}

export interface Labels {
  readonly column: CategoryColumn;
  readonly used: readonly UsedLevel[];
  /** Distinct. Yes and no have the keys 1 and 0. */
  readonly keys: readonly string[];
  readonly isYesNo: boolean;
}

/** The same levels under other keys. */
export function rekey(labels: Omit<Labels, 'keys'>, keyOf: (level: UsedLevel) => string): Labels {
  const used = labels.used.map((level) => ({ ...level, key: keyOf(level) }));
  return { ...labels, used, keys: [...new Set(used.map(({ key }) => key))] };
}

const codeKey = (level: string): string => (decimal.test(level) ? level.replace(/\.0$/, '') : labelKey(level));

/** Whether two levels are one number, as the diagnoses 250.1 and 250.10 are. `1.0` is only how a float prints `1`. */
const holdsCodes = memoised((column: CategoryColumn): boolean => {
  const numbers = column.levels.filter((level) => decimal.test(level));
  return new Set(numbers.map(Number)).size < new Set(numbers.map(codeKey)).size;
});

export function labelsIn(column: CategoryColumn): Labels {
  const { levels } = column;
  const [codes, rows] = [usedCodes(column), levelCounts(column)];
  // In an alphabet, a and A are two classes.
  const areLetters = codes.length > 8 && codes.every((code) => levels[code].length === 1);
  const used = codes.map((code) => ({
    code,
    level: levels[code],
    key: holdsCodes(column) ? codeKey(levels[code]) : labelKey(levels[code], areLetters),
    rows: rows[code],
  }));
  const meaning = yesOrNo(used.map(({ key }) => key));
  return rekey({ column, used, isYesNo: meaning !== undefined }, ({ key }) =>
    meaning ? String(Number(meaning.get(key))) : key,
  );
}

/** Where the column can hold class labels: categories, or a limited set of whole numbers. */
export const labelsOf = memoised((column: Column): Labels | undefined => {
  if (column.kind === 'category') return labelsIn(column);
  if (column.kind !== 'number' || !column.values.subarray(0, 50).every((value) => !(value % 1))) return undefined;

  const { least, most, isWhole } = rangeOf(column);
  const areFew = isWhole && (most - least < mostNumberLabels || hasAtMost(column.values, mostNumberLabels));
  return areFew ? labelsIn(asCategory(column)) : undefined;
});

/** Infinite where the column holds no labels. */
export const labelCount = (column: Column): number => labelsOf(column)?.keys.length ?? Infinity;

/** Only where there are at most so many, which a few rows refute of most numbers. */
export const fewLabelsOf = (column: Column, most: number): Labels | undefined =>
  (column.kind !== 'number' || hasAtMost(column.values, most)) && labelCount(column) <= most
    ? labelsOf(column)
    : undefined;

export const levelsOf = ({ used }: Labels): string[] => used.map(({ level }) => level);

/** Keyed so that they compare: "yes" is 1 only where all columns say yes or no. */
export function keyedAlike(sides: readonly Labels[]): readonly Labels[] {
  if (sides.every((side) => side.isYesNo)) return sides;
  if (sides.some(({ column }) => holdsCodes(column)))
    return sides.map((side) => rekey(side, ({ level }) => codeKey(level)));
  return sides.map((side) => (side.isYesNo ? rekey(side, ({ level }) => labelKey(level)) : side));
}

const event =
  /^(spam|fraud|fraudulent|malignant|bad|churn|churned|default|defaulted|anomaly|abnormal|attack|malicious|fake|toxic|sick|disease|dead|died|present|presence|high|>.*)$/;

/** Whether a label names the event that a classifier usually looks for. */
export function namesAnEvent(label: string): boolean {
  return event.test(labelKey(label));
}
