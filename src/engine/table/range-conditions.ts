import type { RangeCondition } from '../../model/condition';
import { formatDate, formatExact } from '../../model/number-format';
import { describeRange } from '../../model/wording';
import type { NumberColumn } from './table';

export type Bounds = Pick<RangeCondition, 'gt' | 'le'>;

/** `onlyValue` is given where the column has just that value within the bounds. */
export function rangeCondition(column: NumberColumn, { gt, le }: Bounds, onlyValue?: number): RangeCondition {
  const condition: RangeCondition = { column: column.name };
  if (gt !== undefined) condition.gt = gt;
  if (le !== undefined) condition.le = le;
  const format = column.kind === 'date' ? formatDate : formatExact;
  if (onlyValue !== undefined) condition.label = `${column.name} = ${format(onlyValue)}`;
  else if (column.kind === 'date') condition.label = describeRange(column.name, condition, format);
  return condition;
}
