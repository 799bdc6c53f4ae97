import { datePartValues, type DatePart } from '../../model/condition';
import { missingCode, type CategoryColumn, type NumberColumn } from './table';

export const hourLength = 3_600_000;
export const dayLength = 24 * hourLength;

const modulo = (value: number, period: number): number => value - Math.floor(value / period) * period;

function partReader(part: DatePart): (time: number) => number {
  if (part === 'hour') return (time) => modulo(Math.floor(time / hourLength), 24);
  // 1 January 1970 was a Thursday.
  if (part === 'weekday') return (time) => modulo(Math.floor(time / dayLength) + 3, 7);
  const monthOfDay = new Map<number, number>();
  return (time) => {
    const day = Math.floor(time / dayLength);
    let month = monthOfDay.get(day);
    if (month === undefined) monthOfDay.set(day, (month = new Date(time).getUTCMonth()));
    return month;
  };
}

/** One part of a date column, as a category column of the same name. */
export function datePartColumn({ name, values }: NumberColumn, part: DatePart): CategoryColumn {
  const read = partReader(part);
  const codes = new Uint8Array(values.length);
  for (let row = 0; row < values.length; row++) {
    codes[row] = Number.isNaN(values[row]) ? missingCode : read(values[row]) + 1;
  }
  return { kind: 'category', name, codes, levels: ['', ...datePartValues[part]], stored: 'date' };
}
