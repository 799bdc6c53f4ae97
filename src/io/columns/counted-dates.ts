import { dayLength } from '../../engine/table/date-parts';
import { hasAtMost } from '../../engine/table/statistics';
import type { Column, NumberColumn } from '../../engine/table/table';
import type { Count } from '../../model/input';
import { message, type Message } from '../../model/message';

const dateName = /(^| )(date|datetime|timestamp|ts|epoch|unix|unixtime|created|updated|modified)( |$)| at$/;
const timeName = /(^| )(time|when|day|ds|dt)( |$)/;

/** A spreadsheet counts days from 30 December 1899. */
const spreadsheetStart = Date.UTC(1899, 11, 30);
const [earliest, latest] = [Date.UTC(1990, 0), Date.UTC(2064, 0)];

interface Counting {
  readonly what: 'seconds' | 'milliseconds' | 'microseconds' | 'days';
  readonly count: Count;
  readonly toTime: (value: number) => number;
}

const countings: readonly Counting[] = [
  { what: 'milliseconds', count: { unit: 'ms' }, toTime: Math.floor },
  { what: 'microseconds', count: { unit: 'us' }, toTime: (value) => Math.floor(value / 1000) },
  { what: 'seconds', count: { unit: 's' }, toTime: (value) => Math.floor(value * 1000) },
  {
    what: 'days',
    count: { unit: 's', times: dayLength / 1000, plus: spreadsheetStart / 1000 },
    toTime: (value) => Math.round((value * dayLength) / 1000) * 1000 + spreadsheetStart,
  },
];

/** The smaller the numbers, the likelier that they measure something else, and so the more the name must say. */
function countsTime({ name, values }: NumberColumn, { what, toTime }: Counting): boolean {
  const first = what === 'days' ? 0 : earliest;
  const holds = (test: (time: number) => boolean): boolean =>
    values.every((value) => Number.isNaN(value) || test(toTime(value)));
  if (!holds((time) => time >= first && time < latest) || values.every(Number.isNaN)) return false;
  const words = name.replace(/([a-z])([A-Z])|[\s_.-]+/g, '$1 $2').toLowerCase();
  if (what === 'days') return /(^| )(date|datetime|timestamp)$|^date( |$)| at$/.test(words);
  if (dateName.test(words) || (what !== 'seconds' && timeName.test(words))) return true;
  return !hasAtMost(values, 20) && holds((time) => time % 60_000 === 0);
}

/** Dates that were saved as numbers, as pandas does in JSON. */
export function withCountedDates(column: Column, notices: Message[]): Column {
  if (column.kind !== 'number' || column.shownAs) return column;
  const { name, values, missingAs, written } = column;
  const counting = countings.find((candidate) => countsTime(column, candidate));
  if (!counting) return column;
  notices.push(message('countedDates', [name, counting.what]));
  return {
    name,
    ...(missingAs && { missingAs }),
    kind: 'date',
    values: values.map(counting.toTime),
    written: { ...written, count: counting.count },
  };
}
