import type { Goal } from './goal';
import type { LikelihoodSettings } from './goals/most-likely';
import type { TopSettings } from './goals/top-subgroups';
import type { SearchSpace } from './space';

/** A goal that threads can pursue apart, with a result that does not depend on who walked which branch. */
export interface SharedGoal<Entry = unknown> extends Goal {
  readonly recipe: { kind: 'top'; settings: TopSettings } | { kind: 'likely'; settings: LikelihoodSettings };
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
  readonly recipe: SharedGoal['recipe'];
  readonly entries: readonly unknown[];
  readonly maxLength: number;
  /** On shared memory: the next branch that nobody has taken, and the highest bar of any thread. */
  readonly nextBranch: Int32Array;
  readonly bar: Float64Array;
}

/** Other threads. The engine has no way to start any, so its caller brings them. */
export interface Team {
  /** Offers them the walk while `walkHere` runs, and returns the entries of those that joined. */
  share(walk: SharedWalk, walkHere: () => void, onWait: () => void): unknown[];
}
