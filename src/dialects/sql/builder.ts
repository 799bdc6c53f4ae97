import { formatDate } from '../../model/notation';
import { formatClock } from '../../model/times';
import { fixedOffset, isClean, type CodeColumn, type Dialect } from '../dialect';
import type { Step } from '../nesting';
import type { Rewrite } from '../rewrites';

/** What each database spells in its own way. */
export interface Syntax {
  quote(text: string): string;
  name(text: string): string;
  readonly textType: string;
  /** `value` after one of the column's steps, the one `at` this place. */
  stepped(column: CodeColumn, value: string, step: Step, at: number): string;
  replace(value: string, rewrite: Rewrite): string;
  /** For a column that its header does not name. */
  atPosition(position: number, column: CodeColumn): string;
}

type Shared = Pick<
  Dialect,
  | 'isIn'
  | 'dateLiteral'
  | 'timeLiteral'
  | 'part'
  | 'isText'
  | 'isBoolean'
  | 'isNull'
  | 'isNotNull'
  | 'isMissing'
  | 'not'
  | 'notAll'
  | 'or'
  | 'compare'
  | 'select'
>;

export interface SqlBuilder {
  /** The column as the table has it, and as text. */
  raw(column: CodeColumn): string;
  text(column: CodeColumn): string;
  /** After the rewrites, and null wherever it is missing. */
  cleaned(column: CodeColumn, rewrites?: readonly Rewrite[]): string;
  dialect(table: string): Shared;
}

export const standardQuote = (text: string): string => `'${text.replaceAll("'", "''")}'`;

export const standardName = (text: string): string => `"${text.replaceAll('"', '""')}"`;

/** A plain decimal takes the column's own precision, as a 32-bit float needs; past 15 digits only an exponent is exact. */
export function exactLiteral(literal: string): string {
  const value = Number(literal);
  if (Number.isNaN(value) || Number.isSafeInteger(value)) return literal;
  const plain = value.toFixed(15).replace(/\.?0+$/, '');
  if (Number(value.toPrecision(15)) !== value) return value.toExponential();
  return literal.includes('e-') && Number(plain) === value ? plain : literal;
}

/** A moment on the column's clock. An offset is added, since as a zone's name it would count westward. */
export function atTimeZone(moment: string, column: CodeColumn): string {
  const { zone = 'UTC' } = column.written;
  if (!/^[-+]/.test(zone)) return `(${moment} AT TIME ZONE ${standardQuote(zone)})`;
  const hours = fixedOffset(column) / 60;
  return `(${moment} AT TIME ZONE 'UTC'${hours ? ` + INTERVAL '${hours} hours'` : ''})`;
}

function isIn(value: string, literals: readonly string[]): string {
  if (literals.length === 0) return 'FALSE';
  return literals.length === 1 ? `${value} = ${literals[0]}` : `${value} IN (${literals.join(', ')})`;
}

/** All SQL is made here, for the filters that are copied and for the queries that are run. */
export function sqlBuilder({ quote, name, textType, stepped, replace, atPosition }: Syntax): SqlBuilder {
  function raw(column: CodeColumn): string {
    const { root, steps, written, isGuessed } = column;
    if (root) return steps.reduce((value, step, at) => stepped(column, value, step, at), raw(root));
    if (written.position !== undefined) return atPosition(written.position, column);
    // A CSV reader trims the header's cells.
    return name((!isGuessed && written.header) || column.name);
  }

  const text = (column: CodeColumn): string => `CAST(${raw(column)} AS ${textType})`;

  /** A type such as an enum or a UUID would refuse a literal that is none of its values. */
  const label = (column: CodeColumn): string => (column.written.type === 'other' ? text(column) : raw(column));

  function cleaned(column: CodeColumn, rewrites: readonly Rewrite[] = column.rewrites): string {
    const value = rewrites.reduce(
      (inner, rewrite) => replace(inner, rewrite),
      rewrites.length === 0 ? raw(column) : text(column),
    );
    if (isClean(column, column.isGuessed ? [''] : [])) return value;
    const spellings = new Set(column.missingAs.map((spelling) => quote(spelling.trim().toLowerCase())));
    return `CASE WHEN LOWER(TRIM(${text(column)})) NOT IN (${[...spellings].join(', ')}) THEN ${value} END`;
  }

  const dialect = (table: string): Shared => ({
    isIn,
    dateLiteral: (_, milliseconds) => `TIMESTAMP ${quote(formatDate(milliseconds))}`,
    timeLiteral: (seconds) => `TIME ${quote(formatClock(seconds))}`,
    part: (value, part) => `EXTRACT(${part === 'weekday' ? 'ISODOW' : part.toUpperCase()} FROM ${value})`,
    isText: (column, spellings) => isIn(label(column), spellings.map(quote)),
    isBoolean: (column, value) =>
      isClean(column)
        ? isIn(raw(column), [value ? 'TRUE' : 'FALSE'])
        : isIn(`LOWER(TRIM(${text(column)}))`, [`'${value}'`]),
    isNull: (value) => `${value} IS NULL`,
    isNotNull: (value) => `${value} IS NOT NULL`,
    isMissing: (column) =>
      column.missingAs.length === 0
        ? `${raw(column)} IS NULL`
        : `(${raw(column)} IS NULL OR ${isIn(text(column), column.missingAs.map(quote))})`,
    not: (test) => `NOT ${test}`,
    notAll: (tests) => `(${tests.join(' AND ')}) IS NOT TRUE`,
    or: 'OR',
    compare: (value, operator, literal) => `${value} ${operator === '==' ? '=' : operator} ${exactLiteral(literal)}`,
    select: (tests) => `SELECT * FROM ${table}${tests.length === 0 ? '' : `\nWHERE ${tests.join('\n  AND ')}`}`,
  });
  return { raw, text, cleaned, dialect };
}
