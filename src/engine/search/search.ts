import type { Exactness } from '../../model/audit';
import type { Team } from '../../model/team';
import type { Goal } from './goal';
import { Beam } from './goals/beam';
import { isShareable, walkTogether } from './shared-walk';
import { upperSumOf, type SearchSpace } from './space';
import { Walk, type WalkLimits } from './walk';

export interface SearchLimits extends Omit<WalkLimits, 'claimBranch'> {
  /** For a goal whose bar rises as it fills: find good subgroups greedily first, so that the exact walk prunes more. */
  readonly headStart: boolean;
  /** Used only where work is not counted: what is shared cannot be counted the same way twice. */
  readonly team?: Team;
}

/** A subgroup this long has too many subsets for any search to reach it. */
const mostConditions = 64;
const headStartWidth = 6;
const widestBeam = 64;
/** The greedy steps may use this share of the budget. */
const beamShare = 0.25;
/** Go straight to the full length where the next level is so many times cheaper than the budget. */
const leapMargin = 12;
/** With less work expected at three conditions, a walk is over before other threads have started. */
const leastSharedWork = 1e7;
/** The same where no level follows that of two. */
const leastSharedPairs = 1e8;

/** Extends the most promising subgroups one condition at a time. */
function extendGreedily(space: SearchSpace, goal: Goal, limits: WalkLimits, width: number): void {
  let frontier: (readonly number[])[] = [[]];
  const meanCeiling = upperSumOf(space) / space.all.defined;
  for (let length = 1; length <= limits.maxLength && frontier.length > 0; length++) {
    const beam = new Beam(goal, meanCeiling, width);
    const walk = new Walk(space, beam, { ...limits, maxLength: length });
    for (const items of frontier) walk.run(items);
    frontier = beam.entries.map((entry) => entry.items);
  }
}

/** Deepens while the next level is expected to fit, and returns the length that was completed. */
function deepen(space: SearchSpace, goal: Goal, limits: WalkLimits, team?: Team): number {
  let [exactUpTo, remaining, expected, mayLeap] = [0, limits.budget, 0, true];
  while (exactUpTo < limits.maxLength && expected <= remaining) {
    // The work of all pairs is well foreseen, so where they come last it need not be counted.
    const isLastPairs = exactUpTo === 1 && limits.maxLength === 2;
    if (isLastPairs) remaining = Infinity;
    const isLong = isLastPairs ? expected > leastSharedPairs : exactUpTo >= 2 && expected > leastSharedWork;
    if (team && isLong && remaining === Infinity && isShareable(goal)) {
      walkTogether(team, space, goal, limits);
      return limits.maxLength;
    }
    const leaps = mayLeap && exactUpTo >= 2 && expected * leapMargin < remaining && exactUpTo + 1 < limits.maxLength;
    const maxLength = leaps ? limits.maxLength : exactUpTo + 1;
    const walk = new Walk(space, goal, { ...limits, maxLength, budget: exactUpTo === 0 ? Infinity : remaining });
    if (walk.run()) {
      exactUpTo = walk.growth === 0 ? limits.maxLength : maxLength;
      remaining -= walk.work;
      expected = walk.work * (1 + walk.growth);
    } else if (leaps) mayLeap = false;
    else break;
  }
  return exactUpTo;
}

/** Offers the goal every subgroup that it could want, as far as the budget goes, and good ones beyond that. */
export function search(
  space: SearchSpace,
  goal: Goal,
  { maxLength, budget, headStart, onProgress, team }: SearchLimits,
): Exactness {
  const limits = { maxLength: Math.min(maxLength, space.familyCount, mostConditions), budget, onProgress };
  const complete = { exactUpTo: maxLength === Infinity ? limits.maxLength : maxLength, budgetReached: false };
  if (space.all.defined === 0 || limits.maxLength === 0) return complete;
  if (budget === Infinity && !headStart) {
    new Walk(space, goal, limits).run();
    return complete;
  }
  if (headStart) extendGreedily(space, goal, limits, headStartWidth);
  const exactUpTo = deepen(space, goal, limits, team);
  if (exactUpTo === limits.maxLength) return complete;

  const workPerWidth = Math.min(limits.maxLength, 8) * space.items.count * space.words;
  const width = Math.min(widestBeam, Math.floor((beamShare * budget) / workPerWidth));
  if (width > headStartWidth || !headStart) extendGreedily(space, goal, limits, Math.max(headStartWidth, width));
  return { exactUpTo, budgetReached: true };
}
