import type { DatePart } from '../model/condition';
import type { ColumnSummary, Count, InputFile, Written } from '../model/input';
import { visibleJson } from '../model/visible-text';
import type { Step } from './nesting';
import type { Rewrite } from './rewrites';

export interface CodeColumn extends ColumnSummary {
  missingAs: string[];
  written: Written;
  /** `cells`: it is parsed out of a string, so the file's reader has no hand in its values. */
  format: InputFile['format'] | 'cells';
  /** The file's own column, where `steps` lead from that to this one. */
  root?: CodeColumn;
  steps: Step[];
  /** It came from a file with no types, so each tool guesses its type and its missing values anew. */
  isGuessed: boolean;
  /** The filter says how to read the file so that this column stays as it is written. */
  isKept: boolean;
  /** From the way the file writes its numbers or dates to one that every tool reads. */
  rewrites: Rewrite[];
}

/** A range between two numbers, as `pd.cut` makes it. */
export interface Interval {
  left: number;
  right: number;
  closed: 'left' | 'right' | 'both' | 'neither';
}

export type Operator = '>' | '<=' | '>=' | '<';

/** How one language says each part of a filter. A test never holds on a missing value unless it asks for one. */
export interface Dialect {
  /** Whether it can parse a dict that Python printed. */
  readonly readsPython?: true;
  /** Whether the language's plain reader loses what it takes to tell these values, or else the gaps, from the rest. */
  loses(column: CodeColumn, spellings: readonly string[] | undefined): boolean;
  /** The column's values, with every spelling of a missing one as null. Dates are on the file's own clock. */
  number(column: CodeColumn): string;
  date(column: CodeColumn): string;
  time(column: CodeColumn): string;
  /** In seconds. */
  duration(column: CodeColumn): string;
  /** For a language whose reader does not give every number its nearest double. */
  numberLiteral?(column: CodeColumn, bound: number): string;
  dateLiteral(column: CodeColumn, milliseconds: number): string;
  timeLiteral(seconds: number): string;
  /** Months count from 1, weekdays from 1 on Monday and hours from 0. */
  part(date: string, part: DatePart, column: CodeColumn): string;
  /** `isWhole`: the value is known to be an integer. */
  isIn(value: string, literals: readonly string[], isWhole?: boolean): string;
  isText(column: CodeColumn, spellings: readonly string[]): string;
  isBoolean(column: CodeColumn, value: boolean): string;
  /** For a column of intervals. `leftEnd` is null where the interval is. */
  isInterval(column: CodeColumn, interval: Interval): string;
  leftEnd(column: CodeColumn): string;
  isNull(value: string): string;
  isNotNull(value: string): string;
  /** For a column of text, booleans or lists. */
  isMissing(column: CodeColumn): string;
  /** The missing cells on which a test of words or items, or its negation, may hold. */
  gapsLeft(column: CodeColumn): readonly (string | null)[];
  hasWord(column: CodeColumn, phrase: string, negated: boolean): string;
  hasItem(column: CodeColumn, item: string, negated: boolean): string;
  /** A text's characters or a list's items. */
  length(column: CodeColumn): string;
  not(test: string): string;
  /** Holds where any of the tests does not, or has no answer. */
  notAll(tests: readonly string[]): string;
  readonly or: string;
  compare(value: string, operator: Operator | '==', literal: string): string;
  select(tests: readonly string[]): string;
}

/** Whether a tool that takes the `known` spellings as missing leaves none of the column's as text. */
export function isClean({ missingAs }: CodeColumn, known: readonly string[] = ['']): boolean {
  return missingAs.every((spelling) => known.includes(spelling));
}

/** Distinct string literals for Python and R. */
export const literalsOf = (spellings: readonly string[]): string[] =>
  [...new Set(spellings)].map((spelling) => visibleJson(spelling));

/** A raw string, where that is simpler. */
export function pythonRegex(pattern: string): string {
  const quoted = visibleJson(pattern);
  return pattern.includes('\\') && quoted === `"${pattern.replaceAll('\\', '\\\\')}"` ? `r"${pattern}"` : quoted;
}

export const isPrinted = ({ steps }: CodeColumn): boolean => steps.at(-1)?.kind === 'printed';

/** A typed file may have given a column of few values a type that is not text. */
export const mayBeCoded = ({ kind, format }: CodeColumn): boolean =>
  kind === 'category' && (format === 'parquet' || format === 'arrow' || format === 'arff');

/** The index of pandas' JSON, which is no column there. polars and R get it from the reader, as their first column. */
export const isJsonIndex = ({ written }: Pick<ColumnSummary, 'written'>): boolean =>
  written?.index === true && written.position === 0;

/** From a `packed` duration's bytes to its seconds. */
export const pythonUnpacking =
  'lambda cell: (int.from_bytes(cell[4:8], "little") * 864e5 + int.from_bytes(cell[8:], "little")) / 1e3';

export const pythonNumber = (value: number): string => (Number.isFinite(value) ? String(value) : `float("${value}")`);

/** The numbers that a tool holds for codes such as "02134": where it `guesses`, or where the file has numbers. */
export function numbersBehind(column: CodeColumn, spellings: readonly string[], guesses = column.isGuessed): string[] {
  const areNumbers = !column.isKept && (column.stored === 'number' || (guesses && column.written.codes === 'whole'));
  return spellings.filter((code) => areNumbers && /^\s*-?\d+\s*$/.test(code)).map((code) => String(BigInt(code)));
}

/** So many of the count's unit. `round` is for a spreadsheet's days, whose fractions fall a little off the second. */
export function counted(column: CodeColumn, number: string, round: (value: string) => string): string {
  const { times = 1, plus = 0 } = column.written.count ?? {};
  const sum = `${number}${times === 1 ? '' : ` * ${times}`}${plus === 0 ? '' : ` ${plus < 0 ? '-' : '+'} ${Math.abs(plus)}`}`;
  if (sum === number) return number;
  return column.written.type === 'period' ? `(${sum})` : round(sum);
}

export const perSecond: Record<Count['unit'], string> = { month: '', s: '1', ms: '1e3', us: '1e6', ns: '1e9' };

/** The minutes of a zone such as +09:00, and otherwise 0. */
export function fixedOffset({ written: { zone = '' } }: CodeColumn): number {
  const [, sign, hours, minutes] = /^([-+])(\d\d):?(\d\d)?$/.exec(zone) ?? [];
  return sign ? Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes ?? 0)) : 0;
}

/** A test needs its outer brackets only beside another. */
function unbracketed(test: string): string {
  let depth = 0;
  const characters = [...test.replace(/"(?:[^"\\]|\\.)*"/g, '')];
  const closing = characters.findIndex(
    (character) => (depth += Number(character === '(') - Number(character === ')')) === 0,
  );
  return test.startsWith('(') && closing === characters.length - 1 ? test.slice(1, -1) : test;
}

/** On one line where that is short, else one test a line. */
export function layOut(open: string, given: readonly string[], close: string): string {
  const tests = given.length === 1 ? given.map(unbracketed) : given;
  const line = open + tests.join(' & ') + close;
  return line.length <= 88 ? line : `${open}\n    ${tests.join('\n    & ')}\n${close}`;
}
