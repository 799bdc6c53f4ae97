import { aspectOf, featureOf, type Condition } from '../../model/condition';
import type { Corrective } from '../../model/explanation';
import type { Axis } from '../features/axis';
import { isRangeClause, termOf } from '../features/clause';
import { rowsIn } from '../search/region';
import type { Study } from '../search/study';
import { histogramOf, splitSample, tallyBetween, tallyOfCodes } from '../search/trees/histogram';
import type { Items } from '../search/trees/tree';
import type { RowSet } from '../table/row-set';
import { memoised } from '../table/statistics';

/** Each frequent condition on another column that brings the subgroup's divergence closer to zero, largest drop first. */
export function correctiveConditions(
  { measure, settings: { minRows } }: Study,
  { clauses }: Items,
  conditions: readonly Condition[],
  inside: RowSet,
): (Corrective & { axis: Axis })[] {
  const size = Math.abs(measure.figures(inside).divergence ?? 0);
  const usedFamilies = new Set(
    clauses
      .filter((clause) => {
        const [own] = termOf(clause);
        return conditions.some((other) => featureOf(own) === featureOf(other) && aspectOf(own) === aspectOf(other));
      })
      .map(({ axis }) => axis.family),
  );

  const sample = splitSample(inside, measure.statistic.proxy);
  const histograms = memoised((axis: Axis) => histogramOf(axis, sample));
  return clauses
    .filter(({ axis }) => !usedFamilies.has(axis.family))
    .flatMap((clause) => {
      const histogram = histograms(clause.axis);
      const tally = isRangeClause(clause)
        ? tallyBetween(histogram, clause.from, clause.to)
        : tallyOfCodes(histogram, clause.codes);
      const { rows, value, divergence } = measure.figures({ tally, rows: () => rowsIn(inside, [clause]) });
      if (divergence === null || rows < minRows || rows === inside.size || Math.abs(divergence) >= size) return [];
      return {
        conditions: termOf(clause),
        rows,
        value,
        divergence,
        drop: size - Math.abs(divergence),
        axis: clause.axis,
      };
    })
    .sort((left, right) => right.drop - left.drop);
}
