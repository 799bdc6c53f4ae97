import { range } from 'd3-array';
import { noRow } from '../../engine/table/input';
import { labelKey, meansYes } from '../../engine/table/labels';
import { sampleRows } from '../../engine/table/statistics';
import { inUtc, type Column, type NumberColumn } from '../../engine/table/table';
import { hashOf } from '../columns/dictionary';
import { keyText } from './match-keys';

/** A number that went through 32 bits keeps about seven digits. */
const [relativeRounding, mostDecimals] = [1e-6, 7];

/** Half of the last decimal place that the column is written to. */
function roundingOf({ values }: NumberColumn): number {
  const sampled = Array.from(sampleRows(values.length, 200), (row) => values[row]).filter(Number.isFinite);
  const decimals = range(mostDecimals).find((count) => sampled.every((value) => +value.toFixed(count) === value));
  return decimals === undefined ? 0 : 0.5 / 10 ** decimals;
}

const meaningOf = (text: string | null): string | boolean | null => text && (meansYes(text) ?? labelKey(text));

function meaningsOf(column: Column): (row: number) => ReturnType<typeof meaningOf> {
  if (column.kind !== 'category') return (row) => meaningOf(keyText(column, row));
  const meanings = column.levels.map((level, code) => (code === 0 ? null : meaningOf(level)));
  return (row) => meanings[column.codes[row]];
}

/** Whether two cells say the same, however each file rounds or spells it. */
function alike(left: Column, right: Column): (leftRow: number, rightRow: number) => boolean {
  if ('values' in left && 'values' in right) {
    const rounding = Math.max(roundingOf(left), roundingOf(right));
    return (leftRow, rightRow) => {
      const [first, second] = [left.values[leftRow], right.values[rightRow]];
      const size = left.kind === 'date' || Number.isInteger(first - second) ? 0 : Math.abs(first);
      return Object.is(first, second) || Math.abs(first - second) <= rounding + relativeRounding * size;
    };
  }
  const [first, second] = [left, right].map(meaningsOf);
  return (leftRow, rightRow) =>
    keyText(left, leftRow) === keyText(right, rightRow) || first(leftRow) === second(rightRow);
}

/** `matches` has the right row of each left row. */
export function countDiffering(left: Column, right: Column, matches: Uint32Array): number {
  const isAlike = alike(inUtc(left), inUtc(right));
  let count = 0;
  for (let row = 0; row < matches.length; row++) count += +(matches[row] !== noRow && !isAlike(row, matches[row]));
  return count;
}

/** The same for any order of the same values. */
export function contentHash(column: Column, rowCount: number): number {
  let sum = 0;
  for (let row = 0; row < rowCount; row++) sum = (sum + hashOf(keyText(column, row) ?? '')) >>> 0;
  return sum;
}

/** Reading a file and writing it again can change a number's last digits. */
export const inFewerDigits = (column: Column): Column =>
  column.kind === 'number'
    ? { ...column, values: column.values.map((value) => (Number.isInteger(value) ? value : Math.fround(value))) }
    : column;
