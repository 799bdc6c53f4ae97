import { float32UpTo } from '../../model/floats';
import { UserError } from '../../model/message';
import { isClean, type CodeColumn, type Dialect } from '../dialect';
import type { SqlBuilder, Syntax } from './builder';

/** The parts of a table's name, or a query. */
export interface Relation {
  readonly relation?: readonly string[];
  readonly sql?: string;
}

/** The dialect of a database that audits are run in. */
export interface DatabaseDialect extends Dialect, Pick<Syntax, 'name' | 'quote'>, Pick<SqlBuilder, 'text'> {
  /** What follows `FROM`. */
  from(relation: Relation): string;
  /** A constant, and a column's numbers, in double precision. */
  double(value: number): string;
  operand(column: CodeColumn): string;
  /** From 0 to 1, for each row or for each combination of these values. */
  random(seed: number): string;
  hashed(values: readonly string[], seed: number): string;
}

export function noSqlForm({ name }: CodeColumn): never {
  throw new UserError('noSqlForm', [name]);
}

/** Its numbers or dates are written out, as in a JSON cell. Only a CSV's plain ones are taken to have been given a type. */
export const isSpelled = (column: CodeColumn): boolean =>
  column.format === 'cells' ||
  Boolean(column.written.decimal ?? column.written.dateOrder) ||
  !isClean(column, column.isGuessed ? [''] : ['NaN']);

type Common = Pick<
  DatabaseDialect,
  'name' | 'quote' | 'text' | 'from' | 'loses' | 'gapsLeft' | 'numberLiteral' | 'isBoolean' | 'isInterval' | 'leftEnd'
>;

/** What PostgreSQL and Spark have in common, beyond all SQL. */
export function databaseParts({ name, quote }: Syntax, builder: SqlBuilder): Common {
  const { text } = builder;
  return {
    ...{ name, quote, text, isInterval: noSqlForm, leftEnd: noSqlForm },
    from({ relation = ['predictions'], sql }) {
      // On lines of its own, since it may end in a comment.
      return sql === undefined ? relation.map(name).join('.') : `(\n${sql.replace(/[\s;]+$/, '')}\n) AS predictions`;
    },
    loses: () => false,
    gapsLeft: ({ missingAs }) => missingAs,
    // Both would compare a 32-bit float as a double, where 0.1 is 0.100000001.
    numberLiteral: ({ written, format }, bound) =>
      written.type === 'float32' && format !== 'cells' ? `CAST('${float32UpTo(bound)}' AS REAL)` : String(bound),
    isBoolean: (column, value) =>
      column.format === 'cells' ? `LOWER(${text(column)}) = '${value}'` : builder.dialect('').isBoolean(column, value),
  };
}
