import { usualLimits } from '../../model/options/table';
import { varianceOf, type Tally } from '../table/tally';
import type { Tail } from './tail-test';

/** Plain data, so that other threads can score alike. */
export interface Likelihood extends Tail {
  /**
   * What a subgroup is compared on: `rates` of a yes/no outcome, `scales` of a loss, or the `means` of an outcome
   * whose spread may differ between regions although its mean does not. `trials` and `counts` are the
   * standardised residuals of yes/no events and of counts, whose spread the model's own output gives.
   */
  readonly model: 'rates' | 'scales' | 'means' | 'trials' | 'counts';

  /** For `means`: the skewness of outcomes whose long tail points the other way, or 0. */
  readonly skew: number;
  /** How many times copies of a row overstate the evidence after whitening. Scores are divided by it. */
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

type BoundedScore = Pick<Scorer, 'bound' | 'score'> & Partial<Pick<Scorer, 'fit'>>;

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

/**
 * Half the square of a t. A side's variance is the overall one, plus the share `trust` of what its own exceeds that by.
 * A third makes it the Poisson likelihood ratio to the second order, and holds for any skew (Delyon's inequality).
 */
function meansScorer(all: Tally, { beyondZero, skew }: Likelihood, trust: number): BoundedScore {
  const isAgainstZero = beyondZero && all.sum < 0;
  const centre = isAgainstZero ? 0 : all.sum / all.defined;
  const squaresAbout = (defined: number, sum: number, squares: number): number =>
    (squares - 2 * centre * sum) / defined + centre ** 2;
  const overall = squaresAbout(all.defined, all.sum, all.squares);
  const trusted = (own: number): number => overall + trust * Math.max(0, own - overall);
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
      const [inside, outside] = [
        squaresAbout(defined, sum, squares),
        squaresAbout(all.defined - defined, all.sum - sum, all.squares - squares),
      ];
      const score = scoreWith(defined, sum, trusted(inside), trusted(outside));
      // A group that happens to lack the long tail has both a high mean and a low spread. This is the first term of that.
      return score / (1 + (2 / 3) * skew * Math.sqrt((2 * score) / defined));
    },
  };
}

/**
 * What turns half a squared z into a Poisson likelihood ratio, where `ratio` times as many events happen as expected
 * (Bennett's function). For the residuals of rare events, that is also the ratio of their squares.
 */
function poissonFactor(ratio: number): number {
  const change = ratio - 1;
  return Math.abs(change) < 1e-4 ? 1 : (2 * (timesLog(ratio, ratio) - change)) / change ** 2;
}

function studentisedScorer(all: Tally, likelihood: Likelihood): BoundedScore {
  const { bound, score } = meansScorer(all, likelihood, 1);
  return { bound, score, fit: (tally) => Math.sqrt(score(tally) * bound(tally.defined, tally.sum)) || 0 };
}

/** Its score understates a deep fall in events, as its bound demands. A border that was placed by it would take in sound rows. */
function eventsScorer(all: Tally, likelihood: Likelihood): BoundedScore {
  const { bound, score } = meansScorer(all, likelihood, 1 / 3);
  const fit = ({ defined, sum, squares }: Tally): number =>
    bound(defined, sum) * poissonFactor((squares * all.defined) / (defined * all.squares)) || 0;
  return { bound, score, fit };
}

export function hasSpread(all: Tally): boolean {
  // Equal outcomes can leave a variance of mere rounding.
  return varianceOf(all) > (1e-12 * all.squares) / all.defined;
}

export function scorerOf(likelihood: Likelihood, all: Tally): Scorer {
  const { model, sign, designEffect } = likelihood;
  if (!hasSpread(all)) return { bound: () => 0, score: () => 0, fit: () => 0, needsSquares: false };
  const scorers: Record<Likelihood['model'], () => BoundedScore> = {
    rates: () => ratesScorer(all),
    scales: () => scalesScorer(all, sign),
    means: () => studentisedScorer(all, likelihood),
    trials: () => eventsScorer(all, likelihood),
    counts: () => eventsScorer(all, likelihood),
  };
  const { bound, score, fit = score } = scorers[model]();
  // There are as many more places for a small subgroup as it is smaller.
  const usualRows = usualLimits.support * all.rows;
  const priceOf = ({ rows }: Tally): number => (rows >= usualRows ? 0 : Math.log(usualRows / rows));
  return {
    needsSquares: model !== 'rates' && model !== 'scales',
    bound: (defined, sum) => bound(defined, sum) / designEffect,
    score: (tally) => score(tally) / designEffect - priceOf(tally),
    fit: (tally) => fit(tally) / designEffect - priceOf(tally),
  };
}
