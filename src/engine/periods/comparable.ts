import type { Condition } from '../../model/condition';
import { codeCountOf, codesOf, type Axis } from '../features/axis';
import { levelTerm } from '../features/level-conditions';
import { leastDefined } from '../search/scan';
import type { Study } from '../search/study';
import type { RowSet } from '../table/row-set';
import { countCodes, sampleRows, usedCodes } from '../table/statistics';
import { missingCode, take } from '../table/table';

/** The audited rows and the reference rows of one table. */
export interface Periods {
  readonly now: RowSet;
  readonly before: RowSet;
}

export const periodsAmong = ({ now, before }: Periods, rows: RowSet): Periods => ({
  now: now.and(rows),
  before: before.and(rows),
});

const sampleSize = 20_000;
/** With less of either period's rows among the other's values, a column says which period it is. */
const leastOverlap = 0.25;

function overlapOf(axis: Axis, own: Uint32Array, other: Uint32Array): number {
  const [counts, others] = [own, other].map((rows) => countCodes(codesOf(axis), codeCountOf(axis), rows));
  const isPresent = (count: number, code: number): boolean => count > 0 && code !== missingCode;
  const [first, last] = [others.findIndex(isPresent), others.findLastIndex(isPresent)];
  const isShared = (code: number): boolean =>
    others[code] > 0 || (axis.kind === 'number' && code > first && code < last);
  return counts.reduce((total, count, code) => total + (isShared(code) ? count : 0), 0) / own.length;
}

/** Without those, such as the date, on which no subgroup has rows in both periods. */
export function comparableAxes(axes: readonly Axis[], { now, before }: Periods): Axis[] {
  const [recent, earlier] = [now, before].map((rows) => take(rows.indices(), sampleRows(rows.size, sampleSize)));
  return axes.filter(
    (axis) => Math.max(overlapOf(axis, recent, earlier), overlapOf(axis, earlier, recent)) >= leastOverlap,
  );
}

/** A value is new where the reference lacks it, and would have had at least so many rows of it at today's share. */
const leastExpected = 5;

/** For each column that has new values, the condition that selects them. */
export function newValuesOf({ settings }: Study, periods: Periods): Condition[][] {
  const [now, before] = [periods.now.indices(), periods.before.indices()];
  const least = Math.max(leastDefined, (leastExpected * now.length) / before.length);
  return settings.axes.flatMap((axis) => {
    if (axis.kind !== 'category' || axis.part || axis.feature.oneHot) return [];
    const [counts, earlier] = [now, before].map((rows) =>
      countCodes(axis.feature.codes, axis.feature.levels.length, rows),
    );
    const added = usedCodes(axis.feature).filter((code) => earlier[code] === 0 && counts[code] >= least);
    return added.length > 0 ? [levelTerm(axis, added).map((condition) => ({ ...condition, except: undefined }))] : [];
  });
}
