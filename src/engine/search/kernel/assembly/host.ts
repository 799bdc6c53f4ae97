// What the walk asks of `../../walk.ts`.

/** Writes the slope and the intercept of a line that stays below the goal's bar from `from` to `to` defined outcomes. */
export declare function fitBar(length: i32, from: i32, to: i32, address: usize): void;

/** The candidate's items are in the path, and its rows are in both bitsets. Returns whether to refine it. */
export declare function offer(length: i32, rows: i32, defined: i32, upperSum: f64, left: usize, right: usize): bool;

/** Returns whether to go on. */
export declare function pause(fraction: f64): bool;

/** The next item whose branch this thread is to walk. */
export declare function claimBranch(): i32;
