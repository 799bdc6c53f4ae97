import {
  datePartValues,
  isRange,
  isTerm,
  type Condition,
  type RangeCondition,
  type TermCondition,
} from '../model/condition';
import { valueNotations, valueTypeOf } from '../model/notation';
import { ownBound } from '../model/times';
import { wordPattern } from '../model/words';
import type { CodeColumn, Dialect, Interval, Operator } from './dialect';

/** Undefined for a column of text. */
export function typedValue(dialect: Dialect, column: CodeColumn): string | undefined {
  const { shownAs, kind, written } = column;
  if (shownAs === 'time' || shownAs === 'duration') return dialect[shownAs](column);
  if (written.type === 'interval') return dialect.leftEnd(column);
  return kind === 'number' || kind === 'date' ? dialect[kind](column) : undefined;
}

function literalOf(dialect: Dialect, column: CodeColumn, value: number): string {
  if (column.kind === 'date') return dialect.dateLiteral(column, value);
  if (column.shownAs === 'time') return dialect.timeLiteral(value);
  if (column.shownAs !== 'duration') return dialect.numberLiteral?.(column, value) ?? String(value);
  const unit = [86_400, 3600, 60].find((seconds) => value % seconds === 0 && Math.abs(value) > seconds);
  return unit ? `${value / unit} * ${unit}` : String(value);
}

function isPresent(dialect: Dialect, column: CodeColumn): string {
  const value = typedValue(dialect, column);
  return value === undefined ? dialect.not(dialect.isMissing(column)) : dialect.isNotNull(value);
}

/** No time of day is below zero, and a date's digits past the millisecond were cut off. */
function exactBound(column: CodeColumn, operator: '>' | '<=', bound: number): [Operator, number] {
  const strict = operator === '>' ? '>=' : '<';
  if (column.shownAs === 'time' && bound < 0) return [strict, 0];
  return column.kind === 'date' && bound % 1000 !== 0 ? [strict, Math.floor(bound) + 1] : [operator, bound];
}

function rangeTests(dialect: Dialect, column: CodeColumn, { gt, le }: RangeCondition): string[] {
  const value = typedValue(dialect, column) ?? dialect.number(column);
  const test = (side: '>' | '<=', limit?: number): string[] => {
    if (limit === undefined) return [];
    const [operator, bound] = exactBound(column, side, ownBound(column, limit));
    return [dialect.compare(value, operator, literalOf(dialect, column, bound))];
  };
  return [...test('>', gt), ...test('<=', le)];
}

function intervalOf(spelling: string): Interval {
  const [left, right] = spelling
    .slice(1, -1)
    .split(',')
    .map((end) => Number(end.replace('inf', 'Infinity')));
  const closed = (['neither', 'left', 'right', 'both'] as const)[
    +spelling.startsWith('[') + 2 * +spelling.endsWith(']')
  ];
  return { left, right, closed };
}

const anyOf = (dialect: Dialect, tests: readonly string[]): string =>
  tests.length === 1 ? tests[0] : `(${tests.join(` ${dialect.or} `)})`;

function valuesTest(dialect: Dialect, column: CodeColumn, spellings: readonly string[]): string {
  const any = (tests: string[]): string => anyOf(dialect, tests);
  if (column.written.type === 'interval')
    return any(spellings.map((spelling) => dialect.isInterval(column, intervalOf(spelling))));
  const value = typedValue(dialect, column);
  const { parse } = valueNotations[valueTypeOf(column)];
  const valueOf = (text: string): number =>
    column.kind === 'date' && column.written.count && /^[\d.]+$/.test(text) && !column.written.type
      ? ownBound(column, Number(text))
      : parse(text);
  const values = [...new Set(spellings.map((spelling) => valueOf(spelling.trim())))];
  if (value !== undefined && values.every(Number.isFinite)) {
    // A list of literals is taken as doubles, where a single one takes the column's type.
    const isPlain =
      valueTypeOf(column) === 'number' && (column.written.type !== 'float32' || values.every(Number.isInteger));
    if (!isPlain && values.length > 0)
      return any(values.map((each) => dialect.compare(value, '==', literalOf(dialect, column, each))));
    return dialect.isIn(
      value,
      values.map((each) => literalOf(dialect, column, each)),
    );
  }
  const words = [...new Set(spellings.map((spelling) => spelling.trim().toLowerCase()))];
  if (column.stored === 'boolean' && words.every((word) => word === 'true' || word === 'false'))
    return words.length === 1 ? dialect.isBoolean(column, words[0] === 'true') : isPresent(dialect, column);
  return dialect.isText(column, spellings);
}

/** Adds that the cell is not missing, where a missing one would pass the tests. */
function present(
  dialect: Dialect,
  column: CodeColumn,
  tests: string[],
  passes: (gap: string | null) => boolean,
): string[] {
  return dialect.gapsLeft(column).some(passes) ? [...tests, isPresent(dialect, column)] : tests;
}

function termTests(dialect: Dialect, column: CodeColumn, condition: TermCondition): string[] {
  const negated = condition.negated ?? false;
  if ('contains' in condition)
    return present(dialect, column, [dialect.hasItem(column, condition.contains, negated)], () => negated);
  const test = dialect.hasWord(column, condition.word, negated);
  return present(dialect, column, [test], (gap) => wordPattern(condition.word).test(gap ?? '') !== negated);
}

function lengthTests(dialect: Dialect, column: CodeColumn, { gt, le }: RangeCondition): string[] {
  const test = (operator: Operator, bound?: number): string[] =>
    bound === undefined ? [] : [dialect.compare(dialect.length(column), operator, String(Math.floor(bound)))];
  const fits = (length: number): boolean => length > (gt ?? -1) && length <= (le ?? Infinity);
  return present(dialect, column, [...test('>', gt), ...test('<=', le)], (gap) =>
    column.isList ? fits(0) : gap !== null && fits(gap.length),
  );
}

const singleItem = /^\[("(?:[^"\\]|\\.)*"|0|-?[1-9]\d*|true|false)\]$/;

/** A label in a list of its own is sought as an item, since no tool takes a list for equal to its spelling. */
function wholeListTests(dialect: Dialect, column: CodeColumn, spellings: readonly string[]): string[] | undefined {
  const { separator } = column.written;
  // Joined tags can be compared whole, as the file spells them.
  if (separator) {
    const cells = spellings.map((cell) => cell.slice(2, -2).replaceAll('","', separator));
    return [dialect.isText({ ...column, steps: column.steps.slice(0, -1) }, cells)];
  }
  if (!column.isList || spellings.length === 0 || !spellings.every((cell) => singleItem.test(cell))) return undefined;
  const tests = spellings.map((cell) => dialect.hasItem(column, String(JSON.parse(cell)[0]), false));
  return [anyOf(dialect, tests), dialect.compare(dialect.length(column), '==', '1')];
}

/** A row meets the condition where all of these hold. */
export function testsOf(dialect: Dialect, column: CodeColumn, condition: Condition): string[] {
  if (isTerm(condition)) return termTests(dialect, column, condition);
  if (isRange(condition)) {
    if (condition.gt === undefined && condition.le === undefined) return [isPresent(dialect, column)];
    return (condition.part ? lengthTests : rangeTests)(dialect, column, condition);
  }
  if ('missing' in condition) {
    const value = typedValue(dialect, column);
    return [value === undefined ? dialect.isMissing(column) : dialect.isNull(value)];
  }
  if ('isOpen' in condition) {
    const others = condition.except?.length
      ? testsOf(dialect, column, { column: column.name, in: condition.except })
      : [];
    return [isPresent(dialect, column), ...others.slice(0, 1).map((test) => dialect.not(test))];
  }
  if (!('part' in condition))
    return wholeListTests(dialect, column, condition.in) ?? [valuesTest(dialect, column, condition.in)];
  const first = condition.part === 'hour' ? 0 : 1;
  const numbers = condition.in.map((value) => String(datePartValues[condition.part].indexOf(value) + first));
  return [dialect.isIn(dialect.part(dialect.date(column), condition.part, column), numbers, true)];
}
