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

/** With the fewest of these extra digits that tell the values apart. */
export function formatApart(
  values: readonly (number | null)[],
  format: (value: number | null, extraDigits: number) => string,
  choices: readonly number[],
): string[] {
  const texts = choices.map((digits) => values.map((value) => format(value, digits)));
  return texts.find((each) => new Set(each).size > 1) ?? texts[0];
}
