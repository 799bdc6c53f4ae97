import { scorerOf, type Scorer, type Likelihood } from '../../measures/likelihood';
import { compareLists } from '../../table/order';
import type { Candidate } from '../goal';
import type { SharedGoal } from '../shared-walk';
import type { SearchSpace } from '../space';

export interface LikelihoodSettings {
  readonly likelihood: Likelihood;
  readonly minRows: number;
  readonly minDefined: number;
  /** Taken off the score for each condition, and for certain items. */
  readonly lengthPrice: number;
  readonly itemPrices: readonly number[];
  /** Scores up to this are of no interest. */
  readonly bar: number;
}

export interface Scored {
  readonly items: readonly number[];
  readonly score: number;
}

/** Keeps rounding from losing a tie. */
const allowance = 1e-9;

/** The one subgroup with the highest score. */
export class MostLikely implements SharedGoal<Scored> {
  readonly wantsRedundant = false;
  readonly leastRows: number;
  readonly leastDefined: number;
  /** With no items until something beats the bar. */
  best: Scored;
  bar: number;
  private readonly scorer: Scorer;

  constructor(
    space: SearchSpace,
    readonly settings: LikelihoodSettings,
  ) {
    this.leastRows = settings.minRows;
    this.leastDefined = settings.minDefined;
    this.bar = settings.bar;
    this.best = { items: [], score: settings.bar };
    this.scorer = scorerOf(settings.likelihood, space.all);
  }

  get entries(): Scored[] {
    return [this.best];
  }

  admits(defined: number, sum: number, length: number): boolean {
    return this.scorer.bound(defined, sum) + allowance > this.bar + length * this.settings.lengthPrice;
  }

  offer(candidate: Candidate): boolean {
    const { lengthPrice, itemPrices } = this.settings;
    const { rows, defined } = candidate;
    const items = candidate.items();
    const price = items.reduce((total, item) => total + lengthPrice + itemPrices[item], 0);
    const squares = this.scorer.needsSquares ? candidate.squares() : NaN;
    this.add({ items, score: this.scorer.score({ rows, defined, sum: candidate.sum(), squares }) - price });
    return true;
  }

  add(entry: Scored): void {
    const { items, score } = this.best;
    if (entry.score > score || (entry.score === score && compareLists(entry.items, items) < 0)) this.best = entry;
    this.bar = Math.max(this.bar, this.best.score);
  }
}
