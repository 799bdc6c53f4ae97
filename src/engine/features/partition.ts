import { UserError } from '../../model/message';
import type { Dataset, Feature } from '../roles/dataset';
import { binValues, boundsOfBin } from '../table/bins';
import { levelCounts } from '../table/statistics';
import { columnNamed, missingCode, type Column, type NumberColumn } from '../table/table';
import type { CategoryAxis, NumberAxis } from './axis';
import type { Clause, LevelsClause, RangeClause } from './clause';
import { canName, type LevelSource } from './level-conditions';

/** A column cut into bins that share no row, as clauses on one axis. */
export type Partition = readonly Clause[];

function binnable(column: Column): Feature {
  if (column.kind === 'text') throw new UserError('noGroups', [column.name]);
  return column;
}

/** A feature as the audit sees it, or else any column of the file that can be cut into bins. */
export const binnableColumn = ({ features, table }: Dataset, name: string): Feature =>
  binnable(features.find((feature) => feature.name === name) ?? columnNamed(table, name));

/** The same, but a text or a list groups its rows by whole cells, and not by their length. */
export function groupingColumn(dataset: Dataset, name: string): Feature {
  const column = binnableColumn(dataset, name);
  return column.kind === 'number' && column.lengthOf ? binnable(column.lengthOf) : column;
}

/** Ranges between the ascending cuts, then the missing rows. Empty ones are left out. */
export function rangePartition(feature: NumberColumn, givenCuts: readonly number[]): RangeClause[] {
  // JSON cannot hold an infinite bound.
  const cuts = givenCuts.filter(Number.isFinite);
  const ranks = binValues(feature.values, cuts);
  const axis: NumberAxis = { kind: 'number', feature, family: feature.name, ranks, bounds: 'round' };
  const ranges = [...ranks.lows.keys()]
    .filter((code) => ranks.lows[code] <= ranks.highs[code])
    .map((code) => ({ axis, from: code, to: code, bounds: boundsOfBin(cuts, code - 1) }));
  return ranks.codes.includes(missingCode) ? [...ranges, { axis, from: missingCode, to: missingCode }] : ranges;
}

/** One bin for each code, or set of codes, that a condition can name, then the missing rows. */
export function levelPartition(source: LevelSource, sets: readonly (readonly number[] | number)[]): LevelsClause[] {
  const { name, term } = source.feature;
  const family = term ? JSON.stringify(term) : name;
  const axis: CategoryAxis = { ...source, kind: 'category', family, origin: 'values', groups: [] };
  return [...sets, levelCounts(source.feature)[missingCode] > 0 ? missingCode : []]
    .map((codes) => [codes].flat())
    .filter((codes) => codes.length > 0 && canName(source, codes))
    .map((codes) => ({ axis, codes }));
}
