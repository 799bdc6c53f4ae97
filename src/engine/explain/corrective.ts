import { featureOf, type Condition } from '../../model/condition';
import type { Corrective } from '../../model/explanation';
import type { Study } from '../audit/study';
import type { Axis } from '../features/axis';
import { isRangeClause, termOf } from '../features/clause';
import type { Items } from '../search/trees/grow';
import { histogramOf, splitSample, tallyBetween, tallyOfCodes, type Histogram } from '../search/trees/histogram';
import { rowsOfMask, take } from '../table/take-rows';
import { tallyOf } from '../table/tally';

/** Each frequent condition on another column that brings the subgroup's divergence closer to zero, largest drop first. */
export function correctiveConditions(
  study: Study,
  { clauses }: Items,
  conditions: readonly Condition[],
  mask: Uint8Array,
): (Corrective & { family: string })[] {
  const { all, outcome, minRows, axes } = study;
  const rows = rowsOfMask(mask);
  const values = take(outcome.values, rows);
  const divergenceOf = ({ sum, defined }: { sum: number; defined: number }): number =>
    sum / defined - all.sum / all.defined;
  const size = Math.abs(divergenceOf(tallyOf(values)));
  const isAbout = (axis: Axis, condition: Condition): boolean =>
    axis.feature.name === featureOf(condition) &&
    ('part' in axis ? axis.part : undefined) === ('part' in condition ? condition.part : undefined);
  const usedFamilies = new Set(
    axes.filter((axis) => conditions.some((condition) => isAbout(axis, condition))).map((axis) => axis.family),
  );

  const sample = splitSample({ rows, values }, all.rows);
  let latest: { axis: Axis; histogram: Histogram } | undefined;
  return clauses
    .filter(({ axis }) => !usedFamilies.has(axis.family))
    .flatMap((clause) => {
      const { axis } = clause;
      if (latest?.axis !== axis) latest = { axis, histogram: histogramOf(axis, sample) };
      const tally = isRangeClause(clause)
        ? tallyBetween(latest.histogram, clause.from, clause.to)
        : tallyOfCodes(latest.histogram, clause.codes);
      const divergence = divergenceOf(tally);
      const drop = size - Math.abs(divergence);
      const isCorrective = tally.rows >= minRows && tally.rows < rows.length && drop > 0;
      return isCorrective
        ? [{ conditions: termOf(clause), rows: tally.rows, divergence, drop, family: axis.family }]
        : [];
    })
    .sort((left, right) => right.drop - left.drop);
}
