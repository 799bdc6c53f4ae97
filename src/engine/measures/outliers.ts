import { greatest, max } from 'd3-array';
import { message, UserError, type Message } from '../../model/message';
import type { MetricInfo } from '../../model/metric';
import type { Dataset } from '../roles/dataset';
import { leastBeyond, reachOf, sampledReach } from '../table/reach';
import { RowSet } from '../table/row-set';
import { finiteRange, sampleRows, sortedValues } from '../table/statistics';
import { valuesAt } from '../table/table';
import { tallyOf, varianceOf } from '../table/tally';
import { binomialFit } from './likelihood';
import type { Measure } from './measure';
import type { Statistic } from './statistic';

/** How far a proxy's values lie from their centre. */
export interface Spread {
  /** Zero, or the median of an outcome that has no natural zero. */
  readonly centre: number;
  /** Few values lie further than this from the centre. */
  readonly reach: number;
  /** The rows that lie very much further: beyond `limit`, where any can. */
  readonly limit?: number;
  readonly outliers: RowSet;
}

const mostSorted = 100_000;
/** In reaches: where outliers begin, and where sums that hold one lose all the other rows to rounding. */
const [outlierDistance, mostDistance] = [30, 1e13];
/** Sums of squares lose a spread that is this small beside the mean. A smaller one still is only rounding. */
const [leastRelativeSpread, mostRounding] = [1e-5, 1e-14];
/** Past this, or all under its inverse, the squares and cubes behind every test overflow or vanish. */
const largestOutcome = 1e100;

/** Refuses values that sums cannot resolve. */
export function spreadOf({ linear, isProportion, isRough }: Statistic, centre: number, metric: MetricInfo): Spread {
  const none = new RowSet(linear.length);
  if (isProportion) return { centre: 0, reach: 1, outliers: none };
  const size = Math.max(...finiteRange(linear).map(Math.abs));
  // A row of a rare class lies far out by right.
  if (isRough) return { centre, reach: size, outliers: none };
  if (size > largestOutcome) throw new UserError('outcomeTooLarge', [metric.title, size], 'where');
  if (size > 0 && size < 1 / largestOutcome) throw new UserError('outcomeTooSmall', [metric.title, size]);
  const sampled = valuesAt(linear, sampleRows(linear.length, mostSorted)).map((value) => value - centre);
  const relativeSpread = Math.sqrt(varianceOf(tallyOf(sampled))) / Math.abs(centre);
  if (relativeSpread < leastRelativeSpread && relativeSpread > mostRounding)
    throw new UserError('outcomeTooFlat', [metric.excessOf, centre]);

  const distances = sortedValues(sampled.map((value) => Math.abs(value) || NaN));
  const reach = reachOf(distances);
  // With a handful of values off the centre, the reach may be a rounding error and they are all there is to see.
  if (distances.length < 4 * leastBeyond) return { centre, reach, outliers: none };
  const limit = outlierDistance * reach;
  return {
    centre,
    reach,
    limit,
    outliers: RowSet.where(linear.length, (row) => Math.abs(linear[row] - centre) > limit),
  };
}

/** Refuses an outlier that swamps every sum. */
export function outlierNotices({ spread, statistic, metric }: Measure, { fileRows }: Dataset): Message[] {
  const { outliers, centre, reach } = spread;
  if (outliers.size === 0) return [];
  const distanceOf = (row: number): number => Math.abs(statistic.linear[row] - centre);
  const farthest = greatest(outliers.indices(), distanceOf) ?? 0;
  const [value, rowNumber] = [statistic.link.value(statistic.linear[farthest]), (fileRows?.[farthest] ?? farthest) + 1];
  if (distanceOf(farthest) > mostDistance * reach && reach > 1e-9)
    throw new UserError('outlierSwamps', [metric.title, value, rowNumber], 'where');
  return [message('outliers', [outliers.size]), message('farthestOutlier', [value, rowNumber])];
}

/** So few outliers cannot be a finding of their own, and must not make one of the rows around them. */
export const mostStrays = 9;

/** As a log-likelihood ratio: about one set of rows in 10,000 gathers so many outliers by chance. */
const leastGathering = 7;

/** Whether some rows hold more than strays, and clearly more than their share of the outliers. */
export function gathersOutliers(rows: RowSet, { outliers }: Spread): boolean {
  const [own, all, count] = [rows.countShared(outliers), outliers.size, rows.size];
  if (own <= mostStrays || own * rows.rowCount <= all * count) return false;
  const apart = binomialFit(count, own) + binomialFit(rows.rowCount - count, all - own);
  return apart - binomialFit(rows.rowCount, all) >= leastGathering;
}

/** The outliers that are so even beside the farthest of these rows. */
export function farBeyond(rows: RowSet, { outliers, centre }: Spread, { linear }: Statistic): RowSet {
  const limit = outlierDistance * (max(rows.and(outliers).indices(), (row) => Math.abs(linear[row] - centre)) ?? 0);
  return outliers.without(RowSet.between(linear, centre - limit, centre + limit));
}

/** The rows whose residual is an outlier, where they are so few. */
export function strayRows(residuals: Float64Array): RowSet {
  const all = RowSet.all(residuals.length);
  const limit = outlierDistance * sampledReach(all.indices(), (row) => residuals[row]);
  const strays = all.without(RowSet.between(residuals, -limit, limit));
  return strays.size <= mostStrays ? strays : new RowSet(residuals.length);
}
