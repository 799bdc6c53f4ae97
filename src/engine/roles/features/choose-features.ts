import { message, type PlainCode } from '../../../model/message';
import type { RoleOptions } from '../../../model/options/table';
import type { Roles } from '../../../model/roles';
import { asCategory } from '../../table/as-category';
import { holdsDocuments, lengthsOf } from '../../table/documents';
import { columnNamed, namesOf, type Column, type Table } from '../../table/table';
import type { Assignment } from '../assignment';
import type { Feature } from '../dataset';
import { identicalSets } from './identical';
import { holdsCodes } from '../columns/identifiers';
import { exactLeaks, findLeaks } from './leaks';
import { regroupOneHot } from './one-hot';
import { restatedVerdicts } from './restated-verdicts';
import { holdsProse } from '../columns/prose';

interface FeatureChoice {
  readonly features: readonly Feature[];
  readonly roles: Pick<Roles, 'features' | 'excluded' | 'regrouped' | 'equivalents'>;
}

function asFeature(column: Column, rowCount: number, { categorical, published, cuts = {} }: RoleOptions): Feature {
  if (holdsDocuments(column) && !categorical?.includes(column.name) && (column.isList || holdsProse(column, rowCount)))
    return lengthsOf(column);
  const isCategory =
    categorical?.includes(column.name) || (holdsCodes(column) && !published && !Object.hasOwn(cuts, column.name));
  return column.kind === 'text' || isCategory ? asCategory(column) : column;
}

function equivalentsAmong(
  features: readonly Feature[],
  rowCount: number,
  pinned: ReadonlySet<string>,
  options: RoleOptions,
): NonNullable<Roles['equivalents']> {
  // A taxonomy may be about either of two columns that only name the same groups differently.
  const comparable = features.filter((feature) =>
    feature.kind === 'category' ? options.taxonomy === undefined : !feature.lengthOf,
  );
  return identicalSets(comparable, rowCount)
    .map(namesOf)
    .flatMap((names) => {
      const feature = names.find((name) => pinned.has(name)) ?? names[0];
      const columns = names.filter((name) => name !== feature && !pinned.has(name));
      return columns.length > 0 ? [{ feature, columns }] : [];
    });
}

/** `setAside` holds the columns that have a role or can be no features. The user's lists overrule it. */
export function chooseFeatures(
  table: Table,
  setAside: ReadonlyMap<Column, PlainCode>,
  { target, otherTargets = [] }: Assignment,
  options: RoleOptions,
): FeatureChoice {
  const { rowCount, columns } = table;
  const { columns: listed, include = [], ignore = [], categorical = [], cuts = {}, published } = options;
  const wanted = new Set([...(listed ?? []), ...include]);
  // A column that an option names must stay itself, to be found under that name.
  const pinned = new Set([...wanted, ...categorical, ...(options.protected ?? []), ...Object.keys(cuts)]);

  const open = columns.filter((column): column is Feature => column.kind !== 'text' && !setAside.has(column));
  const reasons = new Map([...setAside].map(([{ name }, code]) => [name, message(code)]));
  for (const [{ name }, restated] of findLeaks(open, target, rowCount))
    reasons.set(name, message('leak', [message(restated)]));
  for (const other of otherTargets)
    for (const [{ name }, restated] of exactLeaks(open, other, rowCount))
      if (restated && !reasons.has(name)) reasons.set(name, message('leak', [message('anotherTarget')]));
  const unexplained = columns.filter(({ name }) => !reasons.has(name));
  for (const { name } of restatedVerdicts(unexplained, target, rowCount))
    reasons.set(name, message('leak', [message('theOutcome')]));
  // The paper has no words or items.
  for (const column of published ? columns : [])
    if (column.isList || holdsProse(column, rowCount)) reasons.set(column.name, message('freeText'));
  for (const name of wanted) reasons.delete(name);
  for (const name of ignore) reasons.set(name, message('ignored', [], 'ignore'));
  const isKept = ({ name }: Column): boolean => !reasons.has(name);
  const single = columns.filter(isKept).map((column) => asFeature(column, rowCount, options));

  const unpinned = single.filter((feature) => !pinned.has(feature.name) && !('lengthOf' in feature));
  const groups = published ? [] : regroupOneHot(unpinned, rowCount, namesOf(columns));
  const groupOf = new Map(groups.flatMap(({ feature, sources }) => sources.map(({ name }) => [name, feature])));
  const known = new Set(namesOf([...columns, ...groupOf.values()]));
  for (const name of [...pinned, ...ignore]) if (!known.has(name)) columnNamed(table, name);
  const candidates = [...new Set(single.map((feature) => groupOf.get(feature.name) ?? feature))];
  for (const { name } of candidates.filter(isKept))
    if (listed && !wanted.has(name)) reasons.set(name, message('unlisted', [], 'columns'));

  const equivalents = published ? [] : equivalentsAmong(candidates.filter(isKept), rowCount, pinned, options);
  for (const { feature, columns: same } of equivalents)
    for (const name of same) reasons.set(name, message('sameAs', [feature]));
  const features = candidates.filter(isKept);
  const regrouped = groups
    .filter(({ feature }) => isKept(feature))
    .map(({ feature, sources }) => ({ feature: feature.name, sources: namesOf(sources) }));
  const excluded = namesOf(columns).flatMap((column) => {
    const reason = reasons.get(groupOf.get(column)?.name ?? column);
    return reason === undefined ? [] : [{ column, reason }];
  });
  return {
    features,
    roles: {
      features: namesOf(features),
      excluded,
      ...(regrouped.length > 0 && { regrouped }),
      ...(equivalents.length > 0 && { equivalents }),
    },
  };
}
