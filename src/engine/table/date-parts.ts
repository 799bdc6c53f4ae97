import { datePartValues, type DatePart } from '../../model/condition';
import { missingCode, type CategoryColumn, type NumberColumn } from './table';

export const hourLength = 3_600_000;
export const dayLength = 24 * hourLength;

const modulo = (value: number, period: number): number => value - Math.floor(value / period) * period;

const partReaders: Record<DatePart, (time: number) => number> = {
  hour: (time) => modulo(Math.floor(time / hourLength), 24),
  // 1 January 1970 was a Thursday.
  weekday: (time) => modulo(Math.floor(time / dayLength) + 3, 7),
  month: (time) => new Date(time).getUTCMonth(),
};

/** One part of a date column, as a category column of the same name. */
export function datePartColumn({ name, values }: NumberColumn, part: DatePart): CategoryColumn {
  const read = partReaders[part];
  const codes = new Uint8Array(values.length);
  for (let row = 0; row < values.length; row++) {
    codes[row] = Number.isNaN(values[row]) ? missingCode : read(values[row]) + 1;
  }
  return { kind: 'category', name, codes, levels: ['', ...datePartValues[part]], stored: 'date' };
}
