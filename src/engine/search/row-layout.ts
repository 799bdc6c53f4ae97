import { bisectLeft, max } from 'd3-array';
import type { Ranks } from '../table/rank-values';
import type { RowSet } from '../table/row-set';
import { countCodes, finiteRange, sortedValues } from '../table/statistics';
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

const [octaves, fractionBits] = [20, 7];
const cellsPerSide = (octaves << fractionBits) + 1;
/** Cells are all alike up to this share of a usual distance from the median. */
const evenShare = 1 / 8;
const sampledOutcomes = 255;

/**
 * Ranks by the leading bits of the distance from the median. That needs no sort, and an outlier at either end leaves the
 * other rows as finely ranked. Many codes have no row.
 */
function roughRanks(values: Float64Array): Ranks {
  const some = sortedValues(values, sampledOutcomes);
  const median = some[some.length >> 1] ?? 0;
  const distances = sortedValues(some.map((value) => Math.abs(value - median) || NaN));
  const usual = distances[distances.length >> 1] ?? max(finiteRange(values), (end) => Math.abs(end - median));
  const ranks = {
    codes: new Uint16Array(values.length),
    lows: new Float64Array(2 * cellsPerSide).fill(Infinity),
    highs: new Float64Array(2 * cellsPerSide).fill(-Infinity),
  };
  placeRows(values, ranks, median, 1 / (evenShare * usual));
  return ranks;
}

function placeRows(values: Float64Array, { codes, lows, highs }: Ranks, median: number, scale: number): void {
  const float = new Float32Array(1);
  const floatBits = new Int32Array(float.buffer);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) continue;
    float[0] = 1 + Math.min(1 << octaves, Math.abs(value - median) * scale || 0);
    const steps = (floatBits[0] >> (23 - fractionBits)) - (127 << fractionBits);
    const code = cellsPerSide + (2 * +(value > median) - 1) * steps;
    codes[row] = code;
    if (value < lows[code]) lows[code] = value;
    if (value > highs[code]) highs[code] = value;
  }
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
  const { codes, lows, highs } = units ?? roughRanks(values);
  const counts = countCodes(codes, highs.length);

  // A word ends early at a wide gap, or an outlier would lift the ceiling of 63 ordinary rows.
  const below = counts.slice(1);
  for (let at = 1; at < below.length; at++) below[at] += below[at - 1];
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
