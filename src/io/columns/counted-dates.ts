import { dayLength } from '../../engine/table/date-parts';
import { hasAtMost } from '../../engine/table/statistics';
import type { Column, NumberColumn } from '../../engine/table/table';
import type { Count } from '../../model/input';
import { message, type Message } from '../../model/message';
import { countedTime } from '../../model/times';

const dateName = /(^| )(date|datetime|timestamp|ts|epoch|unix|unixtime|created|updated|modified)( |$)| at$/;
const timeName = /(^| )(time|when|day|ds|dt)( |$)/;

/** A spreadsheet counts days from 30 December 1899. */
const spreadsheetStart = Date.UTC(1899, 11, 30);
const [earliest, latest] = [Date.UTC(1990, 0), Date.UTC(2064, 0)];

const countings = {
  milliseconds: { unit: 'ms' },
  microseconds: { unit: 'us' },
  seconds: { unit: 's' },
  days: { unit: 's', times: dayLength / 1000, plus: spreadsheetStart / 1000 },
} satisfies Record<string, Count>;

/** The smaller the numbers, the likelier that they measure something else, and so the more the name must say. */
function countsTime({ name, values }: NumberColumn, what: string, count: Count): boolean {
  const first = what === 'days' ? 0 : earliest;
  const holds = (test: (time: number) => boolean): boolean =>
    values.every((value) => Number.isNaN(value) || test(countedTime(count, value)));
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
  const [what, count] = Object.entries(countings).find((counting) => countsTime(column, ...counting)) ?? [];
  if (!what || !count) return column;
  notices.push(message('countedDates', [name, what]));
  const times = values.map((value) => countedTime(count, value));
  return { kind: 'date', name, values: times, written: { ...written, count }, ...(missingAs && { missingAs }) };
}
