import { formatDate } from '../../model/number-format';
import { unknownMissing, type CodeColumn, type Dialect } from './dialect';

const quote = (text: string): string => `'${text.replaceAll("'", "''")}'`;
const raw = ({ name }: Pick<CodeColumn, 'name'>): string => `"${name.replaceAll('"', '""')}"`;
const text = (column: CodeColumn): string => `CAST(${raw(column)} AS VARCHAR)`;
const isClean = (column: CodeColumn): boolean => unknownMissing(column, ['']).length === 0;

function isIn(value: string, literals: readonly string[]): string {
  if (literals.length === 0) return 'FALSE';
  return literals.length === 1 ? `${value} = ${literals[0]}` : `${value} IN (${literals.join(', ')})`;
}

function withoutMissing(column: CodeColumn): string {
  if (isClean(column)) return raw(column);
  const spellings = new Set(column.missingAs.map((spelling) => quote(spelling.trim().toLowerCase())));
  return `CASE WHEN LOWER(TRIM(${text(column)})) NOT IN (${[...spellings].join(', ')}) THEN ${raw(column)} END`;
}

/** Keeps to what DuckDB and PostgreSQL share. */
export function sql(table = 'predictions'): Dialect {
  return {
    raw,
    isIn,
    number: (column) => (isClean(column) ? raw(column) : `CAST(${withoutMissing(column)} AS DOUBLE PRECISION)`),
    time: (column) => `CAST(${withoutMissing(column)} AS TIMESTAMP)`,
    timeLiteral: (milliseconds) => `TIMESTAMP ${quote(formatDate(milliseconds))}`,
    part: (time, part) => `EXTRACT(${part === 'weekday' ? 'ISODOW' : part.toUpperCase()} FROM ${time})`,
    isText: (column, spellings) => isIn(raw(column), spellings.map(quote)),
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
    compare: (value, operator, literal) => `${value} ${operator} ${literal}`,
    select: (tests) => `SELECT * FROM ${table}${tests.length === 0 ? '' : `\nWHERE ${tests.join('\n  AND ')}`}`,
  };
}
