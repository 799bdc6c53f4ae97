import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { greatest } from 'd3-array';
import { canBeJudged, type NamedGroup } from '../../model/subgroup';
import type { Measure } from '../measures/measure';

export type Group = Omit<NamedGroup, 'ratio' | 'verdict' | 'trails' | 'seemsBetter'>;

/** A group's value turned so that higher is worse, and how far its interval reaches either way. */
interface Harm {
  readonly value: number;
  readonly below: number;
  readonly above: number;
  /** The harm from which another group's gap to it matters. */
  readonly floor: number;
  /** Its units, or else its rows. */
  readonly size: number;
}

function harmOfValue(value: number, interval: readonly number[], size: number, measure: Measure): Harm {
  const own = measure.harm(value);
  // Where zero is ideal and lies inside the interval, the least harm is at neither end.
  const harms = [...interval, Math.max(interval[0], Math.min(0, interval[1]))].map((end) => measure.harm(end));
  const floors = measure.tails('worse').map((tail) => measure.harm(measure.floorBeside(value, tail)));
  return {
    value: own,
    below: own - Math.min(...harms),
    above: Math.max(...harms) - own,
    floor: Math.max(...floors),
    size,
  };
}

/**
 * How far chance may have lowered a group's harm. A few people who happen to do well also vary little, so their variance
 * is averaged with the one that the spread of a larger, worse group would give them.
 */
function luckOf({ above, size }: Harm, worse: Harm): number {
  const lent = worse.size > size ? worse.below * Math.sqrt(worse.size / size) : 0;
  return lent > above ? Math.hypot(above, lent) / Math.SQRT2 : above;
}

function ratioOf(value: number | null, base: number | null): number | null {
  if (value === null || base === null) return null;
  if (value === base) return 1;
  return base > 0 && value >= 0 ? value / base : null;
}

/**
 * Judges groups that share no row against one of them: the `chosen` one, or else the largest. In a comparison each is
 * judged against the baseline on its own rows. A group is `worse` or `better` where it is past the effect floor and
 * beyond chance, and `similar` only where the intervals rule out that it is worse. What is none has too few rows to tell.
 */
export function judgeGroups(groups: readonly Group[], measure: Measure, tables: number, chosen?: Group): NamedGroup[] {
  const harmOf = (group: Group | undefined): Harm | undefined =>
    group?.interval && group.value !== null && canBeJudged(group)
      ? harmOfValue(group.value, group.interval, group.units?.[0] ?? group.defined, measure)
      : undefined;
  const largest =
    greatest(groups.filter(harmOf), ({ defined }) => defined) ?? greatest(groups, ({ defined }) => defined);
  const reference = measure.sides ? undefined : (chosen ?? largest);
  const base = measure.sides ? harmOfValue(0, [0, 0], Infinity, measure) : harmOf(reference);
  const harms = groups.map(harmOf);

  // One false "worse" in twenty audits, however many `tables` and groups they have. The largest group can be that one too.
  const tests = harms.filter((harm, index) => harm && groups[index] !== reference).length;
  const widening = normalQuantile(0.025 / tables / Math.max(1, tests), 0, 1) / normalQuantile(0.025, 0, 1);
  const isWorseThan = (harm: Harm, other: Harm): boolean =>
    harm.value >= other.floor && harm.value - other.value > widening * Math.hypot(harm.below, luckOf(other, harm));
  const verdicts = harms.map((harm, index): NamedGroup['verdict'] => {
    if (!harm || !base) return 'too-few';
    if (groups[index] === reference) return 'reference';
    if (isWorseThan(harm, base)) return 'worse';
    if (isWorseThan(base, measure.sides ? { ...harm, floor: harm.value + base.floor } : harm)) return 'better';
    const isRuledOut = harm.value + Math.hypot(harm.above, base.below) <= base.floor || measure.overall.variance === 0;
    return isRuledOut && groups[index].defined >= measure.leastForInterval ? 'similar' : 'too-few';
  });

  // The largest group may be the one that is badly served, and then so is any that is like it.
  const better = [...groups.keys()].filter((index) => verdicts[index] === 'better' && !chosen && !measure.sides);
  const leaderOf = (index: number): Group | undefined => {
    const harm = ['better', 'worse'].includes(verdicts[index]) ? undefined : harms[index];
    const ahead = better.filter((other) => harm && harms[other] && isWorseThan(harm, harms[other]));
    return greatest(
      ahead.map((other) => groups[other]),
      ({ defined }) => defined,
    );
  };
  const seemsBetter = (harm?: Harm): boolean =>
    !!harm && !!base && !measure.sides && base.value > harm.value && base.value >= harm.floor;
  return groups.map((group, index) => {
    const leader = leaderOf(index);
    return {
      ...group,
      ...(group === reference && { isReference: true }),
      ...(leader && { trails: { conditions: leader.conditions, value: leader.value } }),
      ...(!leader && verdicts[index] === 'similar' && seemsBetter(harms[index]) && { seemsBetter: true }),
      ratio: measure.hasRatios
        ? ratioOf(group.sides?.model ?? group.value, group.sides?.baseline ?? reference?.value ?? null)
        : null,
      verdict: leader ? 'worse' : verdicts[index],
    };
  });
}
