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
import { meanOf } from '../table/tally';
import type { RuleSample } from './measure-rule';
import type { MinedRule } from './rule-index';

/** There can be thousands of rules, so each is judged on at most so many of the table's rows. */
const mostRows = 20_000;

/** Gives the function that tells whether the large error on a rule's rows is a fault, or comes from hard rows. Rules are not
 * searched for, so it needs no chance test. */
export function errorKindsIn(
  target: Target,
  { rows: all, items, target: { truth } }: RuleSample,
): (rule: MinedRule) => FindingKind {
  const forecasts = forecastsOf(target);
  if (forecasts.length === 0 || !truth) return () => 'unexplained';
  const drawn = new Set(take(all.indices(), sampleRows(all.size, mostRows)));
  const among = all.size > mostRows ? RowSet.where(all.rowCount, (row) => drawn.has(row)) : all;
  const expectations = forecasts.map((forecast) => recalibrated(jointFit(forecast), among));
  const surplusOf = surplusOverBands(forecasts[0].bands, truth.errors, among);
  const usual = meanOf(among.tally(truth.errors)) ?? 0;
  return (rule) => {
    const rows = rowsIn(among, regionOf(items, rule.items));
    if (isWorthMaking(bestCorrection(expectations, rows), auditOptions.effectFloor.byDefault - 1)) return 'fault';
    const { sum, defined } = rows.tally(truth.errors);
    const surplus = surplusOf(rows);
    const isClear = surplus.sum ** 2 / (2 * surplus.squares) > leastEvidence;
    return isClear && surplus.sum > (sum - defined * usual) / 2 ? 'unexplained' : 'hard';
  };
}
