import { bisectLeft, cumsum } from 'd3-array';
import { rankValues, type Ranks } from '../table/rank-values';
import type { RowSet } from '../table/row-set';
import { countCodes } from '../table/statistics';
import { missingCode, valuesAt } from '../table/table';

/** Some rows of the table, each with its outcome. Higher is what the search wants, and NaN is undefined. */
export interface Sample {
  readonly rows: Uint32Array;
  readonly values: Float64Array;
}

/** `outcomes` is by row of the table. */
export function sampleOf(set: RowSet, outcomes: Float64Array): Sample {
  const rows = set.indices();
  return { rows, values: valuesAt(outcomes, rows) };
}

/** Where each row's bit lies: highest outcome first, undefined last. */
export interface RowLayout {
  /** By index into the sample. */
  readonly slots: Uint32Array;
  /** For each 64-row word of defined outcomes: no outcome in it or after it is higher. */
  readonly ceilings: Float64Array;
  readonly words: number;
  /** Every outcome equals its word's ceiling and is a small integer, so counts alone give exact sums. */
  readonly isExact: boolean;
}

/** Yes/no outcomes in either direction, and their differences. */
function unitRanks(values: Float64Array): Ranks | undefined {
  const codes = new Uint8Array(values.length);
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (value * value * value === value && Math.abs(value) <= 1) codes[index] = value + 2;
    else if (!Number.isNaN(value)) return undefined;
  }
  const levels = Float64Array.of(NaN, -1, 0, 1);
  return { codes, lows: levels, highs: levels };
}

export function layOutRows({ values }: Sample): RowLayout {
  const units = unitRanks(values);
  const { codes, lows, highs } = units ?? rankValues(values, false);
  const counts = countCodes(codes, highs.length);

  // A word ends early at a wide gap, or an outlier would lift the ceiling of 63 ordinary rows.
  const below = cumsum(counts.subarray(1));
  const [low, median, high] = [0.1, 0.5, 0.9].map((share) => highs[1 + bisectLeft(below, share * (below.at(-1) ?? 0))]);
  const isWideGap = (ceiling: number, value: number): boolean =>
    units !== undefined || ceiling - value > 0.25 * Math.max(high - low, Math.abs(value - median));

  const nextSlot = new Uint32Array(counts.length);
  const ceilings: number[] = [];
  let slot = 0;
  for (let code = counts.length - 1; code > missingCode; code--) {
    if (counts[code] === 0) continue;
    if (slot % 64 !== 0 && isWideGap(ceilings[ceilings.length - 1], lows[code])) slot = ceilings.length * 64;
    nextSlot[code] = slot;
    slot += counts[code];
    while (ceilings.length * 64 < slot) ceilings.push(highs[code]);
  }
  nextSlot[missingCode] = ceilings.length * 64;

  const slots = new Uint32Array(codes.length);
  for (let index = 0; index < codes.length; index++) slots[index] = nextSlot[codes[index]]++;
  const words = ceilings.length + Math.ceil(counts[missingCode] / 64);
  return { slots, ceilings: Float64Array.from(ceilings), words, isExact: units !== undefined };
}
