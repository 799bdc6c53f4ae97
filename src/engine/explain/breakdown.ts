import type { Confusion, Distribution } from '../../model/explanation';
import type { Measure } from '../measures/measure';
import { pairOutcomes } from '../measures/row-outcomes';
import type { Dataset } from '../roles/dataset';
import type { RowSet } from '../table/row-set';
import { confusionOf } from './confusion';
import { distributionOf } from './distribution';

/** What the model does on some rows, against the other rows. */
export function breakdownOf(
  { target, roles }: Dataset,
  { metric, statistic }: Measure,
  inside: RowSet,
): Confusion | Distribution {
  if (target.kind === 'classes' && target.truth) return confusionOf(target, target.truth, inside);
  if (target.kind !== 'numbers') return distributionOf(roles.outcome ?? metric.title, statistic.outcomes, inside);
  const { truth, model } = target;
  if (!truth) return distributionOf(roles.score ?? roles.prediction, model, inside);
  return distributionOf(
    null,
    pairOutcomes(model, truth, (predicted, actual) => predicted - actual),
    inside,
  );
}
