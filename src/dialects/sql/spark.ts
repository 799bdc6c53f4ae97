import { formatDate } from '../../model/notation';
import { visibleJson } from '../../model/visible-text';
import { counted, perSecond, type CodeColumn, type Dialect } from '../dialect';
import type { Step } from '../nesting';
import { dropsZone } from '../rewrites';
import { javaPattern } from '../word-patterns';
import { sqlBuilder, type Syntax } from './builder';
import { databaseParts, isSpelled, noSqlForm, type DatabaseDialect } from './database';

/** A backslash escapes, and `${name}` would be replaced by a variable of the server. */
const quote = (text: string): string => `'${text.replace(/['\\]|(?<=\$)\{/g, '\\$&')}'`;

/** In double quotes it would be a string. */
const name = (text: string): string => `\`${text.replaceAll('`', '``')}\``;

/** JSON is taken apart one level at a time, as text, which suits any key. */
function stepped(column: CodeColumn, value: string, { kind, key }: Step, at: number): string {
  const { steps, isList, written } = column;
  const isInJson = steps.slice(0, at + 1).some((step) => step.kind === 'json');
  if (kind === 'split') return `SPLIT(NULLIF(${value}, ''), ${quote(`\\Q${written.separator}\\E`)})`;
  if (kind !== 'json' && kind !== 'field' && kind !== 'entry') return noSqlForm(column);
  if (!isInJson && key !== undefined)
    return kind === 'field' ? `${value}.${name(key)}` : `TRY_ELEMENT_AT(${value}, ${quote(key)})`;
  const part = key === undefined ? value : `TRY_ELEMENT_AT(FROM_JSON(${value}, 'MAP<STRING, STRING>'), ${quote(key)})`;
  return isList && at === steps.length - 1 ? `FROM_JSON(${part}, 'ARRAY<STRING>')` : part;
}

const syntax: Syntax = {
  quote,
  name,
  textType: 'STRING',
  stepped,
  replace: (value, [pattern, replacement]) =>
    `REGEXP_REPLACE(${value}, ${quote(pattern)}, ${quote(replacement.replace(/\\(?=\d)/g, '$$'))})`,
  atPosition: (position) => name(`_c${position}`),
};
const builder = sqlBuilder(syntax);
const { raw, text, cleaned } = builder;

/** NaN is higher than every number here. */
function number(column: CodeColumn): string {
  if (isSpelled(column)) return `NANVL(TRY_CAST(${cleaned({ ...column, missingAs: [] })} AS DOUBLE), NULL)`;
  if (column.written.type === 'decimal') return `CAST(${raw(column)} AS DOUBLE)`;
  if (!column.missingAs.includes('NaN')) return raw(column);
  return `NANVL(${raw(column)}, CAST(NULL AS ${column.written.type === 'float32' ? 'REAL' : 'DOUBLE'}))`;
}

const isMoment = ({ written }: CodeColumn): boolean =>
  !!written.count || (written.zone !== undefined && !dropsZone(written));

/** Such a moment is compared as it is. */
const isOnUtc = (column: CodeColumn): boolean => isMoment(column) && (column.written.zone ?? 'UTC') === 'UTC';

/** Every function that reads a moment's clock would take that of the session. */
const onUtcClock = (moment: string): string =>
  `(TIMESTAMP_NTZ '1970-01-01 00:00:00' + UNIX_MICROS(${moment}) * INTERVAL '0.000001' SECOND)`;

function date(column: CodeColumn): string {
  const { count, zone = 'UTC', format } = column.written;
  if (count?.unit === 'month' || format?.match(/%[aAbBp]/)) return noSqlForm(column);
  if (count) {
    const steps = counted(column, number(column), (sum) => `ROUND(${sum})`);
    return `TIMESTAMP_MILLIS(FLOOR(CAST(${steps} AS DOUBLE) * 1e3 / ${perSecond[count.unit]}))`;
  }
  const spelled = (): string =>
    cleaned({ ...column, missingAs: [] }, [...column.rewrites, ['^([0-9]{4})/([0-9]+)/', '\\1-\\2-']]);
  const value = isSpelled(column)
    ? `TRY_CAST(${spelled()} AS ${isMoment(column) ? 'TIMESTAMP' : 'TIMESTAMP_NTZ'})`
    : raw(column);
  return isMoment(column) && !isOnUtc(column) ? `CONVERT_TIMEZONE('UTC', ${quote(zone)}, ${onUtcClock(value)})` : value;
}

const double = (value: number): string => (value < 0 ? `(${value}D)` : `${value}D`);

/** For Spark 3.4 and later. */
export function spark(table = 'predictions'): DatabaseDialect {
  return {
    ...builder.dialect(table),
    ...databaseParts(syntax, builder),
    ...{ number, date, double, time: noSqlForm },
    duration: (column) =>
      column.written.duration || column.written.count
        ? noSqlForm(column)
        : `CAST(CAST(${raw(column)} AS INTERVAL SECOND) AS DECIMAL(24, 6))`,
    dateLiteral: (column, milliseconds) =>
      isOnUtc(column)
        ? `TIMESTAMP '${new Date(milliseconds).toISOString()}'`
        : `TIMESTAMP_NTZ '${formatDate(milliseconds)}'`,
    part: (value, part, column) =>
      `EXTRACT(${part === 'weekday' ? 'DOW_ISO' : part.toUpperCase()} FROM ${isOnUtc(column) ? onUtcClock(value) : value})`,
    hasWord: (column, phrase, negated) =>
      `${text(column)} ${negated ? 'NOT ' : ''}RLIKE ${quote(javaPattern(phrase, column.scripts))}`,
    // With a null among the items, the answer would be null for an item that is not there.
    hasItem: (column, item, negated) =>
      `${negated ? 'NOT ' : ''}ARRAY_CONTAINS(ARRAY_COMPACT(CAST(${raw(column)} AS ARRAY<STRING>)), ${quote(item)})`,
    length: (column) => `${column.isList ? 'ARRAY_SIZE' : 'LENGTH'}(${raw(column)})`,
    operand: (column) => `CAST(${number(column)} AS DOUBLE)`,
    // Each partition adds its number to the seed, so neighbouring seeds would share their numbers.
    random: (seed) => `RAND(${BigInt.asIntN(64, BigInt(seed) << 24n)})`,
    hashed: (values, seed) => `(XXHASH64(${seed}, ${values.join(', ')}) & ${2 ** 52 - 1}) / ${double(2 ** 52)}`,
  };
}

/** The same tests, each as the text that a DataFrame's `filter` takes. */
export function pyspark(frame = 'df'): Dialect {
  return {
    ...spark(),
    select(tests) {
      const calls = tests.map((test) => `.filter(${visibleJson(test)})`);
      return calls.length <= 1 ? frame + calls.join('') : `(\n    ${[frame, ...calls].join('\n    ')}\n)`;
    },
  };
}
