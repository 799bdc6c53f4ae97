import type { Axis, CategoryAxis } from '../../features/axis';
import { bestLevelSet, type Objective } from './best-clause';
import { histogramOf, tallyBetween, type SplitSample } from './histogram';

/** With fewer values, each can be read on its own. */
const leastValues = 10;

export function canLearnGroup(axis: Axis): axis is CategoryAxis {
  return (
    axis.kind === 'category' && !axis.published && axis.origin === 'values' && axis.feature.levels.length > leastValues
  );
}

/**
 * Gives a column of many unrelated values the group of its worst ones. The group must beat the best single value by
 * more than the freedom of picking it, so noise gets none.
 */
export function withLearnedGroup(axis: Axis, sample: SplitSample, objective: Objective): Axis {
  if (!canLearnGroup(axis)) return axis;
  const histogram = histogramOf(axis, sample);
  const choice = bestLevelSet(axis, histogram, objective);
  if (!choice || choice.worth <= 0) return axis;
  const { codes, freedom } = choice.clause;
  if (codes.some((code) => objective.score(tallyBetween(histogram, code, code)) - objective.price >= choice.worth))
    return axis;
  return { ...axis, origin: 'learned', groups: [{ label: '', codes, freedom, children: [] }] };
}
