import { formatDate, valueNotations } from '../model/notation';
import { visibleJson as quote } from '../model/visible-text';
import {
  counted,
  fixedOffset,
  isClean,
  isPrinted,
  layOut,
  literalsOf,
  numbersBehind,
  pythonNumber,
  pythonRegex,
  pythonUnpacking,
  type CodeColumn,
  type Dialect,
} from './dialect';
import { bareItem, containerPattern, printedForms, printedItem, type Step } from './nesting';
import { dropsZone, zoneRewrite, type Rewrite } from './rewrites';
import { isLiteral, pythonPattern } from './word-patterns';

/** What `read_csv` takes as missing by default. */
const readAsMissing = [
  ...['', '#N/A', '#N/A N/A', '#NA', '-1.#IND', '-1.#QNAN', '-NaN', '-nan', '1.#IND', '1.#QNAN'],
  ...['<NA>', 'N/A', 'NA', 'NULL', 'NaN', 'None', 'n/a', 'nan', 'null'],
];

const exactDigits = 15;

const isJson = ({ format }: CodeColumn): boolean => format.startsWith('json');

const madeGaps = ({ format, isKept, isGuessed }: CodeColumn): string[] =>
  format === 'csv' ? (isKept ? [] : readAsMissing) : isGuessed ? [''] : [];

/** Whether pandas has made gaps of all that the column spells as missing. */
const hasOnlyGaps = (column: CodeColumn): boolean => isClean(column, madeGaps(column));

/** The values that pandas has turned into gaps. */
const lostValues = ({ isGuessed, isKept, written: { likeGaps = [] } }: CodeColumn): string[] =>
  likeGaps.filter((value) => isGuessed && !isKept && readAsMissing.includes(value));

const rewritten = (text: string, rewrites: readonly Rewrite[]): string =>
  text + rewrites.map(([from, to]) => `.replace(${quote(from)}, ${quote(to)}, regex=True)`).join('');

function loses(column: CodeColumn, spellings: readonly string[] | undefined): boolean {
  const { kind, written, missingAs, isGuessed } = column;
  // read_json is not exact in the last digit, and makes dates of some columns by their names.
  if (kind === 'number') return isJson(column) && !!spellings?.some((spelling) => Number(spelling) % 1);
  if (kind === 'date') return isJson(column) && dropsZone(written);
  if (written.codes === 'other' && (isGuessed || isJson(column))) return true;
  const lost = lostValues(column);
  if (!spellings) return lost.length > 0;
  const isAsked = (value: string): boolean => spellings.includes(value);
  // They are just the gaps, unless there are other gaps too.
  const mayHaveGaps = column.format !== 'csv' || missingAs.some((spelling) => readAsMissing.includes(spelling));
  return lost.some(isAsked) && (mayHaveGaps || !lost.every(isAsked));
}

const mapped = (action: string): string => `.map(${action}, na_action="ignore")`;

/** Whether `ast.literal_eval` reads every cell. */
const isLiteralPython = ({ written }: CodeColumn): boolean => !written.spaced && !written.numpy && !written.strays;

function stepCode(column: CodeColumn, { kind, key = '' }: Step): string {
  const { cells, strays, replies, separator = '' } = column.written;
  // A dict's or a map's key may be a number.
  const keys = /^-?\d+$/.test(key) && (kind === 'entry' || cells === 'python');
  const guard = strays ? `.str.extract(${pythonRegex(containerPattern)})[0]` : '';
  switch (kind) {
    case 'json':
      return guard + mapped('json.loads');
    case 'python':
      return guard + mapped('ast.literal_eval');
    case 'printed':
      return isLiteralPython(column) ? mapped('ast.literal_eval') : `${guard}.str.findall(${pythonRegex(printedItem)})`;
    case 'each': {
      const others = replies
        ? ` and item.get(${quote(replies.key)}) not in [${literalsOf(replies.values).join(', ')}]`
        : '';
      return mapped(
        `lambda items: [item[${quote(key)}] for item in items if item and item.get(${quote(key)}) is not None${others}]`,
      );
    }
    case 'split':
      return `.astype(object)${mapped(`lambda cell: cell.split(${quote(separator)}) if cell else None`)}`;
    case 'first':
      return '.str[0]';
    case 'join':
      return mapped('"\\n".join');
    default: {
      const asDict = keys ? 'lambda pairs: {str(key): value for key, value in dict(pairs).items()}' : 'dict';
      return `${keys || kind === 'entry' ? mapped(asDict) : ''}.str[${quote(key)}]`;
    }
  }
}

export function pandas(frame = 'df'): Dialect {
  const raw = (column: CodeColumn): string => {
    const { root, steps, name, written } = column;
    if (root) return raw(root) + steps.map((step) => stepCode(column, step)).join('');
    const { header, index } = written;
    if (index === undefined) return `${frame}[${quote(header ?? name)}]`;
    return index === true ? `${frame}.index.to_series()` : `${frame}.index.to_frame().iloc[:, ${index}]`;
  };
  const isIn = (value: string, literals: readonly string[]): string =>
    literals.length === 1 ? `(${value} == ${literals[0]})` : `${value}.isin([${literals.join(', ')}])`;
  const coercing = (column: CodeColumn): string => (hasOnlyGaps(column) ? '' : ', errors="coerce"');
  const number = (column: CodeColumn): string => {
    if (column.written.type === 'decimal') return `${raw(column)}.astype(float)`;
    const isNumber =
      !column.written.decimal && (hasOnlyGaps(column) || (!column.isGuessed && isClean(column, ['NaN'])));
    return isNumber ? raw(column) : `pd.to_numeric(${rewritten(raw(column), column.rewrites)}, errors="coerce")`;
  };
  return {
    readsPython: true,
    loses,
    isIn,
    number,
    date(column) {
      const { type, count, zone, dateOrder } = column.written;
      if (type === 'period') return `${raw(column)}.dt.start_time`;
      if (count) {
        // read_json may have made dates of the numbers already.
        const numbers = isJson(column) && !count.times ? raw(column) : number(column);
        return `pd.to_datetime(${counted(column, numbers, (sum) => `(${sum}).round()`)}, unit="${count.unit}"${numbers === raw(column) ? coercing(column) : ''})`;
      }
      if (!dateOrder)
        return zone ? `${raw(column)}.dt.tz_localize(None)` : `pd.to_datetime(${raw(column)}${coercing(column)})`;
      const options = `format="mixed"${dateOrder === 'day-first' ? ', dayfirst=True' : ''}${coercing(column)}`;
      if (dropsZone(column.written))
        return `pd.to_datetime(${rewritten(`${raw(column)}.astype("string")`, [zoneRewrite])}, ${options})`;
      if (!zone)
        return `pd.to_datetime(${rewritten(raw(column), column.written.weeks ? column.rewrites : [])}, ${options})`;
      return `pd.to_datetime(${raw(column)}, ${options}, utc=True)${fixedOffset(column) ? `.dt.tz_convert(${quote(zone)})` : ''}`;
    },
    time: (column) =>
      column.written.type && hasOnlyGaps(column)
        ? raw(column)
        : `pd.to_datetime(${raw(column)}.astype(str), format="mixed", errors="coerce").dt.time`,
    duration(column) {
      const { type, packed, signed } = column.written;
      if (packed) return `${raw(column)}.map(${pythonUnpacking}, na_action="ignore")`;
      const seconds = `${type ? raw(column) : `pd.to_timedelta(${rewritten(raw(column), column.rewrites)}${coercing(column)})`}.dt.total_seconds()`;
      return signed ? `(${seconds} * (1 - 2 * ${raw(column)}.str.startswith("-", na=False)))` : seconds;
    },
    numberLiteral(column, bound) {
      if (Number.isInteger(bound)) return String(bound);
      // read_json takes 0.3 as 0.30000000000000004.
      if (isJson(column) && !column.isKept)
        return `${bound} + 1e${Math.ceil(Math.log10(Math.abs(bound))) - exactDigits}`;
      // read_csv may read a long number a little too high, and so does to_numeric. A frame from elsewhere has it exactly.
      const isLong = String(bound).replace(/e.*|\D/g, '').length > exactDigits;
      return column.isGuessed && isLong ? `max(${bound}, pd.to_numeric("${bound}"))` : String(bound);
    },
    dateLiteral: (_, milliseconds) => quote(formatDate(milliseconds)),
    timeLiteral: (seconds) => `pd.Timestamp("${valueNotations.time.format(seconds)}").time()`,
    part: (date, part) => (part === 'weekday' ? `(${date}.dt.weekday + 1)` : `${date}.dt.${part}`),
    isText(column, spellings) {
      const numbers = numbersBehind(column, spellings, column.isGuessed || isJson(column));
      const test = isIn(raw(column), [...literalsOf(spellings), ...numbers]);
      return lostValues(column).some((value) => spellings.includes(value)) ? `(${test} | ${raw(column)}.isna())` : test;
    },
    isBoolean: (column, value) =>
      hasOnlyGaps(column)
        ? isIn(raw(column), [value ? 'True' : 'False'])
        : isIn(`${raw(column)}.astype(str).str.strip().str.lower()`, [`"${value}"`]),
    isInterval: (column, { left, right, closed }) =>
      `(${raw(column)} == pd.Interval(${pythonNumber(left)}, ${pythonNumber(right)}${closed === 'right' ? '' : `, "${closed}"`}))`,
    leftEnd: raw,
    isNull: (value) => `${value}.isna()`,
    isNotNull: (value) => `${value}.notna()`,
    isMissing(column) {
      const isPlain = column.missingAs.every((spelling) => spelling === '' && column.isGuessed && !column.isKept);
      return isPlain
        ? `${raw(column)}.isna()`
        : `(${raw(column)}.isna() | ${isIn(raw(column), literalsOf(column.missingAs))})`;
    },
    gapsLeft: (column) => column.missingAs.filter((spelling) => !madeGaps(column).includes(spelling)),
    hasWord(column, phrase, negated) {
      const sought = isLiteral(phrase)
        ? `${quote(phrase)}, regex=False`
        : `${pythonRegex(pythonPattern(phrase, column.scripts))}, case=False`;
      return `${negated ? '~' : ''}${raw(column)}.str.contains(${sought}, na=${negated ? 'True' : 'False'})`;
    },
    hasItem(column, item, negated) {
      const [bare, operator] = [bareItem(column, item), negated ? 'not in' : 'in'];
      const holds = (literal: string, items = 'items'): string => `${literal} ${operator} ${items}`;
      let tests = [holds(bare ?? quote(item))];
      if (isPrinted(column) && !isLiteralPython(column))
        tests = printedForms(column, item).map((form) => holds(quote(form)));
      // As numbers, `True` and 1 are equal.
      else if (bare && column.written.items === 'mixed')
        tests = literalsOf([bare, item]).map((literal) => holds(literal, 'map(str, items)'));
      return `${raw(column)}${mapped(`lambda items: ${tests.join(negated ? ' and ' : ' or ')}`)}.eq(True)`;
    },
    length: (column) => `${raw(column)}.str.len()`,
    not: (test) => `~${test}`,
    notAll: (tests) => `~(${tests.join(' & ')}).fillna(False)`,
    or: '|',
    compare: (value, operator, literal) => `(${value} ${operator} ${literal})`,
    select: (tests) => (tests.length === 0 ? frame : layOut(`${frame}[`, tests, ']')),
  };
}
