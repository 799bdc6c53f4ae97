import { formatRows, formatShare } from '../../src/present/numbers';

export function formatSize(rows: number, total: number): string {
  return `${formatRows(rows)} (${formatShare(rows / total)})`;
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
