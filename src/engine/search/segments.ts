import type { Goal } from './goal';
import type { SearchSpace } from './space';

/**
 * The stretches of a bitset that are counted in turn. The head holds the outcomes above `pivot`; the tail follows in
 * growing pieces, so that most candidates are refused early; the undefined outcomes come last.
 */
export interface Segments {
  /** Byte offsets: segment `i` runs to `starts[i + 1]`. The undefined one is number `definedCount`. */
  readonly starts: Int32Array;
  readonly definedCount: number;
  /** The highest outcome in each segment. */
  readonly ceilings: Float64Array;
  /** 1 where all of a segment's words have the same ceiling, so that a count gives the sum. */
  readonly isFlat: Uint8Array;
  readonly pivot: number;
}

export const mostSegments = 8;
/** Below this many words, a call costs more than stopping early saves. */
const leastTailWords = 48;
const tailGrowth = 2.5;
const pivotChoices = 12;

/**
 * Whether some part of a set of rows could be admitted, given only `excess`, the sum of its outcomes' heights above
 * the pivot. Any n of its rows add up to at most `n * pivot + excess` and at most `n * highest`; as the refused points
 * are convex, the corners of that shape decide. For a yes/no outcome this is "all its ones, padded to the least size".
 */
export function mayHoldWinner(
  goal: Goal,
  space: SearchSpace,
  pivot: number,
  excess: number,
  least: number,
  length: number,
): boolean {
  const highest = space.ceilings[0];
  const everyRow = space.all.defined;
  if (excess > least * (highest - pivot) && highest > pivot) {
    const rows = Math.ceil(excess / (highest - pivot));
    if (goal.admits(rows, rows * highest, length)) return true;
  } else if (goal.admits(least, least * pivot + excess, length)) return true;
  return goal.admits(everyRow, everyRow * pivot + excess, length);
}

/** The share of all rows that a typical subgroup needs in order to survive the bound with this head. */
function survivingShare(goal: Goal, space: SearchSpace, headWords: number): number {
  const pivot = space.ceilings[headWords];
  let totalExcess = 0;
  for (let word = 0; word < headWords; word++) totalExcess += 64 * (space.ceilings[word] - pivot);
  let [low, high] = [0, 1];
  for (let step = 0; step < 16; step++) {
    const share = (low + high) / 2;
    if (mayHoldWinner(goal, space, pivot, share * totalExcess, Math.max(1, goal.leastRows), 1)) high = share;
    else low = share;
  }
  return low;
}

/** Any pivot gives a valid bound; this takes the one that prunes most for the goal as it stands. */
function chooseHeadWords(goal: Goal, space: SearchSpace): number {
  const { ceilings } = space;
  const choices = new Set<number>();
  for (let step = 0; step < pivotChoices; step++) {
    choices.add(ceilings.indexOf(ceilings[Math.floor((ceilings.length - 1) * 0.7 ** step)]));
  }
  const scored = [...choices]
    .filter((words) => words > 0)
    .map((words) => ({ words, share: choices.size > 2 ? survivingShare(goal, space, words) : 0 }));
  return scored.reduce((best, choice) => (choice.share > best.share ? choice : best), scored[0] ?? { words: 0 }).words;
}

export function planSegments(goal: Goal, space: SearchSpace): Segments {
  const { ceilings } = space;
  const headWords = chooseHeadWords(goal, space);
  const starts = [0, headWords];
  let piece = Math.max(leastTailWords, headWords / 2);
  for (; starts.length < mostSegments - 1; piece *= tailGrowth) {
    const next = starts[starts.length - 1] + Math.round(piece);
    if (next + piece > ceilings.length) break;
    starts.push(next);
  }
  const definedStarts = [...starts];
  starts.push(ceilings.length, space.words);
  return {
    starts: Int32Array.from(starts, (word) => word * 8),
    definedCount: definedStarts.length,
    ceilings: Float64Array.from([...definedStarts.map((word) => ceilings[word]), 0]),
    isFlat: Uint8Array.from([
      ...definedStarts.map((word, index) =>
        Number(word === starts[index + 1] || ceilings[word] === ceilings[starts[index + 1] - 1]),
      ),
      1,
    ]),
    pivot: ceilings[headWords],
  };
}
