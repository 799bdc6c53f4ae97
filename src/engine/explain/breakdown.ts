import type { Confusion, Distribution } from '../../model/explanation';
import type { Finding } from '../../model/subgroup';
import type { Outcome } from '../measures/outcome';
import type { Dataset } from '../roles/dataset';
import { compareText } from '../table/order';
import { confusionOf } from './confusion';
import { distributionOf } from './distribution';

/** What the model does on the masked rows, against the other rows. */
export function breakdownOf({ target, roles }: Dataset, outcome: Outcome, mask: Uint8Array): Confusion | Distribution {
  if (target.kind === 'outcome') return distributionOf(roles.outcome ?? outcome.metric.title, target.values, mask);
  if (target.kind === 'classes') {
    return target.truth
      ? confusionOf(target, target.truth, mask)
      : distributionOf(outcome.metric.title, outcome.values, mask);
  }
  const { truth, model } = target;
  if (!truth || roles.task === 'ranking')
    return distributionOf(roles.score ?? roles.prediction ?? 'Score', model, mask);
  const residuals = new Float64Array(model.length);
  for (let row = 0; row < model.length; row++) residuals[row] = model[row] - truth[row];
  return distributionOf('Residual (prediction − truth)', residuals, mask);
}

/** With more than two classes: the most frequent mistake among the masked rows that the metric holds against the model. */
export function mainConfusion({ target }: Dataset, outcome: Outcome, mask: Uint8Array): Finding['confusion'] {
  if (target.kind !== 'classes' || !target.truth || target.classes.length <= 2) return undefined;
  const { classes, truth, model } = target;
  const harmless = outcome.isBinary && outcome.kind === 'loss' ? Number(outcome.metric.worse === 'lower') : NaN;
  const counts = new Map<number, number>();
  for (let row = 0; row < mask.length; row++) {
    if (!mask[row] || truth[row] === model.predicted[row]) continue;
    if (Number.isNaN(outcome.values[row]) || outcome.values[row] === harmless) continue;
    const pair = truth[row] * classes.length + model.predicted[row];
    counts.set(pair, (counts.get(pair) ?? 0) + 1);
  }
  return [...counts]
    .map(([pair, rows]) => ({
      truth: classes[Math.floor(pair / classes.length)],
      prediction: classes[pair % classes.length],
      rows,
    }))
    .sort((a, b) => b.rows - a.rows || compareText(a.truth, b.truth) || compareText(a.prediction, b.prediction))
    .at(0);
}
