import { datePartValues } from '../../model/condition';
import type { Count, ShownAs, Written } from '../../model/input';
import { message } from '../../model/message';
import type { FieldReading } from './typed-fields';

const day = 86_400;
const plainPeriods: Record<string, Count | undefined> = {
  D: { unit: 's', times: day },
  ...{ h: { unit: 's', times: 3600 }, H: { unit: 's', times: 3600 } },
  ...{ min: { unit: 's', times: 60 }, T: { unit: 's', times: 60 } },
  ...{ s: { unit: 's' }, S: { unit: 's' } },
};

/** pandas numbers the periods from the one that holds 1 January 1970, which is week 1 and else period 0. */
function periodOf(frequency: string): { count?: Count; shownAs?: ShownAs } {
  const [unit, end = ''] = frequency.replace(/^\d+/, '').split('-');
  const placeIn = (names: readonly string[]): number => names.findIndex((name) => name.toUpperCase().startsWith(end));
  if (unit === 'M') return { count: { unit: 'month' }, shownAs: 'month' };
  if (unit === 'W')
    return { count: { unit: 's', times: 7 * day, plus: (((placeIn(datePartValues.weekday) + 1) % 7) - 10) * day } };
  if (!/^[QYA]$/.test(unit)) return { count: plainPeriods[unit] };
  // A fiscal year is numbered by its end, and its quarters are not the calendar's.
  const plus = placeIn(datePartValues.month) - 11;
  const count: Count = { unit: 'month', times: unit === 'Q' ? 3 : 12, ...(plus !== 0 && { plus }) };
  return { count, shownAs: plus !== 0 ? 'month' : unit === 'Q' ? 'quarter' : 'year' };
}

export function periodReading(frequency: string): FieldReading {
  const { count, shownAs } = periodOf(frequency);
  if (!count) return { unread: message('otherPeriod', [frequency]) };
  const { unit, times = 1, plus = 0 } = count;
  const convert = (ordinal: bigint): Date => {
    const steps = Number(ordinal) * times + plus;
    return new Date(unit === 'month' ? Date.UTC(1970, steps) : steps * 1000);
  };
  return { written: { type: 'period', count }, shownAs, convert };
}

type End = number | bigint | null;

/** As pandas prints it: `(0.5, 1.0]`. */
export function intervalReading(closed: string): FieldReading {
  const [open, close] = [/left|both/.test(closed) ? '[' : '(', /right|both/.test(closed) ? ']' : ')'];
  const spellEnd = (end: End): string =>
    typeof end === 'number' && Number.isInteger(end) ? end.toFixed(1) : String(end).replace('Infinity', 'inf');
  const spell = ({ left, right }: { left: End; right: End }): string | null =>
    left === null || Number.isNaN(left) ? null : `${open}${spellEnd(left)}, ${spellEnd(right)}${close}`;
  return { written: { type: 'interval' }, spell };
}

/** From the metadata that pandas leaves in a file: whether it makes a column its index again. */
export function indexLevels(metadata: string | undefined): (field: string) => Pick<Written, 'index'> {
  const levels = (JSON.parse(metadata ?? '{}') as { index_columns?: unknown[] }).index_columns ?? [];
  return (field) => (levels.includes(field) ? { index: levels.length === 1 || levels.indexOf(field) } : {});
}
