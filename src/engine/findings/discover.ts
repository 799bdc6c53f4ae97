import type { Region } from '../search/region';
import { bestRegion, lengthPrice } from './best-region';
import type { Chance } from './chance';
import { objectiveOf, tallyIn, type Inquiry } from './inquiry';
import { causesOf } from './pockets';
import { polish } from './polish';
import { inside, outside, sampleOf, sizeOf, type RowSet } from './row-set';

export interface Discovery {
  /** Each beat chance, on rows that no earlier one holds. */
  readonly regions: readonly Region[];
  readonly exactUpTo: number;
  /** The search stopped at a limit, not for lack of evidence. */
  readonly isCutShort: boolean;
}

interface Lead {
  readonly region: Region;
  /** Only a clear region may change another, so that the luck of the shuffles cannot. */
  readonly isClear: boolean;
  /** How many rows it was last polished on, if it was. */
  readonly polishedOn?: number;
}

const mostRegions = 8;
/** Regions that are worse than the easy rows left over, but not than average, soon become all there is. */
const mostMildRegions = 2;
/** Well above any chance level. */
const clearScore = 20;
/** A second polish may move a region's border, but not turn it into another region. */
const leastKeptShare = 0.85;
/** A region with this share of its rows in another is a part of that one, not a finding of its own. */
const containedShare = 0.9;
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
function withRegion(inquiry: Inquiry, earlier: Lead[], lead: Lead, rest: RowSet): Lead[] {
  const cores = earlier.filter(({ region }) => isContained(inquiry, region, lead.region));
  const isWorthy = ({ region }: Lead): boolean =>
    lead.isClear &&
    excessIn(inquiry, inside(rest, lead.region)) > worthyExcessShare * excessIn(inquiry, inside(inquiry.rows, region));
  return cores.every(isWorthy) ? [...earlier.filter((other) => !cores.includes(other)), lead] : earlier;
}

/**
 * An early region was polished while the later ones still counted against it, so each is polished again with the other
 * clear ones set aside. One that then falls below chance only echoed them.
 */
function refit(inquiry: Inquiry, leads: readonly Lead[], chance: Chance): Region[] {
  const refitted = [...leads];
  for (let index = 0; index < refitted.length; index++) {
    const { region, isClear, polishedOn } = refitted[index];
    const others = refitted.filter((other, position) => other.isClear && position !== index);
    if (!isClear || others.length === 0) continue;
    const rest = outside(
      inquiry.rows,
      others.map((other) => other.region),
    );
    if (sizeOf(rest) === polishedOn) continue;
    const before = inside(rest, region);
    if (objectiveOf(inquiry, tallyIn(inquiry, rest)).score(tallyIn(inquiry, before)) - lengthPrice <= chance.highest) {
      refitted.splice(index--, 1);
      continue;
    }
    const polished = polish(inquiry, rest, region);
    const shared = sizeOf(inside(before, polished));
    if (shared >= leastKeptShare * Math.max(sizeOf(before), sizeOf(inside(rest, polished))))
      refitted[index] = { region: polished, isClear };
  }
  return refitted.map(({ region }) => region);
}

/** Takes the best region while it beats chance, sets its rows aside, and looks again. */
export function discover(inquiry: Inquiry, chance: Chance): Discovery {
  let leads: Lead[] = [];
  let [rest, exactUpTo, mildRegions] = [inquiry.rows, Infinity, 0];
  for (let round = 0; round < mostRegions && mildRegions < mostMildRegions; round++) {
    const best = bestRegion(inquiry, sampleOf(rest, inquiry.evidence.sample.values), chance.highest);
    exactUpTo = Math.min(exactUpTo, best.exactUpTo);
    if (!chance.isBeatenBy(best.score)) return { regions: refit(inquiry, leads, chance), exactUpTo, isCutShort: false };
    const polished = polish(inquiry, rest, best.region);
    const isMild = excessIn(inquiry, inside(rest, polished)) <= 0;
    mildRegions += Number(isMild);
    const causes = isMild ? [polished] : causesOf(inquiry, polished, rest, chance);
    const polishedOn = causes.length === 1 ? sizeOf(rest) : undefined;
    for (const region of causes) {
      leads = withRegion(inquiry, leads, { region, polishedOn, isClear: !isMild && best.score > clearScore }, rest);
      rest = outside(rest, [region]);
    }
  }
  return { regions: refit(inquiry, leads, chance), exactUpTo, isCutShort: true };
}
