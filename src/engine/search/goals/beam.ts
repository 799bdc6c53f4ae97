import type { Tally } from '../../table/tally';
import type { Candidate, Goal } from '../goal';

interface Entry {
  items: number[];
  promise: number;
  rows: number;
}

/** Keeps the subgroups most worth extending, by z score, and passes each candidate on to the real goal. */
export class Beam implements Goal {
  readonly wantsRedundant = false;
  readonly leastRows: number;
  readonly leastDefined: number;
  readonly entries: Entry[] = [];
  private readonly mean: number;
  private leastPromise = 0;

  constructor(
    private readonly goal: Goal,
    all: Tally,
    private readonly width: number,
  ) {
    this.leastRows = goal.leastRows;
    this.leastDefined = Math.max(1, goal.leastDefined);
    this.mean = all.sum / all.defined;
  }

  admits(defined: number, sum: number, length: number): boolean {
    return this.promiseOf(defined, sum) > this.leastPromise || this.goal.admits(defined, sum, length);
  }

  offer(candidate: Candidate): boolean {
    const { rows, defined, length } = candidate;
    const sum = candidate.sum();
    if (rows >= this.goal.leastRows && this.goal.admits(defined, sum, length) && !this.goal.offer(candidate))
      return false;
    const promise = this.promiseOf(defined, sum);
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
