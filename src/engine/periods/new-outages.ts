import { findOutages, unitsOf } from '../findings/outages';
import { conditionsOf, type Region } from '../search/region';
import { leastDefined } from '../search/scan';
import type { Study } from '../search/study';
import { namesTime, timeLine } from '../roles/units/candidates';
import { matchRows } from '../table/match-rows';
import type { RowSet } from '../table/row-set';
import type { Periods } from './comparable';

/** Audited days or units that are broken outright, and were not in the reference. Its sets are of both periods' table. */
export interface NewOutage {
  readonly region: Region;
  /** All audited rows of those days or units, also where the region is only a part of them. */
  readonly rows: RowSet;
  /** The reference rows that it is set against. */
  readonly earlier: RowSet;
}

/** The reference has none of the audited days, so no comparison of subgroups could find a few that are broken. */
export function newOutages(audited: Study, { dataset: { table }, measure }: Study, periods: Periods): NewOutage[] {
  const units = unitsOf(audited);
  const times = audited.dataset.features
    .filter(namesTime)
    .filter(({ name }) => units.every(({ columns }) => !columns.includes(name)))
    .map(timeLine);
  const tails = measure.tails('worse');
  const signs = tails.map(({ sign }) => sign);
  return findOutages(audited, () => audited.measure.statistic.linear, signs, [...units, ...times]).flatMap(
    ({ region }) => {
      const rows = matchRows(table, conditionsOf(region));
      const isKnown = measure.figures(rows.and(periods.before)).defined >= leastDefined;
      const earlier = isKnown
        ? rows.and(periods.before)
        : matchRows(table, conditionsOf(region.slice(1))).and(periods.before);
      const [now, was, usual] = [rows.and(periods.now), earlier, periods.before].map(
        (some) => measure.figures(measure.steady(some)).value ?? NaN,
      );
      // A unit that was broken before differs from itself by chance, so most of its gap must be new.
      const isNew =
        tails.some((tail) => measure.matters(now, was, tail)) && 2 * Math.abs(now - was) > Math.abs(now - usual);
      return isNew
        ? { region, rows: matchRows(table, conditionsOf(region.slice(0, 1))).and(periods.now), earlier }
        : [];
    },
  );
}
