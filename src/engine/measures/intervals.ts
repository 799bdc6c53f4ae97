import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import type { Interval } from '../../model/interval';
import { isSimple, sandwichOf, type Design } from '../table/design';
import type { RowSet } from '../table/row-set';
import { isPlainMean, type Statistic, type Totals } from './statistic';

export const z95 = 1.959963984540054;

function wilsonInterval(share: number, rows: number): Interval {
  const centre = (share * rows + z95 ** 2 / 2) / (rows + z95 ** 2);
  const reach = (z95 * Math.sqrt(rows * share * (1 - share) + z95 ** 2 / 4)) / (rows + z95 ** 2);
  return [share === 0 ? 0 : centre - reach, share === 1 ? 1 : centre + reach];
}

function studentInterval(mean: number, variance: number, freedom: number): Interval {
  const reach = tQuantile(0.975, freedom) * Math.sqrt(variance);
  return [mean - reach, mean + reach];
}

/** Of the mean. With weights or units, a share's is Wilson's on as many rows as would be as precise (Korn and Graubard). */
function meanInterval(statistic: Statistic, totals: Totals, rows: () => RowSet, design: Design): Interval | null {
  const { defined, numerator, denominator } = totals;
  const mean = numerator / denominator;
  if (isSimple(design) && isPlainMean(statistic)) {
    if (statistic.isShare) return wilsonInterval(mean, defined);
    return defined < 2 ? null : studentInterval(mean, totals.variance / (defined - 1), defined - 1);
  }
  const indices = rows().indices();
  const { variance, freedom } = sandwichOf(statistic.influences(indices), indices, design);
  if (freedom === 0) return null;
  if (!statistic.isShare) return studentInterval(mean, variance, freedom);
  // Where all rows agree, only their number can tell how sure that is.
  const isUnanimous = variance < 1e-20;
  const effective = isUnanimous ? (statistic.rarerRows?.(indices) ?? freedom + 1) : (mean * (1 - mean)) / variance;
  return wilsonInterval(mean, Math.min(defined, effective) * (z95 / tQuantile(0.975, freedom)) ** 2);
}

/** Of a mean over so many rows that only its variance is known. */
export function intervalAround(mean: number, variance: number, defined: number, isShare?: boolean): Interval | null {
  if (isShare) return wilsonInterval(mean, Math.min(defined, (mean * (1 - mean)) / variance || defined));
  return defined < 2 ? null : studentInterval(mean, (variance * defined) / (defined - 1), defined - 1);
}

export function intervalOf(statistic: Statistic, totals: Totals, rows: () => RowSet, design: Design): Interval | null {
  const interval = totals.denominator > 0 ? meanInterval(statistic, totals, rows, design) : null;
  return interval && [statistic.link.value(interval[0]), statistic.link.value(interval[1])];
}

function valueWithVariance(
  { defined, numerator, denominator, variance }: Totals,
  isProportion?: boolean,
): [number, number] {
  if (!isProportion) return [numerator / denominator, variance / defined];
  const betaMean = (numerator + 1) / (defined + 2);
  return [betaMean, (betaMean * (1 - betaMean)) / (defined + 3)];
}

/** The paper's t of a subgroup against all rows. It is not corrected for the search. */
export function tValue(subgroup: Totals, all: Totals, statistic: Statistic): number {
  const isProportion = statistic.isProportion && isPlainMean(statistic);
  const [value, variance] = valueWithVariance(subgroup, isProportion);
  const [overall, overallVariance] = valueWithVariance(all, isProportion);
  return variance + overallVariance === 0 ? 0 : Math.abs(value - overall) / Math.sqrt(variance + overallVariance);
}
