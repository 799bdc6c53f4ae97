import { fewSpellings } from './column-builder';

const mostVersions = 20;
const dotted = /^(\d+)\.(\d+)$/;

/**
 * Two spellings which show that a column holds codes, such as 3.1 and 3.10. A program writes numbers with a fixed
 * number of decimals or with no zero at the end, never both.
 */
export function versionPair(spellings: readonly string[]): [string, string] | undefined {
  if (spellings.length > fewSpellings) return undefined;
  const codes = spellings.filter((spelling) => dotted.test(spelling)).sort();
  const padded = codes.filter((code) => /\.\d+0$/.test(code));
  const pairs = (isAlike: (short: string, long: string) => boolean): [string, string][] =>
    padded.flatMap((long) =>
      codes.filter((short) => short.length < long.length && isAlike(short, long)).map((short) => [short, long]),
    ) as [string, string][];
  const merging = pairs((short, long) => Number(short) === Number(long));
  if (codes.length <= mostVersions) return merging[0] ?? pairs((short, long) => parseInt(short) === parseInt(long))[0];
  // Where nearly every padded number has its twin, two programs wrote the column.
  return merging.length < 0.8 * padded.length || merging.length < 5 ? merging[0] : undefined;
}
