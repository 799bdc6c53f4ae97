import { codeCountOf, codesOf, type Axis } from '../features/axis';
import { rowsIn, type Region } from '../search/region';
import { leastDefined } from '../search/scan';
import type { Study } from '../search/study';
import { rowsInAny } from '../table/match-rows';
import { RowSet } from '../table/row-set';
import { countCodes, sampleRows, sortedValues } from '../table/statistics';
import { missingCode, take } from '../table/table';
import { newValuesOf, type Periods } from './comparable';

const sampledRows = 100_000;
/** The reference's rows of a kind speak for at most so many times their own share. */
const mostUpweighting = 10;

export function isKnown(rows: RowSet, { now, before }: Periods): boolean {
  const known = rows.countShared(before);
  return known >= leastDefined && rows.countShared(now) / now.size <= (mostUpweighting * known) / before.size;
}

/** However far a number has drifted, the reference speaks for a range that it has rows all along. A broken input lies on one value, or beyond the reference's. */
function isDrift(rows: RowSet, region: Region, { now, before }: Periods): boolean {
  return region.every(({ axis }) => {
    if (axis.kind !== 'number') return false;
    const { values } = axis.feature;
    const [own, earlier] = [now, before].map((period) => take(values, rows.and(period).indices()));
    const sorted = sortedValues(own, sampledRows);
    const [low, middle, high] = [0.25, 0.5, 0.75].map((share) => sorted[Math.floor(share * sorted.length)]);
    const sides = [earlier.filter((value) => value < middle), earlier.filter((value) => value > middle)];
    return !own.some(Number.isNaN) && low < high && sides.every(({ length }) => length >= leastDefined);
  });
}

/** A column's gaps, where they have grown by more than the reference can speak for. A category can do so by following a drift. */
function surgingGaps(axis: Axis, now: Uint32Array, before: Uint32Array): RowSet[] {
  const [codes, count] = [codesOf(axis), codeCountOf(axis)];
  const [gaps, earlier] = [now, before].map((rows) => countCodes(codes, count, rows)[missingCode]);
  const hasSurged = gaps >= leastDefined && gaps / now.length > (mostUpweighting * (earlier + 1)) / before.length;
  return hasSurged ? [RowSet.withCodes(codes, new Uint8Array(count).with(missingCode, 1))] : [];
}

/** The audited rows that the reference has next to nothing like, as where an input has broken. */
export function novelRows(study: Study, periods: Periods, moved: readonly Region[]): RowSet {
  const { everyRow } = study.measure;
  const [now, before] = [periods.now, periods.before].map((rows) =>
    take(rows.indices(), sampleRows(rows.size, sampledRows)),
  );
  const unknown = moved.flatMap((region) => {
    const rows = rowsIn(everyRow, region);
    // The search may have named the rows that are as they were.
    return [rows, everyRow.without(rows)].filter((side) => !isKnown(side, periods) && !isDrift(side, region, periods));
  });
  return [...unknown, ...study.settings.axes.flatMap((axis) => surgingGaps(axis, now, before))]
    .reduce((all, rows) => all.or(rows), rowsInAny(study.dataset.table, newValuesOf(study, periods)))
    .and(periods.now);
}
