import { seededRandom } from '../../table/random';
import { RowSet } from '../../table/row-set';
import { medianOf, memoised } from '../../table/statistics';
import { take } from '../../table/table';
import { meanOf } from '../../table/tally';
import { sampledReach } from '../../table/reach';
import { pairOutcomes } from '../row-outcomes';
import { TailTest, tailTest } from '../tail-test';
import { leastExpected, normal } from './distributions';
import { judgedRows } from './expectation';
import type { Expectation } from './fit-line';
import type { Forecast, Way } from './forecasts';

/** By row. They stay the same when the expectation is fitted again, so the same rows are thinned out. */
const drawsOf = memoised(({ observed }: Forecast) => observed.map(seededRandom(0)));

/** Mean 0 and variance 1 on every row that is not thinned out, where the expectation holds. */
function standardResiduals({ forecast, means, dispersions }: Expectation): Float64Array {
  const {
    observed,
    distribution,
    spreads: { codes },
  } = forecast;
  const [draws, spreads] = [drawsOf(forecast), dispersions.map(Math.sqrt)];
  const residuals = new Float64Array(observed.length);
  for (let row = 0; row < residuals.length; row++)
    residuals[row] = distribution.standardise(observed[row], means[row], draws[row]) / spreads[codes[row]];
  return residuals;
}

/** By row, the standardised residual of a departure of 100%, as `correctionOf` measures its size. */
const unitsOf = memoised(({ forecast: { distribution }, means }: Expectation): Float64Array =>
  means.map((mean) => {
    const room = Math.max(leastExpected, distribution.room(mean));
    return Math.min(1, room / Math.sqrt(distribution.variance(room)));
  }),
);

/** Higher where the truth follows the predictions less than they claim: in its spread for a number, else in its slope. */
function looseness({ forecast, means }: Expectation, residuals: Float64Array): Float64Array {
  if (forecast.distribution === normal) return residuals.map(Math.abs);
  const middle = medianOf(take(means, RowSet.between(residuals, -Infinity, Infinity).indices()));
  const turned = new Float64Array(residuals.length);
  for (let row = 0; row < turned.length; row++) turned[row] = (1 - 2 * +(means[row] > middle)) * residuals[row];
  return turned;
}

const residualsOf = memoised((expectation: Expectation) => {
  const residuals = standardResiduals(expectation);
  // The residuals of yes/no events are bounded already.
  const reach = expectation.forecast.distribution.dispersion
    ? sampledReach(judgedRows(expectation.forecast).indices(), (row) => residuals[row])
    : Infinity;
  return { residuals, reach, tests: new Map<Way, TailTest>() };
});

/** With a `margin`, it asks whether rows depart by more than that share, and no longer whether they depart at all. */
export function residualTest(expectation: Expectation, way: Way, margin: number): TailTest {
  const { distribution, design } = expectation.forecast;
  const { residuals, reach, tests } = residualsOf(expectation);
  const isSpread = way === 'loose' && distribution === normal;
  const proxy = (): Float64Array => (way === 'loose' ? looseness(expectation, residuals) : residuals);
  const tail = { sign: way === 'below' ? -1 : 1, beyondZero: !isSpread } as const;
  const test =
    tests.get(way) ??
    tailTest(proxy(), { centre: 0, reach }, tail, isSpread ? { model: 'scales' } : distribution.noise).weighedBy(
      design.stabilised,
    );
  tests.set(way, test);
  if (margin === 0) return test;
  const usual = meanOf(test.tally) ?? 0;
  const values = pairOutcomes(
    test.values,
    unitsOf(expectation),
    (value, unit) => value - usual - margin * (isSpread ? usual : unit),
  );
  return new TailTest({ ...test.likelihood, beyondZero: true, ...(isSpread && { model: 'means' }) }, values);
}
