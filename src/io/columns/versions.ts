import { fewSpellings } from './column-builder';
import type { Dictionary } from './dictionary';

const mostVersions = 20;
const dotted = /^(\d+)\.(\d+)$/;

/** Two spellings of one number, such as 3.1 and 3.10, which show that a column holds codes. */
function versionPair(spellings: readonly string[]): [string, string] | undefined {
  if (spellings.length > fewSpellings) return undefined;
  const codes = spellings.filter((spelling) => dotted.test(spelling)).sort();
  const padded = codes.filter((code) => /\.\d+0$/.test(code));
  const merging = padded.flatMap((long) =>
    codes
      .filter((short) => short.length < long.length && Number(short) === Number(long))
      .map((short): [string, string] => [short, long]),
  );
  // Where nearly every one of many padded numbers has its twin, two programs wrote the column.
  const hasTwoWriters = codes.length > mostVersions && merging.length >= Math.max(5, 0.8 * padded.length);
  return hasTwoWriters ? undefined : merging[0];
}

/** Likewise within one file, since each may have its own writer. `ends` has the row after each. */
export function versionPairIn({ spellings, codes }: Dictionary, ends: readonly number[]): [string, string] | undefined {
  if (!versionPair(spellings)) return undefined;
  const spellingsIn = (end: number, index: number): string[] =>
    Array.from(new Set(codes.subarray(ends[index - 1] ?? 0, end)), (code) => spellings[code]);
  return ends.map(spellingsIn).map(versionPair).find(Boolean);
}
