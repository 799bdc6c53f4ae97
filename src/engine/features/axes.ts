import type { ReportProgress } from '../../model/engine-api';
import type { Message } from '../../model/message';
import type { AuditOptions } from '../../model/options/table';
import { UserError } from '../../model/user-error';
import type { Dataset } from '../roles/dataset';
import { compareText } from '../table/order';
import { isNumeric, namesOf } from '../table/table';
import { numberAxis, type Axis } from './axis';
import { categoryAxes } from './category-axes';
import type { Taxonomy } from './category-axis';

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
  const { axes, notices } = categoryAxes(features, { taxonomy, published, fileColumns: namesOf(table.columns) });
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
