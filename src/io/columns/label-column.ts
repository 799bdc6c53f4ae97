import { allocateCodes, decode, missingCode, type CategoryColumn, type TextColumn } from '../../engine/table/table';
import type { StoredType, Written } from '../../model/input';
import { emptyText } from './cells';
import type { ColumnBuilder } from './column-builder';
import { Dictionary } from './dictionary';
import { isMissingLabel, isMissingValue, missingLabelTest } from './missing';
import { parsePlain } from './numbers';
import { longestKeptText, mayBeGap, PackedText } from './packed-text';

/** A column with more distinct values than this is text if they are long. */
export const fewLongTexts = 100;
const mostCategories = 2 ** 18;
const fewestIds = 20;
const nearlyUnique = 0.9;
const boolean = /^(true|false)$/i;

/** Spellings that look the same are one label. */
export function labelOf(spelling: string): string {
  return /^[!-~]([ -~]*[!-~])?$/.test(spelling) ? spelling : spelling.replaceAll('\0', '').trim().normalize();
}

/** The cells as a dictionary, unless they are too many or too long to be categories. */
export function dictionaryOf(packed: PackedText): Dictionary | undefined {
  if (packed.longest > longestKeptText) return undefined;
  const dictionary = new Dictionary();
  for (const cells of packed.batches()) {
    dictionary.append(cells, packed.rowCount);
    if (dictionary.spellings.length > Math.min(mostCategories, packed.rowCount * nearlyUnique)) return undefined;
  }
  return dictionary;
}

const blank = /^[\s\0]+$/;

/** The string that a dataframe library has for this spelling. A blank one is missing as a value, but is a text. */
function exactText(spelling: string, isMissing: boolean): string | null {
  if (spelling === emptyText) return '';
  return isMissing && !blank.test(spelling) ? null : spelling;
}

function textColumn(builder: ColumnBuilder, store: Dictionary | PackedText): TextColumn {
  const [{ name, isStrings }, { rowCount }] = [builder, store];
  const spellingAt = (row: number): string => {
    if (row >= rowCount) return '';
    return store instanceof PackedText ? store.textAt(row) : store.spellings[store.codes[row]];
  };
  const isMissing = (label: string): boolean => (isStrings ? label === '' : isMissingLabel(label));
  const odd = new Set<string>();
  for (const cells of store instanceof PackedText ? store.batches(({ mayHoldGaps }) => mayHoldGaps) : [store.spellings])
    for (const cell of cells) if (mayBeGap(cell) && isMissingValue(cell)) odd.add(cell);
  const missingAs = [...odd].filter((cell) => isMissing(labelOf(cell)));
  const likeGaps = [...odd].filter((cell) => !missingAs.includes(cell)).sort();
  const exactAt = (row: number): string | null => {
    const spelling = spellingAt(row);
    return exactText(spelling, spelling === '' || missingAs.includes(spelling));
  };
  const textAt = (row: number): string | null => {
    const label = labelOf(spellingAt(row));
    return isMissing(label) ? null : label;
  };
  return { kind: 'text', name, rowCount, textAt, exactAt, missingAs, written: likeGaps.length > 0 ? { likeGaps } : {} };
}

function storedType(levels: readonly string[], { holdsStrings }: ColumnBuilder): StoredType {
  if (holdsStrings) return 'text';
  if (levels.every((level) => boolean.test(level))) return 'boolean';
  return levels.every((level) => /^-?\d+$/.test(level)) ? 'number' : 'text';
}

/** What a tool that guesses types would make of the levels. */
function lookalikes(levels: readonly string[]): Written {
  const likeGaps = levels.filter(isMissingValue);
  const others = levels.filter((level) => !likeGaps.includes(level));
  const areCodes =
    others.length > 0 &&
    (others.every((level) => !Number.isNaN(parsePlain(level))) || /^(F|T|F,T)$/.test(others.slice(0, 3).join()));
  const areWhole = (): boolean =>
    others.every((level) => /^\d{1,15}$/.test(level)) && new Set(others.map(Number)).size === others.length;
  return { ...(likeGaps.length > 0 && { likeGaps }), ...(areCodes && { codes: areWhole() ? 'whole' : 'other' }) };
}

/** Each spelling's label, null where it is missing. `TRUE` and `true` share one. */
function cleanLabels(spellings: readonly string[]): (string | null)[] {
  const labels = spellings.map(labelOf);
  const isMissing = missingLabelTest(labels);
  if (!labels.every((label) => boolean.test(label) || isMissing(label)))
    return labels.map((label) => (isMissing(label) ? null : label));
  const sorted = labels.toSorted();
  return labels.map(
    (label) => sorted.find((other) => !isMissing(label) && other.toLowerCase() === label.toLowerCase()) ?? null,
  );
}

function isText(dictionary: Dictionary, labels: readonly (string | null)[], levelCount: number): boolean {
  if (levelCount > fewLongTexts && dictionary.longest > longestKeptText) return true;
  if (levelCount < fewestIds) return false;
  const texts = dictionary.texts();
  const filledRows = labels.reduce((rows, label, code) => rows + (label === null ? 0 : texts.rowsAt(code)), 0);
  return levelCount > filledRows * nearlyUnique;
}

/** A column of words. Its levels are sorted, so that they do not depend on the order of rows. */
export function labelColumn(builder: ColumnBuilder, store: Dictionary | PackedText): CategoryColumn | TextColumn {
  const { name } = builder;
  if (store instanceof PackedText) return textColumn(builder, store);
  const { spellings, codes, rowCount } = store;
  const labels = builder.isStrings ? spellings.map((spelling) => labelOf(spelling) || null) : cleanLabels(spellings);
  const distinct = [...new Set(labels)].filter((label) => label !== null);
  if (isText(store, labels, distinct.length)) return textColumn(builder, store);

  const levels = ['', ...distinct.sort()];
  const codeOfLevel = new Map(levels.map((level, code) => [level, code]));
  const codeOfSpelling = Uint32Array.from(labels, (label) => codeOfLevel.get(label ?? '') ?? missingCode);
  const special = new Map<number, string[]>([[missingCode, []]]);
  spellings.forEach((spelling, index) => spelling === labels[index] || special.set(codeOfSpelling[index], []));
  spellings.forEach((spelling, index) => special.get(codeOfSpelling[index])?.push(spelling));
  special.forEach((written) => written.sort());
  const missingAs = special.get(missingCode);
  special.delete(missingCode);
  const exact = (): CategoryColumn['exact'] => ({
    texts: [null, ...spellings.map((spelling, code) => exactText(spelling, labels[code] === null))],
    codes: decode(
      codes,
      spellings.map((_, code) => code + 1),
      allocateCodes(rowCount, spellings.length + 1),
    ),
  });
  const hidesSpellings =
    [...special.values()].some((written) => written.length > 1) || missingAs?.some((spelling) => blank.test(spelling));
  return {
    kind: 'category',
    name,
    codes: decode(codes, codeOfSpelling, allocateCodes(rowCount, levels.length)),
    levels,
    stored: storedType(distinct, builder),
    missingAs,
    written: lookalikes(distinct),
    ...(special.size > 0 && { spellings: special }),
    ...(hidesSpellings && { exact: exact() }),
  };
}
