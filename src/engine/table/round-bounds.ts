import { dayLength, hourLength } from './date-parts';

type Kind = 'number' | 'date';

/** For ever finer steps, the multiples on either side. */
function* multiplesAround(value: number, kind: Kind): Generator<number[]> {
  if (kind === 'date') {
    const date = new Date(value);
    for (const months of [12, 3, 1]) {
      const month = Math.floor(date.getUTCMonth() / months) * months;
      yield [month, month + months].map((start) => Date.UTC(date.getUTCFullYear(), start));
    }
    for (const step of [dayLength, hourLength, 60_000, 1000])
      yield [0, 1].map((next) => (Math.floor(value / step) + next) * step);
    return;
  }
  yield [0];
  const largest = Math.ceil(Math.log10(Math.abs(value)));
  for (let exponent = largest; exponent > largest - 17; exponent--) {
    // Through text, because 3 * 0.1 is not 0.3.
    for (const step of [10, 5]) {
      const multiple = Math.round(value / 10 ** (exponent - 1) / step);
      yield [-1, 0, 1].map((next) => Number(`${(multiple + next) * step}e${exponent - 1}`));
    }
  }
}

/** The simplest number or date that passes the test; of equally simple ones, the closest to `near`. */
export function roundestNear(near: number, kind: Kind, passes: (value: number) => boolean): number | undefined {
  for (const values of multiplesAround(near, kind)) {
    const [closest] = values
      .filter((value) => Number.isFinite(value) && passes(value))
      .sort((left, right) => Math.abs(left - near) - Math.abs(right - near));
    if (closest !== undefined) return closest;
  }
  return undefined;
}

/** The simplest number or date with `low <= result < high`. It is finite, because JSON holds nothing else. */
export function roundestBetween(low: number, high: number, kind: Kind = 'number', near = low): number {
  const start = near === -Infinity ? -2 * Math.abs(high) - 1 : near;
  return roundestNear(start, kind, (value) => value >= low && value < high) ?? start;
}
