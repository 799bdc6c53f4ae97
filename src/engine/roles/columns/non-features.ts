import type { PlainCode } from '../../../model/message';
import { cellsOf, isWithinUnit, rangeOf, sampleRows } from '../../table/statistics';
import { cellText, isNumeric, type Column, type Table } from '../../table/table';
import { holdsAddresses } from '../../table/value-structure';
import { isVector } from '../model/class-columns';
import { hintsOf, phraseOf } from './column-names';
import { hasIdName, idReason } from './identifiers';
import { isProseFeature } from './identifying';
import { namesWeights } from '../rows/weights';

const foldName =
  /^((cv|k|kfold|outer|inner|test|val|validation) )?(k?fold|resample)( (id|idx|index|no|num|number))?$|^cv( split)?$/;
const foldLevel = /^(fold|resample)[ _]?\d+/i;
const pointerWord = /^(top|feature|factor|reason|driver)$/;
const outcomeWord = /^(best|worst|better|winner|winning|closest|oracle)$/;
const shareWord = /^(lime|attribution|contrib|contribution|importance|impact|effect|value)$/;

function phraseWithout(column: Column, leftOut: RegExp): string {
  const { words } = hintsOf(column);
  return words.filter((word) => !leftOut.test(word)).join(' ');
}

export function constantReason(column: Column): PlainCode | undefined {
  if (column.kind === 'text') return undefined;
  const cells = cellsOf(column);
  const first = cells[0];
  for (let row = 1; row < cells.length; row++)
    if (cells[row] !== first && (first === first || cells[row] === cells[row])) return undefined;
  return Number.isNaN(first) || (column.kind === 'category' && first === 0) ? 'empty' : 'constant';
}

function textReason(column: Column, rowCount: number): PlainCode | undefined {
  if (isNumeric(column)) return undefined;
  const sampled = (): (string | null)[] => Array.from(sampleRows(rowCount, 50), (row) => cellText(column, row));
  const texts = (column.kind === 'category' ? column.levels.slice(1) : sampled()).filter((text) => text !== null);
  // A few pairs such as "[0, 10]" are the names of bins.
  const areBins =
    column.kind === 'category' && texts.length <= 50 && texts.every((text) => text.split(',').length <= 2);
  if (texts.length > 0 && !areBins && !column.isList && texts.every(isVector)) return 'vectors';
  if (column.isList || isProseFeature(column, rowCount)) return undefined;
  // Addresses fall into groups even where no two are equal.
  if (column.kind === 'text' && !hasIdName(column) && holdsAddresses(column)) return undefined;
  if (column.kind === 'text')
    return hasIdName(column) || texts.every((text) => !text.includes(' ')) ? 'id' : 'freeText';
  const length = texts.reduce((sum, text) => sum + text.length, 0) / texts.length;
  return length > 60 && texts.length > Math.max(50, rowCount / 10) ? 'freeText' : undefined;
}

/** Whether its values are the names of other columns, as in "the feature that mattered most". */
function namesFeatures(column: Column, columnOf: ReadonlyMap<string, Column>): boolean {
  if (column.kind !== 'category' || column.levels.length > 2 * columnOf.size) return false;
  const named = column.levels.slice(1).flatMap((level) => columnOf.get(level) ?? []);
  if (named.length < Math.max(2, 0.6 * (column.levels.length - 1))) return false;
  const { words } = hintsOf(column);
  if (words.some((word) => pointerWord.test(word))) return true;
  // The models that a judge chose between are facts of the case. The one that did best is not.
  const isModel = (other: Column): boolean => hintsOf(other).prediction > 0;
  if (isModel(column) || named.filter(isModel).length > named.length / 2)
    return words.some((word) => outcomeWord.test(word));
  // The column that one-hot flags or class probabilities were made from names them too.
  const isShare = (other: Column): boolean => other.kind === 'number' && isWithinUnit(other);
  return !named.every(isShare);
}

function explanationColumns({ columns }: Table): Column[] {
  const columnOf = new Map(columns.map((column) => [column.name, column]));
  const pointers = columns.filter((column) => namesFeatures(column, columnOf));
  const pointerNames = new Set(pointers.map((pointer) => phraseWithout(pointer, /^(name|feature)$/)));
  const names = new Set(columns.map((column) => phraseOf(column)));
  const isAttribution = (column: Column): boolean => {
    const { words } = hintsOf(column);
    if (column.kind !== 'number') return false;
    if (words.some((word) => /^shap(ley)?$/.test(word))) return true;
    if (!words.some((word) => shareWord.test(word))) return false;
    const rest = phraseWithout(column, new RegExp(`${shareWord.source}|^feature$`));
    return pointerNames.has(rest) || (names.has(rest) && !words.includes('value') && rangeOf(column).least < 0);
  };
  return [...pointers, ...columns.filter(isAttribution)];
}

/** The columns that can be no features whatever the model is, each with its reason. */
export function nonFeatures(table: Table, joinKey: string | undefined): Map<Column, PlainCode> {
  const reasons = new Map<Column, PlainCode>();
  const hasFolds = table.columns.some((column) => foldName.test(phraseOf(column)));
  const holdsFolds = (column: Column): boolean =>
    column.kind === 'category' &&
    column.levels.length > 2 &&
    column.levels.slice(1).every((level) => foldLevel.test(level));
  const isFold = (column: Column): boolean =>
    holdsFolds(column) || foldName.test(phraseOf(column)) || (hasFolds && phraseOf(column) === 'repeat');
  for (const column of table.columns) {
    const reason =
      (column.name === joinKey ? 'joinKey' : undefined) ??
      (namesWeights(column) ? 'weight' : undefined) ??
      constantReason(column) ??
      textReason(column, table.rowCount) ??
      (isFold(column) ? 'fold' : undefined) ??
      (column.isList || isProseFeature(column, table.rowCount) ? undefined : idReason(column, table.rowCount));
    if (reason !== undefined) reasons.set(column, reason);
  }
  for (const column of explanationColumns(table)) reasons.set(column, 'explanation');
  return reasons;
}
