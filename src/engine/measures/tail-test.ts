import { shuffler } from 'd3-array';
import type { Random } from '../table/random';
import { countUnits, sandwichOf, takeUnit, type Unit } from '../table/design';
import { RowSet } from '../table/row-set';
import { sampleRows } from '../table/statistics';
import { take } from '../table/table';
import { meanOf, tallyOf, varianceOf, weightedTally, type Tally } from '../table/tally';
import type { Likelihood } from './likelihood';
import type { Spread } from './outliers';
import { weighed } from './statistic';

/** One side of a test. */
export interface Tail {
  /** -1 where lower values are looked for. */
  readonly sign: 1 | -1;
  /** A subgroup must also lie beyond zero: being less improved than the rest is no regression. */
  readonly beyondZero: boolean;
  /** In a comparison of biases: the side of zero on which the worse model's residuals lie. */
  readonly lean?: 1 | -1;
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
    readonly units: readonly Unit[] = [],
  ) {
    this.tally = tallyOf(values);
  }

  /** The rows that carry evidence: the rarer answer of a yes/no outcome, else any that is not zero. */
  get informativeRows(): number {
    const nonZero = this.values.reduce((count, value) => count + +(Math.abs(value) > 0), 0);
    return this.likelihood.model === 'rates' ? Math.min(nonZero, this.tally.defined - nonZero) : nonZero;
  }

  /** By row, before any whitening. */
  get rawValues(): Float64Array {
    return this.values;
  }

  /** The test for a search of only these rows. */
  among(rows: RowSet): TailTest;
  among(): TailTest {
    return this;
  }

  /** At least this share of the rows, on which chance reaches as high as on all. */
  sampleOf(share: number): Uint32Array {
    return sampleRows(this.values.length, Math.ceil(share * this.values.length));
  }

  take(rows: Uint32Array): TailTest {
    return new TailTest(
      this.likelihood,
      take(this.values, rows),
      this.units.map((unit) => takeUnit(unit, rows)),
    );
  }

  /** How many times the units of these rows overstate their score, as where each unit has a slope of its own. */
  overstatement(set: RowSet): number {
    const { values, units, likelihood } = this;
    if (units.length === 0) return 1;
    const rows = set.indices();
    const tally = weightedTally(values, rows);
    const [{ periods }] = units;
    const sides = periods ? [0, 1].map((period) => rows.filter((row) => periods[row] === period)) : [rows];
    const centres = sides.map((side) => meanOf(weightedTally(values, side)) ?? 0);
    const residuals = take(values, rows).map((value, at) => value - centres[periods?.[rows[at]] ?? 0]);
    const { variance, freedom, pooledFreedom = freedom } = sandwichOf(residuals, rows, { units });
    const ratio = variance / (tally.defined * varianceOf(tally) * likelihood.designEffect);
    // Up to two standard errors of that are its own noise.
    return Math.max(1, ratio - 2 * Math.sqrt(2 / pooledFreedom) || 1);
  }

  /**
   * The likelihood ratio of the cluster-robust t of these rows against the others of `among`, before whitening. That
   * shrinks a cause in whole shops, but not how their days differ from other shops', which `overstatement` then overrates.
   */
  robustScore(set: RowSet, among: RowSet): number {
    const { rawValues: values, units } = this;
    if (units.filter(({ isInner }) => !isInner).length < 2 || units[0].periods) return 0;
    const [rows, all] = [set.indices(), among.indices()];
    const [inside, outside] = [set, among.without(set)].map((side) => side.tally(values));
    const influences = Float64Array.from(all, (row) =>
      set.has(row)
        ? (values[row] - inside.sum / inside.defined) / inside.defined
        : (outside.sum / outside.defined - values[row]) / outside.defined,
    );
    const { variance, pooledFreedom = 0 } = sandwichOf(influences, all, { units });
    const freedom = Math.min(pooledFreedom, ...units.map((unit) => countUnits(unit, rows) - 1));
    const gap = Math.max(0, inside.sum / inside.defined - outside.sum / outside.defined);
    return (freedom / 2) * Math.log1p(gap ** 2 / variance / freedom) || 0;
  }

  /** Each row counts by its weight. That leaves no yes/no outcome, and a spread that only a permutation keeps. */
  weighedBy(weights?: Float64Array): TailTest {
    if (!weights) return this;
    const { likelihood, values } = this;
    const centre = meanOf(weightedTally(values, RowSet.all(values.length).indices(), weights)) ?? 0;
    const model = likelihood.model === 'means' ? 'means' : 'counts';
    return new TailTest({ ...likelihood, model }, weighed(values, centre, weights));
  }

  /** The same rows with nothing to find. Flipped signs leave no skew. */
  resample(random: Random): TailTest {
    return new TailTest({ ...this.likelihood, skew: 0 }, this.nullValues(random), this.units);
  }

  protected nullValues(random: Random): Float64Array {
    const { likelihood, values, tally } = this;
    // A yes/no residual of variance 1 is either this value or its partner, and the value tells how likely each is.
    if (likelihood.model === 'trials')
      return values.map((value) => (random() * (1 + value ** 2) < 1 ? value : -1 / value));
    if (likelihood.model === 'means') {
      // Unlike a permutation, this leaves each region its own spread.
      const centre = likelihood.beyondZero && tally.sum < 0 ? 0 : tally.sum / tally.defined;
      return values.map((value) => (random() < 0.5 ? value - centre : centre - value));
    }
    const defined = shuffler(random)(values.filter((value) => !Number.isNaN(value)));
    let next = 0;
    return values.map((value) => (Number.isNaN(value) ? value : defined[next++]));
  }

  /** The metric's value on rows whose mean here is `mean`, where it is `overall` on all rows. */
  valueAt(mean: number, overall: number): number {
    const usual = this.tally.sum / this.tally.defined;
    const { model, sign } = this.likelihood;
    return model === 'scales' ? (overall * mean) / usual : overall + sign * (mean - usual);
  }
}

/** The skewness of the values where their long tail points away from the wanted direction; else 0. */
export function skewAgainst(values: Float64Array): number {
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
  return new TailTest(
    { sign, beyondZero: tail.beyondZero, model, skew: isSkewed ? skewAgainst(values) : 0, designEffect: 1 },
    values,
  );
}
