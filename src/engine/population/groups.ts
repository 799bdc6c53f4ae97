import { group } from 'd3-array';
import type { Condition } from '../../model/condition';
import type { NamedGroups } from '../../model/subgroup';
import { groupingColumn } from '../features/partition';
import { groupsOf, judgeDivisions, mostCodes, mostGroups } from '../groups/named-groups';
import type { Feature } from '../roles/dataset';
import { conditionsOf } from '../search/region';
import { onFormulas, type Formula } from '../table/formula';
import { compareLevels } from '../table/order';
import type { Cell } from '../table/population';
import { hasAtMost } from '../table/statistics';
import { columnNamed, isNumber } from '../table/table';
import { Selection, type Census } from './census';
import { sampledRows } from './terms';

/** How a protected column divides the cells. A cell of no group has the name ''. */
interface Grouping {
  readonly feature: Feature;
  nameOf(cell: Cell): string;
  conditionsOf(name: string): Condition[];
}

/** By its own values where it has few, so that a group which the sample lacks is there too; else by the sample's ranges. */
function groupingOf(census: Census, feature: Feature): Grouping {
  const missing = [{ column: feature.name, missing: true } as const];
  const column = 'oneHot' in feature ? undefined : columnNamed(census.terms.study.dataset.table, feature.name);
  if (
    !column ||
    (feature.kind !== 'category' && (!isNumber(column) || column.shownAs || !hasAtMost(feature.values, mostCodes)))
  ) {
    const bins = groupsOf(feature).map((clause) => conditionsOf([clause]));
    const place = census.groupBy(
      bins.reduceRight((later: Formula, meets, bin) => onFormulas.choose({ meets }, bin, later), NaN),
    );
    return {
      feature,
      nameOf: ({ keys }) => String(keys[place] ?? ''),
      conditionsOf: (name) => (name ? bins[Number(name)] : missing),
    };
  }
  const place = census.groupBy(
    isNumber(column) && column.written?.type !== 'float32' ? { column: column.name } : { label: column.name },
  );
  const nameOf = ({ keys }: Cell): string =>
    column.missingAs?.includes(String(keys[place])) ? '' : String(keys[place] ?? '').trim();
  let byName: Map<string, Cell[]> | undefined;
  const spellingsOf = (name: string): string[] =>
    [...new Set((byName ??= group(census.cells, nameOf)).get(name)?.map(({ keys }) => String(keys[place])))].sort();
  const levelOf = (spelling: string): string =>
    column.kind === 'category' && column.stored === 'boolean'
      ? spelling[0].toUpperCase() + spelling.slice(1)
      : spelling;
  return {
    feature,
    nameOf,
    conditionsOf: (name) => (name ? [{ column: column.name, in: spellingsOf(name).map(levelOf) }] : missing),
  };
}

const compareNames = (left: readonly string[], right: readonly string[]): number =>
  left.reduce((order, name, at) => order || +(name === '') - +(right[at] === '') || compareLevels(name, right[at]), 0);

/** Asks for every group of each protected column, and of each intersection. */
export function askForGroups(census: Census): () => NamedGroups[] {
  const { terms } = census;
  const { dataset, measure, options } = terms.study;
  const groupings = [...new Set(options.protected)].map((name) => groupingOf(census, groupingColumn(dataset, name)));
  const partitions = groupings.map(({ feature }) => groupsOf(feature));
  return () =>
    judgeDivisions(dataset, measure, partitions, options.referenceGroup, (places) => {
      const subset = places.map((place) => groupings[place]);
      const namesOf = (cell: Cell): string[] => subset.map(({ nameOf }) => nameOf(cell));
      const members = [
        ...group(census.cells.filter(census.used.has), (cell) => JSON.stringify(namesOf(cell))).values(),
      ];
      if (members.length > mostGroups) return undefined;
      members.sort(([left], [right]) => compareNames(namesOf(left), namesOf(right)));
      const groups = members.map((cells) => {
        const conditions = subset.flatMap((own) => own.conditionsOf(own.nameOf(cells[0])));
        const rows = new Selection(
          () => true,
          () => sampledRows(terms, conditions),
        );
        return { conditions, ...census.estimator.estimate(census.part(rows, cells)) };
      });
      return { groups, rowsAt: (index) => sampledRows(terms, groups[index].conditions) };
    });
}
