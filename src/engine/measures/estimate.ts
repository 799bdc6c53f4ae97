import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import type { Estimate, Interval } from '../../model/subgroup';
import { meanOf, varianceOf, type Tally } from '../table/tally';

const z95 = 1.959963984540054;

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
