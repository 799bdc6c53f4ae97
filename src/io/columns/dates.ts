import { dayLength, hourLength } from '../../engine/table/date-parts';
import { datePartValues } from '../../model/condition';
import type { DateOrder } from '../../model/input';

const yearFirst = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/;
const yearLast = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const dayThenMonth = /^(?:[a-z]{3,9},? )?(\d\d?)(?:st|nd|rd|th|\.)?[- /]?([a-z]{3,9})\.?,?[- /]?(\d{4}|\d\d)$/i;
const monthThenDay = /^(?:[a-z]{3,9},? )?([a-z]{3,9})\.?[- /](\d\d?)(?:st|nd|rd|th)?,?[- /](\d{4})$/i;
const timeOfDay =
  /^(?:T|,?\s)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,3})\d*)?)?\s?([ap]m)?\s?(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?$/i;
const longestDate = 64;
const monthNames = datePartValues.month.map((month) => month.toLowerCase());

function monthNamed(name: string): number {
  return monthNames.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

function midnight(yearDigits: string, month: number, day: number): number {
  // As POSIX does, 69 to 99 are of the last century.
  const century = yearDigits.length > 2 ? 0 : Number(yearDigits) < 69 ? 2000 : 1900;
  const time = new Date(0).setUTCFullYear(century + Number(yearDigits), month - 1, day);
  return month >= 1 && month <= 12 && new Date(time).getUTCDate() === day ? time : NaN;
}

function parseDay(text: string, order: DateOrder | undefined): number {
  let match;
  if ((match = yearFirst.exec(text))) return midnight(match[1], Number(match[3]), Number(match[4]));
  if ((match = dayThenMonth.exec(text))) return midnight(match[3], monthNamed(match[2]), Number(match[1]));
  if ((match = monthThenDay.exec(text))) return midnight(match[3], monthNamed(match[1]), Number(match[2]));
  if (order === undefined || !(match = yearLast.exec(text))) return NaN;
  const [, first, separator, second, year] = match;
  // 1.2.10 is a version.
  if (separator !== '/' && year.length === 2 && first.length + second.length < 4) return NaN;
  if (order === 'day-first') return midnight(year, Number(second), Number(first));
  return separator === '.' ? NaN : midnight(year, Number(first), Number(second));
}

/** Milliseconds from midnight UTC. A time with no zone is taken as it is, whatever this computer's zone. */
function parseTime(text: string): number {
  const match = timeOfDay.exec(text);
  if (!match) return NaN;
  const [, hours, minutes, seconds = '0', fraction, half, sign, zoneHours, zoneMinutes = '0'] = match;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const time = hour * hourLength + (Number(minutes) * 60 + Number(seconds)) * 1000;
  if (time > dayLength || Number(minutes) > 59) return NaN;
  const offset = sign ? (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes)) * 60_000 : 0;
  return time + (fraction ? Number(fraction.padEnd(3, '0')) : 0) - offset;
}

const isoTimestamp = /^\d{4}-\d\d-\d\d[T ]([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{3,9})?(Z|\+00:00)?$/;
const mostRemembered = 100_000;

function digitsAt(text: string, start: number, count: number): number {
  let value = 0;
  for (let index = start; index < start + count; index++) value = value * 10 + text.charCodeAt(index) - 48;
  return value;
}

/** Days repeat far more than timestamps do, so each is parsed once. A longer key could keep a chunk of the file alive. */
function remembered<Key>(days: Map<Key, number>, key: Key, parse: () => number): number {
  let day = days.get(key);
  if (day !== undefined) return day;
  day = parse();
  if (days.size < mostRemembered && String(key).length < 13) days.set(key, day);
  return day;
}

/** Reads dates whose year comes first or whose month is named, and with an `order` also 01/02/2024. UTC milliseconds. */
export function dateParser(order?: DateOrder): (text: string) => number {
  const days = new Map<string | number, number>();
  const dayOf = (text: string): number => remembered(days, text, () => parseDay(text, order));
  return (cell) => {
    if (cell.length > longestDate) return NaN;
    // The form that dataframe libraries write is read without making a string.
    if (isoTimestamp.test(cell)) {
      const key = digitsAt(cell, 0, 4) * 10_000 + digitsAt(cell, 5, 2) * 100 + digitsAt(cell, 8, 2);
      const day = days.get(key) ?? remembered(days, key, () => parseDay(cell.slice(0, 10), order));
      const seconds = digitsAt(cell, 11, 2) * 3600 + digitsAt(cell, 14, 2) * 60 + digitsAt(cell, 17, 2);
      return day + seconds * 1000 + (cell[19] === '.' ? digitsAt(cell, 20, 3) : 0);
    }
    const text = cell.trim();
    const colon = text.indexOf(':');
    if (colon < 0) return dayOf(text);
    let timeStart = text[colon - 2] === ' ' ? colon - 2 : colon - 3;
    if (text[timeStart - 1] === ',') timeStart--;
    return dayOf(text.slice(0, timeStart)) + parseTime(text.slice(timeStart));
  };
}
