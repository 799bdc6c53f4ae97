import type { FindingKind } from '../../model/fault';
import { auditOptions } from '../../model/options/table';
import { surplusOverBands } from '../measures/expectation/bands';
import { bestCorrection, isWorthMaking, leastEvidence } from '../measures/expectation/correction';
import { jointFit, recalibrated } from '../measures/expectation/expectation';
import { forecastsOf } from '../measures/expectation/forecasts';
import type { Target } from '../roles/dataset';
import { regionOf, rowsIn } from '../search/region';
import { RowSet } from '../table/row-set';
import { sampleRows } from '../table/statistics';
import { take } from '../table/table';
import { designEffectOf, effectiveTally } from '../table/design';
import { meanOf, weightedTally } from '../table/tally';
import type { RuleSample } from './measure-rule';
import type { MinedRule } from './rule-index';

/** There can be thousands of rules, so each is judged on at most so many of the table's rows. */
const mostRows = 20_000;

/** Gives the function that tells whether the large error on a rule's rows is a fault, or comes from hard rows. Rules are not
 * searched for, so it needs no chance test. */
export function errorKindsIn(
  target: Target,
  { rows: all, design, items, target: { truth } }: RuleSample,
): (rule: MinedRule) => FindingKind {
  const forecasts = forecastsOf(target, design);
  if (forecasts.length === 0 || !truth) return () => 'unexplained';
  const drawn = new Set(take(all.indices(), sampleRows(all.size, mostRows)));
  const among = all.size > mostRows ? RowSet.where(all.rowCount, (row) => drawn.has(row)) : all;
  const expectations = forecasts.map((forecast) => recalibrated(jointFit(forecast), among));
  const surpluses = surplusOverBands(forecasts[0].spreads, truth.errors, among, design.weights);
  const usual = meanOf(weightedTally(truth.errors, among.indices(), design.weights)) ?? 0;
  return (rule) => {
    const rows = rowsIn(among, regionOf(items, rule.items));
    const correction = bestCorrection(expectations, rows);
    const { forecast, means } = correction.expectation;
    const { units } = design;
    const effect =
      units.length > 0
        ? designEffectOf(
            means.map((mean, row) => forecast.observed[row] - mean),
            correction.rows,
            { units },
          )
        : 1;
    if (
      isWorthMaking({ ...correction, evidence: correction.evidence / effect }, auditOptions.effectFloor.byDefault - 1)
    )
      return 'fault';
    const { sum, defined } = effectiveTally(truth.errors, rows.indices(), design);
    const surplus = effectiveTally(surpluses, rows.indices(), design);
    const isClear = surplus.sum ** 2 / (2 * surplus.squares) > leastEvidence;
    return isClear && surplus.sum / surplus.defined > (sum / defined - usual) / 2 ? 'unexplained' : 'hard';
  };
}
