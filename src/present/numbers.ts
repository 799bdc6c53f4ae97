import type { Interval } from '../model/interval';
import type { MetricInfo } from '../model/metric';
import { groupThousands } from '../model/notation';

type Unit = Pick<MetricInfo, 'unit'>;

export function formatCount(count: number): string {
  return groupThousands(String(Math.round(count)));
}

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export const formatRows = (count: number): string => counted(count, 'row');

export function formatNumber(value: number, digits = 3): string {
  const isWhole = Math.abs(value) >= 10 ** digits && Math.abs(value) < 1e15;
  return isWhole ? formatCount(value) : groupThousands(String(Number(value.toPrecision(digits))));
}

const cellDecimals = 4;

/** A number of the file, to four decimals or digits. It gets more where it would look whole, as a score of 0.99999 would. */
export function formatCell(text: string): string {
  const value = Number(text);
  if (!Number.isFinite(value) || Number.isInteger(value)) return text;
  const wholeDigits = Math.max(0, leadingPlace(value) + 1);
  const rounded = [0, 1, 2, 3, 4].map((more) => Number(value.toPrecision(wholeDigits + cellDecimals + more)));
  return String(rounded.find((each) => !Number.isInteger(each)) ?? value);
}

const digitsShortOfAll = (percent: number, digits: number): number =>
  percent < 100 && Number(percent.toPrecision(digits)) === 100 ? digitsShortOfAll(percent, digits + 1) : digits;

/** Never rounds to 0% or 100% what is not. */
export function formatShare(share: number, digits = 2): string {
  const percent = share * 100;
  if (percent > 0 && percent < 1e-4) return '<0.0001%';
  if (percent < 100 && percent > 100 - 1e-4) return '>99.9999%';
  return `${formatNumber(percent, digitsShortOfAll(percent, digits))}%`;
}

const digitsOf = ({ unit }: Unit, extraDigits: number): number => (unit === 'share' ? 2 : 3) + extraDigits;
const asShown = (value: number, { unit }: Unit): number => (unit === 'share' ? value * 100 : value);
const leadingPlace = (value: number): number => Math.floor(Math.log10(Math.abs(value) || 1));
const signed = (value: number, text: string): string => (value > 0 ? `+${text}` : text);
const inPoints = (text: string, { unit }: Unit): string => (unit === 'share' ? `${text} pts` : text);

/** The power of ten of the last digit that the largest of these is shown with. */
function lastPlace(values: readonly number[], metric: Unit, extraDigits: number): number {
  const [shown, digits] = [values.map((value) => asShown(value, metric)), digitsOf(metric, extraDigits)];
  const leading = leadingPlace(Number(Math.max(...shown.map(Math.abs)).toPrecision(digits)));
  if (metric.unit === 'share')
    return Math.min(leading, 1) + 1 - Math.max(...shown.map((percent) => digitsShortOfAll(percent, digits)));
  return extraDigits > 0 && leading < 15 ? Math.min(0, leading + 1 - digits) : leading + 1 - digits;
}

/** In units of that place. A tie goes the way that it does in `formatNumber`. */
function countOf(value: number, place: number, metric: Unit): number {
  const shown = asShown(value, metric);
  const digits = leadingPlace(shown) + 1 - place;
  return Math.round((digits > 0 ? Number(shown.toPrecision(digits)) : shown) / 10 ** place);
}

/** With trailing zeros, so that figures which belong together end in the same place. */
function formatCounted(count: number, place: number): string {
  const value = Number(`${BigInt(count)}e${place}`);
  return place < -8 || Math.abs(value) >= 1e15 ? String(value) : groupThousands(value.toFixed(Math.max(0, -place)));
}

/** A share has two significant digits and a number three. Given extra ones, a number keeps all its whole digits. */
export function formatValue(value: number | null, metric: Unit, extraDigits = 0): string {
  if (value === null) return 'undefined';
  if (metric.unit === 'share') return formatShare(value, digitsOf(metric, extraDigits));
  if (extraDigits > 0 || value === 0 || !Number.isFinite(value))
    return formatNumber(value, digitsOf(metric, extraDigits));
  const place = lastPlace([value], metric, 0);
  return formatCounted(countOf(value, place, metric), place);
}

/** A difference of two values, with its sign; shares differ by percentage points. */
export function formatGap(gap: number | null, metric: Unit, extraDigits = 0): string {
  if (gap === null) return 'undefined';
  const size =
    metric.unit === 'share'
      ? formatNumber(gap * 100, digitsOf(metric, extraDigits))
      : formatValue(gap, metric, extraDigits);
  return inPoints(signed(gap, size), metric);
}

type Format = (value: number | null, extraDigits: number) => string;

/** The fewest of these extra digits that tell the values apart. */
export const digitsApart = (values: readonly (number | null)[], format: Format, choices: readonly number[]): number =>
  choices.find((digits) => new Set(values.map((value) => format(value, digits))).size > 1) ?? choices[0];

export function formatApart(values: readonly (number | null)[], format: Format, choices: readonly number[]): string[] {
  const digits = digitsApart(values, format, choices);
  return values.map((value) => format(value, digits));
}

/** "[39%, 45%]"; or "[+3.1, +6.9]", which follows a difference and is in its unit. */
export function formatBracketed(interval: Interval, metric: Unit, { isGap = false, extraDigits = 0 } = {}): string {
  const format: Format = (end, digits) => {
    if (!end || !interval.every(Number.isFinite) || (metric.unit === 'share' && !isGap))
      return isGap && end === 0 ? '0' : formatValue(end, metric, digits);
    const place = lastPlace(interval, metric, digits);
    const count = countOf(end, place, metric);
    // Which side of zero an end lies on may be the verdict.
    const text = count === 0 ? formatNumber(asShown(end, metric), 1) : formatCounted(count, place);
    return isGap ? signed(end, text) : text;
  };
  return `[${formatApart(interval, format, [extraDigits, extraDigits + 1]).join(', ')}]`;
}

/** The first of two values, rounded where the steps between them end; unless nothing would be left of it. */
export function roundedStart([from, to]: Interval, metric: Unit, extraDigits = 0): number {
  const place = lastPlace([from, to], metric, extraDigits);
  return (countOf(from, place, metric) * 10 ** place) / asShown(1, metric) || from;
}

/** Steps from one value to another, each rounded up or down so that they add up as the two are shown. */
export function formatSteps([from, to]: Interval, steps: readonly number[], metric: Unit, extraDigits = 0): string[] {
  const place = lastPlace([from, to], metric, extraDigits);
  const exact = steps.map((step) => asShown(step, metric) / 10 ** place);
  const counts = exact.map(Math.round);
  const total = countOf(to, place, metric) - countOf(from, place, metric);
  const lacking = counts.reduce((left, count) => left - count, total);
  const shortfall = (index: number): number => Math.sign(lacking) * (exact[index] - counts[index]);
  const furthest = [...steps.keys()].sort((left, right) => shortfall(right) - shortfall(left));
  for (const index of furthest.slice(0, Math.abs(lacking))) counts[index] += Math.sign(lacking);
  return counts.map((count) => inPoints(signed(count, formatCounted(count, place)), metric));
}
