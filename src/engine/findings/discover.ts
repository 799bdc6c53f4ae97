import type { FindingsSummary } from '../../model/audit';
import { rowsIn, type Region } from '../search/region';
import { bestRegion, objectiveOf, type Scan } from '../search/scan';
import { RowSet } from '../table/row-set';
import type { PermutationTest } from './chance';
import { causesOf } from './pockets';
import { polish } from './polish';

export interface Discovery extends Pick<FindingsSummary, 'exactUpTo' | 'isCutShort'> {
  /** Each beat chance, on rows that no earlier one holds. */
  readonly regions: readonly Region[];
}

const mostRegions = 8;

/** Polishing keeps a last condition whatever it is worth, and of a region that beat chance by luck it leaves little. */
function earnsItsPrice(scan: Scan, rows: RowSet, region: Region): boolean {
  const { score, price } = objectiveOf(scan, rows.tally(scan.test.values));
  return score(rowsIn(rows, region).tally(scan.test.values)) >= price;
}

/** Searches for the best region, tests it against chance, polishes it, sets its rows aside, and looks again. */
export function discover(scan: Scan, chance: PermutationTest): Discovery {
  const regions: Region[] = [];
  let [rest, exactUpTo] = [RowSet.all(scan.test.tally.rows), Infinity];
  while (regions.length < mostRegions) {
    const best = bestRegion(scan, rest, chance.highest);
    exactUpTo = Math.min(exactUpTo, best.exactUpTo);
    const polished = chance.isBeatenBy(best.score) && polish(scan, rest, best.region);
    if (!polished || !earnsItsPrice(scan, rest, polished)) return { regions, exactUpTo, isCutShort: false };
    for (const region of causesOf(scan, polished, rest, chance.level)) {
      regions.push(region);
      rest = rest.without(rowsIn(rest, region));
    }
  }
  return { regions, exactUpTo, isCutShort: true };
}
