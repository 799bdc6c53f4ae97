import { sum } from 'd3-array';
import { rangeOf, sampleRows } from '../../table/statistics';
import { takeColumn, type CategoryColumn, type Table } from '../../table/table';
import { hintsOf } from '../columns/column-names';
import { wordsBySense } from '../columns/conventions';

const day = 86_400_000;
const date = /(?<!\d)20\d\d([-_.]?)[01]\d(\1[0-3]\d)?(?!\d)/;
const family = wordsBySense.llm.replaceAll(' ', '|');
/** Not the size in `llama-70b`, nor the day in `gpt-4-0125`, which came after `gpt-4-1106`. */
const version = new RegExp(
  `(?<=(?<![a-z])(v|version|checkpoint|ckpt|step|epoch|opus|sonnet|haiku|${family})[-_ ]?)(?!0\\d)\\d+([-_.]\\d\\d?)*(?![\\da-z.])`,
  'i',
);
/** `gpt-35` is 3.5, which came before `gpt-4`. */
const lostDot = new RegExp(`(${family}|opus|sonnet|haiku)[-_ ]?\\d\\d`, 'i');

const byNumbers = (a: string, b: string): number => Math.sign(a.localeCompare(b, 'en', { numeric: true }));
const digitsOf = (name: string, pattern: RegExp, gap = ''): string => pattern.exec(name)?.[0].replace(/\D/g, gap) ?? '';

/** Above 0 where `a` is the newer of the two `models`, and 0 where nothing says which is. */
export function recency({ columns, rowCount }: Table, models: CategoryColumn, a: string, b: string): number {
  const [byWord, otherWord] = [a, b].map((name) => +hintsOf({ name }).has('later') - +hintsOf({ name }).has('earlier'));
  const [own, other] = [a, b].map((name) => digitsOf(name, date));
  const isOneLine = a.replace(version, '#') === b.replace(version, '#') && lostDot.test(a) === lostDot.test(b);
  const byVersion = isOneLine ? byNumbers(digitsOf(a, version, '.'), digitsOf(b, version, '.')) : 0;
  const rowsOf = (name: string): Uint32Array =>
    sampleRows(rowCount, 2000).filter((row) => models.levels[models.codes[row]] === name);
  // Within a day, one script ran both, in any order.
  const byDays = sum(columns, (column) => {
    if (column.kind !== 'date') return 0;
    const [one, two] = [a, b].map((name) => rangeOf(takeColumn(column, rowsOf(name))));
    return one.present && two.present && +(one.least - two.most >= day) - +(two.least - one.most >= day);
  });
  const byDate = own && other ? +(own > other && !own.startsWith(other)) - +(other > own && !other.startsWith(own)) : 0;
  // A version and a day that disagree leave it open.
  return byWord - otherWord || byDate || byVersion + Math.sign(byDays);
}

/** The oldest first, and by name where nothing says. */
export const inOrder = (table: Table, models: CategoryColumn, names: readonly string[]): string[] =>
  names.toSorted(byNumbers).sort((a, b) => recency(table, models, a, b));
