import { formatDate } from '../../model/notation';
import { visibleJson as quote } from '../visible-text';
import { isClean, layOut, literalsOf, numbersBehind, type CodeColumn, type Dialect } from './dialect';

/** What `read_csv` takes as missing by default. */
const readAsMissing = [
  ...['', '#N/A', '#N/A N/A', '#NA', '-1.#IND', '-1.#QNAN', '-NaN', '-nan', '1.#IND', '1.#QNAN'],
  ...['<NA>', 'N/A', 'NA', 'NULL', 'NaN', 'None', 'n/a', 'nan', 'null'],
];

const exactDigits = 15;

export function pandas(frame = 'df'): Dialect {
  const raw = ({ name, written }: CodeColumn): string => `${frame}[${quote(written?.header ?? name)}]`;
  const isIn = (value: string, literals: readonly string[]): string =>
    literals.length === 1 ? `(${value} == ${literals[0]})` : `${value}.isin([${literals.join(', ')}])`;
  return {
    isIn,
    number(column) {
      const steps = column.rewrites.map(([from, to]) => `.replace(${quote(from)}, ${quote(to)}, regex=True)`);
      return isClean(column, readAsMissing) && steps.length === 0
        ? raw(column)
        : `pd.to_numeric(${raw(column)}${steps.join('')}, errors="coerce")`;
    },
    time(column) {
      const order = column.written?.dateOrder === 'day-first' ? ', dayfirst=True' : '';
      return `pd.to_datetime(${raw(column)}, format="mixed"${order}, utc=True, errors="coerce")`;
    },
    numberLiteral({ isGuessed }, bound) {
      // read_csv may read a long number a little too high, and so does to_numeric. A frame from elsewhere has it exactly.
      const isLong = !Number.isInteger(bound) && String(bound).replace(/e.*|\D/g, '').length > exactDigits;
      return isGuessed && isLong ? `max(${bound}, pd.to_numeric("${bound}"))` : String(bound);
    },
    timeLiteral: (milliseconds) => quote(formatDate(milliseconds)),
    part: (time, part) => (part === 'weekday' ? `(${time}.dt.weekday + 1)` : `${time}.dt.${part}`),
    isText(column, spellings) {
      const test = isIn(raw(column), [...literalsOf(spellings), ...numbersBehind(column, spellings)]);
      if (!column.isGuessed || !spellings.some((spelling) => readAsMissing.includes(spelling))) return test;
      // pandas has turned a value such as "NA" into a gap. That can be undone only where there are no true gaps.
      const hasGaps = column.missingAs.some((spelling) => readAsMissing.includes(spelling));
      return hasGaps
        ? `${test}  # Read the file with keep_default_na=False, na_values=[""].\n`
        : `(${test} | ${raw(column)}.isna())`;
    },
    isBoolean: (column, value) =>
      isClean(column, readAsMissing)
        ? isIn(raw(column), [value ? 'True' : 'False'])
        : isIn(`${raw(column)}.astype(str).str.strip().str.lower()`, [`"${value}"`]),
    isNull: (value) => `${value}.isna()`,
    isNotNull: (value) => `${value}.notna()`,
    isMissing(column) {
      const isPlain = column.missingAs.every((spelling) => spelling === '' && column.isGuessed);
      return isPlain
        ? `${raw(column)}.isna()`
        : `(${raw(column)}.isna() | ${isIn(raw(column), literalsOf(column.missingAs))})`;
    },
    not: (test) => `~${test}`,
    compare: (value, operator, literal) => `(${value} ${operator} ${literal})`,
    select: (tests) => (tests.length === 0 ? frame : layOut(`${frame}[`, tests, ']')),
  };
}
