import type { Candidate, Goal } from '../search/goal';
import { compareLists } from '../table/order';
import { RuleIndex, type MinedRule } from './rule-index';

export interface Thresholds {
  /** Rows that match both sides of a rule. */
  readonly leastRows: number;
  readonly confidence: number;
  /** By length, a log-likelihood ratio against the base rate under which a rule is not wanted. It never falls. */
  readonly leastEvidence?: readonly number[];
}

/** Rules that a later subset may yet make redundant need room too. */
const spareRoom = 2;

function shortestFirst(left: MinedRule, right: MinedRule): number {
  return left.items.length - right.items.length || right.hits - left.hits || compareLists(left.items, right.items);
}

/** Collects the rules of one bin that no subset makes redundant. Past `capacity` it keeps the shortest and widest. */
export class RuleGoal implements Goal {
  readonly wantsRedundant = false;
  readonly leastRows: number;
  readonly leastDefined: number;
  /** Rules of this length and longer may have been left out for want of room. */
  fullAtLength = Infinity;
  /** Until there is a rule: the highest confidence that fell short. */
  nearest = 0;

  private readonly confidence: number;
  private readonly leastHitsByLength: Float64Array;
  private leastHitsWhenFull = 0;
  private index = new RuleIndex();
  private rules: MinedRule[] = [];

  constructor(
    private readonly bin: number,
    /** The confidence of the rule with no condition. */
    private readonly baseRate: number,
    { leastRows, confidence, leastEvidence = [] }: Thresholds,
    private readonly capacity: number,
  ) {
    this.leastRows = this.leastDefined = leastRows;
    this.confidence = confidence;
    // No hit adds more to that ratio than the log of the base rate.
    this.leastHitsByLength = Float64Array.from(leastEvidence, (evidence) => evidence / -Math.log(baseRate));
  }

  admits(defined: number, sum: number, length: number): boolean {
    if (sum < this.leastRows || length > this.fullAtLength) return false;
    if (length === this.fullAtLength && sum < this.leastHitsWhenFull) return false;
    if (length < this.leastHitsByLength.length && sum < this.leastHitsByLength[length]) return false;
    const confidence = sum / defined;
    return confidence > this.baseRate && (confidence >= this.confidence || confidence > this.nearest);
  }

  offer(candidate: Candidate): boolean {
    const { rows } = candidate;
    const hits = candidate.sum();
    const confidence = hits / rows;
    if (confidence < this.confidence) {
      this.nearest = confidence;
      return true;
    }
    this.nearest = 1;
    const rule = { items: candidate.items(), bin: this.bin, rows, hits };
    const subset = this.index.asGoodSubset(rule);
    // Where a subset misses the same rows, it is as good under any further condition too.
    if (subset) return subset.rows - subset.hits > rows - hits;
    if (this.index.add(rule)) this.rules.push(rule);
    if (this.rules.length > spareRoom * this.capacity) this.makeRoom();
    return hits < rows;
  }

  /** Shortest first. A walk can reach a rule before its subsets, so redundancy is settled only here. */
  settle(): MinedRule[] {
    this.rules = this.rules.filter((rule) => !this.index.asGoodSubset(rule));
    this.rules.sort(shortestFirst);
    if (this.rules.length > this.capacity) {
      const firstCut = this.rules[this.capacity];
      this.fullAtLength = firstCut.items.length;
      this.leastHitsWhenFull = firstCut.hits + 1;
      this.rules.length = this.capacity;
    }
    return this.rules;
  }

  private makeRoom(): void {
    const kept = this.settle();
    this.index = new RuleIndex();
    for (const rule of kept) this.index.add(rule);
  }
}
