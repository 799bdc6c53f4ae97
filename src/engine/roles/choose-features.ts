import type { Roles } from '../../model/roles';
import { columnNamed } from '../table/match-rows';
import type { Column, Table } from '../table/table';
import { anyAsCategory } from './as-category';
import { rangeOf } from './column-facts';
import type { Feature, Target } from './dataset';
import { identicalSets } from './identical';
import { hasIdName } from './identifiers';
import { findLeaks } from './leaks';
import { regroupOneHot } from './one-hot';
import type { ResolveOptions } from './resolve-options';

export interface FeatureChoice {
  readonly features: readonly Feature[];
  readonly roles: Pick<Roles, 'features' | 'excluded' | 'regrouped' | 'equivalents'>;
}

function asFeature(column: Column, rowCount: number, { categorical, published, cuts }: ResolveOptions): Feature {
  // No range of store numbers means anything.
  const isCode =
    !published &&
    column.kind === 'number' &&
    hasIdName(column) &&
    rangeOf(column).isWhole &&
    !Object.hasOwn(cuts ?? {}, column.name);
  return column.kind === 'text' || isCode || categorical?.includes(column.name)
    ? anyAsCategory(column, rowCount)
    : column;
}

/** `setAside` holds the columns that have a role or can be no features. The user's lists overrule it. */
export function chooseFeatures(
  table: Table,
  setAside: ReadonlyMap<Column, string>,
  target: Target,
  options: ResolveOptions,
): FeatureChoice {
  const { rowCount } = table;
  const { columns: listed, include = [], ignore = [], categorical = [] } = options;
  const reasons = new Map([...setAside].map(([{ name }, reason]) => [name, reason]));
  const open = table.columns.filter((column): column is Feature => column.kind !== 'text' && !setAside.has(column));
  for (const [{ name }, reason] of findLeaks(open, target, rowCount)) reasons.set(name, reason);
  const forced = new Set([...(listed ?? []), ...include]);
  const ignored = new Set(ignore);
  for (const name of forced) reasons.delete(name);

  // A column that an option names must stay itself, to be found under that name.
  const pinned = new Set([...forced, ...categorical, ...(options.protected ?? []), ...Object.keys(options.cuts ?? {})]);
  let features = table.columns
    .filter(({ name }) => !reasons.has(name) && !ignored.has(name))
    .map((column) => asFeature(column, rowCount, options));
  const names = table.columns.map(({ name }) => name);
  const groups = options.published
    ? []
    : regroupOneHot(
        features.filter(({ name }) => !pinned.has(name)),
        rowCount,
        names,
      );
  const groupOf = new Map(
    groups.flatMap(({ feature, sources }) => sources.map((source) => [source, feature] as const)),
  );
  features = [...new Set(features.map((feature) => groupOf.get(feature) ?? feature))];

  const known = new Set([...names, ...groups.map(({ feature }) => feature.name)]);
  for (const name of [...forced, ...ignore, ...categorical, ...(options.protected ?? [])])
    if (!known.has(name)) columnNamed(table, name);
  const userReason = (name: string): string | undefined =>
    ignored.has(name) ? 'left out by --ignore' : listed && !forced.has(name) ? 'not among --columns' : undefined;
  for (const name of ignore) if (!reasons.has(name)) reasons.set(name, userReason(name) ?? '');
  for (const feature of features) {
    const reason = userReason(feature.name);
    if (reason === undefined) continue;
    for (const { name } of groups.find((group) => group.feature === feature)?.sources ?? [feature])
      reasons.set(name, reason);
  }
  features = features.filter(({ name }) => userReason(name) === undefined);

  // A taxonomy may be about either of two columns that only name the same groups differently.
  const comparable = options.published
    ? []
    : features.filter(({ kind }) => kind !== 'category' || options.taxonomy === undefined);
  const equivalents = identicalSets(comparable, rowCount).flatMap((set) => {
    const kept = set.find(({ name }) => pinned.has(name)) ?? set[0];
    const columns = set.filter((feature) => feature !== kept && !pinned.has(feature.name)).map(({ name }) => name);
    return columns.length > 0 ? [{ feature: kept.name, columns }] : [];
  });
  for (const { feature, columns } of equivalents)
    for (const name of columns) reasons.set(name, `the same as "${feature}"`);
  features = features.filter(({ name }) => !reasons.has(name));
  for (const { feature, sources } of groups)
    for (const { name } of sources)
      if (reasons.has(feature.name) && !reasons.has(name)) reasons.set(name, reasons.get(feature.name) ?? '');

  const regrouped = groups
    .filter(({ feature }) => !reasons.has(feature.name) && userReason(feature.name) === undefined)
    .map(({ feature, sources }) => ({ feature: feature.name, sources: sources.map(({ name }) => name) }));
  return {
    features,
    roles: {
      features: features.map(({ name }) => name),
      excluded: names.flatMap((column) => (reasons.has(column) ? [{ column, reason: reasons.get(column) ?? '' }] : [])),
      ...(regrouped.length > 0 && { regrouped }),
      ...(equivalents.length > 0 && { equivalents }),
    },
  };
}
