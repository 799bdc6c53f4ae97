import { tallyOf, type Tally } from '../outcomes/estimate';
import type { Sample } from '../search/row-layout';
import { bestRegion, lengthPrice } from './best-region';
import type { Chance } from './chance';
import { objectiveOf, type Inquiry } from './inquiry';
import { polish } from './polish';
import { narrowed, rowsOfRegion, rowsOutside, type Region } from './region';

export interface Discovery {
  /** Each beat chance, on rows that no earlier one holds. */
  readonly regions: readonly Region[];
  readonly exactUpTo: number;
  /** The search stopped at `mostRegions`, not for lack of evidence. */
  readonly isCutShort: boolean;
}

const mostRegions = 8;
/** A region with this share of its rows in another is a part of that one, not a finding of its own. */
const containedShare = 0.7;

/** A region around an earlier one takes its place if it adds this share of that one's excess; else it only dilutes it. */
const worthyExcessShare = 1 / 3;

/** How far the outcomes of the region's rows add up to more than the overall mean would. */
export function excessOf(region: Region, sample: Sample, overall: Tally): number {
  const { sum, defined } = tallyOf(rowsOfRegion(sample, region).values);
  return sum - (defined * overall.sum) / overall.defined;
}

function isContained(sample: Sample, inner: Region, outer: Region): boolean {
  const innerRows = rowsOfRegion(sample, inner);
  return rowsOfRegion(innerRows, outer).rows.length >= containedShare * innerRows.rows.length;
}

/**
 * An early region was polished while the later ones still counted against it, so each is polished again with all the
 * others set aside. One that then falls below chance only echoed the others.
 */
function refit(inquiry: Inquiry, found: readonly Region[], chance: Chance): Region[] {
  const regions = [...found];
  for (let index = 0; regions.length > 1 && index < regions.length; index++) {
    const rest = rowsOutside(inquiry.evidence.sample, regions.toSpliced(index, 1));
    const objective = objectiveOf(inquiry, rest);
    const scoreOf = (region: Region): number =>
      objective.score(tallyOf(rowsOfRegion(rest, region).values)) - lengthPrice;
    if (scoreOf(regions[index]) <= chance.highest) regions.splice(index--, 1);
    else if (index < found.length - 1) regions[index] = polish(inquiry, rest, regions[index]);
  }
  return regions;
}

/** Takes the best region while it beats chance, sets its rows aside, and looks again. */
export function discover(inquiry: Inquiry, chance: Chance): Discovery {
  const { sample } = inquiry.evidence;
  const overall = tallyOf(sample.values);
  let regions: Region[] = [];
  let [rest, exactUpTo, round] = [sample, Infinity, 0];
  for (; round < mostRegions; round++) {
    const best = bestRegion(inquiry, rest, chance.highest);
    exactUpTo = Math.min(exactUpTo, best.exactUpTo);
    if (!chance.isBeatenBy(best.score)) break;
    const region = polish(inquiry, rest, best.region);
    const cores = regions.filter((earlier) => isContained(sample, earlier, region));
    const isWorthy = (core: Region): boolean =>
      excessOf(region, rest, overall) > worthyExcessShare * excessOf(core, sample, overall);
    if (cores.every(isWorthy)) regions = [...regions.filter((earlier) => !cores.includes(earlier)), region];
    rest = rowsOutside(rest, [region]);
  }
  return { regions: refit(inquiry, regions, chance), exactUpTo, isCutShort: round === mostRegions };
}

/**
 * The part of a region that stands out from the rest of it. `ownRows` leaves out the other regions, or the pocket would
 * merely be the overlap with one of them.
 */
export function discoverPocket(inquiry: Inquiry, region: Region, ownRows: Sample, chance: Chance): Region | undefined {
  const inside = rowsOfRegion(ownRows, region);
  if (inside.rows.length < 2 * inquiry.minRows) return undefined;
  const brief = { ...inquiry, limits: { ...inquiry.limits, maxLength: Math.min(2, inquiry.limits.maxLength) } };
  // A pocket is an aside, so it must be beyond doubt: no further shuffles are spent on it.
  const best = bestRegion(brief, inside, chance.level);
  return best.region.length > 0 ? narrowed(region, polish(brief, inside, best.region)) : undefined;
}
