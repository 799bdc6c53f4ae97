import { message, UserError } from '../../../model/message';
import type { RoleOptions } from '../../../model/options/table';
import { asCategory } from '../../table/as-category';
import { queriesOf, type Queries } from '../../table/ranking';
import { cellsOf, rangeOf } from '../../table/statistics';
import { columnNamed, isNumber, type Column, type Table } from '../../table/table';
import { amountsOf, isYesNo } from '../model/agreement';
import { hintsOf, phraseOf } from '../columns/column-names';
import { withoutFeatures, type Dataset, type Feature } from '../dataset';
import { givenColumn } from '../columns/given';
import { mayRepeat } from '../units/candidates';
import { unitOfColumns } from '../units/keys';

const queryName = /^(qid|query|(query|search|srch|slate) ?(id|no|num|number|key|text))$/;
const relevanceWord = /^(relevance|relevancy|relevant|rel|qrel|gain|grade|judgment|judgement|click|clicked|clicks)$/;

export function queryColumn(table: Table, { query, ignore }: RoleOptions): Column | undefined {
  if (query !== undefined) return givenColumn(table, query);
  const isQuery = (column: Column): boolean =>
    queryName.test(phraseOf(column)) && !ignore?.includes(column.name) && mayRepeat(column, table.rowCount);
  const named = table.columns.filter(isQuery);
  // An id is surer than a text that two searches may share.
  return named.find((column) => !/^query( text)?$/.test(phraseOf(column))) ?? named.at(0);
}

const namesRelevance = (column: Column): boolean =>
  hintsOf(column).prediction < 2 && hintsOf(column).words.some((word) => relevanceWord.test(word));

const mostGrade = 10;

/** An exam's `grade` is an amount, and a result's is one of a few steps. */
export function holdsGrades(column: Column): boolean {
  if (column.kind !== 'number' || !namesRelevance(column)) return false;
  return rangeOf(column).isWhole && rangeOf(column).most <= mostGrade;
}

/** Grades from 0 upwards, or yes and no. */
export function relevancesOf(column: Column): Float64Array {
  const values = amountsOf(column);
  if (values?.every((value) => !(value < 0))) return values;
  throw new UserError('noRelevance', [column.name], 'truth');
}

/** The one column that says how good each result is, if there is one. */
export function relevanceColumn(pool: readonly Column[]): Column | undefined {
  const graded = pool.filter((column) => isNumber(column) || isYesNo(column));
  const tiers = [
    (column: Column) => hintsOf(column).truth === 3,
    namesRelevance,
    (column: Column) => hintsOf(column).truth === 2,
  ];
  const [only, other] = tiers.map((isOfTier) => graded.filter(isOfTier)).find(({ length }) => length > 0) ?? [];
  return other ? undefined : only;
}

const isConstantIn = (queries: Queries, feature: Feature): boolean => {
  const cells = cellsOf(feature);
  return queries.every((rows) => rows.every((row) => Object.is(cells[row], cells[rows[0]])));
};

/** With `isPerQuery`, each query has one outcome, so only what its rows share can be a feature. */
export function withQueries(dataset: Dataset, { name }: Column, isPerQuery: boolean): Dataset {
  const { cells, cellCount } = unitOfColumns([columnNamed(dataset.table, name)]);
  // A query that was also asked in the reference is another list there.
  const earlier = dataset.reference?.rows;
  const lists = Uint32Array.from(cells, (cell, row) => (earlier ? 2 * cell + +earlier.has(row) : cell));
  const queries = queriesOf(lists, earlier ? 2 * cellCount : cellCount);
  const known = { ...dataset, queries, isPerQuery, roles: { ...dataset.roles, query: name } };
  if (!isPerQuery) return known;
  const varying = dataset.features.filter((feature) => !isConstantIn(queries, feature));
  const own = dataset.features.filter((feature) => feature.name === name);
  return withoutFeatures(withoutFeatures(known, varying, message('variesInQuery')), own, message('theQuery'));
}

/** Refuses a column that would cut queries in two. */
export function checkWholeQueries({ queries = [], isPerQuery, table }: Dataset, columns: readonly string[]): void {
  const varying = isPerQuery && columns.find((name) => !isConstantIn(queries, asCategory(columnNamed(table, name))));
  if (varying) throw new UserError('splitsQueries', [varying]);
}
