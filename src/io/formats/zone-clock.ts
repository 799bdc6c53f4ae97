import { dayLength } from '../../engine/table/date-parts';
import { offsetOf } from '../columns/dates';
import { formatOffset } from '../columns/habits';

function offsetsIn(zone: string): (time: number) => number {
  if (/^[-+]/.test(zone)) return () => offsetOf(`00:00${zone}`);
  const clock = new Intl.DateTimeFormat('en', { timeZone: zone, timeZoneName: 'longOffset' });
  // An offset from before standard time has seconds too.
  const exact = (time: number): number => offsetOf(`00:00${/GMT([-+]\d\d:\d\d)?/.exec(clock.format(time))?.[0]}`);
  const byDay = new Map<number, number>();
  const atStartOf = (day: number): number => byDay.get(day) ?? byDay.set(day, exact(day * dayLength)).get(day) ?? 0;
  return (time) => {
    const day = Math.floor(time / dayLength);
    return atStartOf(day) === atStartOf(day + 1) ? atStartOf(day) : exact(time);
  };
}

/** Spells moments as a clock in the zone shows them, with its offset. Throws a `RangeError` for an unknown zone. */
export function zoneClock(zone: string): (moment: Date) => string | null {
  const offsetAt = offsetsIn(zone);
  const suffixes = new Map<number, string>();
  return (moment) => {
    const time = moment.getTime();
    if (Number.isNaN(time)) return null;
    const offset = offsetAt(time);
    if (!suffixes.has(offset)) suffixes.set(offset, formatOffset(offset));
    return `${new Date(time + offset * 60_000).toISOString().slice(0, -1)}${suffixes.get(offset)}`;
  };
}
