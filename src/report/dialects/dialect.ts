import type { DatePart } from '../../model/condition';
import type { ColumnSummary, Written } from '../../model/input';
import { visibleJson } from '../visible-text';

export interface CodeColumn extends ColumnSummary {
  missingAs: string[];
  /** It came from a text file, so each tool guesses its type and its missing values anew. */
  isGuessed: boolean;
  /** From the way the file writes its numbers or dates to one that every tool reads. */
  rewrites: Rewrite[];
}

/** How one language says each part of a filter. A test never holds on a missing value unless it asks for one. */
export interface Dialect {
  /** The column as numbers or as UTC times, with every spelling of a missing value as null. */
  number(column: CodeColumn): string;
  time(column: CodeColumn): string;
  /** For a language whose reader does not give every number its nearest double. */
  numberLiteral?(column: CodeColumn, bound: number): string;
  timeLiteral(milliseconds: number): string;
  /** Months count from 1, weekdays from 1 on Monday and hours from 0. */
  part(time: string, part: DatePart): string;
  isIn(value: string, literals: readonly string[]): string;
  isText(column: CodeColumn, spellings: readonly string[]): string;
  isBoolean(column: CodeColumn, value: boolean): string;
  isNull(value: string): string;
  isNotNull(value: string): string;
  /** For a column of text or booleans. */
  isMissing(column: CodeColumn): string;
  not(test: string): string;
  compare(value: string, operator: '>' | '<=', literal: string): string;
  select(tests: readonly string[]): string;
}

/** Whether a tool that takes the `known` spellings as missing leaves none of the column's as text. */
export function isClean({ missingAs }: CodeColumn, known: readonly string[] = ['']): boolean {
  return missingAs.every((spelling) => known.includes(spelling));
}

/** Distinct string literals for Python and R. */
export const literalsOf = (spellings: readonly string[]): string[] =>
  [...new Set(spellings)].map((spelling) => visibleJson(spelling));

/** A tool may have read a column of codes such as "02134" as numbers, and so dropped the zeros. */
export function numbersBehind({ stored }: CodeColumn, spellings: readonly string[]): string[] {
  const codes = stored === 'number' ? spellings.filter((spelling) => /^\s*\d+\s*$/.test(spelling)) : [];
  return codes.map((code) => String(BigInt(code)));
}

/** A replacement that all four languages understand, once `\1` is put in their own way. */
export type Rewrite = [pattern: string, replacement: string];

/** From numbers such as "(1.234,5)" or "12%" to plain ones. An exponent, unlike a division, keeps the bounds exact. */
function numberRewrites({ decimal, percent }: Written): Rewrite[] {
  if (!decimal && !percent) return [];
  const rewrites: Rewrite[] = [
    [`[A-Za-z]{2,}|[^0-9eE${decimal === 'comma' ? ',' : '.'}(%−-]`, ''],
    ['^[(−](.*)|^(.*)-$', '-\\1\\2'],
  ];
  if (decimal === 'comma') rewrites.push([',', '.']);
  if (percent) rewrites.push(['%', 'e-2']);
  return rewrites;
}

/** From dates such as 31/12/2024 to ISO order. */
function dateRewrites({ dateOrder = 'unambiguous' }: Written): Rewrite[] {
  if (dateOrder === 'unambiguous') return [];
  const order = dateOrder === 'day-first' ? '\\2-\\1' : '\\1-\\2';
  const start = '^ *([0-9]{1,2})[./-]([0-9]{1,2})[./-]';
  return [
    [`${start}([0-9]{4})`, `\\3-${order}`],
    [`${start}(69|[7-9][0-9])`, `19\\3-${order}`],
    [`${start}([0-9]{2})`, `20\\3-${order}`],
  ];
}

export const rewritesFor = (written: Written = {}): Rewrite[] => [...numberRewrites(written), ...dateRewrites(written)];

/** On one line where that is short, else one test a line. */
export function layOut(open: string, tests: readonly string[], close: string): string {
  const line = open + tests.join(' & ') + close;
  return line.length <= 88 ? line : `${open}\n    ${tests.join('\n    & ')}\n${close}`;
}
