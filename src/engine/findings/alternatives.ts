import type { Region } from '../search/region';
import { bestClause } from '../search/trees/best-clause';
import { histogramOf, splitSample } from '../search/trees/histogram';
import type { Tally } from '../table/tally';
import type { Inquiry } from './inquiry';
import { everyRow, inside, sampleOf } from './row-set';

export const leastOverlap = 0.8;
/** Wordings are looked for on so many rows, and then checked on all. */
const mostRowsTried = 10_000;

/** Regions with one condition swapped for one on another column that leaves nearly the same rows, closest first. */
export function alternativeRegions({ axes, evidence, published }: Inquiry, region: Region): Region[] {
  const rows = everyRow(evidence.all.rows, Math.ceil(evidence.all.rows / mostRowsTried));
  const members = sampleOf(inside(rows, region), evidence.sample.values).rows;
  const membership = new Float64Array(evidence.all.rows);
  for (const row of members) membership[row] = 1;
  const size = members.length;
  const overlapOf = ({ rows: count, sum: shared }: Pick<Tally, 'rows' | 'sum'>): number =>
    shared / (count + size - shared);
  const objective = { score: overlapOf, price: 0.01, freedomPrice: 0.003, published };

  const found = region.flatMap((clause, position) => {
    const kept = region.toSpliced(position, 1);
    const sample = splitSample(sampleOf(inside(rows, kept), membership), membership.length);
    // The new condition must do most of the old one's work, not just ride on the others.
    const least = Math.max(leastOverlap, 1 - (1 - overlapOf({ rows: sample.rows.length, sum: size })) / 3);
    return axes
      .filter((axis) => axis !== clause.axis && kept.every((other) => other.axis.family !== axis.family))
      .flatMap((axis) => bestClause(axis, histogramOf(axis, sample), objective) ?? [])
      .filter((choice) => overlapOf(choice.tally) >= least)
      .filter((choice) => choice.tally.rows < sample.rows.length)
      .map((choice) => ({ worth: choice.worth, region: region.with(position, choice.clause) }));
  });
  return found.sort((left, right) => right.worth - left.worth).map((choice) => choice.region);
}
