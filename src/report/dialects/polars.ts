import { visibleJson as quote } from '../visible-text';
import { isClean, layOut, literalsOf, numbersBehind, type CodeColumn, type Dialect, type Rewrite } from './dialect';

function rewritten(text: string, rewrites: readonly Rewrite[]): string {
  const step = ([pattern, replacement]: Rewrite): string =>
    `.str.replace_all(${quote(pattern)}, ${quote(replacement.replace(/\\(\d)/g, '$${$1}'))})`;
  return text + rewrites.map(step).join('');
}

export function polars(frame = 'df'): Dialect {
  const raw = (column: CodeColumn): string => {
    const name = column.written?.header ?? column.name;
    // polars leaves the doubled quotes in a CSV header as they are, so a pattern allows for both spellings.
    if (column.isGuessed && name.includes('"'))
      return `pl.col(${quote(`^${name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('"', '""?')}$`)})`;
    // `pl.col` would take such a name as a pattern.
    return /^(\*|\^.*\$)$/s.test(name) ? `pl.lit(${frame}.get_column(${quote(name)}))` : `pl.col(${quote(name)})`;
  };
  const text = (column: CodeColumn): string => `${raw(column)}.cast(pl.String)`;
  // `is_in` refuses to compare whole numbers with decimals; `==` does not.
  const isIn = (value: string, literals: readonly string[]): string => {
    if (literals.length === 1) return `(${value} == ${literals[0]})`;
    if (literals.every((literal) => literal.startsWith('"'))) return `${value}.is_in([${literals.join(', ')}])`;
    const decimals = literals.map((literal) => literal.replace(/^-?\d+$/, '$&.0'));
    return `${value}.cast(pl.Float64).is_in([${decimals.join(', ')}])`;
  };
  return {
    isIn,
    number(column) {
      const { rewrites } = column;
      if (isClean(column) && rewrites.length === 0) return raw(column);
      return `${rewrites.length === 0 ? raw(column) : rewritten(text(column), rewrites)}.cast(pl.Float64, strict=False).fill_nan(None)`;
    },
    time(column) {
      const cleaned = isClean(column) ? '' : `.replace([${literalsOf(column.missingAs).join(', ')}], None)`;
      return `${rewritten(text(column) + cleaned, column.rewrites)}.str.to_datetime(time_zone="UTC")`;
    },
    timeLiteral(milliseconds) {
      const fields = new Date(milliseconds).toISOString().split(/\D/, 7).map(Number);
      fields[6] *= 1000;
      return `pl.datetime(${fields.join(', ').replace(/(, 0)+$/, '')}, time_zone="UTC")`;
    },
    part: (time, part) => `${time}.dt.${part}()`,
    isText(column, spellings) {
      const numbers = numbersBehind(column, spellings);
      return isIn(numbers.length > 0 ? text(column) : raw(column), literalsOf([...spellings, ...numbers]));
    },
    isBoolean: (column, value) =>
      isClean(column)
        ? isIn(raw(column), [value ? 'True' : 'False'])
        : isIn(`${text(column)}.str.strip_chars().str.to_lowercase()`, [`"${value}"`]),
    isNull: (value) => `${value}.is_null()`,
    isNotNull: (value) => `${value}.is_not_null()`,
    isMissing: (column) =>
      column.missingAs.length === 0
        ? `${raw(column)}.is_null()`
        : `(${raw(column)}.is_null() | ${isIn(text(column), literalsOf(column.missingAs))})`,
    not: (test) => `~${test}`,
    compare: (value, operator, literal) => `(${value} ${operator} ${literal})`,
    select: (tests) => (tests.length === 0 ? frame : layOut(`${frame}.filter(`, tests, ')')),
  };
}
