import { least } from 'd3-array';
import type { Onset, Timeline } from '../../model/change';
import type { Condition } from '../../model/condition';
import type { Measure } from '../measures/measure';
import type { Dataset } from '../roles/dataset';
import { dayLength } from '../table/date-parts';
import { designEffectOf } from '../table/design';
import { rangeCondition } from '../table/range-conditions';
import { roundestBetween } from '../table/round-bounds';
import { RowSet } from '../table/row-set';
import { association, hasAtMost, rangeOf, sortedValues } from '../table/statistics';
import { take, type NumberColumn } from '../table/table';
import { addOutcome, emptyTally, meanOf, tallyOf, varianceOf, type Tally } from '../table/tally';

/** In days. Weeks start on a Monday, four days after the epoch. */
const spans = [1 / 24, 1 / 4, 1, 2, 7, 14, 28, 91, 182, 364, 1820, 3640].map((days) => days * dayLength);
const firstMonday = 4 * dayLength;
const [mostPoints, leastPointRows] = [30, 20];
/** The best of all steps passes this log-likelihood ratio by chance about once in a thousand times. */
const leastStep = 9;

/** The date that the rows were made on, which spans less time than one of birth or of joining does. */
function timeColumn({ table }: Dataset): NumberColumn | undefined {
  const dates = table.columns.filter(
    (column): column is NumberColumn => column.kind === 'date' && !hasAtMost(column.values, 1),
  );
  return least(dates, (column) => rangeOf(column).most - rangeOf(column).least);
}

/** The rows before the latest month, where both sides have enough; else about the earlier half. */
export function earlierRows(dataset: Dataset): Condition[] | undefined {
  const column = timeColumn(dataset);
  if (!column) return undefined;
  const times = sortedValues(column.values, 50_000);
  const at = (share: number): number => times[Math.floor(share * (times.length - 1))];
  const latest = new Date(at(0.95));
  const month = Date.UTC(latest.getUTCFullYear(), latest.getUTCMonth());
  const middle = roundestBetween(at(0.35), Math.max(at(0.65), at(0.35) + 1), 'date', at(0.5));
  const le = month > at(0.2) ? times.findLast((time) => time < month) : middle;
  return [rangeCondition(column, { le })];
}

/** Gives the start of the span that a time lies in. */
function spansOf({ values }: NumberColumn, insideRows: number): (time: number) => number {
  const { least: first, most: last } = rangeOf({ values });
  const points = Math.max(3, Math.min(mostPoints, insideRows / leastPointRows));
  const span = spans.find((each) => (last - first) / each <= points) ?? spans[spans.length - 1];
  return (time) => firstMonday + span * Math.floor((time - firstMonday) / span);
}

/** The step that fits the subgroup's gap to the other rows best, if it is clear, matters, and fits better than a slope. */
export function onsetOf(dataset: Dataset, measure: Measure, inside: RowSet): Onset | undefined {
  const column = timeColumn(dataset);
  if (!column) return undefined;
  const [times, { values }] = [column.values, measure.test({ sign: 1, beyondZero: false })];
  const startOf = spansOf(column, measure.everyRow.size - inside.size);
  const others = new Map<number, Tally>();
  for (const row of measure.everyRow.without(inside).indices()) {
    const start = startOf(times[row]);
    if (!others.has(start)) others.set(start, emptyTally());
    addOutcome(others.get(start) ?? emptyTally(), values[row]);
  }
  const gapAt = (row: number): number =>
    values[row] - (others.size > 0 ? (meanOf(others.get(startOf(times[row])) ?? emptyTally()) ?? NaN) : 0);
  const rows = inside
    .indices()
    .filter((row) => !Number.isNaN(times[row] + gapAt(row)))
    .sort((left, right) => times[left] - times[right]);
  const gaps = Float64Array.from(rows, gapAt);
  const all = tallyOf(gaps);
  let [best, sum] = [{ fit: 0, index: 0 }, 0];
  for (let index = 1; index <= rows.length - leastPointRows; index++) {
    sum += gaps[index - 1] - all.sum / all.defined;
    const fit = sum ** 2 / (2 * varianceOf(all) * index * (1 - index / rows.length));
    if (index >= leastPointRows && times[rows[index]] > times[rows[index - 1]] && fit > best.fit) best = { fit, index };
  }
  if (best.fit < leastStep || best.fit <= (rows.length * association(take(times, rows), gaps).correlation ** 2) / 2)
    return undefined;
  const sides = [rows.subarray(0, best.index), rows.subarray(best.index)];
  const [earlier, later] = sides.map((some) => RowSet.of(inside.rowCount, some));
  const [before, after] = [earlier, later].map((some) => measure.figures(some).value);
  const designEffect = Math.max(
    ...[earlier, later].map((some) => designEffectOf(values, some.indices(), measure.design)),
  );
  const matters = ([1, -1] as const).some(
    (sign) =>
      measure.matters(after, before, { sign, beyondZero: false }) ||
      measure.matters(before, after, { sign, beyondZero: false }),
  );
  if (before === null || after === null || !matters || best.fit < leastStep * designEffect) return undefined;
  return { column: column.name, time: times[rows[best.index]], before, after };
}

export function timelineOf(dataset: Dataset, measure: Measure, inside: RowSet): Timeline | undefined {
  const column = timeColumn(dataset);
  if (!column || inside.size === 0) return undefined;
  const startOf = spansOf(column, inside.size);
  const starts = column.values.map(startOf);
  const periods = [...new Set(starts)]
    .filter(Number.isFinite)
    .sort((left, right) => left - right)
    .map((time) => ({ time, rows: RowSet.between(starts, time, time) }));
  const pointsOf = (rows: RowSet): Timeline['inside'] =>
    periods.flatMap((period) => {
      const { rows: count, defined, value, interval } = measure.estimate(rows.and(period.rows));
      return value === null ? [] : { time: period.time, rows: count, defined, value, interval };
    });
  return {
    column: column.name,
    inside: pointsOf(inside),
    rest: pointsOf(measure.everyRow.without(inside)),
    onset: onsetOf(dataset, measure, inside),
  };
}
