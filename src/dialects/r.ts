import { formatDate } from '../model/notation';
import { durationFields, durationPatterns } from '../model/times';
import { visibleJson as quote } from '../model/visible-text';
import {
  counted,
  fixedOffset,
  isClean,
  isJsonIndex,
  isPrinted,
  layOut,
  literalsOf,
  mayBeCoded,
  numbersBehind,
  perSecond,
  type CodeColumn,
  type Dialect,
} from './dialect';
import { bareItem, containerPattern, printedForms, printedItem, type Step } from './nesting';
import type { Rewrite } from './rewrites';
import { isLiteral, pcrePattern } from './word-patterns';

const partFormats = { month: '%m', weekday: '%u', hour: '%H' };

const rewritten = (text: string, rewrites: readonly Rewrite[]): string =>
  rewrites.reduce(
    (inner, [pattern, replacement]) => `gsub(${quote(pattern)}, ${quote(replacement)}, ${inner}, perl = TRUE)`,
    text,
  );

const formatOf = ({ written: { format = '' } }: CodeColumn): string => quote(format.replace('%S.%f', '%OS'));

const numberText = (value: number): string => String(value).replace('Infinity', 'Inf');

/** `read.csv` has turned the value "NA" into a gap, but it keeps an empty text as it is. */
const hasLostNa = ({ format, written }: CodeColumn): boolean => format === 'csv' && !!written.likeGaps?.includes('NA');

/** R itself must read `\u0e00`, or it may not tell PCRE to expect Unicode. */
const quotePattern = (pattern: string): string =>
  quote(pattern).replace(/\\{4}|\\(\\u[\da-f]{4})/g, (all, escape?: string) => escape ?? all);

const isContainer = (cell: string): string => `grepl(${quote(containerPattern)}, ${cell}, perl = TRUE)`;

function stepped(column: CodeColumn, value: string, { kind, key = '' }: Step): string {
  switch (kind) {
    // As one array, the cells become what the same objects in a JSON file would.
    case 'json': {
      const isCell = column.written.strays ? isContainer(value) : `!${value} %in% c("", NA)`;
      return `jsonlite::fromJSON(sprintf("[%s]", toString(ifelse(${isCell}, ${value}, "null"))), simplifyMatrix = FALSE)`;
    }
    case 'printed': {
      const items = `regmatches(cell, gregexpr(${quote(printedItem)}, cell, perl = TRUE))[[1]]`;
      return `lapply(${value}, \\(cell) if (${column.written.strays ? isContainer('cell') : '!cell %in% c("", NA)'}) ${items})`;
    }
    case 'each': {
      const [all, { replies }] = [`items[[${quote(key)}]]`, column.written];
      const others = replies
        ? `replace(${all}, which(items[[${quote(replies.key)}]] %in% c(${literalsOf(replies.values).join(', ')})), NA)`
        : all;
      return `lapply(${value}, \\(items) if (!is.null(items)) c(logical(), na.omit(${others})))`;
    }
    case 'split':
      return `lapply(as.character(${value}), \\(cell) if (!cell %in% c("", NA)) strsplit(cell, ${quote(column.written.separator ?? '')}, fixed = TRUE)[[1]])`;
    case 'first':
      return `sapply(${value}, \\(items) c(items, NA)[1])`;
    case 'join':
      return `sapply(${value}, \\(items) if (is.null(items)) NA else paste(items, collapse = "\\n"))`;
    default:
      return `${value}[[${quote(key)}]]`;
  }
}

function reached(column: CodeColumn, value: string, [step, ...rest]: readonly Step[]): string {
  if (!step) return value;
  if (step.kind !== 'entry') return reached(column, stepped(column, value, step), rest);
  // Each map is a table of keys and values.
  const cell = reached(column, `map[match(${quote(step.key)}, map$key), ]$value`, rest);
  return column.isList
    ? `lapply(${value}, \\(map) ${cell}[1][[1]])`
    : `sapply(${value}, \\(map) c(unlist(${cell}), NA)[1])`;
}

export function r(frame = 'df'): Dialect {
  const raw = (column: CodeColumn): string => {
    const { root, steps, name, written, isGuessed } = column;
    if (root) return reached(column, raw(root), steps);
    return `${frame}[[${written.position === undefined ? quote((!isGuessed && written.header) || name) : written.position + 1}]]`;
  };
  const isIn = (value: string, literals: readonly string[]): string =>
    literals.length === 1 ? `${value} == ${literals[0]}` : `${value} %in% c(${literals.join(', ')})`;
  const number = (column: CodeColumn): string => {
    const { type, scale, decimal } = column.written;
    // arrow multiplies by a power of ten, which is not exact.
    if (type === 'decimal') return `round(${raw(column)}, ${scale})`;
    const parsed = `suppressWarnings(as.numeric(${rewritten(raw(column), column.rewrites)}))`;
    if (decimal === 'comma' && !column.written.bare)
      return `(if (is.numeric(${raw(column)})) ${raw(column)} else ${parsed})`;
    return !decimal && !isJsonIndex(column) && isClean(column, column.format === 'xlsx' ? [''] : ['', 'NA', 'NaN'])
      ? raw(column)
      : parsed;
  };
  const cleaned = (column: CodeColumn): string =>
    column.missingAs.length === 0
      ? raw(column)
      : `replace(${raw(column)}, ${raw(column)} %in% c(${literalsOf(column.missingAs).join(', ')}), NA)`;
  const text = (column: CodeColumn): string => (hasLostNa(column) ? `paste(${raw(column)})` : raw(column));
  // readxl gives a time or a duration as a date.
  const sinceDayZero = (column: CodeColumn): string =>
    `as.numeric(${raw(column)} - ISOdate(1899, 12, 31, 0), units = "secs")`;
  return {
    loses: ({ written, format }) =>
      (format === 'csv' && written.codes === 'other') ||
      isJsonIndex({ written }) ||
      // By default, arrow shows whatever filler an Arrow file has in the fields of a null struct.
      (format === 'arrow' && !!written.path),
    isIn,
    number,
    date(column) {
      const { count, zone = 'UTC', dateOrder, format } = column.written;
      const steps = counted(column, `as.numeric(${number(column)})`, (sum) => `round(${sum})`);
      if (count?.unit === 'month') return `ISOdate(1970 + ${steps} %/% 12, ${steps} %% 12 + 1, 1, 0)`;
      if (count) return `.POSIXct(${steps}${count.unit === 's' ? '' : ` / ${perSecond[count.unit]}`}, "UTC")`;
      if (dateOrder) {
        const text = rewritten(cleaned(column), column.rewrites);
        // Base R stops reading a time at the "T" of ISO 8601, and also at an offset, which leaves the file's clock.
        return `as.POSIXct(${format ? `${text}, format = ${formatOf(column)}` : `sub("T", " ", ${text})`}, tz = "UTC")`;
      }
      // jsonlite leaves a moment as text in UTC.
      const isText = column.format === 'json-table';
      const moment = `as.POSIXct(${isText ? `sub("T", " ", ${raw(column)})` : raw(column)}, tz = "UTC")`;
      const onClock = isText ? `${moment}, tz = ${quote(zone)}` : raw(column);
      if (fixedOffset(column)) return `(${moment} + ${fixedOffset(column)} * 60)`;
      return zone === 'UTC' ? moment : `as.POSIXct(format(${onClock}, "%F %H:%M:%OS6"), tz = "UTC")`;
    },
    time(column) {
      if (column.written.serial) return sinceDayZero(column);
      if (column.written.type) return `as.numeric(${raw(column)})`;
      return `as.numeric(as.difftime(${raw(column)}, ${formatOf(column)}, units = "secs"))`;
    },
    duration(column) {
      const { duration, serial, packed, signed } = column.written;
      if (serial) return sinceDayZero(column);
      if (packed)
        return `sapply(${raw(column)}, \\(cell) if (length(cell)) sum(readBin(cell, "integer", 3) * c(0, 864e5, 1)) / 1e3 else NA)`;
      if (!duration) return `as.numeric(${raw(column)}, units = "secs")`;
      const fields = `strcapture(${quote(durationPatterns[duration])}, ${rewritten(raw(column), column.rewrites)}, data.frame(0, 0, 0, 0), perl = TRUE)`;
      const sign = signed ? `(1 - 2 * startsWith(${raw(column)}, "-")) * ` : '';
      return `ifelse(is.na(${cleaned(column)}), NA, ${sign}colSums(t(${fields}) * c(${durationFields.join(', ')}), na.rm = TRUE))`;
    },
    // R has no 32-bit floats, so 0.1 is a little more than 0.1 there.
    numberLiteral: ({ written }, bound) =>
      String(written.type === 'float32' && Number.isFinite(Math.fround(bound)) ? Math.fround(bound) : bound),
    dateLiteral: (_, milliseconds) => `as.POSIXct(${quote(formatDate(milliseconds))}, tz = "UTC")`,
    timeLiteral: (seconds) => (seconds % 900 === 0 ? `${seconds / 3600} * 3600` : String(seconds)),
    part: (date, part) => `as.integer(format(${date}, "${partFormats[part]}", tz = "UTC"))`,
    isText(column, spellings) {
      const numbers = column.isGuessed ? numbersBehind(column, spellings) : [];
      // As text, 100000 is "1e+05".
      if (numbers.length > 0 && !column.written.likeGaps && isClean(column))
        return isIn(`as.numeric(${raw(column)})`, numbers);
      const literals = literalsOf([...spellings, ...numbers]);
      return isIn(raw(column), hasLostNa(column) && spellings.includes('NA') ? [...literals, 'NA'] : literals);
    },
    isInterval: (column, { left, right }) =>
      `${raw(column)}$left == ${numberText(left)} & ${raw(column)}$right == ${numberText(right)}`,
    leftEnd: (column) => `${raw(column)}$left`,
    isBoolean: (column, value) => `as.logical(trimws(${raw(column)})) == ${value ? 'TRUE' : 'FALSE'}`,
    isNull: (value) => `is.na(${value})`,
    isNotNull: (value) => `!is.na(${value})`,
    isMissing(column) {
      if (column.isList) return `sapply(${raw(column)}, is.null)`;
      const gaps = [...literalsOf(column.missingAs), ...(hasLostNa(column) ? [] : ['NA'])];
      return gaps.join() === 'NA' ? `is.na(${raw(column)})` : `${raw(column)} %in% c(${gaps.join(', ')})`;
    },
    gapsLeft: ({ missingAs }) => [null, ...missingAs],
    hasWord(column, phrase, negated) {
      const test = isLiteral(phrase)
        ? `grepl(${quote(phrase)}, ${text(column)}, fixed = TRUE)`
        : `grepl(${quotePattern(pcrePattern(phrase, column.scripts))}, ${text(column)}, ignore.case = TRUE, perl = TRUE)`;
      return negated ? `!${test}` : test;
    },
    hasItem(column, item, negated) {
      const bare = bareItem(column, item)?.replace(/True|False/, (word) => word.toUpperCase());
      const values =
        bare === undefined ? [quote(item)] : column.written.items === 'numbers' ? [bare] : [bare, quote(item)];
      const literals = isPrinted(column) ? literalsOf(printedForms(column, item)) : values;
      const tests = literals.map((literal) => `${literal} %in% items`);
      return `${negated ? '!' : ''}sapply(${raw(column)}, \\(items) ${tests.join(' || ')})`;
    },
    length: (column) =>
      column.isList
        ? `lengths(${raw(column)})`
        : `nchar(${mayBeCoded(column) ? `as.character(${raw(column)})` : text(column)})`,
    notAll: (tests) => `!((${tests.join(' & ')}) %in% TRUE)`,
    or: '|',
    not: (test) => `!${test}`,
    compare: (value, operator, literal) => `${value} ${operator} ${literal}`,
    select: (tests) => (tests.length === 0 ? frame : layOut(`${frame}[which(`, tests, '), ]')),
  };
}
