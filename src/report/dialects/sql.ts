import { formatDate } from '../../model/notation';
import { formatClock } from '../../model/times';
import { counted, fixedOffset, isClean, isPrinted, perSecond, type CodeColumn, type Dialect } from './dialect';
import {
  bareItem,
  containerPattern,
  decodedType,
  printedForms,
  printedItem,
  type Step,
  type TypeNames,
} from './nesting';
import { dropsZone, type Rewrite } from './rewrites';
import { isLiteral, re2Pattern, withBraces } from './word-patterns';

const quote = (text: string): string => `'${text.replaceAll("'", "''")}'`;

const typeNames: TypeNames = {
  number: '"DOUBLE"',
  boolean: '"BOOLEAN"',
  text: '"VARCHAR"',
  list: (item) => `[${item}]`,
  struct: (fields) => `{${fields.map(([key, type]) => `${JSON.stringify(key)}: ${type}`).join(', ')}}`,
};

function stepped(column: CodeColumn, value: string, { kind, key = '' }: Step, at: number): string {
  const cell = column.written.strays ? `NULLIF(REGEXP_EXTRACT(${value}, ${quote(containerPattern)}), '')` : value;
  switch (kind) {
    case 'json':
      return `FROM_JSON(${cell}, ${quote(decodedType(column, column.steps.slice(at), typeNames))})`;
    case 'printed':
      return `REGEXP_EXTRACT_ALL(${cell}, ${quote(printedItem)})`;
    case 'each': {
      const { replies } = column.written;
      const others = replies
        ? ` AND COALESCE(item[${quote(replies.key)}], '') NOT IN (${replies.values.map(quote).join(', ')})`
        : '';
      return `[item[${quote(key)}] FOR item IN ${value} IF item[${quote(key)}] IS NOT NULL${others}]`;
    }
    case 'split':
      return `STRING_SPLIT(NULLIF(${value}, ''), ${quote(column.written.separator ?? '')})`;
    case 'first':
      return `${value}[1]`;
    case 'join':
      return `ARRAY_TO_STRING(${value}, CHR(10))`;
    default:
      return `${value}[${quote(key)}]`;
  }
}

function raw(column: CodeColumn): string {
  const { root, steps, name, written, isGuessed } = column;
  if (root) return steps.reduce((value, step, at) => stepped(column, value, step, at), raw(root));
  if (written.position !== undefined) return `#${written.position + 1}`;
  // A CSV reader trims the header's cells.
  return `"${((!isGuessed && written.header) || name).replaceAll('"', '""')}"`;
}

const text = (column: CodeColumn): string => `CAST(${raw(column)} AS VARCHAR)`;

function isIn(value: string, literals: readonly string[]): string {
  if (literals.length === 0) return 'FALSE';
  return literals.length === 1 ? `${value} = ${literals[0]}` : `${value} IN (${literals.join(', ')})`;
}

const durationRewrites: Record<'clock' | 'iso', Rewrite[]> = {
  clock: [['[,+]', '']],
  iso: [
    ['[PT]', ''],
    ['([0-9])([DHMS])', '\\1 \\2 '],
  ],
};

function cleaned(column: CodeColumn, rewrites = column.rewrites): string {
  const value = rewrites.reduce(
    (inner, rewrite) => `REGEXP_REPLACE(${inner}, ${rewrite.map(quote).join(', ')}, 'g')`,
    rewrites.length === 0 ? raw(column) : text(column),
  );
  if (isClean(column, column.isGuessed ? [''] : [])) return value;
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

function number(column: CodeColumn): string {
  const value = cleaned(column);
  return value === raw(column) && !column.written.decimal ? value : `CAST(${value} AS DOUBLE PRECISION)`;
}

/** DuckDB reads a few such formats by itself. */
function parsed(column: CodeColumn, type: 'TIME' | 'TIMESTAMP'): string {
  const [value, { format = '' }] = [cleaned(column), column.written];
  if (!/%[aAbBp]/.test(format)) return `CAST(${value} AS ${type})`;
  return `COALESCE(CAST(TRY_STRPTIME(CAST(${value} AS VARCHAR), ${quote(format)}) AS ${type}), TRY_CAST(${value} AS ${type}))`;
}

function date(column: CodeColumn): string {
  const { count, zone, dateOrder } = column.written;
  const steps = counted(column, number(column), (sum) => `ROUND(${sum})`);
  if (count?.unit === 'month') return `(DATE '1970-01-01' + ${steps} * INTERVAL '1 month')`;
  if (count)
    return `(TO_TIMESTAMP(${steps}${count.unit === 's' ? '' : ` / ${perSecond[count.unit]}`}) AT TIME ZONE 'UTC')`;
  if (!zone || dropsZone(column.written))
    return dateOrder || !isClean(column) ? parsed(column, 'TIMESTAMP') : raw(column);
  const moment = dateOrder ? `CAST(${cleaned(column)} AS TIMESTAMPTZ)` : raw(column);
  if (!/^[-+]/.test(zone)) return `(${moment} AT TIME ZONE ${quote(zone)})`;
  const hours = fixedOffset(column) / 60;
  return `(${moment} AT TIME ZONE 'UTC'${hours ? ` + INTERVAL '${hours} hours'` : ''})`;
}

function duration(column: CodeColumn): string {
  const { duration: form, count } = column.written;
  // DuckDB does not look at the Arrow schema in a Parquet file.
  if (count && column.format === 'parquet') return `${raw(column)} / ${perSecond[count.unit]}`;
  if (!form) return `EXTRACT(EPOCH FROM ${raw(column)})`;
  const seconds = `EXTRACT(EPOCH FROM CAST(${cleaned(column, [...column.rewrites, ...durationRewrites[form]])} AS INTERVAL))`;
  return column.written.signed ? `${seconds} * CASE WHEN ${text(column)} LIKE '-%' THEN -1 ELSE 1 END` : seconds;
}

const end = (value: number): string => (Number.isFinite(value) ? exactLiteral(String(value)) : quote(String(value)));

/** For DuckDB. On a table with types it keeps to what PostgreSQL shares. */
export function sql(table = 'predictions'): Dialect {
  return {
    loses: ({ written, isGuessed, format }) =>
      (isGuessed && written.codes === 'other') || ((isGuessed || format.startsWith('json')) && dropsZone(written)),
    isIn,
    number,
    date,
    duration,
    // DuckDB does not compare a time in nanoseconds with a TIME.
    time: (column) =>
      column.written.type && column.written.count?.unit !== 'ns' ? raw(column) : parsed(column, 'TIME'),
    dateLiteral: (_, milliseconds) => `TIMESTAMP ${quote(formatDate(milliseconds))}`,
    timeLiteral: (seconds) => `TIME ${quote(formatClock(seconds))}`,
    part: (value, part) => `EXTRACT(${part === 'weekday' ? 'ISODOW' : part.toUpperCase()} FROM ${value})`,
    isInterval: (column, { left, right }) =>
      `(${raw(column)})."left" = ${end(left)} AND (${raw(column)})."right" = ${end(right)}`,
    leftEnd: (column) => `(${raw(column)})."left"`,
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
    gapsLeft: ({ missingAs, format }) => missingAs.filter((spelling) => spelling !== '' || format !== 'csv'),
    hasWord(column, phrase, negated) {
      const test = isLiteral(phrase)
        ? `CONTAINS(${raw(column)}, ${quote(phrase)})`
        : `REGEXP_MATCHES(${raw(column)}, ${quote(withBraces(re2Pattern(phrase, column.scripts)))}, 'i')`;
      return negated ? `NOT ${test}` : test;
    },
    hasItem(column, item, negated) {
      const bare = column.written.items === 'numbers' ? bareItem(column, item) : undefined;
      const isCast = column.written.items && bare === undefined && !isPrinted(column);
      const list = isCast ? `TO_JSON(${raw(column)})->>'$[*]'` : raw(column);
      const literals = isPrinted(column) ? printedForms(column, item).map(quote) : [bare ?? quote(item)];
      const test =
        literals.length === 1
          ? `LIST_CONTAINS(${list}, ${literals[0]})`
          : `LIST_HAS_ANY(${list}, [${literals.join(', ')}])`;
      return negated ? `NOT ${test}` : test;
    },
    length: (column) => `LENGTH(${raw(column)})`,
    not: (test) => `NOT ${test}`,
    notAll: (tests) => `(${tests.join(' AND ')}) IS NOT TRUE`,
    or: 'OR',
    compare: (value, operator, literal) => `${value} ${operator === '==' ? '=' : operator} ${exactLiteral(literal)}`,
    select: (tests) => `SELECT * FROM ${table}${tests.length === 0 ? '' : `\nWHERE ${tests.join('\n  AND ')}`}`,
  };
}
