import { binValues } from '../../table/bins';
import { countUpTo } from '../../table/order';
import { RowSet } from '../../table/row-set';
import { sortedValues } from '../../table/statistics';
import { missingCode, type Codes } from '../../table/table';
import { addOutcome, combineTallies, emptyTally, meanOf, type Tally } from '../../table/tally';

import { pairOutcomes } from '../row-outcomes';

/** Rows whose predictions are alike. Band 0 holds those with none. */
export interface Bands {
  readonly codes: Codes;
  readonly count: number;
  /** Ascending; one between each two bands. */
  readonly cuts: readonly number[];
}

const leastBandRows = 40;
/** Cuts lie this far apart in the log-odds of their quantile, so bands are narrow at both ends. */
const bandStep = 0.25;
const mostSorted = 100_000;

export function bandsOf(predictions: Float64Array): Bands {
  const sorted = sortedValues(predictions, mostSorted);
  const cuts: number[] = [];
  const reach = Math.log(sorted.length / leastBandRows);
  for (let place = -reach, below = 0; place < reach; place += bandStep) {
    const cut = sorted[Math.floor(sorted.length / (1 + Math.exp(-place)))];
    const rows = countUpTo(sorted, cut);
    if (rows - below < leastBandRows || sorted.length - rows < leastBandRows) continue;
    cuts.push(cut);
    below = rows;
  }
  return { codes: binValues(predictions, cuts).codes, count: cuts.length + 2, cuts };
}

/** By band. `values` is by row of the table. */
export function tallyBands(
  { codes, count }: Bands,
  values: Float64Array,
  rows: RowSet,
  weights?: Float64Array,
): Tally[] {
  const tallies = Array.from({ length: count }, emptyTally);
  const indices = rows.indices();
  for (let index = 0; index < indices.length; index++)
    addOutcome(tallies[codes[indices[index]]], values[indices[index]], weights?.[indices[index]]);
  return tallies;
}

/** Never 0 or 1. */
export const smoothedRate = ({ sum, defined }: Tally): number => (sum + 0.5) / (defined + 1);

/** By band, the rate of ones, with neighbours pooled until it never falls: an isotonic regression. */
export function risingRates(bands: Bands, observed: Float64Array, weights?: Float64Array): number[] {
  const pools: { tally: Tally; size: number }[] = [];
  for (const tally of tallyBands(bands, observed, RowSet.all(observed.length), weights).slice(1)) {
    let pool = { tally, size: 1 };
    for (let last; (last = pools.at(-1)) && smoothedRate(last.tally) > smoothedRate(pool.tally); pools.pop())
      pool = { tally: combineTallies(last.tally, pool.tally), size: last.size + pool.size };
    pools.push(pool);
  }
  return [NaN, ...pools.flatMap(({ tally, size }) => new Array<number>(size).fill(smoothedRate(tally)))];
}

/** By row, its value less the mean that its band has in `among`, or else all of those have. */
export function surplusOverBands(
  bands: Bands,
  values: Float64Array,
  among: RowSet,
  weights?: Float64Array,
): Float64Array {
  const tallies = tallyBands(bands, values, among, weights);
  const overall = meanOf(tallies.reduce(combineTallies)) ?? 0;
  const means = tallies.map((tally, band) => (band === missingCode ? null : meanOf(tally)) ?? overall);
  return pairOutcomes(values, bands.codes, (value, band) => value - means[band]);
}
