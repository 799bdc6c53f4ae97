import type { Condition } from '../../model/condition';
import { intersectClauses, rowsOfClause, termOf, type Clause } from '../features/clause';
import type { RowSet } from '../table/row-set';
import type { Items } from './trees/tree';

/** The rows that meet all of some clauses, at most one from each family. */
export type Region = readonly Clause[];

export const conditionsOf = (region: Region): Condition[] => region.flatMap(termOf);

/** The part of `outer` that `inner` selects. Within a family the inner clause is the finer one. */
export function narrowed(outer: Region, inner: Region): Region {
  const merged = outer.map((clause) => {
    const finer = inner.find((other) => other.axis.family === clause.axis.family);
    return finer?.axis === clause.axis ? intersectClauses(clause, finer) : (finer ?? clause);
  });
  return [...merged, ...inner.filter((clause) => outer.every((other) => other.axis.family !== clause.axis.family))];
}

export const rowsIn = (among: RowSet, region: Region): RowSet =>
  region.reduce((rows, clause) => rows.and(rowsOfClause(clause)), among);

/** From the item numbers of a search. */
export const regionOf = ({ clauses }: Items, items: readonly number[]): Region => items.map((item) => clauses[item]);
