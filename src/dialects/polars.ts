import { durationFields, durationPatterns, formatClock } from '../model/times';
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
  pythonNumber,
  pythonRegex,
  pythonUnpacking,
  type CodeColumn,
  type Dialect,
} from './dialect';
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
import { isLiteral, rustPattern } from './word-patterns';

/** Text with a zone is parsed to UTC, and then compares only with a time in UTC. */
const isInUtc = ({ written }: CodeColumn): boolean => !!written.dateOrder && !!written.zone && !dropsZone(written);

const formatOf = ({ written: { format } }: CodeColumn): string => (format ? quote(format.replace('.%f', '%.f')) : '');

const withoutLastZeros = (fields: readonly number[]): string => fields.join(', ').replace(/(, 0)+$/, '');

function rewritten(text: string, rewrites: readonly Rewrite[]): string {
  const step = ([pattern, replacement]: Rewrite): string =>
    `.str.replace_all(${quote(pattern)}, ${quote(replacement.replace(/\\(\d)/g, '$${$1}'))})`;
  return text + rewrites.map(step).join('');
}

const typeNames: TypeNames = {
  number: 'pl.Float64',
  boolean: 'pl.Boolean',
  text: 'pl.String',
  list: (item) => `pl.List(${item})`,
  struct: (fields) => `pl.Struct({${fields.map(([key, type]) => `${quote(key)}: ${type}`).join(', ')}})`,
};

function stepCode(column: CodeColumn, { kind, key = '' }: Step, at: number): string {
  // In a CSV file, polars keeps an empty cell that is in quotes.
  const emptied = at === 0 && column.root?.isGuessed ? '.replace("", None)' : '';
  const guard = column.written.strays ? `.str.extract(${pythonRegex(containerPattern)})` : emptied;
  const decoding = `.str.json_decode(${decodedType(column, column.steps.slice(at), typeNames)})`;
  switch (kind) {
    case 'json':
      return guard + decoding;
    case 'python':
      return `${guard}.map_elements(lambda cell: json.dumps(ast.literal_eval(cell), default=list), pl.String)${decoding}`;
    case 'printed':
      return `${guard}.str.extract_all(${pythonRegex(printedItem)})`;
    case 'split':
      return `.cast(pl.String).replace("", None).str.split(${quote(column.written.separator ?? '')})`;
    case 'field':
      return `.struct[${quote(key)}]`;
    case 'entry':
      return `.list.filter(pl.element().struct["key"].cast(pl.String) == ${quote(key)}).list.first().struct["value"]`;
    case 'each': {
      const { replies } = column.written;
      const others = replies
        ? `.list.filter(pl.element().struct[${quote(replies.key)}].is_in([${literalsOf(replies.values).join(', ')}]).ne_missing(True))`
        : '';
      return `${others}.list.eval(pl.element().struct[${quote(key)}].drop_nulls())`;
    }
    default:
      return kind === 'first' ? '.list.first()' : '.list.join("\\n")';
  }
}

export function polars(frame = 'df'): Dialect {
  const raw = (column: CodeColumn): string => {
    if (column.root) return raw(column.root) + column.steps.map((step, at) => stepCode(column, step, at)).join('');
    const { header: name = column.name, position } = column.written;
    if (position !== undefined) return `pl.nth(${position})`;
    // polars leaves the doubled quotes in a CSV header as they are, so a pattern allows for both spellings.
    if (column.isGuessed && name.includes('"'))
      return `pl.col(${quote(`^${name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('"', '""?')}$`)})`;
    // `pl.col` would take such a name as a pattern.
    return /^(\*|\^.*\$)$/s.test(name) ? `pl.lit(${frame}.get_column(${quote(name)}))` : `pl.col(${quote(name)})`;
  };
  const text = (column: CodeColumn): string => `${raw(column)}.cast(pl.String)`;
  // `is_in` refuses to compare whole numbers with decimals; `==` does not.
  const isIn = (value: string, literals: readonly string[], isWhole = false): string => {
    if (literals.length === 1) return `(${value} == ${literals[0]})`;
    if (isWhole || literals.every((literal) => literal.startsWith('"')))
      return `${value}.is_in([${literals.join(', ')}])`;
    const decimals = literals.map((literal) => literal.replace(/^-?\d+$/, '$&.0'));
    return `${value}.cast(pl.Float64).is_in([${decimals.join(', ')}])`;
  };
  const cleaned = (column: CodeColumn): string =>
    isClean(column, column.isGuessed ? [''] : [])
      ? text(column)
      : `${text(column)}.replace([${literalsOf(column.missingAs).join(', ')}], None)`;
  const number = (column: CodeColumn): string => {
    const { rewrites, written } = column;
    if (written.type === 'decimal' || isJsonIndex(column)) return `${raw(column)}.cast(pl.Float64)`;
    if (isClean(column) && !written.decimal) return raw(column);
    const numbers = `${rewrites.length === 0 ? raw(column) : rewritten(text(column), rewrites)}.cast(pl.Float64, strict=False)`;
    return isClean(column) ? numbers : `${numbers}.fill_nan(None)`;
  };
  const strings = (column: CodeColumn): string => `${mayBeCoded(column) ? text(column) : raw(column)}.str`;
  const end = (column: CodeColumn, side: string): string => `${raw(column)}.struct["${side}"]`;
  return {
    readsPython: true,
    loses: ({ written, isGuessed }) =>
      (isGuessed && written.codes === 'other') || isJsonIndex({ written }) || !!written.packed,
    isIn,
    number,
    date(column) {
      const { count, zone, dateOrder } = column.written;
      const steps = counted(column, number(column), (sum) => `(${sum}).round()`);
      if (count?.unit === 'month') return `pl.date(1970 + ${steps} // 12, ${steps} % 12 + 1, 1)`;
      if (count) return `pl.from_epoch(${steps}, "${count.unit}")`;
      if (!dateOrder && isClean(column)) return zone ? `${raw(column)}.dt.replace_time_zone(None)` : raw(column);
      const parsed = `${rewritten(cleaned(column), column.rewrites)}.str.to_datetime`;
      if (!isInUtc(column)) return `${parsed}(${formatOf(column)})`;
      const offset = fixedOffset(column);
      return `${parsed}(time_zone="UTC")${offset ? `.dt.offset_by("${offset % 60 ? `${offset}m` : `${offset / 60}h`}")` : ''}`;
    },
    time(column) {
      if (column.written.serial) return `${raw(column)}.dt.time()`;
      return column.written.type ? raw(column) : `${cleaned(column)}.str.to_time(${formatOf(column)})`;
    },
    duration(column) {
      const { duration, serial, packed, signed } = column.written;
      if (packed) return `${raw(column)}.map_elements(${pythonUnpacking}, pl.Float64)`;
      if (!duration || serial) return `(${raw(column)} / pl.duration(seconds=1))`;
      const field = `${rewritten(raw(column), column.rewrites)}.str.extract(${quote(durationPatterns[duration])}, group).cast(float) * seconds`;
      const fields = `for group, seconds in enumerate([${durationFields.join(', ')}], 1)`;
      const sign = signed ? ` * (1 - 2 * ${raw(column)}.str.starts_with("-"))` : '';
      return `pl.when(${isClean(column) ? raw(column) : cleaned(column)}.is_not_null()).then(pl.sum_horizontal(${field} ${fields})${sign})`;
    },
    dateLiteral(column, milliseconds) {
      const fields = new Date(milliseconds).toISOString().split(/\D/, 7).map(Number);
      fields[6] *= 1000;
      return `pl.datetime(${withoutLastZeros(fields)}${isInUtc(column) ? ', time_zone="UTC"' : ''})`;
    },
    timeLiteral(seconds) {
      const [clock, fraction = ''] = formatClock(seconds).split('.');
      return `pl.time(${withoutLastZeros([...clock.split(':'), fraction.padEnd(6, '0').slice(0, 6)].map(Number))})`;
    },
    part: (date, part) => `${date}.dt.${part}()`,
    isText(column, spellings) {
      const numbers = numbersBehind(column, spellings);
      return isIn(numbers.length > 0 ? text(column) : raw(column), literalsOf([...spellings, ...numbers]));
    },
    isBoolean: (column, value) =>
      isClean(column)
        ? isIn(raw(column), [value ? 'True' : 'False'])
        : isIn(`${text(column)}.str.strip_chars().str.to_lowercase()`, [`"${value}"`]),
    isInterval: (column, { left, right }) =>
      `((${end(column, 'left')} == ${pythonNumber(left)}) & (${end(column, 'right')} == ${pythonNumber(right)}))`,
    leftEnd: (column) => end(column, 'left'),
    isNull: (value) => `${value}.is_null()`,
    isNotNull: (value) => `${value}.is_not_null()`,
    isMissing: (column) =>
      column.missingAs.length === 0
        ? `${raw(column)}.is_null()`
        : `(${raw(column)}.is_null() | ${isIn(text(column), literalsOf(column.missingAs))})`,
    gapsLeft: ({ missingAs }) => missingAs,
    hasWord(column, phrase, negated) {
      const sought = isLiteral(phrase)
        ? `${quote(phrase)}, literal=True`
        : pythonRegex(`(?i)${rustPattern(phrase, column.scripts)}`);
      return `${negated ? '~' : ''}${strings(column)}.contains(${sought})`;
    },
    hasItem(column, item, negated) {
      const bare = column.written.items === 'numbers' ? bareItem(column, item) : undefined;
      const isCast = column.written.items && bare === undefined && !isPrinted(column);
      const list = `${raw(column)}${isCast ? '.cast(pl.List(pl.String))' : ''}.list`;
      const literals = isPrinted(column) ? literalsOf(printedForms(column, item)) : [bare ?? quote(item)];
      const tests = literals.map((literal) => `${list}.contains(${literal})`);
      return `${negated ? '~' : ''}${tests.length === 1 ? tests[0] : `(${tests.join(' | ')})`}`;
    },
    length: (column) => (column.isList ? `${raw(column)}.list.len()` : `${strings(column)}.len_chars()`),
    not: (test) => `~${test}`,
    notAll: (tests) => `~(${tests.join(' & ')}).fill_null(False)`,
    or: '|',
    compare: (value, operator, literal) => `(${value} ${operator} ${literal})`,
    select: (tests) => (tests.length === 0 ? frame : layOut(`${frame}.filter(`, tests, ')')),
  };
}
