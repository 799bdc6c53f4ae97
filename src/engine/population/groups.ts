import { group, greatest } from 'd3-array';
import type { Condition } from '../../model/condition';
import { UserError } from '../../model/message';
import type { NamedGroup, NamedGroups } from '../../model/subgroup';
import { groupingColumn } from '../features/partition';
import { groupsOf, mostCodes, mostGroups, referenceRows, subsetsOf } from '../groups/named-groups';
import { judgeGroups } from '../groups/verdicts';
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
  return () => {
    const wanted = options.referenceGroup
      ? referenceRows(
          dataset,
          groupings.map(({ feature }) => groupsOf(feature)),
          options.referenceGroup,
        )
      : undefined;
    const worse: Map<Grouping, string>[] = [];
    const subsets = subsetsOf(groupings);
    return subsets.map((subset) => {
      const columns = subset.map(({ feature }) => feature.name);
      const namesOf = (cell: Cell): string[] => subset.map(({ nameOf }) => nameOf(cell));
      const members = [
        ...group(census.cells.filter(census.used.has), (cell) => JSON.stringify(namesOf(cell))).values(),
      ];
      if (members.length > mostGroups) throw new UserError('tooManyGroups', [columns, mostGroups], 'protected');
      members.sort(([left], [right]) => compareNames(namesOf(left), namesOf(right)));
      const groups = members.map((cells) => {
        const conditions = subset.flatMap((own) => own.conditionsOf(own.nameOf(cells[0])));
        const rows = new Selection(
          () => true,
          () => sampledRows(terms, conditions),
        );
        return { conditions, ...census.estimator.estimate(census.part(rows, cells)) };
      });
      const named = columns.flatMap((column) => wanted?.get(column) ?? []);
      const rows = named.reduce((both, own) => both.and(own), measure.everyRow);
      const chosen =
        named.length > 0 && rows.size > 0
          ? greatest(groups, ({ conditions }) => sampledRows(terms, conditions).countShared(rows))
          : undefined;
      const judged = judgeGroups(groups, measure, subsets.length, chosen).map((own, index): NamedGroup => {
        if (own.verdict !== 'worse') return own;
        const names = new Map(subset.map((each) => [each, each.nameOf(members[index][0])]));
        if (worse.some((outer) => [...outer].every(([each, name]) => names.get(each) === name)))
          return { ...own, isImplied: true };
        worse.push(names);
        return own;
      });
      return { columns, groups: judged };
    });
  };
}
