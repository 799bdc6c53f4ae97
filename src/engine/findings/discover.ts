import { bestRegion, lengthPrice } from './best-region';
import type { Chance } from './chance';
import { objectiveOf, tallyIn, type Inquiry } from './inquiry';
import { causesOf } from './pockets';
import { polish } from './polish';
import type { Region } from './region';
import { inside, outside, sampleOf, sizeOf, type RowSet } from './row-set';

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

/** How far the outcomes of these rows add up to more than the overall mean would. */
export function excessIn(inquiry: Inquiry, rows: RowSet): number {
  const { sum, defined } = tallyIn(inquiry, rows);
  return sum - (defined * inquiry.evidence.all.sum) / inquiry.evidence.all.defined;
}

function isContained({ rows }: Inquiry, inner: Region, outer: Region): boolean {
  const innerRows = inside(rows, inner);
  return sizeOf(inside(innerRows, outer)) >= containedShare * sizeOf(innerRows);
}

/** `rest` holds the rows of none of the earlier regions. */
function withRegion(inquiry: Inquiry, earlier: Region[], region: Region, rest: RowSet): Region[] {
  const cores = earlier.filter((other) => isContained(inquiry, other, region));
  const isWorthy = (core: Region): boolean =>
    excessIn(inquiry, inside(rest, region)) > worthyExcessShare * excessIn(inquiry, inside(inquiry.rows, core));
  return cores.every(isWorthy) ? [...earlier.filter((other) => !cores.includes(other)), region] : earlier;
}

/**
 * An early region was polished while the later ones still counted against it, so each is polished again with all the
 * others set aside. One that then falls below chance only echoed the others.
 */
function refit(inquiry: Inquiry, found: readonly Region[], chance: Chance): Region[] {
  const regions = [...found];
  for (let index = 0; regions.length > 1 && index < regions.length; index++) {
    const rest = outside(inquiry.rows, regions.toSpliced(index, 1));
    const { score } = objectiveOf(inquiry, tallyIn(inquiry, rest));
    if (score(tallyIn(inquiry, inside(rest, regions[index]))) - lengthPrice <= chance.highest)
      regions.splice(index--, 1);
    else regions[index] = polish(inquiry, rest, regions[index]);
  }
  return regions;
}

/** Takes the best region while it beats chance, sets its rows aside, and looks again. */
export function discover(inquiry: Inquiry, chance: Chance): Discovery {
  let regions: Region[] = [];
  let [rest, exactUpTo, round] = [inquiry.rows, Infinity, 0];
  for (; round < mostRegions; round++) {
    const best = bestRegion(inquiry, sampleOf(rest, inquiry.evidence.sample.values), chance.highest);
    exactUpTo = Math.min(exactUpTo, best.exactUpTo);
    if (!chance.isBeatenBy(best.score)) break;
    for (const region of causesOf(inquiry, polish(inquiry, rest, best.region), rest, chance)) {
      regions = withRegion(inquiry, regions, region, rest);
      rest = outside(rest, [region]);
    }
  }
  return { regions: refit(inquiry, regions, chance), exactUpTo, isCutShort: round === mostRegions };
}
