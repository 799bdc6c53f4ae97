import type { FindingsSummary } from '../../model/audit';
import type { Study } from '../audit/study';
import { scorerOf } from '../measures/likelihood';
import { lengthPrice } from './best-region';
import { floorValue } from './effect-floor';
import type { Inquiry } from './inquiry';

const sizeShares = [0.02, 0.1];
/** Standard errors above the bar at which an effect is found four times in five. */
const powerMargin = 0.84;
const typicalLength = 2;

/** The least values at which subgroups of a few sizes would probably beat the chance level and the effect floor. */
export function detectableEffects(
  study: Study,
  { evidence, minRows }: Inquiry,
  level: number,
  effectFloor: number,
): FindingsSummary['detectable'] {
  const { all, likelihood } = evidence;
  const mean = all.sum / all.defined;
  const { ordinary } = study.extremes;
  const overall = ordinary.sum / ordinary.defined;
  const { bound } = scorerOf(likelihood, all);
  const wanted = (Math.sqrt(2 * (level + typicalLength * lengthPrice)) + powerMargin) ** 2 / 2;
  let highest = -Infinity;
  for (const value of evidence.sample.values) if (value > highest) highest = value;
  const sizes = new Set(sizeShares.map((share) => Math.max(minRows, Math.round(share * all.rows))));

  const effects = [...sizes].flatMap((rows) => {
    const defined = (rows * all.defined) / all.rows;
    const isFound = (inside: number): boolean => bound(defined, defined * inside) >= wanted;
    if (rows > all.rows / 2 || !isFound(highest)) return [];
    let [low, high] = [mean, highest];
    for (let step = 0; step < 40; step++) {
      if (isFound((low + high) / 2)) high = (low + high) / 2;
      else low = (low + high) / 2;
    }
    const value =
      likelihood.comparison === 'scales' ? (overall * high) / mean : overall + likelihood.sign * (high - mean);
    const floor = floorValue(study.outcome, ordinary, likelihood, effectFloor, overall);
    return [{ rows, value: likelihood.sign * value > likelihood.sign * floor ? value : floor }];
  });
  return effects.filter(({ value }, index) => value !== effects[index - 1]?.value);
}
