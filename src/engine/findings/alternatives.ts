import { describeConditions } from '../../model/notation';
import type { Finding } from '../../model/subgroup';
import type { Axis } from '../features/axis';
import { conditionsOf, rowsIn, type Region } from '../search/region';
import type { Study } from '../search/study';
import { withTermAxes } from '../search/term-axes';
import { bestClause } from '../search/trees/best-clause';
import { histogramOf, splitSample } from '../search/trees/histogram';
import { matchRows } from '../table/match-rows';
import { RowSet } from '../table/row-set';
import type { Tally } from '../table/tally';

const leastOverlap = 0.8;
/** Wordings are looked for on so many rows, and then checked on all. */
const mostRowsTried = 10_000;

const mostAlternatives = 3;

/** Regions with one condition swapped for one on another column that leaves nearly the same rows, closest first. */
function alternativeRegions(axes: readonly Axis[], region: Region, rowCount: number): Region[] {
  const stride = Math.ceil(rowCount / mostRowsTried);
  const rows = RowSet.where(rowCount, (row) => row % stride === 0);
  const members = rowsIn(rows, region);
  const membership = new Float64Array(rowCount);
  for (const row of members.indices()) membership[row] = 1;
  const { size } = members;
  const overlapOf = ({ rows: count, sum: shared }: Pick<Tally, 'rows' | 'sum'>): number =>
    shared / (count + size - shared);
  // Scaled so that a bound must add a hundredth of overlap, and a further value in a set about a third of that.
  const objective = { score: (tally: Tally) => 300 * overlapOf(tally), price: 3 };

  const found = region.flatMap((clause, position) => {
    const kept = region.toSpliced(position, 1);
    const sample = splitSample(rowsIn(rows, kept), membership);
    // The new condition must do most of the old one's work, not just ride on the others.
    const least = Math.max(leastOverlap, 1 - (1 - overlapOf({ rows: sample.tally.rows, sum: size })) / 3);
    return withTermAxes(axes, sample, objective.score)
      .filter((axis) => axis !== clause.axis && kept.every((other) => other.axis.family !== axis.family))
      .flatMap((axis) => bestClause(axis, histogramOf(axis, sample), objective) ?? [])
      .filter((choice) => overlapOf(choice.tally) >= least)
      .filter((choice) => choice.tally.rows < sample.tally.rows)
      .map((choice) => ({ worth: choice.worth, region: region.with(position, choice.clause) }));
  });
  return found.sort((left, right) => right.worth - left.worth).map((choice) => choice.region);
}

/** Other wordings of a region whose printed conditions select `rows`. */
export function alternativesOf(
  { dataset: { table }, settings }: Study,
  region: Region,
  rows: RowSet,
): Finding['alternatives'] {
  const wording = describeConditions(conditionsOf(region));
  return alternativeRegions(settings.axes, region, table.rowCount)
    .map(conditionsOf)
    .filter((conditions) => describeConditions(conditions) !== wording)
    .slice(0, mostAlternatives)
    .flatMap((conditions) => {
      const own = matchRows(table, conditions);
      const overlap = own.jaccard(rows);
      return overlap >= leastOverlap ? { conditions, rows: own.size, overlap } : [];
    });
}
