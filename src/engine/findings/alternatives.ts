import { bestClause } from '../hierarchies/best-clause';
import { histogramOf, splitSample } from '../hierarchies/histogram';
import type { Tally } from '../outcomes/estimate';
import type { Inquiry } from './inquiry';
import { missesOf, rowsInside, type Region } from './region';

export const leastOverlap = 0.8;
/** Wordings are looked for on so many rows, and then checked on all. */
const mostRowsTried = 20_000;

/** Regions with one condition swapped for one on another column that leaves nearly the same rows, closest first. */
export function alternativeRegions({ axes, evidence, published }: Inquiry, region: Region): Region[] {
  const stride = Math.ceil(evidence.sample.rows.length / mostRowsTried);
  const rows = new Uint32Array(Math.floor(evidence.sample.rows.length / stride)).map((_, index) => index * stride);
  const misses = missesOf(region, { rows });
  const membership = { rows, values: new Float64Array(misses).map((miss) => Number(miss === 0)) };
  const size = rowsInside(membership, misses).rows.length;
  const overlapOf = ({ rows: count, sum: shared }: Pick<Tally, 'rows' | 'sum'>): number =>
    shared / (count + size - shared);
  const objective = { score: overlapOf, price: 0.01, freedomPrice: 0.003, published };

  const found = region.flatMap((clause, position) => {
    const kept = region.toSpliced(position, 1);
    const inside = splitSample(rowsInside(membership, misses, position));
    // The new condition must do most of the old one's work, not just ride on the others.
    const least = Math.max(leastOverlap, 1 - (1 - overlapOf({ rows: inside.rows.length, sum: size })) / 3);
    return axes
      .filter((axis) => axis !== clause.axis && kept.every((other) => other.axis.family !== axis.family))
      .flatMap((axis) => bestClause(axis, histogramOf(axis, inside), objective) ?? [])
      .filter((choice) => overlapOf(choice.tally) >= least)
      .map((choice) => ({ worth: choice.worth, region: region.with(position, choice.clause) }));
  });
  return found.sort((left, right) => right.worth - left.worth).map((choice) => choice.region);
}
