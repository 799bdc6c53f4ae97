import type { Provenance } from '../model/audit';
import {
  datePartValues,
  isRange,
  isTerm,
  type Condition,
  type RangeCondition,
  type TermCondition,
} from '../model/condition';
import type { InputFile } from '../model/input';
import { valueNotations, valueTypeOf } from '../model/notation';
import type { CodeDialect } from '../model/panel-api';
import { ownBound } from '../model/times';
import { wordPattern } from '../model/words';
import { comment } from '../model/comments';
import { columnFor } from './dialects/code-column';
import type { CodeColumn, Dialect, Interval, Operator } from './dialects/dialect';
import { pandas } from './dialects/pandas';
import { polars } from './dialects/polars';
import { r } from './dialects/r';
import { sql } from './dialects/sql';
import { parserImports, readingCode } from './reading-code';
import { visibleJson } from '../model/visible-text';

/** An audit or a set of rules serves as this. `frame` is the variable or table to select from, written as it is. */
export type CodeContext = Pick<Provenance, 'columns' | 'scope' | 'leftOut' | 'baselineScope'> & {
  inputs?: readonly InputFile[];
  frame?: string;
  /** Further columns that are read as the file writes them. */
  kept?: readonly string[];
};

export const dialects: Record<CodeDialect, (frame?: string) => Dialect> = { pandas, polars, sql, r };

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

function testsOf(dialect: Dialect, column: CodeColumn, condition: Condition): string[] {
  if (isTerm(condition)) return termTests(dialect, column, condition);
  if (isRange(condition)) {
    if (condition.gt === undefined && condition.le === undefined) return [isPresent(dialect, column)];
    return (condition.part ? lengthTests : rangeTests)(dialect, column, condition);
  }
  if ('missing' in condition) {
    const value = typedValue(dialect, column);
    return [value === undefined ? dialect.isMissing(column) : dialect.isNull(value)];
  }
  if (!('part' in condition))
    return wholeListTests(dialect, column, condition.in) ?? [valuesTest(dialect, column, condition.in)];
  const first = condition.part === 'hour' ? 0 : 1;
  const numbers = condition.in.map((value) => String(datePartValues[condition.part].indexOf(value) + first));
  return [dialect.isIn(dialect.part(dialect.date(column), condition.part), numbers, true)];
}

/** All that the code for these conditions tests. */
export const testedConditions = (
  conditions: readonly Condition[],
  { scope, leftOut = [] }: Pick<CodeContext, 'scope' | 'leftOut'>,
): Condition[] => [...conditions, ...scope, ...leftOut];

/** The columns that the language's plain reader would spoil for these conditions. */
export function columnsToKeep(conditions: readonly Condition[], language: CodeDialect, context: CodeContext): string[] {
  const spoilt = testedConditions(conditions, context).filter((condition) =>
    dialects[language]().loses(columnFor(context, condition), 'in' in condition ? condition.in : undefined),
  );
  return [...new Set([...spoilt.map(({ column }) => column), ...(context.kept ?? [])])];
}

/** The filter alone, for a frame that was read with its `columnsToKeep`. */
export function selectingCode(conditions: readonly Condition[], language: CodeDialect, context: CodeContext): string {
  const dialect = dialects[language](context.frame);
  const unread = testedConditions(conditions, context)
    .map((condition) => columnFor(context, condition))
    .find(
      ({ steps, written }) =>
        steps.some(({ kind }) => kind === 'python') && (!dialect.readsPython || written.spaced || written.numpy),
    );
  if (unread) {
    const cause = `${visibleJson(unread.root?.name)} holds objects as Python prints them, which this language cannot parse exactly`;
    return comment(language, `No filter: ${cause}. Save them as JSON, or use Parquet.`);
  }
  const kept = columnsToKeep(conditions, language, context);
  const testsFor = (some: readonly Condition[]): string[] =>
    some.flatMap((condition) =>
      testsOf(dialect, { ...columnFor(context, condition), isKept: kept.includes(condition.column) }, condition),
    );
  const outside = context.leftOut ? [dialect.notAll(testsFor(context.leftOut))] : [];
  const code = dialect.select([...new Set(testsFor([...conditions, ...context.scope])), ...outside]);
  return [...(dialect.readsPython ? parserImports(code) : []), code].join('\n');
}

const lacksBaseline = "Also leave out the rows that have no prediction in the baseline's file. They were not counted.";

/**
 * One expression, or one query, that selects exactly the rows that were counted. The scope says which were skipped.
 * Where the plain reader will not do, a comment first says how to read the file, and another names skipped rows that only a baseline's file shows.
 */
export function filterCode(conditions: readonly Condition[], language: CodeDialect, context: CodeContext): string {
  const [kept, file] = [columnsToKeep(conditions, language, context), context.inputs?.at(0)];
  const code = selectingCode(conditions, language, context);
  const reading =
    kept.length > 0 &&
    file &&
    readingCode(language, { file, path: file.name, frame: context.frame, kept, columns: context.columns });
  const howToRead = reading ? [comment(language, `Read it with: ${reading}`)] : [];
  const caveat = context.baselineScope ? [comment(language, lacksBaseline)] : [];
  return [...howToRead, ...caveat, code].join('\n');
}
