import type { Audit } from '../../src/model/audit';
import { formatGap, formatRows, formatShare, formatValue } from '../../src/model/number-format';
import type { Interval } from '../../src/model/subgroup';

/** In a comparison every value is a difference between the models, so it carries a sign. */
export function formatMeasure(value: number | null, audit: Audit, extraDigits = 0): string {
  return audit.comparison ? formatGap(value, audit.metric) : formatValue(value, audit.metric, extraDigits);
}

export function formatInterval(interval: Interval, audit: Audit): string {
  const extraDigits = [0, 1].find(
    (digits) => new Set(interval.map((end) => formatMeasure(end, audit, digits))).size > 1,
  );
  return interval.map((end) => formatMeasure(end, audit, extraDigits)).join(' to ');
}

export function formatSize(rows: number, total: number): string {
  return `${formatRows(rows)} (${formatShare(rows / total)})`;
}

export function measureTitle({ metric, comparison }: Audit): string {
  return comparison ? `${metric.title}, model less baseline` : metric.title;
}

/** Linear, unlike spreading a long list into `Math.max`, which overflows the stack. Never below zero. */
export function largestSize(values: readonly (number | null)[]): number {
  return values.reduce<number>((largest, value) => Math.max(largest, Math.abs(value ?? 0)), 0);
}

export function matchesSearch(text: string, search: string): boolean {
  const lowerText = text.toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lowerText.includes(word));
}
