import type { Team } from '../../model/team';
import type { Goal } from './goal';
import { MostLikely, type LikelihoodSettings } from './goals/most-likely';
import { TopSubgroups, type TopSettings } from './goals/top-subgroups';
import { claimMemory } from './kernel/kernel';
import type { SearchSpace } from './space';
import { Walk, type WalkLimits } from './walk';

/** A goal that threads can pursue apart, with a result that does not depend on who walked which branch. */
export interface SharedGoal<Entry = unknown> extends Goal {
  /** Enough for another thread to make the same goal. */
  readonly settings: TopSettings | LikelihoodSettings;
  readonly entries: readonly Entry[];
  /** What a subgroup must reach. Another thread's bar may be put here if it is higher. */
  bar: number;
  add(entry: Entry): void;
}

/** All that another thread needs in order to join a walk. */
export interface SharedWalk {
  readonly space: SearchSpace;
  /** The first thread's kernel memory, to be copied. */
  readonly memory: ArrayBufferLike;
  readonly settings: SharedGoal['settings'];
  readonly entries: readonly unknown[];
  readonly maxLength: number;
  /** On shared memory: the next branch that nobody has taken, and the highest bar of any thread. */
  readonly nextBranch: Int32Array;
  readonly bar: Float64Array;
}

export const isShareable = (goal: Goal): goal is SharedGoal => 'bar' in goal;

function takePart(
  { space, maxLength, nextBranch, bar }: SharedWalk,
  goal: SharedGoal,
  onProgress: WalkLimits['onProgress'],
): void {
  const walk = new Walk(space, goal, {
    maxLength,
    budget: Infinity,
    claimBranch: () => Atomics.add(nextBranch, 0, 1),
    onProgress: (fraction) => {
      // A lost update is harmless: every bar that was ever written is valid.
      const isRaised = bar[0] > goal.bar;
      bar[0] = goal.bar = Math.max(goal.bar, bar[0]);
      if (isRaised) walk.renew();
      onProgress(fraction);
    },
  });
  walk.run();
}

/** A complete walk, with its first conditions dealt out to the team's threads as they become free. */
export function walkTogether(
  team: Team,
  space: SearchSpace,
  goal: SharedGoal,
  { maxLength, onProgress }: WalkLimits,
): void {
  const walk = {
    ...{ space, maxLength, memory: claimMemory(space.byteLength), settings: goal.settings, entries: goal.entries },
    nextBranch: new Int32Array(new SharedArrayBuffer(4)),
    bar: new Float64Array(new SharedArrayBuffer(8)).fill(goal.bar),
  };
  const tickets = Array.from({ length: team.size }, () => team.offer(joinWalk, walk));
  try {
    takePart(walk, goal, onProgress);
    for (const ticket of tickets.filter((each) => !each.withdraw()))
      for (const entry of ticket.result(() => onProgress(1))) goal.add(entry);
  } finally {
    for (const ticket of tickets) ticket.close();
  }
}

/** Runs on a thread of the team. `checkIn` may throw to stop it. */
export function joinWalk(walk: SharedWalk, checkIn: () => void): readonly unknown[] {
  const { space, settings } = walk;
  new Uint8Array(claimMemory(space.byteLength)).set(new Uint8Array(walk.memory, 0, space.scratchAddress));
  const goal: SharedGoal = 'count' in settings ? new TopSubgroups(space, settings) : new MostLikely(space, settings);
  for (const entry of walk.entries) goal.add(entry);
  takePart(walk, goal, checkIn);
  return goal.entries;
}
