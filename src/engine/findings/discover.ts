import { rowsIn, type Region } from '../search/region';
import { bestRegion, type Scan } from '../search/scan';
import { RowSet } from '../table/row-set';
import type { PermutationTest } from './chance';
import { causesOf } from './pockets';
import { polish } from './polish';

export interface Discovery {
  /** Each beat chance, on rows that no earlier one holds. */
  readonly regions: readonly Region[];
  readonly exactUpTo: number;
  /** The search stopped at a limit, not for lack of evidence. */
  readonly isCutShort: boolean;
}

const mostRegions = 8;

/** Searches for the best region, tests it against chance, polishes it, sets its rows aside, and looks again. */
export function discover(scan: Scan, chance: PermutationTest): Discovery {
  const regions: Region[] = [];
  let [rest, exactUpTo] = [RowSet.all(scan.test.tally.rows), Infinity];
  while (regions.length < mostRegions) {
    const best = bestRegion(scan, rest, chance.highest);
    exactUpTo = Math.min(exactUpTo, best.exactUpTo);
    if (!chance.isBeatenBy(best.score)) return { regions, exactUpTo, isCutShort: false };
    for (const region of causesOf(scan, polish(scan, rest, best.region), rest, chance.level)) {
      regions.push(region);
      rest = rest.without(rowsIn(rest, region));
    }
  }
  return { regions, exactUpTo, isCutShort: true };
}
