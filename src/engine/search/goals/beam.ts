import type { Candidate, Goal } from '../goal';

interface Entry {
  items: number[];
  promise: number;
  rows: number;
}

/**
 * Keeps the subgroups most worth extending, and passes each candidate on to the real goal. It goes by the z score of upper
 * sums, which cost nothing more and err alike for all.
 */
export class Beam implements Goal {
  readonly wantsRedundant = false;
  readonly leastRows: number;
  readonly leastDefined: number;
  readonly entries: Entry[] = [];
  private leastPromise = 0;

  constructor(
    private readonly goal: Goal,
    /** Of all rows, as upper sums give it. */
    private readonly mean: number,
    private readonly width: number,
  ) {
    this.leastRows = goal.leastRows;
    this.leastDefined = Math.max(1, goal.leastDefined);
  }

  admits(defined: number, sum: number, length: number): boolean {
    return this.promiseOf(defined, sum) > this.leastPromise || this.goal.admits(defined, sum, length);
  }

  offer(candidate: Candidate): boolean {
    const { rows, defined, length, upperSum } = candidate;
    const mayWin = rows >= this.goal.leastRows && this.goal.admits(defined, upperSum, length);
    if (mayWin && this.goal.admits(defined, candidate.sum(), length) && !this.goal.offer(candidate)) return false;
    const promise = this.promiseOf(defined, upperSum);
    if (promise <= this.leastPromise || this.entries.some((entry) => entry.promise === promise && entry.rows === rows))
      return true;
    const place = this.entries.findIndex((entry) => entry.promise < promise);
    this.entries.splice(place < 0 ? this.entries.length : place, 0, { items: candidate.items(), promise, rows });
    if (this.entries.length > this.width) this.entries.pop();
    if (this.entries.length === this.width) this.leastPromise = this.entries[this.width - 1].promise;
    return true;
  }

  /** The square of the z score, up to a constant, and with its sign. */
  private promiseOf(defined: number, sum: number): number {
    const excess = sum - defined * this.mean;
    return (excess * Math.abs(excess)) / defined;
  }
}
