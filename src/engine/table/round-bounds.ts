import type { ValueType } from '../../model/notation';
import { dayLength, hourLength } from './date-parts';

const clockSteps = [12, 6, 1, 1 / 2, 1 / 4, 1 / 12].map((hours) => hours * 3600).concat(60, 30, 10, 5, 1);

const multiplesOf = (step: number, value: number): number[] =>
  [0, 1].map((next) => (Math.floor(value / step) + next) * step);

/** For ever finer steps, the multiples on either side. */
function* multiplesAround(value: number, kind: ValueType): Generator<number[]> {
  if (kind === 'time' || kind === 'duration') {
    const day = dayLength / 1000;
    for (const days of multiplesAround(value / day, 'number'))
      yield days.filter(Number.isInteger).map((count) => count * day);
    for (const step of clockSteps) yield multiplesOf(step, value);
  } else if (kind !== 'number') {
    const date = new Date(value);
    for (const months of [12, 3, 1]) {
      const month = Math.floor(date.getUTCMonth() / months) * months;
      yield [month, month + months].map((start) => Date.UTC(date.getUTCFullYear(), start));
    }
    for (const step of [dayLength, hourLength, 60_000, 1000]) yield multiplesOf(step, value);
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
export function roundestNear(near: number, kind: ValueType, passes: (value: number) => boolean): number | undefined {
  for (const values of multiplesAround(near, kind)) {
    const [closest] = values
      .filter((value) => Number.isFinite(value) && passes(value))
      .sort((left, right) => Math.abs(left - near) - Math.abs(right - near));
    if (closest !== undefined) return closest;
  }
  return undefined;
}

/** The simplest number or date with `low <= result < high`. It is finite, because JSON holds nothing else. */
export function roundestBetween(low: number, high: number, kind: ValueType = 'number', near = low): number {
  const start = near === -Infinity ? -2 * Math.abs(high) - 1 : near;
  return roundestNear(start, kind, (value) => value >= low && value < high) ?? start;
}
