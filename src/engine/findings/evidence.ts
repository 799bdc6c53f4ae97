import type { Study } from '../audit/study';
import type { Likelihood } from '../outcomes/likelihood';
import type { Outcome } from '../outcomes/outcome';
import type { Sample } from '../search/row-layout';
import { allRows } from '../table/take-rows';
import { repeatInflation } from './repeats';

export type Aim = Pick<Likelihood, 'sign' | 'beyondZero'>;

/** The outcomes as the chance test sees them: turned so that higher is wanted, and with the extreme ones capped. */
export interface Evidence extends Likelihood {
  readonly sample: Sample;
}

/** Losses are capped at this quantile, so that a few huge ones cannot make a finding. */
const capQuantile = 0.99;
/** At least so many outcomes share the cap. */
const leastCapped = 5;
/** A studentised score tames outliers by itself, and capping a skewed outcome moves its mean, so this cap is far out. */
const meansCapFactor = 5;
const mostSorted = 100_000;

/** A high quantile of the distances from `centre`, among the outcomes that differ from it. */
function farDistance(values: Float64Array, centre: number): number {
  const stride = Math.ceil(values.length / mostSorted);
  const distances = new Float64Array(Math.ceil(values.length / stride));
  let count = 0;
  for (let row = 0; row < values.length; row += stride) {
    const distance = Math.abs(values[row] - centre);
    if (distance > 0) distances[count++] = distance;
  }
  const rank = Math.max(0, Math.min(Math.floor(capQuantile * count), count - leastCapped));
  return count === 0 ? Infinity : distances.subarray(0, count).sort()[rank];
}

function comparisonOf({ isBinary, kind, metric }: Outcome): Likelihood['comparison'] {
  if (isBinary) return 'rates';
  return kind === 'loss' && metric.worse === 'higher' ? 'scales' : 'means';
}

export function evidenceOf({ outcome, all, axes, minRows }: Study, aim: Aim): Evidence {
  const comparison = comparisonOf(outcome);
  const { sign } = aim;
  const centre = outcome.kind === 'free' ? all.sum / all.defined : 0;
  const values = new Float64Array(outcome.values.length);
  if (comparison === 'rates') {
    for (let row = 0; row < values.length; row++)
      values[row] = sign > 0 ? outcome.values[row] : 1 - outcome.values[row];
  } else {
    const cap = farDistance(outcome.values, centre) * (comparison === 'means' ? meansCapFactor : 1);
    for (let row = 0; row < values.length; row++)
      values[row] = sign * Math.max(-cap, Math.min(cap, outcome.values[row] - centre));
  }
  const inflation = repeatInflation(axes, values, minRows);
  return { ...aim, comparison, inflation, sample: { rows: allRows(values.length), values } };
}
