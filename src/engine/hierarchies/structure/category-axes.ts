import type { Feature } from '../../roles/dataset';
import type { CategoryAxis, Taxonomy } from '../category-axis';

export function categoryAxes(
  features: readonly Feature[],
  settings: { taxonomy?: Taxonomy; published: boolean },
): { axes: CategoryAxis[]; notices: string[] } {
  const axes = features
    .filter((feature) => feature.kind === 'category')
    .map((feature): CategoryAxis => ({
      kind: 'category',
      feature,
      origin: 'values',
      groups: [],
      family: feature.name,
    }));
  return { axes, notices: settings.taxonomy ? ['The taxonomy was not applied.'] : [] };
}
