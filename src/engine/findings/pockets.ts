import { narrowed, rowsIn, type Region } from '../search/region';
import { scanAmong, type Scan } from '../search/scan';
import type { RowSet } from '../table/row-set';
import { meanOf } from '../table/tally';
import { bestSureRegion } from './chance';
import { polish } from './polish';

const mostPocketConditions = 2;
/** The rows between two causes are sound if they lie at most this share of the way from the outside to the causes. */
export const soundShare = 0.2;

/** Regions that had no pocket when they were found, which spares searching them again. */
const even = new WeakSet<Region>();

/** The part of a region that stands out from the rest of it, judged on its rows among `among`. */
export function pocketOf(scan: Scan, region: Region, among: RowSet, chanceLevel: number): Region | undefined {
  const rows = rowsIn(among, region);
  if (even.has(region) || rows.size < 2 * scan.minRows) return undefined;
  const brief = { ...scanAmong(scan, rows), maxLength: Math.min(mostPocketConditions, scan.maxLength) };
  const best = bestSureRegion(brief, rows, chanceLevel);
  return best.score > chanceLevel ? narrowed(region, polish(brief, rows, best.region)) : undefined;
}

/** A region can cover two causes and the sound rows between them. Gives those two where it does, else the region. */
export function causesOf(scan: Scan, region: Region, among: RowSet, chanceLevel: number): Region[] {
  const first = pocketOf(scan, region, among, chanceLevel);
  if (!first) even.add(region);
  const second = first && pocketOf(scan, region, among.without(rowsIn(among, first)), chanceLevel);
  if (!first || !second || Math.max(first.length, second.length) > scan.maxLength) return [region];
  const [whole, both] = [rowsIn(among, region), rowsIn(among, first).or(rowsIn(among, second))];
  const [outside, between, causes] = [among.without(whole), whole.without(both), both].map(
    (rows) => meanOf(rows.tally(scan.test.values)) ?? NaN,
  );
  if (!(between - outside <= soundShare * (causes - outside))) return [region];
  const polished = [first, second].map((cause) =>
    polish(scan, among.without(rowsIn(among, cause === first ? second : first)), cause),
  );
  // Without the other's rows, a part of one cause can be polished into something else altogether.
  return polished.every((cause) => 2 * rowsIn(whole, cause).size > rowsIn(among, cause).size) ? polished : [region];
}
