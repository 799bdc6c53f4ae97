import { least } from 'd3-array';
import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import type { Estimate, NamedGroup } from '../../model/subgroup';
import type { Measure } from '../measures/measure';

/** A group's value turned so that higher is worse, and how far its interval reaches either way. */
interface Harm {
  readonly value: number;
  readonly below: number;
  readonly above: number;
}

const leastJudged = 30;

function harmWithReach({ value, interval }: Estimate, measure: Measure): Harm | undefined {
  if (value === null || interval === null) return undefined;
  const own = measure.harm(value);
  // Where zero is ideal and lies inside the interval, the least harm is at neither end.
  const harms = [...interval, Math.max(interval[0], Math.min(0, interval[1]))].map((end) => measure.harm(end));
  return { value: own, below: own - Math.min(...harms), above: Math.max(...harms) - own };
}

function ratioOf(value: number | null, best: number | null): number | null {
  if (value === null || best === null) return null;
  if (value === best) return 1;
  return best > 0 && value >= 0 ? value / best : null;
}

/**
 * Judges groups that share no row against each other. A group is `worse` where it is past the effect floor and
 * beyond chance, and `similar` only where the intervals rule out such a gap. What is neither has too few rows to tell.
 */
export function judgeGroups(
  estimates: readonly Omit<NamedGroup, 'ratio' | 'verdict'>[],
  measure: Measure,
): NamedGroup[] {
  const enough = Math.max(leastJudged, measure.leastForInterval);
  const harms = estimates.map((estimate) =>
    estimate.defined >= leastJudged ? harmWithReach(estimate, measure) : undefined,
  );
  const references = harms.filter((harm, index): harm is Harm => !!harm && estimates[index].defined >= enough);
  const [best, surest] = [
    least(references, (harm) => harm.value),
    least(references, (harm) => harm.value + harm.above),
  ];
  if (!best || !surest) return estimates.map((group) => ({ ...group, ratio: null, verdict: 'too-few' }));

  const { scale, margin } = measure.floor;
  // The best of many groups is partly lucky, so the test allows for every pair that could have been compared.
  const judged = harms.filter(Boolean).length;
  const widening = normalQuantile(0.05 / Math.max(2, judged * (judged - 1)), 0, 1) / normalQuantile(0.025, 0, 1);

  const isWorseThan = (harm: Harm, other: Harm): boolean =>
    harm.value >= scale * other.value + margin &&
    harm.value - other.value > widening * Math.hypot(harm.below, other.above);
  const verdictOf = (harm: Harm | undefined, defined: number): NamedGroup['verdict'] => {
    if (!harm) return 'too-few';
    if (harm === best) return 'best';
    if (isWorseThan(harm, best) || isWorseThan(harm, surest)) return 'worse';
    const largestExcess = harm.value - scale * best.value + Math.hypot(harm.above, scale * best.below);
    return defined >= enough && (largestExcess <= margin || measure.overall.variance === 0) ? 'similar' : 'too-few';
  };
  const bestValue = estimates[harms.indexOf(best)].value;
  return estimates.map((group, index) => ({
    ...group,
    ratio: measure.hasRatios ? ratioOf(group.value, bestValue) : null,
    verdict: verdictOf(harms[index], group.defined),
  }));
}
