import type { Provenance } from '../model/audit';
import { datePartValues, isRange, type Condition, type RangeCondition } from '../model/condition';
import type { InputFile } from '../model/input';
import type { CodeDialect } from '../model/panel-api';
import { rewritesFor, type CodeColumn, type Dialect } from './dialects/dialect';
import { pandas } from './dialects/pandas';
import { polars } from './dialects/polars';
import { r } from './dialects/r';
import { sql } from './dialects/sql';

/** An audit or a set of rules serves as this. `frame` is the variable or table to select from, written as it is. */
export type CodeContext = Pick<Provenance, 'columns' | 'scope'> & { inputs?: readonly InputFile[]; frame?: string };

const dialects: Record<CodeDialect, (frame?: string) => Dialect> = { pandas, polars, sql, r };

function columnOf({ columns, inputs }: CodeContext, name: string): CodeColumn {
  const column = columns.find((candidate) => candidate.name === name);
  const isGuessed = inputs?.some(({ role, format }) => role !== 'taxonomy' && /csv|xlsx/.test(format)) ?? true;
  const { missingAs = [], written } = column ?? {};
  return { name, kind: 'category', stored: 'text', ...column, missingAs, isGuessed, rewrites: rewritesFor(written) };
}

function typedValue(dialect: Dialect, column: CodeColumn): string | undefined {
  if (column.stored === 'number') return dialect.number(column);
  return column.stored === 'date' ? dialect.time(column) : undefined;
}

function isPresent(dialect: Dialect, column: CodeColumn): string {
  const value = typedValue(dialect, column);
  return value === undefined ? dialect.not(dialect.isMissing(column)) : dialect.isNotNull(value);
}

function rangeTests(dialect: Dialect, column: CodeColumn, { gt, le }: RangeCondition): string[] {
  if (gt === undefined && le === undefined) return [isPresent(dialect, column)];
  const isDate = column.kind === 'date';
  const value = isDate ? dialect.time(column) : dialect.number(column);
  const literal = (limit: number): string =>
    isDate ? dialect.timeLiteral(limit) : (dialect.numberLiteral?.(column, limit) ?? String(limit));
  const bound = (operator: '>' | '<=', limit?: number): string[] =>
    limit === undefined ? [] : [dialect.compare(value, operator, literal(limit))];
  return [...bound('>', gt), ...bound('<=', le)];
}

function valuesTest(dialect: Dialect, column: CodeColumn, spellings: readonly string[]): string {
  const numbers = [...new Set(spellings.map(Number))];
  if (column.kind === 'number' && numbers.every(Number.isFinite))
    return dialect.isIn(dialect.number(column), numbers.map(String));
  const words = [...new Set(spellings.map((spelling) => spelling.trim().toLowerCase()))];
  if (column.stored === 'boolean' && words.every((word) => word === 'true' || word === 'false'))
    return words.length === 1 ? dialect.isBoolean(column, words[0] === 'true') : isPresent(dialect, column);
  return dialect.isText(column, spellings);
}

function testsOf(dialect: Dialect, column: CodeColumn, condition: Condition): string[] {
  if (isRange(condition)) return rangeTests(dialect, column, condition);
  if ('missing' in condition) {
    const value = typedValue(dialect, column);
    return [value === undefined ? dialect.isMissing(column) : dialect.isNull(value)];
  }
  if (!('part' in condition)) return [valuesTest(dialect, column, condition.in)];
  const first = condition.part === 'hour' ? 0 : 1;
  const numbers = condition.in.map((value) => String(datePartValues[condition.part].indexOf(value) + first));
  return [dialect.isIn(dialect.part(dialect.time(column), condition.part), numbers)];
}

/** One expression, or one query, that selects exactly the rows that were counted. The scope says which were skipped. */
export function filterCode(conditions: readonly Condition[], language: CodeDialect, context: CodeContext): string {
  const dialect = dialects[language](context.frame);
  const tests = [...conditions, ...context.scope].flatMap((condition) =>
    testsOf(dialect, columnOf(context, condition.column), condition),
  );
  return dialect.select([...new Set(tests)]);
}
