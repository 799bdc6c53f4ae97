import { shuffler } from 'd3-array';
import type { Random } from '../table/random';
import { tallyOf, varianceOf, type Tally } from '../table/tally';
import type { Likelihood } from './likelihood';
import type { Spread } from './outliers';

/** One side of a test. */
export interface Tail {
  /** -1 where lower values are looked for. */
  readonly sign: 1 | -1;
  /** A subgroup must also lie beyond zero: being less improved than the rest is no regression. */
  readonly beyondZero: boolean;
}

/** What a proxy is like where there is nothing to find. */
export type Noise = Pick<Likelihood, 'model'> & { readonly isSkewed?: boolean };

/**
 * Losses are capped at their reach, so that a few huge ones cannot make a finding. A studentised score tames outliers
 * by itself, and capping a skewed outcome moves its mean, so its cap is this many times further out.
 */
const meansCapFactor = 5;
const mostSkew = 3;

/** The test of one tail: a proxy turned so that higher is wanted and capped, with its score and its null. */
export class TailTest {
  readonly tally: Tally;

  constructor(
    readonly likelihood: Likelihood,
    /** By row. */
    readonly values: Float64Array,
  ) {
    this.tally = tallyOf(values);
  }

  /** The rows that carry evidence: the rarer answer of a yes/no outcome, else any that is not zero. */
  get informativeRows(): number {
    const nonZero = this.values.reduce((count, value) => count + +(Math.abs(value) > 0), 0);
    return this.likelihood.model === 'rates' ? Math.min(nonZero, this.tally.defined - nonZero) : nonZero;
  }

  withDesignEffect(designEffect: number): TailTest {
    return designEffect === 1 ? this : new TailTest({ ...this.likelihood, designEffect }, this.values);
  }

  /** The same rows with nothing to find. A permutation parts the copies of a row, and flipped signs leave no skew. */
  resample(random: Random): TailTest {
    const { likelihood, values, tally } = this;
    const plain = { ...likelihood, designEffect: 1, skew: 0 };
    if (likelihood.model === 'trials') {
      // A yes/no residual of variance 1 is either this value or its partner, and the value tells how likely each is.
      return new TailTest(
        plain,
        values.map((value) => (random() * (1 + value ** 2) < 1 ? value : -1 / value)),
      );
    }
    if (likelihood.model === 'means') {
      // Unlike a permutation, this leaves each region its own spread.
      const centre = likelihood.beyondZero && tally.sum < 0 ? 0 : tally.sum / tally.defined;
      return new TailTest(
        plain,
        values.map((value) => (random() < 0.5 ? value - centre : centre - value)),
      );
    }
    const defined = shuffler(random)(values.filter((value) => !Number.isNaN(value)));
    let next = 0;
    return new TailTest(
      plain,
      values.map((value) => (Number.isNaN(value) ? value : defined[next++])),
    );
  }

  /** The metric's value on rows whose mean here is `mean`, where it is `overall` on all rows. */
  valueAt(mean: number, overall: number): number {
    const usual = this.tally.sum / this.tally.defined;
    const { model, sign } = this.likelihood;
    return model === 'scales' ? (overall * mean) / usual : overall + sign * (mean - usual);
  }
}

/** The skewness of the values where their long tail points away from the wanted direction; else 0. */
function skewAgainst(values: Float64Array): number {
  const all = tallyOf(values);
  const mean = all.sum / all.defined;
  let cubes = 0;
  for (let row = 0; row < values.length; row++) {
    const gap = values[row] - mean;
    cubes += gap * gap * gap || 0;
  }
  return Math.min(mostSkew, Math.max(0, -cubes / all.defined / varianceOf(all) ** 1.5 || 0));
}

export function tailTest(
  proxy: Float64Array,
  { centre, reach }: Pick<Spread, 'centre' | 'reach'>,
  tail: Tail,
  { model, isSkewed }: Noise,
): TailTest {
  const cap = model === 'trials' ? Infinity : reach * (model === 'scales' ? 1 : meansCapFactor);
  const { sign } = tail;
  const offset = model === 'rates' && sign < 0 ? 1 : 0;
  const values = new Float64Array(proxy.length);
  for (let row = 0; row < values.length; row++)
    values[row] = offset + sign * Math.max(-cap, Math.min(cap, proxy[row] - centre));
  return new TailTest({ ...tail, model, skew: isSkewed ? skewAgainst(values) : 0, designEffect: 1 }, values);
}
