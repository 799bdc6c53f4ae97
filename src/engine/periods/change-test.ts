import { skewAgainst, TailTest } from '../measures/tail-test';
import type { Adjustment } from './adjustment';

/**
 * For subgroups whose values have risen, or with `sign` -1 fallen. Each row gives its value less the expected one, times
 * its period less its chance of that. Over a subgroup this adds up to the change on like rows, and a change of mix adds nothing.
 */
export function changeTest(
  values: Float64Array,
  isNow: Float64Array,
  { chances, expected }: Adjustment,
  sign: 1 | -1,
): TailTest {
  const terms = new Float64Array(values.length);
  for (let row = 0; row < terms.length; row++)
    terms[row] = sign * (values[row] - expected[row]) * (isNow[row] - chances[row]);
  return new TailTest({ sign, beyondZero: true, model: 'means', skew: skewAgainst(terms), designEffect: 1 }, terms);
}

/**
 * For audited rows that leave what the whole reference expects of them. It is spared the noise of a subgroup's own reference
 * rows, so it has twice the evidence. But it cannot tell a change from a weakness that the expectation lacks.
 */
export function surplusTest(
  values: Float64Array,
  isNow: Float64Array,
  { expected }: Adjustment,
  sign: 1 | -1,
): TailTest {
  const surplus = values.map((value, row) => (isNow[row] ? sign * (value - expected[row]) : NaN));
  return new TailTest({ sign, beyondZero: true, model: 'counts', skew: 0, designEffect: 1 }, surplus);
}
