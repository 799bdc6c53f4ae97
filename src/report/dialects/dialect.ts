import type { DatePart } from '../../model/condition';
import type { ColumnSummary } from '../../model/input';

export interface CodeColumn extends ColumnSummary {
  missingAs: string[];
  /** It came from a text file, so each tool guesses its type and its missing values anew. */
  isGuessed: boolean;
}

/** How one language says each part of a filter. A test never holds on a missing value unless it asks for one. */
export interface Dialect {
  /** The column as it is, and read as numbers or as UTC times, with every spelling of a missing value as null. */
  raw(column: CodeColumn): string;
  number(column: CodeColumn): string;
  time(column: CodeColumn): string;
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

/** The spellings of a missing value that a tool leaves as text. */
export function unknownMissing({ missingAs }: CodeColumn, known: readonly string[]): string[] {
  return missingAs.filter((spelling) => !known.includes(spelling));
}

/** A tool may have read a column of codes such as "02134" as numbers, and so dropped the zeros. */
export function numbersBehind({ isGuessed }: CodeColumn, spellings: readonly string[]): string[] {
  return isGuessed && spellings.every((spelling) => /^\d{1,15}$/.test(spelling))
    ? spellings.map((spelling) => String(Number(spelling)))
    : [];
}

/** On one line where that is short, else one test a line. */
export function layOut(open: string, tests: readonly string[], joint: string, close: string): string {
  const line = open + tests.join(` ${joint} `) + close;
  return line.length <= 88 ? line : `${open}\n    ${tests.join(`\n    ${joint} `)}\n${close}`;
}
