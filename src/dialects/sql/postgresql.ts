import { escapePattern, isUnspaced, unspacedRanges, wordsIn } from '../../model/words';
import { counted, perSecond, type CodeColumn } from '../dialect';
import type { Step } from '../nesting';
import { dropsZone } from '../rewrites';
import { inEitherCase } from '../word-patterns';
import { atTimeZone, sqlBuilder, standardName, standardQuote, type Syntax } from './builder';
import { databaseParts, isSpelled, noSqlForm, type DatabaseDialect } from './database';

/** With an `E`, a backslash means the same under every setting of the server. */
const quote = (text: string): string =>
  text.includes('\\') ? `E${standardQuote(text.replaceAll('\\', '\\\\'))}` : standardQuote(text);

/** Objects are taken to be JSON. The last step gives text, or an array of it. */
function stepped(column: CodeColumn, value: string, { kind, key }: Step, at: number): string {
  const { steps, isList, written } = column;
  if (kind === 'split') return `STRING_TO_ARRAY(NULLIF(${value}, ''), ${quote(written.separator ?? '')})`;
  if (written.strays || (kind !== 'json' && kind !== 'field' && kind !== 'entry')) return noSqlForm(column);
  const isLast = at === steps.length - 1;
  const isText = isLast ? !isList : steps[at + 1].key === undefined;
  const json =
    key === undefined
      ? `CAST(NULLIF(CAST(${value} AS TEXT), '') AS JSONB)`
      : `(${at === 0 ? `TO_JSONB(${value})` : value} ${isText ? '->>' : '->'} ${quote(key)})`;
  return isLast && isList
    ? `CASE WHEN JSONB_TYPEOF(${json}) = 'array' THEN ARRAY(SELECT JSONB_ARRAY_ELEMENTS_TEXT(${json})) END`
    : json;
}

const syntax: Syntax = {
  quote,
  name: standardName,
  textType: 'TEXT',
  stepped,
  replace: (value, rewrite) => `REGEXP_REPLACE(${value}, ${rewrite.map(quote).join(', ')}, 'g')`,
  atPosition: (_, column) => noSqlForm(column),
};
const builder = sqlBuilder(syntax);
const { raw, text, cleaned } = builder;

/** A type such as `money` was fetched as its text, and has few operators of its own. */
const isText = (column: CodeColumn): boolean =>
  isSpelled(column) || column.steps.length > 0 || column.written.type === 'other';

const shapes = {
  number: '^ *[-+]?(([0-9]+[.]?[0-9]*|[.][0-9]+)(e[-+]?[0-9]+)?|inf(inity)?) *$',
  date: '^ *[0-9]{4}[-/][0-9]{1,2}[-/][0-9]',
  time: '^ *[0-9]{1,2}:[0-9]{2}',
};

/** A cast that fails would end the query, so text of another shape is missing. */
function parsed(column: CodeColumn, shape: keyof typeof shapes, type: string): string {
  if (column.written.format?.match(/%[aAbBp]/)) return noSqlForm(column);
  const value = column.rewrites.length > 0 ? cleaned({ ...column, missingAs: [] }) : text(column);
  return `CASE WHEN ${value} ~* '${shapes[shape]}' THEN CAST(${value} AS ${type}) END`;
}

/** NaN is higher than every number here. */
function number(column: CodeColumn): string {
  if (isText(column)) return parsed(column, 'number', 'DOUBLE PRECISION');
  const value = column.written.type === 'decimal' ? `CAST(${raw(column)} AS DOUBLE PRECISION)` : raw(column);
  return column.missingAs.includes('NaN') ? `NULLIF(${value}, 'NaN')` : value;
}

function date(column: CodeColumn): string {
  const { count, zone } = column.written;
  if (count?.unit === 'month') return noSqlForm(column);
  if (count) {
    const steps = counted(column, number(column), (sum) => `ROUND(${sum})`);
    return `(TO_TIMESTAMP(${steps} / ${perSecond[count.unit]}) AT TIME ZONE 'UTC')`;
  }
  const isMoment = zone !== undefined && !dropsZone(column.written);
  const value = isText(column) ? parsed(column, 'date', isMoment ? 'TIMESTAMPTZ' : 'TIMESTAMP') : raw(column);
  return isMoment ? atTimeZone(value, column) : value;
}

let wordRanges: string | undefined;

/** Its patterns know no classes of Unicode, and their own depend on the database's locale. */
function everyWordCharacter(): string {
  const isInWord = (code: number): boolean => /[\p{L}\p{M}\p{N}]/u.test(String.fromCodePoint(code));
  let ranges = '_';
  for (let code = 0x30; code < 0x32400; code++) {
    if (!isInWord(code)) continue;
    if (!isInWord(code - 1)) ranges += String.fromCodePoint(code);
    else if (!isInWord(code + 1)) ranges += `-${String.fromCodePoint(code)}`;
  }
  return ranges;
}

function wordPatternOf({ scripts }: CodeColumn, phrase: string): string {
  if (isUnspaced(phrase)) return inEitherCase(escapePattern(phrase));
  const between = `[^${scripts || /[^ -~]/.test(phrase) ? (wordRanges ??= everyWordCharacter()) : '0-9A-Za-z_'}]`;
  const edge = scripts?.unspaced ? `${between}|[${unspacedRanges}]` : between;
  return `(^|${edge})${wordsIn(phrase).map(inEitherCase).join(`${between}+`)}($|${edge})`;
}

const double = (value: number): string => `CAST(${value} AS FLOAT8)`;

/** A product that rounds to zero or overflows is an error here, even on a row that is left out. Four of these make none. */
const [negligible, vast] = [1e-50, 1e60];

export function postgresql(table = 'predictions'): DatabaseDialect {
  return {
    ...builder.dialect(table),
    ...databaseParts(syntax, builder),
    ...{ number, date, double },
    time: (column) => (column.written.type === 'time' ? raw(column) : parsed(column, 'time', 'TIME')),
    duration: (column) => (column.written.duration ? noSqlForm(column) : `EXTRACT(EPOCH FROM ${raw(column)})`),
    hasWord: (column, phrase, negated) =>
      `${text(column)} ${negated ? '!~' : '~'} ${quote(wordPatternOf(column, phrase))}`,
    hasItem: (column, item, negated) =>
      `${negated ? 'NOT ' : ''}CAST(${raw(column)} AS TEXT[]) @> ARRAY[${quote(item)}]`,
    length: (column) => (column.isList ? `CARDINALITY(${raw(column)})` : `LENGTH(${text(column)})`),
    operand(column) {
      const value = `CAST(${number(column)} AS FLOAT8)`;
      return `CASE WHEN ABS(${value}) < ${double(negligible)} THEN 0 WHEN ABS(${value}) > ${double(vast)} THEN ${double(vast)} ELSE ${value} END`;
    },
    // The session sets the seed.
    random: () => 'RANDOM()',
    hashed: (values, seed) =>
      `(HASHTEXTEXTENDED(CONCAT_WS(',', ${values.join(', ')}), ${seed}) & ${2 ** 52 - 1}) / ${double(2 ** 52)}`,
  };
}
