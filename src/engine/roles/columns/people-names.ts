import { lowerCase } from '../../../model/words';
import { memoised, sampleRows } from '../../table/statistics';
import * as lists from './name-lists';

// Whether some words are a person's name, by the lists that the build makes.

const judgedValues = 100;
const titleOrInitial = /^([a-z]|mrs?|ms|dr|prof|herr|frau|mme|sra?)$/;
/** Places and brands are often named after someone, so single words must be so many, and nearly all of them names. */
const [leastSingleNames, singleNameShare] = [4, 0.75];

export const withoutAccents = (text: string): string => text.normalize('NFD').replace(/[\u0300-\u036f]/g, '');

const spelt = (text: string): string => withoutAccents(lowerCase(text));

const setsOf = memoised(({ given, family }: typeof lists) =>
  [given, family].map((names) => new Set(spelt(names).split(' '))),
);

function kindsOf(word: string): { isGiven: boolean; isName: boolean } {
  const [isGiven, isFamily] = setsOf(lists).map((names) => names.has(word));
  return { isGiven, isName: isGiven || isFamily };
}

/** No list has every name, so this is any word but a common English one. The short words of most languages are a name in some other. */
export const mayBeName = (word: string): boolean =>
  /^[\p{L}\p{M}]+$/u.test(word) && !/^[a-z]{1,2}$/.test(spelt(word)) && !lists.english.includes(` ${spelt(word)} `);

/** A listed name that is no common English word, as `bill` is. */
export const isOnlyName = (word: string): boolean => kindsOf(spelt(word)).isName && mayBeName(word);

/** In any letter case, with the family name first or last. */
export function isFullName(text: string): boolean {
  const words: string[] = spelt(text.split(',').reverse().join(' ')).match(/[\p{L}\p{M}]+/gu) ?? [];
  if (words.length < 2 || words.length > 4) return false;
  const [first, ...others] = words.map(kindsOf);
  const areNames = others.every(({ isName }, at) => isName || titleOrInitial.test(words[at + 1]));
  if (titleOrInitial.test(words[0]))
    return words[0].length > 1 || (areNames && (text.includes('.') || words.some(isOnlyName)));
  return first.isGiven ? areNames || mayBeName(words[0]) : areNames && first.isName && words.some(isOnlyName);
}

export const isListedName = (word: string): boolean => kindsOf(spelt(word)).isName;

/** Written as one word: a login such as `mgarcia2`, or a Chinese, Japanese or Korean family name with its given name. */
function isJoinedName(value: string): boolean {
  if (/^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Hangul}]{2,5}$/u.test(value))
    return [1, 2].some((cut) => isListedName(value.slice(0, cut)) && (cut === 2 || value.length <= 3));
  const word = spelt(value).replace(/\d+$/, '');
  return word.length > 4 && [word.slice(1), word.slice(0, -1)].some(isOnlyName) && mayBeName(word);
}

const isSingleName = (value: string): boolean =>
  kindsOf(spelt(value)).isGiven || isOnlyName(value) || isJoinedName(value);

/** Enough under a header that speaks of people. */
export const mostAreNames = (values: readonly string[]): boolean =>
  2 * values.filter(isSingleName).length > values.length;

/** Enough under a header for things, of which a few are named after someone. */
export const areFullNames = (values: readonly string[]): boolean => {
  const judged = Array.from(sampleRows(values.length, judgedValues), (at) => values[at]);
  return judged.filter((value) => !/\d/.test(value) && isFullName(value)).length > singleNameShare * judged.length;
};

/** Enough for many values, under a header that names a doer or nothing at all. */
export const mostMayBeNames = (values: readonly string[]): boolean =>
  Array.from(sampleRows(values.length, judgedValues), (at) => values[at].split(/[ ,._-]+/)).filter(
    (words) => words.length <= 4 && words.some((word) => word.length > 3 && mayBeName(word)),
  ).length >=
  singleNameShare * Math.min(values.length, judgedValues);

/** Whether the distinct values of a column are people, or hold one each, as `West - Olga Schneider` does. */
export function namePeople(all: readonly string[]): boolean {
  const values = Array.from(sampleRows(all.length, judgedValues), (at) => all[at]);
  const worded = values.filter((value) => /\p{L}[ ,._]|^\p{L}+\d*$/u.test(value));
  if (2 * worded.length <= values.length) return false;
  if (worded.filter(isSingleName).length >= Math.max(leastSingleNames, singleNameShare * values.length)) return true;
  if (values.every((value) => kindsOf(spelt(value)).isGiven && mayBeName(value))) return true;
  const sure = worded.filter((value) =>
    value.split(/ [-–] |[|/():<]/).some((part) => !/\d/.test(part) && isFullName(part)),
  );
  // No list has every given name, so beside sure names a known family name will do.
  const likely = worded.filter(
    (value) => sure.includes(value) || isOnlyName(/^\p{L}+ (\p{L}+)$/u.exec(value)?.[1] ?? ''),
  );
  return 4 * sure.length > values.length && 2 * likely.length > values.length;
}
