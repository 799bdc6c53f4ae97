import { dayLength } from '../../engine/table/date-parts';
import { datePartValues } from '../../model/condition';
import type { DateOrder } from '../../model/input';
import { parseTimeOfDay } from '../../model/times';
import { remembered } from './remembered';

const yearFirst = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/;
const yearLast = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const dayThenMonth = /^(?:[a-z]{3,9},? )?(\d\d?)(?:st|nd|rd|th|\.)?[- /]?([a-z]{3,9})\.?,?[- /]?(\d{4}|\d\d)$/i;
const monthThenDay = /^(?:[a-z]{3,9},? )?([a-z]{3,9})\.?[- /](\d\d?)(?:st|nd|rd|th)?,?[- /](\d{4})$/i;
const timeAfterDay = /^(?:T|,?\s)([\d:]+)(?:[.,](\d{1,3})\d*)?\s?([ap]m)?\s?(?:Z|UTC|GMT)?(?:[-+]\d\d:?(?:\d\d)?)?$/i;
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

/** Milliseconds from midnight, as written: neither the text's zone nor this computer's moves it. */
function parseTime(text: string): number {
  const [, clock = '', fraction = '', half = ''] = timeAfterDay.exec(text) ?? [];
  // ISO 8601 allows the end of a day, and a leap second.
  if (/^24:00(:00)?$/.test(clock)) return dayLength;
  const isLeap = clock.length > 5 && clock.endsWith(':60');
  const seconds =
    parseTimeOfDay((isLeap ? clock.slice(0, -2) + '59' : clock) + (parseInt(clock) > 12 ? '' : half)) + Number(isLeap);
  return seconds * 1000 + Number(fraction.padEnd(3, '0'));
}

const [plus, minus, nine] = [...'+-9'].map((character) => character.charCodeAt(0));
/** How far from the end the sign of +09:00, +0900 and +09 stands. */
const signPlaces = [6, 5, 3];

/** The minutes by which a date's text says that its clock is ahead of UTC; NaN where it does not say. */
export function offsetOf(cell: string): number {
  const text = cell.charCodeAt(cell.length - 1) > 32 ? cell : cell.trimEnd();
  const { length } = text;
  if (text.charCodeAt(length - 1) > nine) return /(Z|UTC|GMT)$/i.test(text.slice(-3)) ? 0 : NaN;
  for (const place of signPlaces) {
    const sign = text.charCodeAt(length - place);
    if (sign !== plus && sign !== minus) continue;
    if (length <= 10 || text.lastIndexOf(':', length - place) < 0) return NaN;
    const minutes = digitsAt(text, length - place + 1, 2) * 60 + (place > 3 ? digitsAt(text, length - 2, 2) : 0);
    return sign === plus ? minutes : 0 - minutes;
  }
  return NaN;
}

/** The pattern for `strptime` that reads this date or time of day, without its zone. */
export function formatOf(text: string, order?: DateOrder | 'unambiguous'): string {
  const hasName = monthNames.some((month) => text.toLowerCase().includes(month.slice(0, 3)));
  const isDayFirst = order === 'day-first' && !/^\d{4}/.test(text.trim());
  const numbers = hasName ? ['%d', '%y'] : isDayFirst ? ['%d', '%m', '%y'] : ['%m', '%d', '%y'];
  const clock = /\d ?[ap]m/i.test(text) ? '%I:%M' : '%H:%M';
  const withoutOffset = text.includes(':')
    ? text.trim().replace(/ ?(Z|UTC|GMT)?([-+]\d\d:?(\d\d)?)?$/, '')
    : text.trim();
  return withoutOffset.replace(/\d+:\d+(:\d+)?(\.\d+)?|\d+|[a-z]+/gi, (token, seconds?: string, fraction?: string) => {
    if (token.includes(':')) return `${clock}${seconds ? ':%S' : ''}${fraction ? '.%f' : ''}`;
    if (/^\d/.test(token)) return token.length === 4 ? '%Y' : (numbers.shift() ?? token);
    if (/^[ap]m$/i.test(token)) return '%p';
    if (token.length < 3) return token;
    const letter = monthNamed(token) > 0 ? 'b' : 'a';
    return `%${token.length > 3 ? letter.toUpperCase() : letter}`;
  });
}

const isoTimestamp = /^\d{4}-\d\d-\d\d(?:[T ](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{3,9})?(?:Z|[-+]\d\d:\d\d)?)?$/;

function digitsAt(text: string, start: number, count: number): number {
  let value = 0;
  for (let index = start; index < start + count; index++) value = value * 10 + text.charCodeAt(index) - 48;
  return value;
}

/** Reads dates whose year comes first or whose month is named, and with an `order` also 01/02/2024. */
export function dateParser(order?: DateOrder): (text: string) => number {
  const dayOf = remembered((text: string) => parseDay(text, order));
  const isoDay = remembered((key: number) =>
    midnight(String(key).padStart(8, '0').slice(0, 4), Math.floor(key / 100) % 100, key % 100),
  );
  return (cell) => {
    if (cell.length > longestDate) return NaN;
    // The form that dataframe libraries write is read without making a string.
    if (isoTimestamp.test(cell)) {
      const key = digitsAt(cell, 0, 4) * 10_000 + digitsAt(cell, 5, 2) * 100 + digitsAt(cell, 8, 2);
      const day = isoDay(key);
      if (cell.length === 10) return day;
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

/** Reads a week, as pandas writes it, as its first day. */
export function weekParser(): (text: string) => number {
  const dayOf = dateParser();
  return (text) => {
    const first = text.length === 21 && text[10] === '/' ? dayOf(text.slice(0, 10)) : NaN;
    return dayOf(text.slice(11)) - first === 6 * dayLength ? first : NaN;
  };
}
