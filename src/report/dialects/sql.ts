import { formatDate } from '../../model/notation';
import { isClean, type CodeColumn, type Dialect } from './dialect';

const quote = (text: string): string => `'${text.replaceAll("'", "''")}'`;
// A CSV reader trims the header's cells.
const raw = ({ name, written, isGuessed }: CodeColumn): string =>
  `"${((!isGuessed && written?.header) || name).replaceAll('"', '""')}"`;
const text = (column: CodeColumn): string => `CAST(${raw(column)} AS VARCHAR)`;

function isIn(value: string, literals: readonly string[]): string {
  if (literals.length === 0) return 'FALSE';
  return literals.length === 1 ? `${value} = ${literals[0]}` : `${value} IN (${literals.join(', ')})`;
}

function cleaned(column: CodeColumn): string {
  const value = column.rewrites.reduce(
    (inner, rewrite) => `REGEXP_REPLACE(${inner}, ${rewrite.map(quote).join(', ')}, 'g')`,
    column.rewrites.length === 0 ? raw(column) : text(column),
  );
  if (isClean(column)) return value;
  const spellings = new Set(column.missingAs.map((spelling) => quote(spelling.trim().toLowerCase())));
  return `CASE WHEN LOWER(TRIM(${text(column)})) NOT IN (${[...spellings].join(', ')}) THEN ${value} END`;
}

/** A plain decimal takes the column's own precision, as a 32-bit float needs; past 15 digits only an exponent is exact. */
function exactLiteral(literal: string): string {
  const value = Number(literal);
  if (Number.isNaN(value) || Number.isSafeInteger(value)) return literal;
  const plain = value.toFixed(15).replace(/\.?0+$/, '');
  if (Number(value.toPrecision(15)) !== value) return value.toExponential();
  return literal.includes('e-') && Number(plain) === value ? plain : literal;
}

/** Keeps to what DuckDB and PostgreSQL share. */
export function sql(table = 'predictions'): Dialect {
  return {
    isIn,
    number(column) {
      const value = cleaned(column);
      return value === raw(column) ? value : `CAST(${value} AS DOUBLE PRECISION)`;
    },
    time: (column) => `CAST(${cleaned(column)} AS TIMESTAMP)`,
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
    compare: (value, operator, literal) => `${value} ${operator} ${exactLiteral(literal)}`,
    select: (tests) => `SELECT * FROM ${table}${tests.length === 0 ? '' : `\nWHERE ${tests.join('\n  AND ')}`}`,
  };
}
