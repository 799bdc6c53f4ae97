import type { Message } from '../../model/message';
import type { CategoryFeature, Feature } from '../roles/dataset';
import { asCategory } from '../table/as-category';
import { holdsPostalNumbers, valueStructure, type Levels } from '../table/value-structure';
import { calendarAxes } from './calendar';
import type { CategoryAxis, Taxonomy } from './category-axis';
import { dependencies, type Membership } from './dependencies';
import { placeTaxonomy, taxonomyGroups } from './user-taxonomy';

export interface AxisSettings {
  readonly taxonomy?: Taxonomy;
  /** Only plain values and the user's taxonomies. */
  readonly published: boolean;
  /** Every column of the file, so that a taxonomy of one that was set aside is no error. */
  readonly fileColumns?: readonly string[];
}

/**
 * The hierarchies that need no outcome: an axis for each category feature, then the parts of each date. A numeric feature
 * that holds codes (it has a taxonomy, or is a postal code) gets an axis too, which takes the place of its ranges.
 */
export function categoryAxes(
  features: readonly Feature[],
  { taxonomy = new Map(), published, fileColumns = [] }: AxisSettings,
): { axes: CategoryAxis[]; notices: Message[] } {
  const { placements, notices } = placeTaxonomy(taxonomy, features, fileColumns);
  const columns = features.flatMap((feature) => {
    const placed = placements.get(feature.name)?.feature;
    if (placed) return [placed];
    return feature.kind === 'category' || (!published && holdsPostalNumbers(feature)) ? [asCategory(feature)] : [];
  });
  const memberships = published ? new Map<string, Membership>() : dependencies(columns);

  const levelsOf = (feature: CategoryFeature): Levels | undefined => {
    const placement = placements.get(feature.name);
    if (placement) return { origin: 'taxonomy', groups: taxonomyGroups(placement) };
    return published ? undefined : valueStructure(feature);
  };
  const axes = columns.map((feature): CategoryAxis => {
    const membership = memberships.get(feature.name);
    return {
      kind: 'category',
      feature,
      ...(levelsOf(feature) ?? { origin: membership ? 'dependency' : 'values', groups: [] }),
      ...(membership ?? { family: feature.name }),
    };
  });
  const dateAxes = published
    ? []
    : features.flatMap((feature) => (feature.kind === 'date' ? calendarAxes(feature) : []));
  return { axes: [...axes, ...dateAxes], notices };
}
