import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import type { Estimate, Interval } from '../../model/subgroup';

/** Sums over a set of rows; `sum` and `squares` are over the defined outcomes. */
export interface Tally {
  rows: number;
  defined: number;
  sum: number;
  squares: number;
}

const z95 = 1.959963984540054;

export function emptyTally(): Tally {
  return { rows: 0, defined: 0, sum: 0, squares: 0 };
}

export function addOutcome(tally: Tally, value: number): void {
  tally.rows++;
  if (Number.isNaN(value)) return;
  tally.defined++;
  tally.sum += value;
  tally.squares += value * value;
}

export function combineTallies(left: Tally, right: Tally, sign: 1 | -1 = 1): Tally {
  return {
    rows: left.rows + sign * right.rows,
    defined: left.defined + sign * right.defined,
    sum: left.sum + sign * right.sum,
    squares: left.squares + sign * right.squares,
  };
}

function tallyOfAll(values: Float64Array): Tally {
  let defined = 0;
  let sum = 0;
  let squares = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) continue;
    defined++;
    sum += value;
    squares += value * value;
  }
  return { rows: values.length, defined, sum, squares };
}

/** Over the rows where `mask` is 1, or over all rows. */
export function tallyOf(values: Float64Array, mask?: Uint8Array): Tally {
  if (!mask) return tallyOfAll(values);
  const tally = emptyTally();
  for (let row = 0; row < values.length; row++) if (mask[row] === 1) addOutcome(tally, values[row]);
  return tally;
}

export function meanOf({ defined, sum }: Pick<Tally, 'defined' | 'sum'>): number | null {
  return defined === 0 ? null : sum / defined;
}

/** Divided by the count, not by one less. */
export function varianceOf({ defined, sum, squares }: Tally): number {
  return Math.max(0, squares / defined - (sum / defined) ** 2);
}

function wilsonInterval({ defined, sum }: Tally): Interval {
  const centre = (sum + z95 ** 2 / 2) / (defined + z95 ** 2);
  const reach = (z95 * Math.sqrt((sum * (defined - sum)) / defined + z95 ** 2 / 4)) / (defined + z95 ** 2);
  return [sum === 0 ? 0 : centre - reach, sum === defined ? 1 : centre + reach];
}

function studentInterval(tally: Tally): Interval {
  const reach = tQuantile(0.975, tally.defined - 1) * Math.sqrt(varianceOf(tally) / (tally.defined - 1));
  return [tally.sum / tally.defined - reach, tally.sum / tally.defined + reach];
}

export function estimateOf(tally: Tally, isBinary: boolean): Estimate {
  const hasInterval = tally.defined >= (isBinary ? 1 : 2);
  const interval = hasInterval ? (isBinary ? wilsonInterval : studentInterval)(tally) : null;
  return { rows: tally.rows, defined: tally.defined, value: meanOf(tally), interval };
}

function meanWithVariance(tally: Tally, isBinary: boolean): [number, number] {
  if (!isBinary) return [tally.sum / tally.defined, varianceOf(tally) / tally.defined];
  const betaMean = (tally.sum + 1) / (tally.defined + 2);
  return [betaMean, (betaMean * (1 - betaMean)) / (tally.defined + 3)];
}

/** The paper's t of a subgroup against all rows. It is not corrected for the search. */
export function tValue(subgroup: Tally, all: Tally, isBinary: boolean): number | null {
  if (subgroup.defined === 0) return null;
  const [mean, variance] = meanWithVariance(subgroup, isBinary);
  const [overall, overallVariance] = meanWithVariance(all, isBinary);
  return variance + overallVariance === 0 ? 0 : Math.abs(mean - overall) / Math.sqrt(variance + overallVariance);
}
