import { narrowed, type Region } from '../search/region';
import { combineTallies, type Tally } from '../table/tally';
import { bestRegion } from './best-region';
import type { Chance } from './chance';
import { tallyIn, type Inquiry } from './inquiry';
import { polish, polishingObjective, priceOfRegion } from './polish';
import { inside, outside, sampleOf, sizeOf, type RowSet } from './row-set';

const mostPocketConditions = 2;
/** A pocket is an aside, so it must be beyond doubt and costs no shuffles. This is above most chance levels. */
const leastPocketScore = 12;
/** The rows between two causes are sound if they lie at most this share of the way from the outside to the causes. */
const soundShare = 0.2;
const leastKeptShare = 0.97;

/** The part of a region that stands out from the rest of it, judged on its rows among `among`. */
export function pocketOf(inquiry: Inquiry, region: Region, among: RowSet, chance: Chance): Region | undefined {
  const rows = inside(among, region);
  if (sizeOf(rows) < 2 * inquiry.minRows) return undefined;
  const maxLength = Math.min(mostPocketConditions, inquiry.limits.maxLength);
  const brief = { ...inquiry, limits: { ...inquiry.limits, maxLength } };
  const best = bestRegion(
    brief,
    sampleOf(rows, inquiry.evidence.sample.values),
    Math.max(leastPocketScore, chance.level),
  );
  return best.region.length > 0 ? narrowed(region, polish(brief, rows, best.region)) : undefined;
}

/** For a pocket that is to stand alone: without the inherited conditions that remove next to no rows from it. */
export function trimmed({ rows }: Inquiry, pocket: Region): Region {
  const size = sizeOf(inside(rows, pocket));
  return pocket.reduce((kept, clause) => {
    const others = kept.filter((other) => other !== clause);
    return size >= leastKeptShare * sizeOf(inside(rows, others)) ? others : kept;
  }, pocket);
}

/** A region can cover two causes and the sound rows between them. Gives those two where they fit better than it does. */
export function causesOf(inquiry: Inquiry, region: Region, among: RowSet, chance: Chance): Region[] {
  const first = pocketOf(inquiry, region, among, chance);
  if (!first || first.length > inquiry.limits.maxLength) return [region];
  const others = outside(among, [first]);
  const second = pocketOf(inquiry, region, others, chance);
  if (!second || second.length > inquiry.limits.maxLength) return [region];

  const objective = polishingObjective(inquiry, among, region);
  const both = combineTallies(tallyIn(inquiry, inside(among, first)), tallyIn(inquiry, inside(others, second)));
  const whole = tallyIn(inquiry, inside(among, region));
  const fitsBetter =
    objective.score(both) - priceOfRegion([...first, ...second], objective) >
    objective.score(whole) - priceOfRegion(region, objective);
  const beyond = combineTallies(tallyIn(inquiry, among), whole, -1);
  const heightOf = ({ sum, defined }: Tally): number => sum / defined - beyond.sum / beyond.defined;
  return fitsBetter && heightOf(combineTallies(whole, both, -1)) <= soundShare * heightOf(both)
    ? [trimmed(inquiry, first), trimmed(inquiry, second)]
    : [region];
}
