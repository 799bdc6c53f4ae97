import type { RangeCondition } from '../../model/condition';
import { describeRange, subjectOf, valueNotations, valueTypeOf } from '../../model/notation';
import { ownBound } from '../../model/times';
import type { NumberColumn } from './table';

export type Bounds = Pick<RangeCondition, 'gt' | 'le'>;

export const boundFormat = (column: NumberColumn): ((bound: number) => string) =>
  valueNotations[valueTypeOf(column)].format;

/** `onlyValue` is given where the column has just that value within the bounds. */
export function rangeCondition(column: NumberColumn, { gt, le }: Bounds, onlyValue?: number): RangeCondition {
  const condition: RangeCondition = { column: column.name, ...(column.lengthOf && { part: 'length' }) };
  if (gt !== undefined) condition.gt = ownBound(column, gt);
  if (le !== undefined) condition.le = ownBound(column, le);
  const format = boundFormat(column);
  if (onlyValue !== undefined) condition.label = `${subjectOf(condition)} = ${format(onlyValue)}`;
  else if (valueTypeOf(column) !== 'number') condition.label = describeRange(column.name, condition, format);
  return condition;
}

/** As `rangeCondition` reads, without the column's name. */
export function rangeLabel(column: NumberColumn, { gt, le }: Bounds, onlyValue?: number): string {
  const format = boundFormat(column);
  if (onlyValue !== undefined) return `= ${format(onlyValue)}`;
  if (gt === undefined) return le === undefined ? 'not missing' : `≤ ${format(le)}`;
  return le === undefined ? `> ${format(gt)}` : `(${format(gt)}, ${format(le)}]`;
}
