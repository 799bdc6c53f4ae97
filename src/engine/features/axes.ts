import type { ReportProgress } from '../../model/engine-api';
import { UserError, type Message } from '../../model/message';
import type { AuditOptions } from '../../model/options/table';
import type { Dataset, Feature } from '../roles/dataset';
import { asCategory } from '../table/as-category';
import type { Taxonomy } from '../table/input';
import { compareText } from '../table/order';
import { isNumeric, namesOf } from '../table/table';
import { holdsPostalNumbers, valueStructure, type Levels } from '../table/value-structure';
import { numberAxis, type Axis, type CategoryAxis } from './axis';
import { calendarAxes } from './calendar';
import { dependencies } from './dependencies';
import { placeTaxonomy } from './user-taxonomy';

/**
 * The hierarchies that need no outcome: an axis for each category feature, then the parts of each date. A numeric feature
 * that holds codes (it has a taxonomy, or is a postal code) gets an axis too, which takes the place of its ranges.
 * The `published` method has only plain values and the user's taxonomies.
 */
export function categoryAxes(
  features: readonly Feature[],
  taxonomies: ReadonlyMap<string, Levels>,
  published: boolean,
): CategoryAxis[] {
  const holdsCodes = (feature: Feature): boolean =>
    feature.kind === 'category' || taxonomies.has(feature.name) || (!published && holdsPostalNumbers(feature));
  const columns = features.filter(holdsCodes).map(asCategory);
  const memberships = dependencies(published ? [] : columns);
  const axes = columns.map((feature): CategoryAxis => {
    const levels = taxonomies.get(feature.name) ?? (published ? undefined : valueStructure(feature));
    const membership = memberships.get(feature.name);
    return {
      kind: 'category',
      feature,
      ...(levels ?? { origin: membership ? 'dependency' : 'values', groups: [] }),
      ...(membership ?? { family: feature.name }),
    };
  });
  if (published) return axes;
  return [...axes, ...features.flatMap((feature) => (feature.kind === 'date' ? calendarAxes(feature) : []))];
}

/** The features as codes. They do not depend on the metric, so they outlast a change of it. */
export function axesOf(
  { features, table }: Dataset,
  options: Pick<AuditOptions, 'cuts' | 'published'>,
  taxonomy: Taxonomy | undefined,
  report: ReportProgress,
): { axes: Axis[]; notices: Message[] } {
  const { cuts = {}, published = false } = options;
  const numeric = features.filter(isNumeric);
  const unknown = Object.keys(cuts).find((name) => !namesOf(numeric).includes(name));
  if (unknown !== undefined) throw new UserError('cutsOfNoNumber', [unknown, namesOf(numeric)], 'cuts');
  const { taxonomies, notices } = placeTaxonomy(taxonomy ?? new Map(), features, namesOf(table.columns));
  const axes = categoryAxes(features, taxonomies, published);
  const asCategories = new Set(axes.filter((axis) => !axis.part).map((axis) => axis.feature.name));
  const numbers = numeric.flatMap((feature, index) => {
    report({ stage: 'preparingColumns', fraction: index / numeric.length });
    return asCategories.has(feature.name) ? [] : [numberAxis(feature, features.length, options)];
  });
  // By name, so that the order of a file's columns changes nothing.
  const sorted = [...numbers, ...axes].sort(
    (left, right) => compareText(left.family, right.family) || compareText(left.feature.name, right.feature.name),
  );
  return { axes: sorted.map((axis) => ({ ...axis, published })), notices };
}
