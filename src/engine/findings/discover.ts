import type { FindingsSummary } from '../../model/audit';
import { mostRegions } from '../../model/limits';
import type { BestRegion } from '../search/best-region';
import { rowsIn, type Region } from '../search/region';
import { objectiveOf, scanAmong, type Scan } from '../search/scan';
import type { RowSet } from '../table/row-set';
import { closelyWorded } from './borders';
import { bestSureRegion, type PermutationTest } from './chance';
import { causesOf } from './pockets';
import { polish } from './polish';
import { withoutQuietRows } from './quiet-rows';

/** How far some searches went. */
export type Extent = Pick<FindingsSummary, 'exactUpTo' | 'budgetReached' | 'hasEveryPair' | 'isCutShort'>;

export interface Discovery extends Extent {
  /** Each beat chance, on rows that no earlier one holds. */
  readonly regions: readonly Region[];
}

export const extentOf = (searches: readonly Extent[]): Extent => ({
  exactUpTo: Math.min(...searches.map((each) => each.exactUpTo)),
  budgetReached: searches.some((each) => each.budgetReached),
  hasEveryPair: searches.every((each) => each.hasEveryPair),
  isCutShort: searches.some((each) => each.isCutShort),
});

/** Of rounds that a limit has ended, so that pairs which they put off stay unsearched. */
export function cutShort(searches: readonly BestRegion[]): Extent {
  const extent = extentOf(searches);
  return { ...extent, hasEveryPair: extent.hasEveryPair && !searches.some((each) => each.owesPairs), isCutShort: true };
}

/**
 * Polishing keeps a last condition whatever it is worth, and of a region that beat chance by luck it leaves little, or
 * other rows altogether. So what it leaves must reach the `bar` of chance itself.
 */
export function earnsItsPrice(scan: Scan, rows: RowSet, region: Region, bar = 0): boolean {
  const { score, price } = objectiveOf(scan, rows.tally(scan.test.values));
  return score(rowsIn(rows, region).tally(scan.test.values)) >= Math.max(price, bar);
}

/** Searches for the best region, tests it against chance, polishes it, sets its rows aside, and looks again. */
export function discover(first: Scan, firstChance: PermutationTest, among: RowSet, most = mostRegions): Discovery {
  const [regions, searches]: [Region[], BestRegion[]] = [[], []];
  for (let rest = among, mayDefer = true; regions.length < most;) {
    const scan = rest.size < rest.rowCount ? scanAmong(first, rest) : first;
    const chance = scan === first ? firstChance : firstChance.after(() => scan, rest);
    const best = bestSureRegion(scan, rest, chance.bar, mayDefer ? chance.ample : Infinity);
    searches.push(best);
    const polished = chance.isBeatenBy(best.score) && polish(scan, rest, best.region);
    if (!polished || !earnsItsPrice(scan, rest, polished, chance.bar)) {
      if (!best.owesPairs) return { regions, ...extentOf(searches) };
      mayDefer = false;
      continue;
    }
    for (const cause of causesOf(scan, polished, rest, chance.level)) {
      // The second of two causes may be worded around the first, and would be taken for its fringe.
      const region = cause === polished ? withoutQuietRows(scan, rest, cause) : closelyWorded(scan, cause, rest);
      regions.push(region);
      rest = rest.without(rowsIn(rest, region));
    }
  }
  return { regions, ...cutShort(searches) };
}
