import type { FindingsSummary } from '../../model/audit';
import { scorerOf } from '../measures/likelihood';
import type { Measure } from '../measures/measure';
import { meanOfTotals } from '../measures/statistic';
import { lengthPrice } from '../search/best-region';
import type { Scan } from '../search/scan';
import { isSimple } from '../table/design';
import { bisect } from '../table/order';
import { finiteRange } from '../table/statistics';

const sizeShares = [0.02, 0.1];
/** Standard errors above the bar at which an effect is found four times in five. */
const powerMargin = 0.84;
const typicalLength = 2;
/** The nodes of trees fit a subgroup's borders only roughly, and so catch about this share of its score. */
const caughtShare = 0.6;
/** An effect just at the floor is measured under it half the time. */
const floorMargin = 1.3;

/** The least values at which subgroups of a few sizes would probably beat the chance level and the effect floor. */
export function detectableEffects(
  measure: Measure,
  { test, minRows }: Scan,
  level: number,
): FindingsSummary['detectable'] {
  if (!isSimple(measure.design) || measure.statistic.isRough) return undefined;
  const { tally: all, likelihood } = test;
  const mean = all.sum / all.defined;
  const usual = meanOfTotals(measure.ordinary) ?? NaN;
  const { link } = measure.statistic;
  const overall = link.value(usual);
  const { bound } = scorerOf(likelihood, all);
  const wanted = (Math.sqrt(2 * (level + typicalLength * lengthPrice)) + powerMargin) ** 2 / 2 / caughtShare;
  const [, highest] = finiteRange(test.values);
  const sizes = new Set(sizeShares.map((share) => Math.max(minRows, Math.round(share * all.rows))));

  const effects = [...sizes].flatMap((rows) => {
    const defined = (rows * all.defined) / all.rows;
    const isFound = (inside: number): boolean => bound(defined, defined * inside) >= wanted;
    if (rows > all.rows / 2 || !isFound(highest)) return [];
    const value = link.value(test.valueAt(bisect(mean, highest, 40, isFound), usual));
    const floor = overall + floorMargin * (measure.floorBeside(overall, likelihood) - overall);
    return [{ rows, value: likelihood.sign * value > likelihood.sign * floor ? value : floor }];
  });
  return effects.filter(({ value }, index) => value !== effects[index - 1]?.value);
}
