import { groups } from 'd3-array';
import { ascendingDistinct, cellsOf, sampleRows } from '../../table/statistics';
import { cellText, take, type Column } from '../../table/table';
import { hintsOf, means } from '../columns/column-names';
import type { Target } from '../dataset';
import { strays } from '../model/separation';

const [sampleSize, mostCuts] = [4000, 100];
/** Rarer values are pooled, since each would fit its rows by chance. A side needs twice as many. */
const fewestRows = 4;
/** Of the rows on the smaller side. */
const mostExceptions = 0.05;

/** `failed: timeout` and `["rude", "long"]` go by their first words, and an empty list is no value. */
const firstWord = (text: string | null): string => /[\p{L}\p{N}]+/u.exec(text ?? '')?.[0] ?? '';

/**
 * The columns that tell the passes from the failures, nearly without exception. So may a cause, such as the one topic
 * that always fails. A column therefore stays unless its name is a verdict's, or the passes have no value or one such as `ok`.
 */
export function restatedVerdicts(columns: readonly Column[], target: Target, rowCount: number): Column[] {
  if (target.kind !== 'outcome') return [];
  const rows = sampleRows(rowCount, sampleSize).filter((row) => Number.isFinite(target.values[row]));
  const merits = take(target.values, rows).map((value) => (target.isMerit ? value : -value));
  const steps = ascendingDistinct(merits).slice(1);
  const passesAt = (cut: number): Uint32Array => rows.map((_, at) => +(merits[at] >= steps[cut]));

  const restates = (keyAt: (row: number) => unknown): boolean => {
    const members = groups(rows.keys(), (at) => keyAt(rows[at])).filter(([, own]) => own.length >= fewestRows);
    const keys = new Uint32Array(rows.length);
    members.forEach(([, own], key) => own.forEach((at) => (keys[at] = key + 1)));
    return Array.from(sampleRows(steps.length, mostCuts), passesAt).some(
      (own) => strays(own) >= 2 * fewestRows && strays(own, keys) <= mostExceptions * strays(own),
    );
  };
  const passing = rows.filter((_, at) => merits[at] >= steps[0]);
  const marksPasses = (column: Column): boolean => {
    const words = Array.from(passing, (row) => firstWord(cellText(column, row)).toLowerCase());
    const others = words.filter((word) => !/^(none)?$/.test(word) && !means(word, 'passing', 'verdict'));
    return others.length <= mostExceptions * words.length;
  };
  return columns.filter((column) => {
    const { has } = hintsOf(column);
    const isSuspect = has('ofVerdict', 'failure')
      ? steps.length === 1 || target.areScores
      : steps.length === 1 && !has('ofCase') && marksPasses(column);
    if (!isSuspect) return false;
    const byCell = column.kind !== 'text' && restates((row) => cellsOf(column)[row]);
    const holdsWords = column.kind === 'text' || column.kind === 'category';
    return byCell || (holdsWords && restates((row) => firstWord(cellText(column, row))));
  });
}
