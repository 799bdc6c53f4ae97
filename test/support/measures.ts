import { LossMeasure } from '../../src/engine/measures/families';
import { meanStatistic } from '../../src/engine/measures/statistic';
import { independentRows } from '../../src/engine/table/design';

/** A measure of these outcomes, of which NaN is undefined. A paired one has them as its differences. */
export function measureOf(outcomes, { family = LossMeasure, worse = 'higher', effectFloor = 1.2 } = {}) {
  const isProportion = outcomes.every((value) => value === 0 || value === 1 || Number.isNaN(value));
  const statistic = meanStatistic(Float64Array.from(outcomes), undefined, isProportion);
  return new family(
    { metric: { worse }, statistic, effectFloor, design: independentRows, target: { kind: 'outcome' } },
    { models: [statistic, meanStatistic(new Float64Array(outcomes.length))] },
  );
}
