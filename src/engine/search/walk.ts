import { callCost, Counter } from './counter';
import type { Goal } from './goal';
import { mayHoldWinner, planSegments, type Segments } from './segments';
import type { SearchSpace } from './space';

export interface WalkLimits {
  readonly maxLength: number;
  /** In counted words, not in time, so that results repeat. */
  readonly work: number;
  /** Called every few milliseconds with the share of the walk that is done. */
  readonly onProgress: (fraction: number) => void;
  /** Where threads share a walk: the next of its branches that nobody has taken. */
  readonly claimBranch?: () => number;
}

/** `dead`: nothing within the candidate's rows can win. `skipped`: it is not refined, but a narrower item may win. */
const [dead, skipped, alive] = [0, 1, 2];
const workBetweenReports = 5e6;

/** A depth-first walk over subgroups that prunes with an exact bound. A child tries only what survived in its parent. */
export class Walk {
  /** Candidates examined, and about how many a walk one condition deeper would add. */
  examined = 0;
  nextLevel = 0;

  private readonly segments: Segments;
  private readonly counter: Counter;
  /** By depth, the items that survived there. */
  private readonly survivors: Int32Array[];
  private readonly everyItem: Int32Array;
  private readonly diedInVisit: Float64Array;
  /** Covers the rounding of sums that were derived by subtraction. */
  private readonly slack: number;
  private nextReport = workBetweenReports;
  private fraction = 0;

  constructor(
    private readonly space: SearchSpace,
    private readonly goal: Goal,
    private readonly limits: WalkLimits,
  ) {
    this.segments = planSegments(goal, space);
    this.counter = new Counter(space, this.segments);
    this.everyItem = new Int32Array(space.items.count).map((_, item) => item);
    this.survivors = [];
    this.diedInVisit = new Float64Array(space.items.count + 1);
    this.slack = space.isExact
      ? 0
      : 1e-12 * 64 * space.ceilings.reduce((total, ceiling) => total + Math.abs(ceiling), 0);
  }

  get work(): number {
    return this.counter.work + this.examined * callCost;
  }

  /** Returns whether it finished within its work. */
  run(): boolean {
    this.counter.enter(0, -1);
    return this.visit(0, this.everyItem, 0, this.everyItem.length);
  }

  /** Offers every subgroup that adds one item to these. */
  extend(items: readonly number[]): void {
    const { familyEnd } = this.space.items;
    this.counter.enter(0, -1);
    items.forEach((item, index) => this.counter.enter(index + 1, item));
    const others = this.everyItem.filter((other) => items.every((item) => familyEnd[item] !== familyEnd[other]));
    this.sift(items.length, others, 0, others.length);
    this.limits.onProgress(0);
  }

  private visit(depth: number, items: Int32Array, from: number, to: number): boolean {
    const count = this.sift(depth, items, from, to);
    if (this.work > this.nextReport) {
      if (this.work > this.limits.work) return false;
      this.nextReport = this.work + workBetweenReports;
      this.limits.onProgress(this.fraction);
    }
    const survivors = this.survivors[depth];
    const { familyEnd } = this.space.items;
    const isLast = depth + 1 >= this.limits.maxLength;
    const claimBranch = depth === 0 ? this.limits.claimBranch : undefined;
    for (let index = 0, later = 0, claimed = -1; index < count; index++) {
      const item = survivors[index];
      while (later < count && survivors[later] < familyEnd[item]) later++;
      if (later === count) break;
      if (isLast) {
        this.nextLevel += count - later;
        continue;
      }
      if (claimBranch) {
        // By item, not by index: threads may differ in which items survive.
        while (claimed < item) claimed = claimBranch();
        if (claimed > item) continue;
      }
      // Early branches have the most items after them, so they are most of the work.
      if (depth === 0) this.fraction = 1 - (1 - index / count) ** Math.min(4, this.limits.maxLength);
      this.counter.enter(depth + 1, item);
      if (!this.visit(depth + 1, survivors, later, count)) return false;
    }
    return true;
  }

  /** Examines each item against the counter's subgroup, and returns how many are left in `survivors[depth]`. */
  private sift(depth: number, items: Int32Array, from: number, to: number): number {
    while (this.survivors.length <= depth) this.survivors.push(new Int32Array(this.everyItem.length));
    const survivors = this.survivors[depth];
    const { diedInVisit } = this;
    const { parent } = this.space.items;
    const { visit } = this.counter;
    let count = 0;
    for (let index = from; index < to; index++) {
      const item = items[index];
      const fate = diedInVisit[parent[item]] === visit ? dead : this.examine(item, depth + 1);
      if (fate === alive) survivors[count++] = item;
      else if (fate === dead) diedInVisit[item] = visit;
    }
    this.examined += to - from;
    return count;
  }

  private examine(item: number, length: number): number {
    const { counter, goal, space } = this;
    const { counts, sums } = counter;
    const { definedCount, ceilings, pivot } = this.segments;
    const head = counter.tally(item, 0);
    let defined = counts[head];
    let sum = sums[head] + this.slack;

    // Undefined outcomes count toward the least size for free.
    const undefinedRows = space.all.defined < space.all.rows ? counts[counter.tally(item, definedCount)] : 0;
    const least = Math.max(goal.leastDefined, goal.leastRows - undefinedRows);
    if (!mayHoldWinner(goal, space, pivot, sum - defined * pivot, least, length)) return dead;
    if (!goal.wantsRedundant && this.addsNothing(item, defined)) return skipped;

    for (let segment = 1; segment < definedCount; segment++) {
      const ceiling = ceilings[segment];
      const fewest = Math.max(defined, least);
      const most = space.all.defined;
      const mayWin =
        goal.admits(fewest, sum + (fewest - defined) * ceiling, length) ||
        goal.admits(most, sum + (most - defined) * ceiling, length);
      // With no row to spare, no part of it does better than the whole.
      if (!mayWin) return defined <= least ? dead : alive;
      const entry = counter.tally(item, segment);
      defined += counts[entry];
      sum += sums[entry];
    }
    if (defined < least) return dead;
    if (!goal.admits(defined, sum, length)) return alive;
    return goal.offer(counter.present(item, defined + undefinedRows, defined, sum)) ? alive : skipped;
  }

  /** Whether the item leaves the same rows as the subgroup alone, or as the wider item that was just examined. */
  private addsNothing(item: number, headCount: number): boolean {
    const { counter } = this;
    const parent = this.space.items.parent[item];
    const wider = counter.isKnown(parent, 0) ? parent : this.space.items.count;
    if (counter.counts[counter.tally(wider, 0)] !== headCount) return false;
    for (let segment = 1; segment <= this.segments.definedCount; segment++) {
      if (counter.counts[counter.tally(wider, segment)] !== counter.counts[counter.tally(item, segment)]) return false;
    }
    return true;
  }
}
