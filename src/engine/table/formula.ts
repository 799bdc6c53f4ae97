import type { Condition } from '../../model/condition';
import { matchRows } from './match-rows';
import { cellText, columnNamed, isNumeric, type Table } from './table';

/** What a row's outcome is written in, so that one definition serves both numbers and formulas. NaN is undefined, and spreads. */
export interface Arithmetic<Value> {
  of(number: number): Value;
  plus(left: Value, right: Value): Value;
  minus(left: Value, right: Value): Value;
  times(left: Value, right: Value): Value;
  over(left: Value, right: Value): Value;
  abs(value: Value): Value;
  square(value: Value): Value;
  log(value: Value): Value;
  exp(value: Value): Value;
  /** 1 or 0. */
  isUpTo(left: Value, right: Value): Value;
  /** The flag is 1 or 0. */
  choose(flag: Value, ifSo: Value, ifNot: Value): Value;
  atLeast(value: Value, least: Value): Value;
  /** Undefined spreads no further. */
  orElse(value: Value, fallback: Value): Value;
  isDefined(value: Value): Value;
}

export type Operation = Exclude<keyof Arithmetic<unknown>, 'of'>;

/** A number for each row of a table, which a database can work out too. `meets` and `same` are 1 or 0. */
export type Formula =
  | number
  | { readonly column: string }
  | { readonly meets: readonly Condition[] }
  | { readonly same: readonly [string, string] }
  | { readonly operation: Operation; readonly of: readonly Formula[] };

/** A product of four such values is still finite. */
export const largestValue = 1e50;

export const onNumbers: Arithmetic<number> = {
  of: (number) => number,
  plus: (left, right) => left + right,
  minus: (left, right) => left - right,
  times: (left, right) => left * right,
  over: (left, right) => (right === 0 ? NaN : left / right),
  abs: Math.abs,
  // Too large a square must not pass for an undefined one.
  square: (value) => Math.min(Number.MAX_VALUE, value ** 2),
  log: Math.log,
  exp: Math.exp,
  isUpTo: (left, right) => (left <= right ? 1 : left > right ? 0 : NaN),
  choose: (flag, ifSo, ifNot) => (flag === 1 ? ifSo : flag === 0 ? ifNot : NaN),
  atLeast: Math.max,
  orElse: (value, fallback) => (Number.isNaN(value) ? fallback : value),
  isDefined: (value) => +!Number.isNaN(value),
};

export const onFormulas = Object.fromEntries(
  Object.keys(onNumbers).map((operation) => [
    operation,
    (...of: Formula[]) => (operation === 'of' ? of[0] : { operation, of }),
  ]),
) as unknown as Arithmetic<Formula>;

/** This defines what a formula means. */
export function evaluate(table: Table, formula: Formula): Float64Array {
  const values = new Float64Array(table.rowCount);
  if (typeof formula === 'number') return values.fill(formula);
  if ('column' in formula) {
    const column = columnNamed(table, formula.column);
    return isNumeric(column) ? column.values : values.fill(NaN);
  }
  if ('meets' in formula) {
    for (const row of matchRows(table, formula.meets).indices()) values[row] = 1;
    return values;
  }
  if ('same' in formula) {
    const [left, right] = formula.same.map((name) => columnNamed(table, name));
    return values.map((_, row) => +(cellText(left, row) !== null && cellText(left, row) === cellText(right, row)));
  }
  const operate = onNumbers[formula.operation] as (...operands: number[]) => number;
  const [first, second = first, third = second] = formula.of.map((operand) => evaluate(table, operand));
  for (let row = 0; row < values.length; row++) values[row] = operate(first[row], second[row], third[row]);
  return values;
}
