import type { Study } from '../audit/study';
import type { Likelihood } from '../measures/likelihood';
import type { Outcome } from '../measures/outcome';
import type { Sample } from '../search/row-layout';
import { allRows } from '../table/take-rows';
import { tallyOf, varianceOf, type Tally } from '../table/tally';
import { repeatInflation } from './repeats';

export type Aim = Pick<Likelihood, 'sign' | 'beyondZero'>;

/** The outcomes as the chance test sees them: turned so that higher is wanted, and with the extreme ones capped. */
export interface Evidence {
  readonly likelihood: Likelihood;
  readonly sample: Sample;
  readonly all: Tally;
}

/**
 * Losses are capped at their reach, so that a few huge ones cannot make a finding. A studentised score tames outliers
 * by itself, and capping a skewed outcome moves its mean, so its cap is this many times further out.
 */
const meansCapFactor = 5;
const mostSkew = 3;

function comparisonOf({ isBinary, kind, metric }: Outcome): Likelihood['comparison'] {
  if (isBinary) return 'rates';
  return kind === 'loss' && metric.worse === 'higher' ? 'scales' : 'means';
}

/** The skewness of the outcomes where their long tail points away from the wanted direction; else 0. */
function skewAgainst(values: Float64Array, all: Tally): number {
  const mean = all.sum / all.defined;
  let cubes = 0;
  for (let row = 0; row < values.length; row++) cubes += (values[row] - mean) ** 3 || 0;
  return Math.min(mostSkew, Math.max(0, -cubes / all.defined / varianceOf(all) ** 1.5 || 0));
}

function gather({ outcome, extremes: { centre, reach }, axes, minRows }: Study, aim: Aim): Evidence {
  const comparison = comparisonOf(outcome);
  const { sign } = aim;
  const given = outcome.values;
  const values = new Float64Array(given.length);
  if (comparison === 'rates') {
    for (let row = 0; row < values.length; row++) values[row] = sign > 0 ? given[row] : 1 - given[row];
  } else {
    const cap = reach * (comparison === 'means' ? meansCapFactor : 1);
    for (let row = 0; row < values.length; row++)
      values[row] = sign * Math.max(-cap, Math.min(cap, given[row] - centre));
  }
  const all = tallyOf(values);
  // The differences of two equal models are symmetric.
  const skew = comparison === 'means' && outcome.kind !== 'paired' ? skewAgainst(values, all) : 0;
  const likelihood = { ...aim, comparison, skew, inflation: repeatInflation(axes, values, minRows) };
  return { likelihood, all, sample: { rows: allRows(values.length), values } };
}

const gathered = new WeakMap<Study, Map<number, Evidence>>();

/** Gathered once for a study and a side. */
export function evidenceOf(study: Study, aim: Aim): Evidence {
  const bySign = gathered.get(study) ?? new Map<number, Evidence>();
  const evidence = bySign.get(aim.sign) ?? gather(study, aim);
  gathered.set(study, bySign.set(aim.sign, evidence));
  return evidence;
}
