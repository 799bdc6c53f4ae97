import { isRange, isTerm, termsOf, type Condition, type RangeCondition, type Term } from './condition';
import type { ColumnSummary, ShownAs } from './input';
import { formatClock, formatDuration, parseDuration, parseMonth, parseQuarter, parseTimeOfDay } from './times';

// The notation of conditions. It is data as much as wording: labels store it, and the filter parser reads it back.

const mostListedValues = 10;

// By pattern, not by `Intl`, which takes longer to load than a small audit takes to run.
export function groupThousands(digits: string): string {
  return digits.replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

/** Every digit, so that a printed bound selects the counted rows. Four digits stay ungrouped: they may be a year. */
export function formatExact(value: number): string {
  return Math.abs(value) >= 10_000 ? groupThousands(String(value)) : String(value);
}

/** Only as much of the time as is set. */
export function formatDate(milliseconds: number): string {
  return new Date(milliseconds)
    .toISOString()
    .replace('T', ' ')
    .replace(/( 00:00)?:00\.000Z$|(\.000)?Z$/, '');
}

const isoDate = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?))?(Z|[+-]\d\d:\d\d)?$/;
const weekEnd = /\/\d{4}-\d\d-\d\d$/;
const groupedNumber = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;

function parseDate(text: string): number {
  const [, day, time = '00:00', zone = 'Z'] = isoDate.exec(text.replace(weekEnd, '')) ?? [];
  const isDay = day !== undefined && new Date(day).getUTCDate() === Number(day.slice(-2));
  return isDay ? Date.parse(`${day}T${time}${zone}`) : NaN;
}

const parseNumber = (text: string): number =>
  text === '' ? NaN : Number(groupedNumber.test(text) ? text.replaceAll(',', '') : text);

/** What the numbers of a column stand for. */
export type ValueType = 'number' | 'date' | ShownAs;

export const valueTypeOf = ({ kind, shownAs }: Pick<ColumnSummary, 'kind' | 'shownAs'>): ValueType =>
  shownAs ?? (kind === 'date' ? 'date' : 'number');

/** How each is shown and typed. `parse` gives NaN for any other text. */
export const valueNotations: Record<ValueType, { format(value: number): string; parse(text: string): number }> = {
  number: { format: formatExact, parse: parseNumber },
  date: { format: formatDate, parse: parseDate },
  time: { format: (seconds) => formatClock(seconds).replace(/:00$/, ''), parse: parseTimeOfDay },
  duration: { format: formatDuration, parse: parseDuration },
  month: { format: (time) => formatDate(time).slice(0, 7), parse: parseMonth },
  quarter: {
    format: (time) => `${formatDate(time).slice(0, 4)}Q${Math.floor(new Date(time).getUTCMonth() / 3) + 1}`,
    parse: parseQuarter,
  },
  year: { format: (time) => formatDate(time).slice(0, 4), parse: (text) => parseDate(`${text}-01-01`) },
};

export function describeRange(
  name: string,
  { gt, le }: Pick<RangeCondition, 'gt' | 'le'>,
  format = formatExact,
): string {
  if (gt === undefined) return le === undefined ? `${name} is not missing` : `${name} ≤ ${format(le)}`;
  return le === undefined ? `${name} > ${format(gt)}` : `${format(gt)} < ${name} ≤ ${format(le)}`;
}

export function describeValues(name: string, spellings: readonly string[], isNegated = false): string {
  const values = [...new Set(spellings.map((spelling) => spelling.trim()))];
  if (values.length === 1) return `${name} ${isNegated ? '≠' : '='} ${values[0]}`;
  const listed = values
    .slice(0, mostListedValues)
    .map((value) => (value.includes(',') ? JSON.stringify(value) : value));
  const more = values.length - listed.length;
  return `${name} ${isNegated ? 'not in' : 'in'} {${listed.join(', ')}${more > 0 ? `, and ${more} more` : ''}}`;
}

/** What a condition compares: `age`, or `length of tags`. */
export const subjectOf = ({ column, part }: { column: string; part?: string }): string =>
  part ? `${part} of ${column}` : column;

export function describeTerm([condition]: Readonly<Term>): string {
  if ('missing' in condition) return `${condition.of ?? condition.column} is missing`;
  if (isRange(condition)) return condition.label ?? describeRange(subjectOf(condition), condition);
  if (isTerm(condition)) {
    const term = 'word' in condition ? condition.word : condition.contains;
    const isBare = 'contains' in condition && /^[\p{L}\p{N}][^\s&|]*$/u.test(term);
    const lead = `${condition.column} ${condition.negated ? 'lacks' : 'contains'}`;
    if (condition.withheld) return `${lead} a withheld ${'word' in condition ? 'word' : 'item'}`;
    return `${lead} ${isBare ? term : `"${term.replace(/["\\]/g, '\\$&')}"`}`;
  }
  if (condition.of !== undefined && condition.label !== undefined) return condition.label;
  if ('isOpen' in condition && !condition.except) return describeRange(condition.column, {});
  if ('except' in condition && condition.except) return describeValues(condition.column, condition.except, true);
  const name = subjectOf(condition);
  return condition.label === undefined ? describeValues(name, condition.in) : `${name} in ${condition.label}`;
}

export function describeConditions(conditions: readonly Condition[]): string {
  return conditions.length === 0 ? 'all rows' : termsOf(conditions).map(describeTerm).join(' and ');
}
