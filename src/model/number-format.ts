import type { MetricInfo } from './metric';

type Unit = Pick<MetricInfo, 'unit'>;

// By pattern, not by `Intl`, which takes longer to load than a small audit takes to run.
function groupThousands(digits: string): string {
  return digits.replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

export function formatCount(count: number): string {
  return groupThousands(String(Math.round(count)));
}

export function formatRows(count: number): string {
  return `${formatCount(count)} ${count === 1 ? 'row' : 'rows'}`;
}

/** Every digit, so that a printed bound selects the counted rows. Four digits stay ungrouped: they may be a year. */
export function formatExact(value: number): string {
  return Math.abs(value) >= 10_000 ? groupThousands(String(value)) : String(value);
}

export function formatNumber(value: number, digits = 3): string {
  const isWhole = Math.abs(value) >= 10 ** digits && Math.abs(value) < 1e15;
  return isWhole ? formatCount(value) : String(Number(value.toPrecision(digits)));
}

/** Never rounds to 0% or 100% what is not. */
export function formatShare(share: number, digits = 2): string {
  const percent = share * 100;
  if (percent > 0 && percent < 1e-4) return '<0.0001%';
  if (percent < 100 && percent > 100 - 1e-4) return '>99.9999%';
  const roundsToAll = percent < 100 && Number(percent.toPrecision(digits)) === 100;
  return roundsToAll ? formatShare(share, digits + 1) : `${formatNumber(percent, digits)}%`;
}

export function formatValue(value: number | null, { unit }: Unit, extraDigits = 0): string {
  if (value === null) return 'undefined';
  return unit === 'share' ? formatShare(value, 2 + extraDigits) : formatNumber(value, 3 + extraDigits);
}

/** A difference of two values, with its sign; shares differ by percentage points. */
export function formatGap(gap: number | null, { unit }: Unit): string {
  if (gap === null) return 'undefined';
  const size = unit === 'share' ? `${formatNumber(gap * 100)} pts` : formatNumber(gap);
  return gap > 0 ? `+${size}` : size;
}

/** UTC, and only as much of the time as is set. */
export function formatDate(milliseconds: number): string {
  return new Date(milliseconds)
    .toISOString()
    .replace('T', ' ')
    .replace(/( 00:00)?:00\.000Z$|(\.000)?Z$/, '');
}
