import type { DatePart } from '../../model/condition';
import { datePartColumn, dayLength } from '../table/date-parts';
import { nest } from '../table/nest';
import { ascendingDistinct, usedCodes } from '../table/statistics';
import type { NumberColumn } from '../table/table';
import type { CategoryAxis } from './axis';

interface Cycle {
  /** Over a shorter span the part only restates the date's ranges. */
  readonly leastDays: number;
  /** Local midnights that were saved in UTC fall on two hours of the day. */
  readonly leastValues: number;
  /** By the index of a value in `datePartValues`. */
  readonly groupOf: (index: number) => string;
}

const timesOfDay = ['night (0–5)', 'morning (6–11)', 'afternoon (12–17)', 'evening (18–23)'];

const cycles: Record<DatePart, Cycle> = {
  month: { leastDays: 330, leastValues: 2, groupOf: (month) => `Q${Math.floor(month / 3) + 1}` },
  weekday: { leastDays: 13, leastValues: 2, groupOf: (day) => (day < 5 ? 'Monday–Friday' : 'weekend') },
  hour: { leastDays: 1, leastValues: 3, groupOf: (hour) => timesOfDay[Math.floor(hour / 6)] },
};

/** An axis for each of month, weekday and hour that says something of its own about this date column. */
export function calendarAxes(column: NumberColumn): CategoryAxis[] {
  if (column.shownAs === 'quarter' || column.shownAs === 'year') return [];
  const days = ascendingDistinct(column.values.map((time) => Math.floor(time / dayLength)));
  const span = days[days.length - 1] - days[0];
  // Monthly or yearly dates fall on any weekday, and that means nothing.
  const isDaily = days.some((day, index) => day - days[index - 1] < 7);
  return (['month', 'weekday', 'hour'] as const).flatMap((part): CategoryAxis[] => {
    const { leastDays, leastValues, groupOf } = cycles[part];
    if (!(span >= leastDays) || (part === 'weekday' && !isDaily)) return [];
    const feature = datePartColumn(column, part);
    const used = usedCodes(feature);
    if (used.length < leastValues) return [];
    const groups = nest(used, (code, depth) => (depth === 0 ? groupOf(code - 1) : undefined)).toSorted(
      (left, right) => left.codes[0] - right.codes[0],
    );
    return [{ kind: 'category', feature, part, origin: 'calendar', groups, family: `${column.name} (${part})` }];
  });
}
