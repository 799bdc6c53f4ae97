/** Work on plain data that any thread can do. `checkIn` throws once nobody waits for the result. */
export type Task<Input, Result> = (input: Input, checkIn: () => void) => Result;

/** A task that waits for a thread, or has one. */
export interface Ticket<Result> {
  /** Takes the task back unless a thread has begun it. Returns whether none ever will. */
  withdraw(): boolean;
  isDone(): boolean;
  /** Blocks until a task that could not be withdrawn is done. `onWait` may throw. */
  result(onWait: () => void): Result;
  /** Call once in the end, whatever has happened. */
  close(): void;
}

/** Other threads. The engine and the readers have no way to start any, so their caller brings them. */
export interface Team {
  readonly size: number;
  /** Threads are offered tasks in turn. */
  offer<Input, Result>(task: Task<Input, Result>, input: Input): Ticket<Result>;
}
