import { lineUnderBar } from './bar';
import type { Candidate, Goal } from './goal';
import { claimMemory, hashBoth, kernel, setHost, type KernelHost } from './kernel/kernel';
import { planSegments } from './segments';
import { momentsOfBoth, type SearchSpace } from './space';

export interface WalkLimits {
  readonly maxLength: number;
  /** In counted words, so that results repeat; about two billion take a second. Infinity lifts it. */
  readonly budget: number;
  /** Called every millisecond or so with the share of the walk that is done. */
  readonly onProgress: (fraction: number) => void;
  /** Where threads share a walk: the next of its branches that nobody has taken. */
  readonly claimBranch?: () => number;
}

/** What handing a candidate to the goal costs, in counted words. */
const offerCost = 400;
/** The kernel's copy of the bar is renewed after so many offers, if no pause comes first. */
const offersPerRenewal = 64;

/** Runs the kernel's walk (see `kernel/assembly/walk.ts`) for a goal. It is valid until this thread makes another. */
export class Walk implements KernelHost, Candidate {
  length = 0;
  rows = 0;
  defined = 0;
  upperSum = 0;

  private readonly numbers: Float64Array;
  private readonly path: Int32Array;
  private left = 0;
  private right = 0;
  private knownSum = NaN;
  private knownSquares = NaN;
  private offersSinceRenewal = 0;
  private ownWork = 0;

  constructor(
    private readonly space: SearchSpace,
    private readonly goal: Goal,
    private readonly limits: WalkLimits,
  ) {
    const { items, byteLength } = space;
    const depths = limits.maxLength + 1;
    const end = byteLength + kernel.workspaceSize(items.count, depths);
    const memory = claimMemory(end);
    this.numbers = new Float64Array(memory, 0, Math.floor(end / 8));
    this.path = new Int32Array(memory, byteLength, depths);
    setHost(this);
    kernel.setSpace(byteLength, items.count, depths, space.itemsAddress, space.stride);
    for (let item = 0; item < items.count; item++) {
      kernel.linkItem(
        item,
        items.parent[item],
        items.previousSibling[item],
        items.closesParent[item],
        items.familyEnd[item],
      );
    }
    this.renew();
    planSegments(goal, space);
    kernel.resetCounts();
  }

  get work(): number {
    return Number(kernel.work.value) + this.ownWork;
  }

  /** How many times the candidates examined so far a walk one condition deeper would add. */
  get growth(): number {
    return kernel.nextLevel.value / kernel.examined.value;
  }

  /** Walks the refinements of these items. Returns whether it finished within its budget. */
  run(items: readonly number[] = []): boolean {
    kernel.enter(0, 0);
    items.forEach((item, index) => kernel.enter(index + 1, item));
    return kernel.walk(this.limits.maxLength, this.limits.claimBranch !== undefined) === 1;
  }

  fitBar(length: number, from: number, to: number, address: number): void {
    this.numbers.set(lineUnderBar(this.goal, this.space, length, from, to), address / 8);
  }

  offer(length: number, rows: number, defined: number, upperSum: number, left: number, right: number): boolean {
    this.ownWork += offerCost;
    if (++this.offersSinceRenewal > offersPerRenewal) this.renew();
    if (rows < this.goal.leastRows || !this.goal.admits(defined, upperSum, length)) return true;
    this.length = length;
    this.rows = rows;
    this.defined = defined;
    this.upperSum = upperSum;
    this.left = left;
    this.right = right;
    this.knownSum = this.space.isExact ? upperSum : NaN;
    this.knownSquares = NaN;
    return this.goal.offer(this);
  }

  pause(fraction: number): boolean {
    if (this.offersSinceRenewal > 0) this.renew();
    // Early branches have the most items after them, so they are most of the work.
    this.limits.onProgress(1 - (1 - fraction) ** Math.min(4, this.limits.maxLength));
    return this.work <= this.limits.budget;
  }

  claimBranch(): number {
    return this.limits.claimBranch?.() ?? 0;
  }

  sum(): number {
    if (Number.isNaN(this.knownSum)) this.findMoments();
    return this.knownSum;
  }

  squares(): number {
    if (Number.isNaN(this.knownSquares)) this.findMoments();
    return this.knownSquares;
  }

  items(): number[] {
    const items: number[] = [];
    for (let index = 0; index < this.length; index++) items.push(this.path[index]);
    return items.sort((first, second) => first - second);
  }

  fingerprint(): number {
    this.ownWork += 4 * this.space.words;
    return hashBoth(this.left, this.right, this.space.stride);
  }

  private findMoments(): void {
    this.ownWork += 4 * this.space.words + (this.space.isExact ? 0 : 6 * this.defined);
    [this.knownSum, this.knownSquares] = momentsOfBoth(this.space, this.left, this.right);
  }

  /** Tells the kernel that the goal may have changed. */
  renew(): void {
    const { leastRows, leastDefined, wantsRedundant } = this.goal;
    kernel.setGoal(leastRows, leastDefined, wantsRedundant);
    this.offersSinceRenewal = 0;
  }
}
