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

// A bound costs several logarithms, so its verdicts are remembered for small subgroups, which are cheap to count.
const rememberedSizes = 2048;
const rememberedLengths = 4;

/** The one subgroup with the highest score. */
export class MostLikely implements Goal {
  readonly wantsRedundant = false;
  readonly leastRows: number;
  readonly leastDefined: number;
  items: readonly number[] = [];
  score: number;

  private readonly highestRefused = new Float64Array(rememberedSizes * rememberedLengths).fill(-Infinity);
  private readonly lowestAdmitted = new Float64Array(rememberedSizes * rememberedLengths).fill(Infinity);

  constructor(private readonly settings: LikelihoodSettings) {
    this.leastRows = settings.minRows;
    this.leastDefined = settings.minDefined;
    this.score = settings.bar;
  }

  admits(defined: number, sum: number, length: number): boolean {
    const size = defined - this.leastDefined;
    if (size < 0 || size >= rememberedSizes || length > rememberedLengths) return this.beatsBest(defined, sum, length);
    const entry = (length - 1) * rememberedSizes + size;
    if (sum <= this.highestRefused[entry]) return false;
    if (sum >= this.lowestAdmitted[entry]) return true;
    const isAdmitted = this.beatsBest(defined, sum, length);
    (isAdmitted ? this.lowestAdmitted : this.highestRefused)[entry] = sum;
    return isAdmitted;
  }

  offer(candidate: Candidate): boolean {
    const { score, needsSquares, lengthPrice, itemPrices } = this.settings;
    const { rows, defined } = candidate;
    const items = candidate.items();
    const price = items.reduce((total, item) => total + lengthPrice + itemPrices[item], 0);
    const worth =
      score({ rows, defined, sum: candidate.sum(), squares: needsSquares ? candidate.squares() : NaN }) - price;
    if (worth > this.score) {
      [this.items, this.score] = [items, worth];
      this.lowestAdmitted.fill(Infinity);
    }
    return true;
  }

  private beatsBest(defined: number, sum: number, length: number): boolean {
    return this.settings.bound(defined, sum) > this.score + length * this.settings.lengthPrice;
  }
}
