import { counted, isClean, isPrinted, perSecond, type CodeColumn, type Dialect } from '../dialect';
import {
  bareItem,
  containerPattern,
  decodedType,
  printedForms,
  printedItem,
  type Step,
  type TypeNames,
} from '../nesting';
import { dropsZone, type Rewrite } from '../rewrites';
import { isLiteral, re2Pattern, withBraces } from '../word-patterns';
import { atTimeZone, exactLiteral, sqlBuilder, standardName, standardQuote as quote } from './builder';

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

const builder = sqlBuilder({
  quote,
  name: standardName,
  textType: 'VARCHAR',
  stepped,
  replace: (value, rewrite) => `REGEXP_REPLACE(${value}, ${rewrite.map(quote).join(', ')}, 'g')`,
  atPosition: (position) => `#${position + 1}`,
});
const { raw, text, cleaned } = builder;

const durationRewrites: Record<'clock' | 'iso', Rewrite[]> = {
  clock: [['[,+]', '']],
  iso: [
    ['[PT]', ''],
    ['([0-9])([DHMS])', '\\1 \\2 '],
  ],
};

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
  return atTimeZone(moment, column);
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

/** On a table with types it keeps to what other databases share. */
export function duckdb(table = 'predictions'): Dialect {
  return {
    ...builder.dialect(table),
    loses: ({ written, isGuessed, format }) =>
      (isGuessed && written.codes === 'other') || ((isGuessed || format.startsWith('json')) && dropsZone(written)),
    number,
    date,
    duration,
    // DuckDB does not compare a time in nanoseconds with a TIME.
    time: (column) =>
      column.written.type && column.written.count?.unit !== 'ns' ? raw(column) : parsed(column, 'TIME'),
    isInterval: (column, { left, right }) =>
      `(${raw(column)})."left" = ${end(left)} AND (${raw(column)})."right" = ${end(right)}`,
    leftEnd: (column) => `(${raw(column)})."left"`,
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
  };
}
