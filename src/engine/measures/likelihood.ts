import { varianceOf, type Tally } from '../table/tally';
import type { Tail } from './tail-test';

/** Plain data, so that other threads can score alike. */
export interface Likelihood extends Tail {
  /**
   * What a subgroup is compared on: `rates` of a yes/no outcome, `scales` of a loss, or the `means` of an outcome
   * whose spread may differ between regions although its mean does not.
   */
  readonly model: 'rates' | 'scales' | 'means';

  /** For `means`: the skewness of outcomes whose long tail points the other way, or 0. */
  readonly skew: number;
  /** How many times repeated rows overstate the evidence. Scores are divided by it. */
  readonly designEffect: number;
}

/** The log-likelihood ratio of a subgroup against the other rows; 0 where it is not higher than they are. */
export interface Scorer {
  /** Convex, and never below `score`. */
  readonly bound: (defined: number, sum: number) => number;
  readonly score: (tally: Tally) => number;
  /** Whether `score` reads a tally's squares, which cost a pass over the rows. */
  readonly needsSquares: boolean;
  /** For placing a subgroup's border. A studentised score alone would shed rows merely for being noisy. */
  readonly fit: (tally: Tally) => number;
}

type BoundedScore = Pick<Scorer, 'bound' | 'score'>;

const timesLog = (weight: number, value: number): number => (weight > 0 ? weight * Math.log(value) : 0);

/** The log-likelihood of so many ones at a rate. At their own it is minus the count times the entropy. */
export const binomialFit = (count: number, ones: number, rate = ones / count): number =>
  timesLog(ones, rate) + timesLog(count - ones, 1 - rate);

/** From the log-likelihood of a set of rows at its own mean. */
function likelihoodRatio(all: Tally, fit: (defined: number, sum: number) => number): BoundedScore {
  const together = fit(all.defined, all.sum);
  const bound = (defined: number, sum: number): number => {
    if (sum * all.defined <= defined * all.sum) return 0;
    // Only a bound asks about more than there is.
    if (defined >= all.defined) return sum - all.sum > 1e-9 * Math.abs(all.sum) ? Infinity : 0;
    return fit(defined, sum) + fit(all.defined - defined, all.sum - sum) - together;
  };
  return { bound, score: ({ defined, sum }) => (defined >= all.defined ? 0 : bound(defined, sum)) };
}

function ratesScorer(all: Tally): BoundedScore {
  // Only a bound asks about a subgroup that would leave the other rows fewer than no ones.
  return likelihoodRatio(all, (defined, ones) => (ones < 0 ? Infinity : binomialFit(defined, ones)));
}

/** Keeps rows with no loss at all from being infinitely unlikely. */
const lossOffset = 0.05;

/** Gamma losses, whose spread grows with their mean. A normal model would cut a bad region into its noisiest slivers. */
function scalesScorer(all: Tally, sign: number): BoundedScore {
  const offset = (lossOffset * sign * all.sum) / all.defined;
  const shape = ((sign * all.sum) / all.defined + offset) ** 2 / varianceOf(all);
  return likelihoodRatio(
    all,
    (defined, sum) => -shape * timesLog(defined, Math.max(offset * 1e-9, (sign * sum) / defined + offset)),
  );
}

/** Half the square of a t whose variances are each side's own, but never less than the overall one. */
function meansScorer(all: Tally, beyondZero: boolean, skew: number): BoundedScore {
  const isAgainstZero = beyondZero && all.sum < 0;
  const centre = isAgainstZero ? 0 : all.sum / all.defined;
  const squaresAbout = (defined: number, sum: number, squares: number): number =>
    (squares - 2 * centre * sum) / defined + centre ** 2;
  const overall = squaresAbout(all.defined, all.sum, all.squares);
  const scoreWith = (defined: number, sum: number, inside: number, outside: number): number => {
    const excess = sum - defined * centre;
    const share = isAgainstZero ? 0 : Math.min(1, defined / all.defined);
    const variance = defined * (1 - share) * ((1 - share) * inside + share * outside);
    return excess > 1e-9 * Math.sqrt(all.squares) ? excess ** 2 / (2 * variance) : 0;
  };
  return {
    bound: (defined, sum) => scoreWith(defined, sum, overall, overall),
    score: ({ defined, sum, squares }) => {
      if (defined >= all.defined) return 0;
      const outside = squaresAbout(all.defined - defined, all.sum - sum, all.squares - squares);
      const score = scoreWith(
        defined,
        sum,
        Math.max(overall, squaresAbout(defined, sum, squares)),
        Math.max(overall, outside),
      );
      // A group that happens to lack the long tail has both a high mean and a low spread. This is the first term of that.
      return score / (1 + (2 / 3) * skew * Math.sqrt((2 * score) / defined));
    },
  };
}

export function hasSpread(all: Tally): boolean {
  // Equal outcomes can leave a variance of mere rounding.
  return varianceOf(all) > (1e-12 * all.squares) / all.defined;
}

export function scorerOf({ model, sign, beyondZero, skew, designEffect }: Likelihood, all: Tally): Scorer {
  if (!hasSpread(all)) return { bound: () => 0, score: () => 0, fit: () => 0, needsSquares: false };
  const scorers = {
    rates: () => ratesScorer(all),
    scales: () => scalesScorer(all, sign),
    means: () => meansScorer(all, beyondZero, skew),
  };
  const { bound, score } = scorers[model]();
  const fit =
    model === 'means' ? (tally: Tally) => Math.sqrt(score(tally) * bound(tally.defined, tally.sum)) || 0 : score;
  return {
    needsSquares: model === 'means',
    bound: (defined, sum) => bound(defined, sum) / designEffect,
    score: (tally) => score(tally) / designEffect,
    fit: (tally) => fit(tally) / designEffect,
  };
}
