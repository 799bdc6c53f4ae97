import type { Change, MixShift } from '../../model/change';
import type { Condition } from '../../model/condition';
import { conditionsOf } from '../search/region';
import type { Study } from '../search/study';
import { matchRows } from '../table/match-rows';
import type { RowSet } from '../table/row-set';
import { cellText, namesOf, type Column } from '../table/table';
import { newValuesOf, type Periods } from './comparable';
import type { Mix } from './mix';

function shiftOf({ dataset, measure }: Study, { now, before }: Periods, conditions: Condition[]): MixShift {
  const rows = matchRows(dataset.table, conditions);
  const sideOf = (period: RowSet): MixShift['was'] => {
    const { rows: count, defined, value } = measure.figures(rows.and(period));
    return { rows: count, defined, value, share: count / period.size };
  };
  return { conditions, ...sideOf(now), was: sideOf(before) };
}

/** What has changed about the rows themselves. `study` has only the comparable axes. */
export function changedInputs(
  study: Study,
  periods: Periods,
  { moved }: Mix,
): Pick<Change, 'moved' | 'newValues' | 'lostColumns' | 'addedColumns' | 'unlikeColumns'> {
  const { dataset, settings, options } = study;
  const [now, before] = [periods.now.indices(), periods.before.indices()];
  const newValues = newValuesOf(study, periods).map((conditions) => shiftOf(study, periods, conditions));
  const ratioOf = ({ share, was }: MixShift): number =>
    Math.max(share / was.share, was.share / share, (1 - share) / (1 - was.share), (1 - was.share) / (1 - share));
  const isNews = (shift: MixShift): boolean =>
    ratioOf(shift) >= options.effectFloor && !newValues.some(({ rows }) => rows === shift.rows && shift.was.rows === 0);
  const hasValue = (column: Column, rows: Uint32Array): boolean => rows.some((row) => cellText(column, row) !== null);
  const onlyIn = (own: Uint32Array, other: Uint32Array): string[] =>
    namesOf(
      dataset.table.columns.filter(
        (column) => column.name !== dataset.roles.truth && hasValue(column, own) && !hasValue(column, other),
      ),
    );
  const [lostColumns, addedColumns] = [onlyIn(before, now), onlyIn(now, before)];
  // A date, or what the reference was chosen by, differs by design.
  const expected = [
    ...lostColumns,
    ...addedColumns,
    ...settings.axes.map(({ feature }) => feature.name),
    ...(dataset.reference?.conditions ?? []).map(({ column }) => column),
  ];
  return {
    moved: moved
      // Months differ in their weekdays by the calendar alone.
      .filter((region) => region.every(({ axis }) => axis.kind === 'number' || axis.part !== 'weekday'))
      .map((region) => shiftOf(study, periods, conditionsOf(region)))
      .filter(isNews)
      .sort((left, right) => Math.abs(right.share - right.was.share) - Math.abs(left.share - left.was.share)),
    newValues,
    lostColumns,
    addedColumns,
    unlikeColumns: namesOf(dataset.features.filter(({ name, kind }) => kind !== 'date' && !expected.includes(name))),
  };
}
