import { dayLength, hourLength } from '../table/date-parts';

/** The multiples of some step on either side of a value. */
type Neighbours = (value: number) => number[];

function calendarNeighbours(months: number): Neighbours {
  return (time) => {
    const date = new Date(time);
    const month = Math.floor(date.getUTCMonth() / months) * months;
    return [month, month + months].map((start) => Date.UTC(date.getUTCFullYear(), start));
  };
}

const stepNeighbours =
  (step: number): Neighbours =>
  (value) =>
    [0, 1].map((next) => (Math.floor(value / step) + next) * step);

const dateSteps = [
  calendarNeighbours(12),
  calendarNeighbours(1),
  ...[dayLength, hourLength, 60_000, 1000].map(stepNeighbours),
];

function* decimalSteps(magnitude: number): Generator<Neighbours> {
  const largest = Math.ceil(Math.log10(magnitude));
  for (let exponent = largest; exponent > largest - 17; exponent--) {
    // Through text, because 3 * 0.1 is not 0.3.
    yield (value) => [-1, 0, 1].map((next) => Number(`${Math.round(value / 10 ** exponent) + next}e${exponent}`));
  }
}

/** The simplest number or date with `low <= result < high`; of equally simple ones, the closest to `near`. */
export function roundestBetween(low: number, high: number, kind: 'number' | 'date' = 'number', near = low): number {
  if (kind === 'number' && low <= 0 && high > 0) return 0;
  // JSON cannot hold an infinite bound.
  if (low === -Infinity) return high === Infinity ? 0 : -2 * Math.abs(high) - 1;
  for (const neighbours of kind === 'date' ? dateSteps : decimalSteps(Math.abs(near) || Math.abs(low))) {
    const inside = neighbours(near).filter((value) => value >= low && value < high);
    if (inside.length > 0) return inside.sort((left, right) => Math.abs(left - near) - Math.abs(right - near))[0];
  }
  return near;
}
