import type { UnitInfo } from '../../../model/roles';
import { rankValues } from '../../table/rank-values';
import { rangeOf } from '../../table/statistics';
import { cellText, isNumeric, namesOf, type Column, type NumberColumn } from '../../table/table';
import { phraseOf } from '../columns/column-names';
import { namesUnit } from '../columns/identifiers';
import { runsOfRows, unitOfColumns, type Traits } from './keys';

/** A way in which rows may belong together. */
export type Candidate = Omit<UnitInfo, 'count'> & Omit<Traits, 'columns'>;

const timeName =
  /^((unix|epoch) )?(t|ds|time|timestamp|ts|epoch|date|datetime|day|hour|week|month|minute|period|step|timestep)( (id|idx|index|no|num|number|step))?$/;

/** With fewer values, each is a subgroup of its own. */
const leastIds = 10;
/** A column of fewer numbers is the hour of a day, or the day of a month. */
const leastTimes = { date: 24, number: 54 };

export const namesTime = (column: Column): column is NumberColumn =>
  column.kind === 'date' || (column.kind === 'number' && timeName.test(phraseOf(column)));

export function timeLine(column: NumberColumn): Candidate {
  const { codes, lows } = rankValues(column.values, true);
  return {
    kind: 'time',
    columns: [column.name],
    unit: { cells: codes, cellCount: lows.length, depth: 0, reach: 0, isTime: true },
  };
}

export const idCandidate = (columns: readonly Column[]): Candidate => ({
  kind: columns.length > 1 ? 'values' : 'id',
  columns: namesOf(columns),
  unit: unitOfColumns(columns),
});

/** A look at some rows spares reading a whole column of ids that never repeat. */
export function mayRepeat(column: Column, rowCount: number): boolean {
  const texts = Array.from(runsOfRows(rowCount), (row) => cellText(column, row)).filter((text) => text !== null);
  return new Set(texts).size < texts.length;
}

export const isId = (column: Column): boolean =>
  namesUnit(column) && !namesTime(column) && (!isNumeric(column) || rangeOf(column).isWhole);

export function namedIds(columns: readonly Column[], rowCount: number): Candidate[] {
  return columns
    .filter((column) => isId(column) && mayRepeat(column, rowCount))
    .map((column) => idCandidate([column]))
    .filter(({ unit }) => unit.cellCount >= leastIds);
}

export const timeLines = (columns: readonly Column[]): Candidate[] =>
  columns.filter(namesTime).flatMap((column) => {
    const line = timeLine(column);
    return line.unit.cellCount > leastTimes[column.kind] ? line : [];
  });
