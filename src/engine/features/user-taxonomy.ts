import { message, UserError, type Message } from '../../model/message';
import type { CategoryFeature, Feature } from '../roles/dataset';
import { asCategory } from '../table/as-category';
import type { Taxonomy } from '../table/input';
import { nest } from '../table/nest';
import { usedCodes } from '../table/statistics';
import { namesOf } from '../table/table';
import type { Levels } from '../table/value-structure';

/** A taxonomy's tree over one feature. */
interface Placement {
  readonly feature: CategoryFeature;
  /** By code, from the root. A path ends in the value itself, so that a value which is also a parent lies in its own group. */
  readonly paths: readonly string[][];
}

/** "1.0" is 1 and "eu" is "EU", where the exact spelling is not in the taxonomy. */
function looseSpelling(name: string): string {
  return Number.isFinite(Number(name)) ? String(Number(name)) : name.normalize().toLowerCase();
}

function placer(parents: ReadonlyMap<string, string>): (feature: CategoryFeature) => Placement {
  const exact = new Set([...parents.values(), ...parents.keys()]);
  const loose = new Map([...exact].map((name) => [looseSpelling(name), name]));
  const nodeOf = (level: string): string | undefined => (exact.has(level) ? level : loose.get(looseSpelling(level)));
  const pathOf = (level: string): string[] => {
    const path: string[] = [];
    for (let name = nodeOf(level); name !== undefined; name = parents.get(name)) path.push(name);
    return path.reverse();
  };
  return (feature) => ({ feature, paths: feature.levels.map((level, code) => (code ? pathOf(level) : [])) });
}

const childCount = ({ paths }: Placement): number => paths.filter((path) => path.length > 1).length;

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
    .filter((placement) => childCount(placement) >= Math.max(3, (placement.paths.length - 1) / 2));
  return covered.length === 1 ? covered[0] : undefined;
}

/** By feature name. `fileColumns` also names the columns that are no features: a taxonomy of one of them is no mistake. */
export function placeTaxonomy(
  taxonomy: Taxonomy,
  features: readonly Feature[],
  fileColumns: readonly string[],
): { taxonomies: Map<string, Levels>; notices: Message[] } {
  const taxonomies = new Map<string, Levels>();
  const unused: { column: string; isMissing: boolean }[] = [];
  const notices: Message[] = [];
  for (const [column, parents] of taxonomy) {
    const place = placer(parents);
    const named = features.find(({ name }) => name === column);
    if (!named && fileColumns.includes(column)) {
      notices.push(message('taxonomyOfNoFeature', [column]));
      continue;
    }
    const free = features.filter(({ name }) => !taxonomy.has(name) && !taxonomies.has(name));
    const placement = named ? place(asCategory(named)) : lookalike(column, free, place);
    if (!placement) unused.push({ column, isMissing: true });
    else if (childCount(placement) === 0) unused.push({ column: placement.feature.name, isMissing: false });
    else {
      const { feature, paths } = placement;
      const groups = nest(usedCodes(feature), (code, depth) => paths[code][depth]);
      taxonomies.set(feature.name, { origin: 'taxonomy', groups });
      if (!named) notices.push(message('taxonomyMoved', [column, feature.name]));
    }
  }
  if (unused.length > 0 && unused.length === taxonomy.size)
    throw new UserError('taxonomyUnfit', [unused, namesOf(features)], 'taxonomy');
  return { taxonomies, notices: [...notices, ...unused.map((misfit) => message('taxonomyPartUnused', [misfit]))] };
}
