import { maxIndex } from 'd3-array';
import { UserError } from '../../model/message';
import { valueTypeOf } from '../../model/notation';
import type { AuditOptions } from '../../model/options/table';
import type { NamedGroup, NamedGroups } from '../../model/subgroup';
import { codeCountOf, codesOf } from '../features/axis';
import { isRangeClause, markCodes, rowsOfClause, type Clause } from '../features/clause';
import { groupingColumn, levelPartition, rangePartition, type Partition } from '../features/partition';
import type { Measure } from '../measures/measure';
import type { Dataset, Feature } from '../roles/dataset';
import { checkWholeQueries } from '../roles/rows/queries';
import { matchRows } from '../table/match-rows';
import type { RowSet } from '../table/row-set';
import { conditionsOf, rowsIn, type Region } from '../search/region';
import { cutsOfEachValue, roundCuts } from '../table/bins';
import { compareLevels } from '../table/order';
import { hasAtMost, sortedValues, usedCodes } from '../table/statistics';
import { addOutcome, emptyTally, type Tally } from '../table/tally';
import { judgeGroups, type Group } from './verdicts';

type Cell = { region: Region; tally: Tally };

const mostColumns = 6;
export const mostGroups = 20_000;
/** A numeric column with no more values than this is taken to hold codes. */
export const mostCodes = 12;
const rangeCount = 5;

export function groupsOf(column: Feature): Partition {
  if (column.kind !== 'category') {
    const sorted = sortedValues(column.values);
    return rangePartition(
      column,
      cutsOfEachValue(sorted, mostCodes) ?? roundCuts(sorted, valueTypeOf(column), rangeCount),
    );
  }
  const { levels } = column;
  const codes = usedCodes(column).sort((left, right) => compareLevels(levels[left], levels[right]));
  return levelPartition({ feature: column }, codes);
}

/** Every non-empty choice, shortest first. */
function subsetsOf<Item>(partitions: readonly Item[]): Item[][] {
  const subsets: Item[][] = [[]];
  for (const partition of partitions) subsets.push(...subsets.map((subset) => [...subset, partition]));
  return subsets.slice(1).sort((left, right) => left.length - right.length);
}

/** The combinations of bins that some row has, in the bins' order; nothing where there are too many. */
function tallyCells(partitions: readonly Partition[], values: Float64Array): Cell[] | undefined {
  const columns = partitions.map((bins) => {
    const binOfCode = new Int32Array(codeCountOf(bins[0].axis));
    bins.forEach((clause, bin) => markCodes(clause, binOfCode, bin));
    return { bins, binOfCode, codes: codesOf(bins[0].axis) };
  });
  const cells = new Map<number, Cell>();
  for (let row = 0; row < values.length; row++) {
    let key = 0;
    for (const { bins, binOfCode, codes } of columns) key = key * bins.length + binOfCode[codes[row]];
    let cell = cells.get(key);
    if (!cell) {
      if (cells.size === mostGroups) return undefined;
      const region = columns.map(({ bins, binOfCode, codes }) => bins[binOfCode[codes[row]]]);
      cells.set(key, (cell = { region, tally: emptyTally() }));
    }
    addOutcome(cell.tally, values[row]);
  }
  return [...cells].sort(([left], [right]) => left - right).map(([, cell]) => cell);
}

/** A number stands for the range that holds it. */
function rowsNamed({ table }: Dataset, partition: Partition, value: string): RowSet {
  const { feature } = partition[0].axis;
  if (feature.kind === 'category' || hasAtMost(feature.values, mostCodes))
    return matchRows(table, [{ column: feature.name, in: [value] }]);
  const number = Number(value.trim() || NaN);
  const holds = (clause: Clause): boolean => {
    const bounds = isRangeClause(clause) && clause.bounds;
    return !!bounds && number > (bounds.gt ?? -Infinity) && number <= (bounds.le ?? Infinity);
  };
  return partition.filter(holds).map(rowsOfClause).at(0) ?? matchRows(table, [{ column: feature.name, in: [value] }]);
}

/** By column, the rows that "sex=M" or "sex=M,race=White" names. */
function referenceRows(dataset: Dataset, partitions: readonly Partition[], text: string): Map<string, RowSet> {
  const names = partitions.map(([{ axis }]) => axis.feature.name);
  const starts = (rest: string): string | undefined =>
    names.find((name) => rest.startsWith(name) && /^\s*=/.test(rest.slice(name.length)));
  const pairs: [name: string, value: string][] = [];
  for (const piece of text.split(',')) {
    const [name, last] = [starts(piece.trim()), pairs.at(-1)];
    if (name !== undefined) pairs.push([name, piece.trim().slice(name.length).replace(/^\s*=/, '')]);
    else if (last) last[1] += `,${piece}`;
    else throw new UserError('badReference', [text, [...names]], 'referenceGroup');
  }
  return new Map(
    pairs.map(([column, value]) => {
      const rows = rowsNamed(dataset, partitions[names.indexOf(column)], value);
      if (rows.size === 0) throw new UserError('noReference', [column, value.trim()], 'referenceGroup');
      return [column, rows];
    }),
  );
}

/** The groups that some columns make together. */
interface Division {
  readonly groups: readonly Group[];
  rowsAt(index: number): RowSet;
}

/** Judges the groups of each column, then of each intersection. `divide` gives nothing where there are too many. */
export function judgeDivisions(
  dataset: Dataset,
  measure: Measure,
  partitions: readonly Partition[],
  referenceGroup: string | undefined,
  divide: (places: readonly number[]) => Division | undefined,
): NamedGroups[] {
  const wanted = referenceGroup ? referenceRows(dataset, partitions, referenceGroup) : undefined;
  const worse: string[][] = [];
  const subsets = subsetsOf([...partitions.keys()]);
  return subsets.map((places) => {
    const columns = places.map((place) => partitions[place][0].axis.feature.name);
    const division = divide(places);
    if (!division) throw new UserError('tooManyGroups', [columns, mostGroups], 'protected');
    const { groups } = division;
    const named = columns.flatMap((column) => wanted?.get(column) ?? []);
    const rows = named.reduce((both, own) => both.and(own), measure.everyRow);
    const chosen =
      named.length > 0 && rows.size > 0
        ? groups[maxIndex(groups, (_, index) => division.rowsAt(index).countShared(rows))]
        : undefined;
    const judged = judgeGroups(groups, measure, subsets.length, chosen).map((group): NamedGroup => {
      if (group.verdict !== 'worse') return group;
      const own = group.conditions.map((condition) => JSON.stringify(condition));
      if (worse.some((outer) => outer.every((condition) => own.includes(condition))))
        return { ...group, isImplied: true };
      worse.push(own);
      return group;
    });
    return { columns, groups: judged };
  });
}

/** Every group of each protected column, then of each intersection of them. It costs one pass over the rows for each. */
export function namedGroups(
  dataset: Dataset,
  measure: Measure,
  { protected: given = [], referenceGroup }: AuditOptions,
): NamedGroups[] {
  const names = [...new Set(given)];
  if (names.length > mostColumns) throw new UserError('tooManyProtected', [names.length, mostColumns], 'protected');
  if (names.length === 0 && referenceGroup) throw new UserError('referenceAlone', [], 'referenceGroup');
  checkWholeQueries(dataset, names);
  const partitions = names.map((name) => groupsOf(groupingColumn(dataset, name)));
  return judgeDivisions(dataset, measure, partitions, referenceGroup, (places) => {
    const cells = tallyCells(
      places.map((place) => partitions[place]),
      measure.statistic.proxy,
    );
    if (!cells) return undefined;
    const rowsAt = (index: number): RowSet => rowsIn(measure.everyRow, cells[index].region);
    const groups = cells.map(({ region, tally }, index) => ({
      conditions: conditionsOf(region),
      ...measure.estimate({ tally, rows: () => rowsAt(index) }),
      ...(measure.sides && { sides: measure.sides(rowsAt(index)) }),
    }));
    return { groups, rowsAt };
  });
}
