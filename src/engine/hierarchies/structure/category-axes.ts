import { asCategory } from '../../roles/as-category';
import type { CategoryFeature, Feature } from '../../roles/dataset';
import type { CategoryAxis, Taxonomy } from '../category-axis';
import { calendarAxes } from './calendar';
import { dependencies, type Membership } from './dependencies';
import type { CountedFeature } from './dependency-test';
import { countCodes, usedCodes } from './level-counts';
import { placeTaxonomy, taxonomyGroups } from './user-taxonomy';
import { holdsPostalNumbers, valueStructure, type Levels } from './value-structure';

export interface AxisSettings {
  readonly taxonomy?: Taxonomy;
  /** Only plain values and the user's taxonomies. */
  readonly published: boolean;
  /** Every column of the file, so that a taxonomy of one that was set aside is no error. */
  readonly fileColumns?: readonly string[];
}

function counted(feature: CategoryFeature): CountedFeature {
  const counts = countCodes(feature);
  return { feature, counts, used: usedCodes(counts) };
}

/**
 * The hierarchies that need no outcome: an axis for each category feature, then the parts of each date. A numeric feature
 * that holds codes (it has a taxonomy, or is a postal code) gets an axis too, which takes the place of its ranges.
 */
export function categoryAxes(
  features: readonly Feature[],
  { taxonomy = new Map(), published, fileColumns = [] }: AxisSettings,
): { axes: CategoryAxis[]; notices: string[] } {
  const { placements, notices } = placeTaxonomy(taxonomy, features, fileColumns);
  const columns = features.flatMap((feature) => {
    const placed = placements.get(feature.name)?.feature;
    if (placed) return [counted(placed)];
    return feature.kind === 'category' || (!published && holdsPostalNumbers(feature))
      ? [counted(asCategory(feature))]
      : [];
  });
  const memberships = published ? new Map<string, Membership>() : dependencies(columns);

  const levelsOf = ({ feature, used }: CountedFeature): Levels | undefined => {
    const placement = placements.get(feature.name);
    if (placement) return { origin: 'taxonomy', groups: taxonomyGroups(placement, used) };
    return published ? undefined : valueStructure(feature, used);
  };
  const axes = columns.map((column): CategoryAxis => {
    const membership = memberships.get(column.feature.name);
    return {
      kind: 'category',
      feature: column.feature,
      ...(levelsOf(column) ?? { origin: membership ? 'dependency' : 'values', groups: [] }),
      ...(membership ?? { family: column.feature.name }),
    };
  });
  const dateAxes = published
    ? []
    : features.flatMap((feature) => (feature.kind === 'date' ? calendarAxes(feature) : []));
  return { axes: [...axes, ...dateAxes], notices };
}
