import type { Column, Table } from '../table/table';
import { isVector, textAt } from './class-columns';
import { cellsOf, isProbability, rangeOf, sampleRows, usedCodes } from './column-facts';
import { hintsOf } from './column-names';
import { hasIdName, idReason } from './identifiers';

export const weightReason = 'a sample weight';

const weightName =
  /^((sample|sampling|instance|case|class|row|obs|observation|example|survey|importance) (weights?|wts?|w)|sampleweights?|weights|ipw)$/;
const foldName =
  /^((cv|k|kfold|outer|inner|test|val|validation) )?(k?fold|resample)( (id|idx|index|no|num|number))?$|^cv( split)?$/;
const explainerWord = /^(shap|shapley|lime|attribution|saliency)$/;
const shareWord = /^(contrib|contribution|importance|impact)$/;

function constantReason(column: Column): string | undefined {
  if (column.kind === 'text') return undefined;
  const cells = cellsOf(column);
  const first = cells[0];
  for (let row = 1; row < cells.length; row++)
    if (cells[row] !== first && (first === first || cells[row] === cells[row])) return undefined;
  return Number.isNaN(first) || (column.kind === 'category' && first === 0) ? 'empty' : 'constant';
}

function textReason(column: Column, rowCount: number): string | undefined {
  if (column.kind !== 'text' && column.kind !== 'category') return undefined;
  const sampled = (): (string | null)[] => Array.from(sampleRows(rowCount, 50), (row) => textAt(column, row));
  const texts = (column.kind === 'category' ? column.levels.slice(1) : sampled()).filter((text) => text !== null);
  // A few pairs such as "[0, 10]" are the names of bins.
  const areBins =
    column.kind === 'category' && texts.length <= 50 && texts.every((text) => text.split(',').length <= 2);
  if (texts.length > 0 && !areBins && texts.every(isVector)) return 'vectors';
  if (column.kind === 'text')
    return hasIdName(column) || texts.every((text) => !text.includes(' ')) ? 'an id' : 'free text';
  const length = texts.reduce((sum, text) => sum + text.length, 0) / texts.length;
  return length > 60 && texts.length > Math.max(50, rowCount / 10) ? 'free text' : undefined;
}

/** A car's `weight` is a feature; sample weights are named as such, or average 1, or sum to it. */
function isWeight(column: Column): boolean {
  if (column.kind !== 'number') return false;
  const name = hintsOf(column).words.join(' ');
  if (weightName.test(name)) return true;
  if (!/^(weight|w)$/.test(name) || rangeOf(column).least < 0) return false;
  const sum = column.values.reduce((total, value) => total + (value || 0), 0);
  return Math.abs(sum / rangeOf(column).present - 1) < 0.02 || (Math.abs(sum - 1) < 1e-3 && isProbability(column));
}

/** Columns whose values are the names of other columns, those named after them, and SHAP values. */
function explanationColumns({ columns }: Table): Column[] {
  const names = new Set(columns.map(({ name }) => name));
  const pointers = columns.filter((column) => {
    if (column.kind !== 'category' || column.levels.length < 3 || column.levels.length > 2 * names.size) return false;
    const isName = (code: number): boolean => names.has(column.levels[code]);
    if (!column.levels.some((_, code) => isName(code))) return false;
    const naming = usedCodes(column).filter(isName);
    // The column that one-hot flags or class probabilities were made from names them too.
    const isShare = (code: number): boolean => {
      const named = columns.find(({ name }) => name === column.levels[code]);
      return named?.kind === 'number' && rangeOf(named).least >= 0 && rangeOf(named).most <= 1;
    };
    const soundsLikeOne = hintsOf(column).words.some((word) => /^(top|feature|factor|reason|driver)$/.test(word));
    return naming.length >= Math.max(2, 0.6 * usedCodes(column).length) && (soundsLikeOne || !naming.every(isShare));
  });
  const wordings = new Set(columns.map((column) => hintsOf(column).words.join(' ')));
  const isExplanation = (column: Column): boolean => {
    const { words } = hintsOf(column);
    if (column.kind !== 'number') return false;
    if (
      words.some((word) => explainerWord.test(word)) &&
      (words.length > 1 || words[0] === 'shap') &&
      !words.includes('lime')
    )
      return true;
    const rest = words.filter((word) => !shareWord.test(word) && !explainerWord.test(word));
    if (rest.length < words.length && wordings.has(rest.join(' ')) && rangeOf(column).least < 0) return true;
    return pointers.some(
      (pointer) =>
        hintsOf(pointer)
          .words.filter((word) => !/^(name|feature)$/.test(word))
          .every((word) => words.includes(word)) && words.length > 1,
    );
  };
  return [...pointers, ...columns.filter(isExplanation)];
}

/** The columns that can be no features whatever the model is, each with its reason. */
export function nonFeatures(table: Table, joinKey: string | undefined): Map<Column, string> {
  const reasons = new Map<Column, string>();
  const hasFolds = table.columns.some((column) => foldName.test(hintsOf(column).words.join(' ')));
  const foldReason = (column: Column): string | undefined => {
    const name = hintsOf(column).words.join(' ');
    const areFolds =
      column.kind === 'category' &&
      column.levels.length > 2 &&
      column.levels.every((level, code) => code === 0 || /^(fold|resample)[ _]?\d+/i.test(level));
    return areFolds || foldName.test(name) || (hasFolds && name === 'repeat') ? 'a cross-validation fold' : undefined;
  };
  for (const column of table.columns) {
    const reason =
      (column.name === joinKey ? 'the key of the join' : undefined) ??
      (isWeight(column) ? weightReason : undefined) ??
      constantReason(column) ??
      textReason(column, table.rowCount) ??
      foldReason(column) ??
      idReason(column, table.rowCount);
    if (reason !== undefined) reasons.set(column, reason);
  }
  for (const column of explanationColumns(table)) reasons.set(column, "an explanation of the model's output");
  return reasons;
}
