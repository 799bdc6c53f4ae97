import { PermutationTest } from '../findings/chance';
import { jointFit } from '../measures/expectation/expectation';
import { residualTest } from '../measures/expectation/residual-tests';
import type { TailTest } from '../measures/tail-test';
import { ofAnySize, scanOf, type Scan } from '../search/scan';
import { seededRandom } from '../table/random';
import { adjustmentOf } from './adjustment';
import { changeTest, surplusTest } from './change-test';
import { rareClassOf, type RareClass } from './rare-class';
import type { Comparison } from './verdict';

/** One search for a change, in one direction. */
export interface Lead {
  /** What is searched: one of the next two. */
  readonly scan: Scan;
  readonly change: Scan;
  readonly surplus?: Scan;
  readonly chance: PermutationTest;
  /** It searches the metric itself, and not the residuals of the model's output. */
  readonly isOfMetric: boolean;
  /** It searches only these rows. */
  readonly rare?: RareClass;
}

/** A round has several scans, so each gets this share of one scan's budget. */
const budgetShare = 0.25;
/** How many leads share the false-alarm rate. There are more, but an improvement fails no gate, and most must pass a second test. */
const tests = 2;

/** More rows have evidence enough without the surplus and the residuals, which cost further passes over them. */
const mostShortRows = 200_000;

type Sign = 1 | -1;

/**
 * The metric is searched both ways, and so are the residuals of the model's output, where a score that has gone wrong shows
 * long before. The rows of a rare class are searched on their own for what got worse.
 */
export function leadsOf({ study, periods, mix, adjustment: ofMetric, onProgress }: Comparison): Lead[] {
  const { measure } = study;
  const random = seededRandom(study.options.seed);
  const worse = measure.tails('worse').map(({ sign }) => sign);
  const units = measure.design.units.map((unit) => ({ ...unit, periods: mix.isNow }));
  const scanBy = (test: TailTest): Scan => {
    const plain = ofAnySize(scanOf(study, test, onProgress, measure.everyRow, units), study);
    return { ...plain, criterion: 'divergence', budget: budgetShare * plain.budget };
  };
  const compared = periods.now.or(periods.before);
  function leadsOn(given: Float64Array, signs: readonly Sign[], about: Pick<Lead, 'isOfMetric' | 'rare'>): Lead[] {
    const values = compared.size < given.length ? given.map((value, row) => (compared.has(row) ? value : NaN)) : given;
    // The metric's own rows have their propensity already, unless that was of their weights.
    const isFitted = about.isOfMetric && !about.rare && !measure.design.weights;
    const adjustment = adjustmentOf(values, periods, mix, isFitted ? { chances: ofMetric.chances } : {});
    return signs.flatMap((sign) => {
      const change = scanBy(changeTest(values, mix.isNow, adjustment, sign));
      const isShort = change.test.tally.defined <= mostShortRows;
      const surplus = isShort ? scanBy(surplusTest(values, mix.isNow, adjustment, sign)) : undefined;
      return (surplus && about.isOfMetric && worse.includes(sign) ? [change, surplus] : [change]).map((scan) => ({
        ...{ ...about, scan, change, surplus },
        chance: new PermutationTest(scan, tests, random),
      }));
    });
  }
  const { values } = measure.test({ sign: 1, beyondZero: false });
  const forecast = measure.tally.defined <= mostShortRows ? measure.forecasts().at(0) : undefined;
  const rare = rareClassOf(study);
  const ofRare = rare && values.map((value, row) => (rare.rows.has(row) ? value : NaN));
  return [
    ...leadsOn(values, [1, -1], { isOfMetric: true }),
    ...(forecast ? leadsOn(residualTest(jointFit(forecast), 'above', 0).values, [1, -1], { isOfMetric: false }) : []),
    ...(ofRare ? leadsOn(ofRare, worse, { isOfMetric: true, rare }) : []),
  ];
}
