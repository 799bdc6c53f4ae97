import { message, type Message } from '../../model/message';
import { UserError } from '../../model/user-error';
import type { CategoryFeature, Feature } from '../roles/dataset';
import { asCategory } from '../table/as-category';
import { nest, type LevelGroup } from '../table/nest';
import { usedCodes } from '../table/statistics';
import { namesOf } from '../table/table';
import type { Taxonomy } from './category-axis';

/** A taxonomy's tree over one feature. `nodes` gives, by code, the value's name there, if it has one. */
export interface Placement {
  readonly feature: CategoryFeature;
  readonly nodes: readonly (string | undefined)[];
  readonly parents: ReadonlyMap<string, string>;
}

/** "1.0" is 1 and "eu" is "EU", where the exact spelling is not in the taxonomy. */
function looseSpelling(name: string): string {
  return Number.isFinite(Number(name)) ? String(Number(name)) : name.normalize().toLowerCase();
}

function placer(parents: ReadonlyMap<string, string>): (feature: CategoryFeature) => Placement {
  const exact = new Set([...parents.values(), ...parents.keys()]);
  const loose = new Map([...exact].map((name) => [looseSpelling(name), name]));
  const nodeOf = (level: string): string | undefined => (exact.has(level) ? level : loose.get(looseSpelling(level)));
  return (feature) => ({
    feature,
    parents,
    nodes: feature.levels.map((level, code) => (code ? nodeOf(level) : undefined)),
  });
}

function childCount({ nodes, parents }: Placement): number {
  return nodes.filter((node) => node !== undefined && parents.has(node)).length;
}

/** For a taxonomy whose name is no column's: the one text feature that it covers, by name or by most of its values. */
function lookalike(
  column: string,
  candidates: readonly Feature[],
  place: (feature: CategoryFeature) => Placement,
): Placement | undefined {
  const named = candidates.filter(({ name }) => looseSpelling(name) === looseSpelling(column));
  if (named.length === 1) return place(asCategory(named[0]));
  const covered = candidates
    .flatMap((feature) => (feature.kind === 'category' && feature.stored === 'text' ? [place(feature)] : []))
    .filter((placement) => childCount(placement) >= Math.max(3, (placement.nodes.length - 1) / 2));
  return covered.length === 1 ? covered[0] : undefined;
}

/** By feature name. `fileColumns` also names the columns that are no features: a taxonomy of one of them is no mistake. */
export function placeTaxonomy(
  taxonomy: Taxonomy,
  features: readonly Feature[],
  fileColumns: readonly string[],
): { placements: Map<string, Placement>; notices: Message[] } {
  const placements = new Map<string, Placement>();
  const unused: { column: string; isMissing: boolean }[] = [];
  const notices: Message[] = [];
  let isForThisFile = false;
  for (const [column, parents] of taxonomy) {
    const place = placer(parents);
    const named = features.find(({ name }) => name === column);
    if (!named && fileColumns.includes(column)) {
      isForThisFile = true;
      notices.push(message('taxonomyOfNoFeature', [column]));
      continue;
    }
    const free = features.filter(({ name }) => !taxonomy.has(name) && !placements.has(name));
    const placement = named ? place(asCategory(named)) : lookalike(column, free, place);
    if (!placement) unused.push({ column, isMissing: true });
    else if (childCount(placement) === 0) unused.push({ column: placement.feature.name, isMissing: false });
    else {
      placements.set(placement.feature.name, placement);
      if (!named) notices.push(message('taxonomyMoved', [column, placement.feature.name]));
    }
  }
  if (unused.length > 0 && placements.size === 0 && !isForThisFile)
    throw new UserError('taxonomyUnfit', [unused, namesOf(features)], 'taxonomy');
  return {
    placements,
    notices: [...notices, ...unused.map((misfit) => message('taxonomyPartUnused', [misfit]))],
  };
}

export function taxonomyGroups({ feature, nodes, parents }: Placement): readonly LevelGroup[] {
  // A path ends in the value itself, so that a value which is also a parent lies in its own group.
  const paths = nodes.map((node) => {
    const path: string[] = [];
    for (let name = node; name !== undefined; name = parents.get(name)) path.push(name);
    return path.reverse();
  });
  return nest(usedCodes(feature), (code, depth) => paths[code][depth]);
}
