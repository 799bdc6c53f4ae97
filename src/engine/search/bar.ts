import type { Goal } from './goal';
import type { SearchSpace } from './space';

type Line = [slope: number, intercept: number];

/** The bar is found to within this share of its height above the mean. */
const precision = 1e-3;
const mostHalvings = 80;

/**
 * A sum that the goal refuses at this size, close under the least that it admits; -Infinity where it admits even the
 * lowest outcomes, and Infinity where it refuses even the highest.
 */
function refusedSum(goal: Goal, { all, ceilings }: SearchSpace, defined: number, length: number): number {
  let high = defined * ceilings[0];
  // Rounding may put a true sum a little above that product.
  if (!goal.admits(defined, high + 1e-12 * Math.abs(high), length)) return Infinity;
  const typical = (defined * all.sum) / all.defined;
  let low = typical;
  if (goal.admits(defined, low, length)) {
    [low, high] = [defined * ceilings[ceilings.length - 1], low];
    if (goal.admits(defined, low, length)) return -Infinity;
  }
  for (let step = 0; step < mostHalvings && high - low > precision * Math.abs(high - typical); step++) {
    const middle = (low + high) / 2;
    if (goal.admits(defined, middle, length)) high = middle;
    else low = middle;
  }
  return low;
}

/** A line that lies on or under every sum that the goal admits, for `from` to `to` defined outcomes. */
export function lineUnderBar(goal: Goal, space: SearchSpace, length: number, from: number, to: number): Line {
  const first = Math.min(to, Math.max(from, goal.leastDefined));
  let end = refusedSum(goal, space, to, length);
  const start = first === to ? end : refusedSum(goal, space, first, length);
  if (start === -Infinity || end === -Infinity) return [0, -Infinity];
  if (start === Infinity && end === Infinity) return [0, Infinity];
  if (first === to) return [0, end];

  // The bar climbs no faster than the highest outcome.
  const [highest] = space.ceilings;
  if (start === Infinity) return [highest, end - highest * to];
  end = Math.min(end, highest * to);

  // A concave bar lies above its chord. One with a corner sags by at most three times what it does near the middle.
  const slope = (end - start) / (to - first);
  const middle = Math.round((first + to) / 2);
  const chord = start + slope * (middle - first);
  const sag = goal.admits(middle, chord, length) ? chord - refusedSum(goal, space, middle, length) : 0;
  return [slope, start - slope * first - 3 * Math.max(0, sag)];
}
