import { columnFor } from '../dialects/code-column';
import { testsOf } from '../dialects/condition-tests';
import type { Dialect } from '../dialects/dialect';
import { pandas } from '../dialects/pandas';
import { polars } from '../dialects/polars';
import { r } from '../dialects/r';
import { duckdb } from '../dialects/sql/duckdb';
import { postgresql } from '../dialects/sql/postgresql';
import { pyspark, spark } from '../dialects/sql/spark';
import type { Provenance } from '../model/audit';
import { comment } from '../model/comments';
import type { Condition } from '../model/condition';
import { isDatabaseFormat, type InputFile } from '../model/input';
import { UserError } from '../model/message';
import type { CodeDialect } from '../model/panel-api';
import { visibleJson } from '../model/visible-text';
import { say } from '../present/say';
import { parserImports, readingCode } from './reading-code';

/** An audit or a set of rules serves as this. `frame` is the variable or table to select from, written as it is. */
export type CodeContext = Pick<Provenance, 'columns' | 'scope' | 'leftOut' | 'baselineScope'> & {
  inputs?: readonly InputFile[];
  options?: { sql?: string };
  frame?: string;
  /** Further columns that are read as the file writes them. */
  kept?: readonly string[];
};

export const dialects: Record<CodeDialect, (frame?: string) => Dialect> = {
  pandas,
  polars,
  sql: duckdb,
  postgresql,
  spark,
  pyspark,
  r,
};

/** The SQL of a database's table is that database's own, and selects from the table itself. */
function dialectOf(language: CodeDialect, { inputs, options, frame }: CodeContext): Dialect {
  const { format, layout } = inputs?.at(0) ?? {};
  if (!isDatabaseFormat(format) || (language !== 'sql' && language !== format)) return dialects[language](frame);
  const engine = { postgresql, spark }[format];
  const source = { relation: layout?.relation, sql: options?.sql === 'withheld' ? undefined : options?.sql };
  return engine(frame ?? engine().from(source));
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
  const dialect = dialectOf(language, context);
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
  try {
    const outside = context.leftOut ? [dialect.notAll(testsFor(context.leftOut))] : [];
    const code = dialect.select([...new Set(testsFor([...conditions, ...context.scope])), ...outside]);
    return [...(dialect.readsPython ? parserImports(code) : []), code].join('\n');
  } catch (error) {
    if (error instanceof UserError) return comment(language, `No filter: ${say(error.failure.message)}`);
    throw error;
  }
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
