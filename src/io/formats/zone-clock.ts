import { dayLength } from '../../engine/table/date-parts';
import { offsetOf } from '../columns/dates';
import { formatOffset } from '../columns/habits';
import { remembered } from '../columns/remembered';

function offsetsIn(zone: string): (time: number) => number {
  if (/^[-+]/.test(zone)) return () => offsetOf(`00:00:00${zone}`);
  const clock = new Intl.DateTimeFormat('en', { timeZone: zone, timeZoneName: 'longOffset' });
  // An offset from before standard time has seconds too.
  const exact = (time: number): number => offsetOf(`00:00:00${/GMT([-+]\d\d:\d\d)?/.exec(clock.format(time))?.[0]}`);
  const atStartOf = remembered((day: number) => exact(day * dayLength));
  return (time) => {
    const day = Math.floor(time / dayLength);
    return atStartOf(day) === atStartOf(day + 1) ? atStartOf(day) : exact(time);
  };
}

/** Spells moments as a clock in the zone shows them, with its offset. Throws a `RangeError` for an unknown zone. */
export function zoneClock(zone: string): (moment: Date) => string | null {
  const offsetAt = offsetsIn(zone);
  const suffixOf = remembered(formatOffset);
  const dayOf = remembered((day: number) => new Date(day * dayLength).toISOString().slice(0, -13));
  const minuteOf = remembered((minute: number) => new Date(minute * 60_000).toISOString().slice(11, 17));
  const secondOf = remembered((milliseconds: number) => new Date(milliseconds).toISOString().slice(17, -1));
  return (moment) => {
    if (Number.isNaN(moment.getTime())) return null;
    const offset = offsetAt(moment.getTime());
    const time = moment.getTime() + offset * 60_000;
    const [day, minute] = [Math.floor(time / dayLength), Math.floor(time / 60_000)];
    return [dayOf(day), minuteOf(minute - day * 1440), secondOf(time - minute * 60_000), suffixOf(offset)].join('');
  };
}
