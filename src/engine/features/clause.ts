import type { Term } from '../../model/condition';
import { boundsOfValue, rangeCondition, rangeLabel, type Bounds } from '../table/range-conditions';
import { RowSet } from '../table/row-set';
import { memoised } from '../table/statistics';
import { missingCode } from '../table/table';
import { codeCountOf, codesOf, cutAfter, type CategoryAxis, type NumberAxis } from './axis';
import { levelTerm } from './level-conditions';

/** The codes `from` to `to`, both included. Missing values are `missingCode` to `missingCode`. */
export interface RangeClause {
  readonly axis: NumberAxis;
  readonly from: number;
  readonly to: number;
  /** Rounder bounds than the codes' own. */
  readonly bounds?: Bounds;
}

export interface LevelsClause {
  readonly axis: CategoryAxis;
  readonly codes: readonly number[];
  readonly label?: string;
  /** For a set picked by its outcomes: the log of how many more ways there were to pick it than one value. */
  readonly freedom?: number;
}

/** A condition in terms of an axis's codes. */
export type Clause = RangeClause | LevelsClause;

export const isRangeClause = (clause: Clause): clause is RangeClause => clause.axis.kind === 'number';

export const firstCodeOf = (clause: Clause): number => (isRangeClause(clause) ? clause.from : clause.codes[0]);

export function markCodes(clause: Clause, byCode: Int32Array | Uint8Array, mark: number): void {
  if (isRangeClause(clause)) byCode.fill(mark, clause.from, clause.to + 1);
  else for (const code of clause.codes) byCode[code] = mark;
}

export function boundCount({ axis, from, to }: RangeClause): number {
  return from === missingCode ? 0 : Number(from > 1) + Number(to < codeCountOf(axis) - 1);
}

export function boundsOf({ axis, from, to, bounds }: RangeClause): Bounds {
  return (
    bounds ?? {
      gt: from > 1 ? cutAfter(axis, from - 1) : undefined,
      le: to < codeCountOf(axis) - 1 ? cutAfter(axis, to) : undefined,
    }
  );
}

function onlyValueOf({ axis, from, to }: RangeClause): number | undefined {
  const { lows, highs } = axis.ranks;
  return lows[from] === highs[to] && axis.bounds === 'round' ? lows[from] : undefined;
}

export function termOf(clause: Clause): Term {
  if (!isRangeClause(clause)) return levelTerm(clause.axis, clause.codes, clause.label);
  if (clause.from === missingCode) return [{ column: clause.axis.feature.name, missing: true }];
  const [{ feature }, bounds, value] = [clause.axis, boundsOf(clause), onlyValueOf(clause)];
  return [rangeCondition(feature, value === undefined ? bounds : boundsOfValue(feature, bounds, value), value)];
}

/** Without the column's name, for a node of a drawn tree or a bin. */
export function shortLabelOf(clause: Clause): string {
  if (firstCodeOf(clause) === missingCode) return 'missing';
  if (isRangeClause(clause)) return rangeLabel(clause.axis.feature, boundsOf(clause), onlyValueOf(clause));
  const { codes, label, axis } = clause;
  return label ?? (codes.length === 1 ? axis.feature.levels[codes[0]] : `${codes.length} values`);
}

/** The rows in both of two clauses on one axis. */
export function intersectClauses(left: Clause, right: Clause): Clause {
  if (isRangeClause(left) && isRangeClause(right)) {
    const [lower, upper] = [left.from >= right.from ? left : right, left.to <= right.to ? left : right];
    return {
      axis: left.axis,
      from: lower.from,
      to: upper.to,
      bounds: { gt: boundsOf(lower).gt, le: boundsOf(upper).le },
    };
  }
  const [outer, inner] = [left as LevelsClause, right as LevelsClause];
  const codes = inner.codes.filter((code) => outer.codes.includes(code));
  return codes.length === inner.codes.length ? inner : { axis: inner.axis, codes };
}

/** One pass over the table, the first time that a clause is asked for. */
export const rowsOfClause = memoised((clause: Clause): RowSet => {
  const isWanted = new Uint8Array(codeCountOf(clause.axis));
  markCodes(clause, isWanted, 1);
  return RowSet.withCodes(codesOf(clause.axis), isWanted);
});
