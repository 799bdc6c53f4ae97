import type { Comparison } from '../../model/audit';
import { formatGap, formatValue } from '../../model/number-format';
import { estimateOf } from '../measures/estimate';
import { aimsOf } from './aims';
import { sidesOf } from './contrast';
import type { Study } from './study';

const verdictWords = {
  worse: 'the model is worse overall',
  better: 'the model is better overall',
  same: 'overall, no difference beyond chance',
};

/** The two models over all rows, where the audit has a baseline. */
export function comparisonOf(study: Study): Comparison | undefined {
  const sides = sidesOf(study);
  if (!sides) return undefined;
  const { metric } = study.outcome;
  const difference = estimateOf(study.all, false);
  const [low, high] = difference.interval ?? [0, 0];
  const [{ sign }] = aimsOf(study, 'worse');
  const verdict = low <= 0 && high >= 0 ? 'same' : sign * low > 0 ? 'worse' : 'better';
  const values = `${formatValue(sides.model, metric, 1)} against the baseline's ${formatValue(sides.baseline, metric, 1)}`;
  const interval = difference.interval ? `; 95% interval ${formatGap(low, metric)} to ${formatGap(high, metric)}` : '';
  const sentence = `${metric.title} is ${values} (${formatGap(difference.value, metric)}${interval}): ${verdictWords[verdict]}.`;
  return { ...sides, difference, verdict, sentence, improvements: [] };
}
