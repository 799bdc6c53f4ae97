import { formatCount, formatNumber, formatRows } from '../../model/number-format';
import { UserError } from '../../model/user-error';
import { sortedValues } from '../table/statistics';
import { tallyOf, varianceOf, type Tally } from '../table/tally';
import type { Outcome } from './outcome';

export interface Extremes {
  /** Zero, or the median of an outcome that has no natural zero. */
  readonly centre: number;
  /** Few outcomes lie further than this from the centre. */
  readonly reach: number;
  /** Where some lie very much further: 1 on each of the other rows. */
  readonly ordinaryRows?: Uint8Array;
  /** Over the ordinary rows. */
  readonly ordinary: Tally;
  readonly notices: readonly string[];
}

const reachQuantile = 0.99;
/** At least so many outcomes lie at the reach or beyond it. */
const leastBeyond = 5;
const mostSorted = 100_000;
/** In reaches: where outliers begin, and where sums that hold one lose all the other rows to rounding. */
const [outlierDistance, mostDistance] = [30, 1e13];
/** Sums of squares lose a spread that is this small beside the mean. A smaller one still is only rounding. */
const [leastRelativeSpread, mostRounding] = [1e-5, 1e-14];

function checkSpread({ values, metric }: Outcome, centre: number): void {
  const spread = Math.sqrt(varianceOf(tallyOf(values.map((value) => value - centre)))) / Math.abs(centre);
  if (!(spread < leastRelativeSpread && spread > mostRounding)) return;
  const remedy = `Subtract ${formatCount(centre)} from it first.`;
  throw new UserError(`"${metric.excessOf}" varies too little beside its size to be compared reliably. ${remedy}`);
}

/** `rowNumberOf` counts the file's data rows from 1. */
export function extremesOf(outcome: Outcome, all: Tally, rowNumberOf: (row: number) => number): Extremes {
  const { values, metric } = outcome;
  if (outcome.isBinary) return { centre: 0, reach: 1, ordinary: all, notices: [] };
  const centre = outcome.kind === 'free' ? medianOf(values) : 0;
  if (outcome.kind === 'free') checkSpread(outcome, centre);
  const distances = sortedValues(
    values.map((value) => Math.abs(value - centre) || NaN),
    mostSorted,
  );
  const { length } = distances;
  const reach = distances[Math.max(0, Math.min(Math.floor(reachQuantile * length), length - leastBeyond))] ?? Infinity;

  const ordinaryRows = new Uint8Array(values.length);
  let farthest = -1;
  for (let row = 0; row < values.length; row++) {
    if (!(Math.abs(values[row] - centre) > outlierDistance * reach)) ordinaryRows[row] = 1;
    else if (farthest < 0 || Math.abs(values[row] - centre) > Math.abs(values[farthest] - centre)) farthest = row;
  }
  // With a handful of outcomes off the centre, the reach may be a rounding error and they are all there is to see.
  if (farthest < 0 || length < 4 * leastBeyond) return { centre, reach, ordinary: all, notices: [] };

  const example = `${formatNumber(values[farthest])} in row ${formatCount(rowNumberOf(farthest))}`;
  if (Math.abs(values[farthest] - centre) > mostDistance * reach && reach > 1e-9) {
    const remedy = 'If it stands for a missing value, empty that cell, or leave such rows out with --where.';
    throw new UserError(`${metric.title} is ${example}, so large that the other rows are lost beside it. ${remedy}`);
  }
  const ordinary = tallyOf(values, ordinaryRows);
  const notice =
    `Outliers: ${formatRows(all.rows - ordinary.rows)}, the farthest with ${example}. ` +
    'They count in the overall value and in their own subgroups, but not in the other rows that a subgroup is set against.';
  return { centre, reach, ordinaryRows, ordinary, notices: [notice] };
}

function medianOf(values: Float64Array): number {
  const sorted = sortedValues(values, mostSorted);
  return sorted[sorted.length >> 1] ?? 0;
}
