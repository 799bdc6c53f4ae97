import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import type { NamedGroup } from '../../model/named-groups';
import type { Estimate } from '../../model/subgroup';
import type { Outcome } from '../measures/outcome';
import { varianceOf, type Tally } from '../table/tally';

export type Judgement = Pick<NamedGroup, 'ratio' | 'verdict'>;

/** A group's value turned so that higher is worse, and how far its interval reaches either way. */
interface Harm {
  readonly value: number;
  readonly below: number;
  readonly above: number;
}

const leastDefined = 30;
/** A yes/no outcome also needs rows enough to expect this many of its rarer answer. */
const leastExpected = 5;

function harmOf({ value, interval }: Estimate, { kind, metric }: Outcome): Harm | undefined {
  if (value === null || interval === null) return undefined;
  const [below, above] = [value - interval[0], interval[1] - value];
  if (metric.worse === 'higher') return { value, below, above };
  if (metric.worse === 'lower') return { value: (kind === 'loss' ? 1 : 0) - value, below: above, above: below };
  return { value: Math.abs(value), below: Math.min(below, Math.abs(value)), above };
}

function ratioOf(value: number | null, best: number | null, { kind }: Outcome): number | null {
  if (value === null || best === null || kind === 'signed' || kind === 'paired') return null;
  if (value === best) return 1;
  return best > 0 && value >= 0 ? value / best : null;
}

/**
 * Judges groups that share no row against each other. A group is `worse` where it is past the effect floor and
 * beyond chance, and `similar` only where the intervals rule out such a gap. What is neither has too few rows to tell.
 */
export function judgeGroups(
  estimates: readonly Estimate[],
  outcome: Outcome,
  { overall, effectFloor }: { overall: Tally; effectFloor: number },
): Judgement[] {
  const rarerShare = Math.min(overall.sum, overall.defined - overall.sum) / overall.defined;
  const enough = Math.max(leastDefined, outcome.isBinary && rarerShare > 0 ? leastExpected / rarerShare : 0);
  const harms = estimates.map((estimate) => (estimate.defined >= leastDefined ? harmOf(estimate, outcome) : undefined));
  const references = harms.filter((harm, index): harm is Harm => !!harm && estimates[index].defined >= enough);
  if (references.length === 0) return estimates.map(() => ({ ratio: null, verdict: 'too-few' }));

  const best = references.reduce((left, right) => (right.value < left.value ? right : left));
  const surest = references.reduce((left, right) =>
    right.value + right.above < left.value + left.above ? right : left,
  );
  const spread = Math.sqrt(varianceOf(overall));
  const [scale, margin] = outcome.kind === 'loss' ? [effectFloor, 0] : [1, (effectFloor - 1) * spread];
  // The best of many groups is partly lucky, so the test allows for every pair that could have been compared.
  const judged = harms.filter(Boolean).length;
  const widening = normalQuantile(0.05 / Math.max(2, judged * (judged - 1)), 0, 1) / normalQuantile(0.025, 0, 1);

  const isWorseThan = (harm: Harm, other: Harm): boolean =>
    harm.value >= scale * other.value + margin &&
    harm.value - other.value > widening * Math.hypot(harm.below, other.above);
  const verdictOf = (harm: Harm | undefined, defined: number): Judgement['verdict'] => {
    if (!harm) return 'too-few';
    if (harm === best) return 'best';
    if (isWorseThan(harm, best) || isWorseThan(harm, surest)) return 'worse';
    const largestExcess = harm.value - scale * best.value + Math.hypot(harm.above, scale * best.below);
    return defined >= enough && (largestExcess <= margin || spread === 0) ? 'similar' : 'too-few';
  };
  const bestValue = estimates[harms.indexOf(best)].value;
  return estimates.map(({ value, defined }, index) => ({
    ratio: ratioOf(value, bestValue, outcome),
    verdict: verdictOf(harms[index], defined),
  }));
}
