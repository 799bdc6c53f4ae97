import { bisect } from '../table/order';
import type { Goal } from './goal';
import { kernel } from './kernel/kernel';
import type { SearchSpace } from './space';

const mostTailSegments = 6;
/** Below this many words, a call costs more than stopping early saves. */
const leastTailWords = 24;
const tailGrowth = 2.5;
const pivotChoices = 12;

function setPivot({ ceilings, ceilingsAddress, all, isExact }: SearchSpace, headWords: number): void {
  // Covers the rounding of sums that are derived by subtraction.
  const slack = isExact
    ? 0
    : 1e-14 * all.defined * Math.max(Math.abs(ceilings[0]), Math.abs(ceilings[ceilings.length - 1]));
  kernel.setPivot(ceilings[headWords], ceilingsAddress, all.defined, slack);
}

/** The share of all rows that a typical subgroup needs in order to survive the bound with this head. */
function survivingShare(goal: Goal, space: SearchSpace, headWords: number): number {
  const { ceilings, all } = space;
  setPivot(space, headWords);
  let totalExcess = 0;
  for (let word = 0; word < headWords; word++) totalExcess += 64 * (ceilings[word] - ceilings[headWords]);
  const least = Math.min(
    all.defined,
    Math.max(1, goal.leastDefined, Math.round((goal.leastRows * all.defined) / all.rows)),
  );
  return bisect(0, 1, 16, (share) => kernel.mayHoldWinner(share * totalExcess, least, 1) === 1);
}

/** Any pivot gives a valid bound; this takes the one that prunes most for the goal as it stands. */
function chooseHeadWords(goal: Goal, space: SearchSpace): number {
  const { ceilings } = space;
  const choices = new Set(space.isExact ? [ceilings.findIndex((ceiling) => ceiling < ceilings[0])] : []);
  for (let step = 0; step < pivotChoices; step++) {
    choices.add(ceilings.indexOf(ceilings[Math.floor((ceilings.length - 1) * 0.7 ** step)]));
  }
  const heads = [...choices].filter((words) => words > 0);
  if (heads.length < 2) return heads[0] ?? 0;
  const shares = heads.map((words) => survivingShare(goal, space, words));
  return heads[shares.indexOf(Math.max(...shares))];
}

/**
 * Tells the kernel which stretches of a bitset to count in turn. The head holds the outcomes above the pivot; the tail
 * follows in growing pieces, so that most candidates are refused early; the undefined outcomes come last.
 */
export function planSegments(goal: Goal, space: SearchSpace): void {
  const { ceilings, words } = space;
  const headWords = chooseHeadWords(goal, space);
  setPivot(space, headWords);
  const starts = [0, headWords];
  for (let piece = Math.max(leastTailWords, headWords / 2); starts.length <= mostTailSegments; piece *= tailGrowth) {
    const next = starts[starts.length - 1] + Math.round(piece);
    if (next + piece > ceilings.length) break;
    starts.push(next);
  }
  starts.forEach((start, index) => {
    const end = starts[index + 1] ?? ceilings.length;
    kernel.addSegment(
      8 * start,
      8 * (end - start),
      ceilings[start],
      start === end || ceilings[start] === ceilings[end - 1],
    );
  });
  kernel.addSegment(8 * ceilings.length, 8 * (words - ceilings.length), 0, true);
}
