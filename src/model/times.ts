import type { ColumnSummary, Count } from './input';

// Times of day and durations, in seconds, and periods, as their first millisecond.

const secondsIn = { day: 86_400, h: 3600, min: 60, s: 1 };

/** Each captures days, hours, minutes and seconds, in a syntax that generated code can use too. Only days have a sign. */
export const durationPatterns = {
  clock: '^(?:(-?[0-9]+) days?,? ?)?[+]?(?:([0-9]+):([0-5][0-9]):([0-5][0-9](?:[.][0-9]+)?))?$',
  iso: '^P(?:(-?[0-9]+)D)?T?(?:([0-9]+)H)?(?:([0-9]+)M)?(?:([0-9]+(?:[.][0-9]+)?)S)?$',
};
export const durationFields = Object.values(secondsIn);

const [clockDuration, isoDuration] = Object.values(durationPatterns).map((pattern) => new RegExp(pattern));
const wordedDuration =
  /^-?(?:([\d.]+) ?d(?:ays?)? ?)?(?:([\d.]+) ?h(?:ours?)? ?)?(?:([\d.]+) ?m(?:in(?:utes?)?)? ?)?(?:([\d.]+) ?s(?:ec(?:onds?)?)?)?$/;
const timeOfDay = /^(\d\d?):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?(?: ?([ap])m)?$/i;
const month = /^(1[6-9]\d\d|2[0-2]\d\d)-(0[1-9]|1[0-2])$/;
const quarter = /^(\d{4})[- ]?Q([1-4])$/;

/** Sums of doubles stray in the last digit, and a nanosecond is the finest that a file holds. */
const toNanoseconds = (seconds: number): number => (Number.isInteger(seconds) ? seconds : Number(seconds.toFixed(9)));

function sumOfFields(match: readonly (string | undefined)[] | null): number {
  if (!match || !/\d/.test(match[0] ?? '')) return NaN;
  return toNanoseconds(
    durationFields.reduce((sum, seconds, index) => sum + seconds * Number(match[index + 1] ?? 0), 0),
  );
}

export const parseClockDuration = (text: string): number => sumOfFields(clockDuration.exec(text));
/** Before the T, an M counts months, which have no fixed length. */
export const parseIsoDuration = (text: string): number =>
  /^[^T]*M/.test(text) ? NaN : sumOfFields(isoDuration.exec(text));

/** DuckDB and polars write a negative duration as its size with a minus. In pandas' form, only the days are negative. */
export function signedParser(parse: (text: string) => number): (text: string) => number {
  return (text) =>
    /^-(P|\d+ days?$|(\d+ days? -)?\d+:)/.test(text)
      ? 0 - parse(text.replaceAll('-', ''))
      : text.includes('-')
        ? NaN
        : parse(text);
}

/** As `formatDuration` or a file writes it. */
export function parseDuration(text: string): number {
  const worded = sumOfFields(wordedDuration.exec(text)) * (text.startsWith('-') ? -1 : 1);
  const written = [parseClockDuration, parseIsoDuration].flatMap((parse) => [parse(text), signedParser(parse)(text)]);
  return [worded, ...written].find(Number.isFinite) ?? NaN;
}

export function parseTimeOfDay(text: string): number {
  const [whole, hours, minutes, seconds, half] = timeOfDay.exec(text) ?? [];
  if (whole === undefined || Number(hours) > (half ? 12 : 23)) return NaN;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : hours;
  return sumOfFields([whole, undefined, String(hour), minutes, seconds]);
}

export function parseMonth(text: string): number {
  const [, year, number] = month.exec(text) ?? [];
  return Date.UTC(Number(year), Number(number) - 1);
}

export function parseQuarter(text: string): number {
  const [, year, number] = quarter.exec(text) ?? [];
  return Date.UTC(Number(year), 3 * (Number(number) - 1));
}

/** The days, hours, minutes and seconds of a duration's size, as digits. */
function fieldsOf(seconds: number): string[] {
  const size = Math.abs(seconds);
  const plain = String(size).includes('e') ? size.toFixed(9) : String(size);
  const fraction = (/\.\d{1,9}/.exec(plain)?.[0] ?? '').replace(/\.?0*$/, '');
  const whole = [size / secondsIn.day, (size / secondsIn.h) % 24, (size / secondsIn.min) % 60].map(Math.floor);
  return [...whole.map(String), `${Math.floor(size % 60)}${fraction}`];
}

/** Such as `1 day 6 h` or `2 min 0.5 s`. */
export function formatDuration(seconds: number): string {
  const fields = fieldsOf(seconds);
  const names = [fields[0] === '1' ? 'day' : 'days', 'h', 'min', 's'];
  const parts = fields.flatMap((field, index) => (field === '0' ? [] : `${field} ${names[index]}`));
  return `${seconds < 0 ? '-' : ''}${parts.join(' ') || '0 s'}`;
}

/** With its seconds, whatever they are. */
export function formatClock(seconds: number): string {
  const fields = fieldsOf(seconds).slice(1);
  return `${seconds < 0 ? '-' : ''}${fields.map((field) => field.replace(/^\d(?!\d)/, '0$&')).join(':')}`;
}

/** The date that a number stands for. A spreadsheet's fractions of a day fall a little off the second. */
export function countedTime({ unit, times, plus = 0 }: Count, value: number): number {
  if (times !== undefined) return (Math.round(value * times) + plus) * 1000;
  return Math.floor(unit === 's' ? value * 1000 : unit === 'us' ? value / 1000 : value);
}

/** April 1970 and the year 5138, in milliseconds. Days and seconds count to less, and microseconds to more. */
const [leastTime, mostTime] = [1e10, 1e14];

/** Where a file counts its dates, a bound may be in that count. The result is never taken for a count again. */
export function ownBound({ kind, written }: Pick<ColumnSummary, 'kind' | 'written'>, bound: number): number {
  if (kind !== 'date' || !written?.count || written.type || (bound >= leastTime && bound <= mostTime)) return bound;
  const time = countedTime(written.count, bound);
  return time < leastTime ? 0 : Math.min(time, mostTime);
}
