import { formatDate } from '../../model/notation';
import { visibleJson as quote } from '../visible-text';
import { isClean, layOut, literalsOf, numbersBehind, type CodeColumn, type Dialect, type Rewrite } from './dialect';

const partFormats = { month: '%m', weekday: '%u', hour: '%H' };

const rewritten = (text: string, rewrites: readonly Rewrite[]): string =>
  rewrites.reduce(
    (inner, [pattern, replacement]) => `gsub(${quote(pattern)}, ${quote(replacement)}, ${inner}, perl = TRUE)`,
    text,
  );

export function r(frame = 'df'): Dialect {
  const raw = ({ name, written, isGuessed }: CodeColumn): string =>
    `${frame}[[${quote((!isGuessed && written?.header) || name)}]]`;
  const isIn = (value: string, literals: readonly string[]): string =>
    literals.length === 1 ? `${value} == ${literals[0]}` : `${value} %in% c(${literals.join(', ')})`;
  return {
    isIn,
    number(column) {
      const parsed = `suppressWarnings(as.numeric(${rewritten(raw(column), column.rewrites)}))`;
      if (column.rewrites.length > 0) return `(if (is.numeric(${raw(column)})) ${raw(column)} else ${parsed})`;
      return isClean(column, ['', 'NA', 'NaN']) ? raw(column) : parsed;
    },
    time(column) {
      const gaps = isIn(raw(column), literalsOf(column.missingAs));
      const cleaned = column.missingAs.length === 0 ? raw(column) : `replace(${raw(column)}, which(${gaps}), NA)`;
      // Base R stops reading a time at the "T" of ISO 8601.
      return `as.POSIXct(sub("T", " ", ${rewritten(cleaned, column.rewrites)}), tz = "UTC")`;
    },
    timeLiteral: (milliseconds) => `as.POSIXct(${quote(formatDate(milliseconds))}, tz = "UTC")`,
    part: (time, part) => `as.integer(format(${time}, "${partFormats[part]}"))`,
    isText(column, spellings) {
      const test = isIn(raw(column), literalsOf([...spellings, ...numbersBehind(column, spellings)]));
      // `read.csv` has turned the value "NA" into a gap, but it keeps an empty text as it is.
      return column.isGuessed && spellings.includes('NA') ? `(${test} | is.na(${raw(column)}))` : test;
    },
    isBoolean: (column, value) => `as.logical(trimws(${raw(column)})) == ${value ? 'TRUE' : 'FALSE'}`,
    isNull: (value) => `is.na(${value})`,
    isNotNull: (value) => `!is.na(${value})`,
    isMissing: (column) =>
      column.missingAs.length === 0
        ? `is.na(${raw(column)})`
        : `(is.na(${raw(column)}) | ${isIn(raw(column), literalsOf(column.missingAs))})`,
    not: (test) => `!${test}`,
    compare: (value, operator, literal) => `${value} ${operator} ${literal}`,
    select: (tests) => (tests.length === 0 ? frame : layOut(`${frame}[which(`, tests, '), ]')),
  };
}
