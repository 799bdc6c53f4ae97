import type { Candidate } from './goal';
import { countBoth, hashBoth, intersect, lastCount, weighBoth } from './kernel/kernel';
import { mostSegments, type Segments } from './segments';
import { momentsOfBoth, type SearchSpace } from './space';

/** What a call costs beside its words, in the work budget's unit of one counted word. */
export const callCost = 40;
const weighingCost = 2;

/**
 * Counts, segment by segment, the rows that an item shares with the subgroup in `path`. It touches as few words as it
 * can: a segment of the path is intersected only when asked for, and the last of some siblings gets what is left of
 * their parent.
 */
export class Counter implements Candidate {
  readonly path: Int32Array;
  /** By `item * mostSegments + segment`. A sum is an upper bound unless the space is exact. */
  readonly counts: Int32Array;
  readonly sums: Float64Array;
  /** Marks the entries that belong to the present subgroup. */
  visit = 0;
  work = 0;
  length = 0;
  rows = 0;
  defined = 0;

  private readonly visitOf: Float64Array;
  /** By depth, a bit for each segment of the path's bitset that is up to date. */
  private readonly readySegments: Uint8Array;
  private readonly pathAddresses: Int32Array;
  private depth = 0;
  private knownSum = NaN;
  private knownSquares = NaN;

  constructor(
    private readonly space: SearchSpace,
    private readonly segments: Segments,
  ) {
    const entries = (space.items.count + 1) * mostSegments;
    this.counts = new Int32Array(entries);
    this.sums = new Float64Array(entries);
    this.visitOf = new Float64Array(entries);
    this.path = new Int32Array(space.familyCount + 1);
    this.readySegments = new Uint8Array(space.familyCount + 1).fill(0xff, 0, 2);
    this.pathAddresses = Int32Array.from(this.readySegments, (_, depth) => space.scratchAddress + depth * space.stride);
    this.pathAddresses[0] = this.addressOf(space.items.count);
  }

  /** Makes the subgroup the first `depth - 1` items of the path and then `item`; at depth 0, all rows. */
  enter(depth: number, item: number): void {
    this.depth = depth;
    this.visit++;
    if (depth === 0) return;
    this.path[depth - 1] = item;
    if (depth === 1) this.pathAddresses[1] = this.addressOf(item);
    else this.readySegments[depth] = 0;
  }

  /** Returns the index of the item's entry in `counts` and `sums`. */
  tally(item: number, segment: number): number {
    const entry = item * mostSegments + segment;
    if (this.visitOf[entry] === this.visit) return entry;
    this.visitOf[entry] = this.visit;
    if (item === this.space.items.count || !this.space.items.closesParent[item] || !this.derive(item, segment)) {
      this.measure(item, segment);
    }
    return entry;
  }

  isKnown(item: number, segment: number): boolean {
    return this.visitOf[item * mostSegments + segment] === this.visit;
  }

  /** The subgroup with `item` added, for a goal. Every segment of the item must have been tallied. */
  present(item: number, rows: number, defined: number, upperSum: number): Candidate {
    this.path[this.depth] = item;
    this.length = this.depth + 1;
    this.rows = rows;
    this.defined = defined;
    this.knownSum = this.space.isExact ? upperSum : NaN;
    this.knownSquares = NaN;
    return this;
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
    return items.sort((left, right) => left - right);
  }

  fingerprint(): number {
    this.work += 4 * this.space.words;
    return hashBoth(this.pathAddresses[this.depth], this.addressOf(this.path[this.depth]), this.space.stride);
  }

  private addressOf(item: number): number {
    return this.space.itemsAddress + item * this.space.stride;
  }

  private findMoments(): void {
    this.work += 4 * this.space.words + (this.space.isExact ? 0 : 6 * this.defined);
    const itemAddress = this.addressOf(this.path[this.depth]);
    [this.knownSum, this.knownSquares] = momentsOfBoth(this.space, this.pathAddresses[this.depth], itemAddress);
  }

  private derive(item: number, segment: number): boolean {
    const { parent, previousSibling, count: everyRow } = this.space.items;
    if (parent[item] !== everyRow && !this.isKnown(parent[item], segment)) return false;
    let count = 0;
    let sum = 0;
    for (let sibling = previousSibling[item]; sibling >= 0; sibling = previousSibling[sibling]) {
      if (!this.isKnown(sibling, segment)) return false;
      count += this.counts[sibling * mostSegments + segment];
      sum += this.sums[sibling * mostSegments + segment];
    }
    const parentEntry = this.tally(parent[item], segment);
    this.counts[item * mostSegments + segment] = this.counts[parentEntry] - count;
    this.sums[item * mostSegments + segment] = this.sums[parentEntry] - sum;
    return true;
  }

  private measure(item: number, segment: number): void {
    const { starts, isFlat, ceilings } = this.segments;
    const entry = item * mostSegments + segment;
    const start = starts[segment];
    const size = starts[segment + 1] - start;
    if (!(this.readySegments[this.depth] & (1 << segment))) this.intersectPath(this.depth, segment);
    const subgroup = this.pathAddresses[this.depth] + start;
    if (isFlat[segment]) {
      const count = countBoth(subgroup, this.addressOf(item) + start, size);
      this.counts[entry] = count;
      this.sums[entry] = count * ceilings[segment];
      this.work += callCost + (size >> 3);
    } else {
      this.sums[entry] = weighBoth(subgroup, this.addressOf(item) + start, size, this.space.ceilingsAddress + start);
      this.counts[entry] = lastCount[0];
      this.work += callCost + weighingCost * (size >> 3);
    }
  }

  private intersectPath(depth: number, segment: number): void {
    if (!(this.readySegments[depth - 1] & (1 << segment))) this.intersectPath(depth - 1, segment);
    const start = this.segments.starts[segment];
    const size = this.segments.starts[segment + 1] - start;
    intersect(
      this.pathAddresses[depth - 1] + start,
      this.addressOf(this.path[depth - 1]) + start,
      size,
      this.pathAddresses[depth] + start,
    );
    this.readySegments[depth] |= 1 << segment;
    this.work += callCost + (size >> 3);
  }
}
