import type { RangeCondition } from '../../model/condition';
import { describeRange, subjectOf, valueNotations, valueTypeOf } from '../../model/notation';
import { ownBound } from '../../model/times';
import { memoised } from './statistics';
import type { NumberColumn } from './table';

export type Bounds = Pick<RangeCondition, 'gt' | 'le'>;

export const boundFormat = (column: NumberColumn): ((bound: number) => string) =>
  valueNotations[valueTypeOf(column)].format;

const knownNeighbours = memoised<Float64Array, Map<number, [below: number, above: number]>>(() => new Map());

/** The nearest other values, which are infinite where there is none. One pass, the first time that a value is asked for. */
function neighboursOf(values: Float64Array, value: number): [below: number, above: number] {
  const known = knownNeighbours(values).get(value);
  if (known) return known;
  let [below, above] = [-Infinity, Infinity];
  for (let row = 0; row < values.length; row++) {
    if (values[row] < value && values[row] > below) below = values[row];
    if (values[row] > value && values[row] < above) above = values[row];
  }
  knownNeighbours(values).set(value, [below, above]);
  return [below, above];
}

/** Bounds that hold one value of the column's rows, drawn in so that they hold no other on any row of the file. */
export function boundsOfValue({ allValues }: NumberColumn, { gt, le }: Bounds, value: number): Bounds {
  if (!allValues) return { gt, le };
  const [below, above] = neighboursOf(allValues, value);
  return {
    gt: below > (gt ?? -Infinity) ? below : gt,
    le: above < Infinity && above <= (le ?? Infinity) ? value : le,
  };
}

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
