import { skewAgainst, TailTest } from '../measures/tail-test';

import { meanOf } from '../table/tally';
import type { Periods } from './comparable';
import type { Mix } from './mix';

/**
 * By row: its value less its stratum's mean, times its period less its stratum's share of audited rows. Over a subgroup
 * this adds up to the change within its strata, and a change of their shares adds nothing. A novel row is set against the whole reference.
 */
export function changeTerms(values: Float64Array, { now, before }: Periods, { strata, novel }: Mix): Float64Array {
  const terms = new Float64Array(values.length);
  for (const stratum of strata) {
    const tally = stratum.tally(values);
    const [mean, share] = [meanOf(tally) ?? 0, stratum.and(now).tally(values).defined / tally.defined];
    for (const row of stratum.indices()) terms[row] = (values[row] - mean) * (+now.has(row) - share);
  }
  const was = meanOf(before.tally(values)) ?? 0;
  for (const row of novel.indices()) terms[row] = ((values[row] - was) * before.size) / values.length;
  return terms;
}

/** For subgroups whose values have risen, or with `sign` -1 fallen. */
export function changeTest(terms: Float64Array, sign: 1 | -1): TailTest {
  const values = sign > 0 ? terms : terms.map((term) => -term);
  return new TailTest({ sign, beyondZero: true, model: 'means', skew: skewAgainst(values), designEffect: 1 }, values);
}
