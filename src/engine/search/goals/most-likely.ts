import type { Tally } from '../../outcomes/estimate';
import type { Candidate, Goal } from '../goal';

export interface LikelihoodSettings {
  /** Convex, and never below `score`. */
  readonly bound: (defined: number, sum: number) => number;
  readonly score: (tally: Tally) => number;
  readonly needsSquares: boolean;
  readonly minRows: number;
  readonly minDefined: number;
  /** Taken off the score for each condition, and for certain items. */
  readonly lengthPrice: number;
  readonly itemPrices: readonly number[];
  /** Scores up to this are of no interest. */
  readonly bar: number;
}

/** The one subgroup with the highest score. */
export class MostLikely implements Goal {
  readonly wantsRedundant = false;
  readonly leastRows: number;
  readonly leastDefined: number;
  items: readonly number[] = [];
  score: number;

  constructor(private readonly settings: LikelihoodSettings) {
    this.leastRows = settings.minRows;
    this.leastDefined = settings.minDefined;
    this.score = settings.bar;
  }

  admits(defined: number, sum: number, length: number): boolean {
    return this.settings.bound(defined, sum) > this.score + length * this.settings.lengthPrice;
  }

  offer(candidate: Candidate): boolean {
    const { score, needsSquares, lengthPrice, itemPrices } = this.settings;
    const { rows, defined } = candidate;
    const items = candidate.items();
    const price = items.reduce((total, item) => total + lengthPrice + itemPrices[item], 0);
    const worth =
      score({ rows, defined, sum: candidate.sum(), squares: needsSquares ? candidate.squares() : NaN }) - price;
    if (worth > this.score) [this.items, this.score] = [items, worth];
    return true;
  }
}
