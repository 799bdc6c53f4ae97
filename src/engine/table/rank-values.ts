import { finiteRange } from './statistics';
import { allocateCodes, missingCode, type Codes } from './table';

/** Codes from 1 rise with the value. A code stands for one value, or for a narrow range where ranks are not exact. */
export interface Ranks {
  readonly codes: Codes;
  /** By code, its least and greatest value. */
  readonly lows: Float64Array;
  readonly highs: Float64Array;
}

interface Cells {
  /** By row; 0 where the value is missing. */
  readonly ofRow: Uint16Array;
  readonly counts: Int32Array;
  readonly lows: Float64Array;
  readonly highs: Float64Array;
}

/** Without exact ranks, a code that stands for several values has at most this share of the rows. */
const resolution = 1 / 1024;
const octaves = 24;

/** Sorts roughly, by the leading bits of the distance from the least value: that suits even and skewed columns alike. */
function fillCells(values: Float64Array): Cells {
  const [least, greatest] = finiteRange(values);
  const fractionBits = Math.max(2, Math.min(11, Math.ceil(Math.log2(values.length + 1)) - 5));
  const cellCount = ((octaves + 1) << fractionBits) + 2;
  const counts = new Int32Array(cellCount);
  const lows = new Float64Array(cellCount).fill(Infinity);
  const highs = new Float64Array(cellCount).fill(-Infinity);
  const ofRow = new Uint16Array(values.length);
  const scale = Math.min(2 ** octaves / (greatest - least), Number.MAX_VALUE) || Number.MIN_VALUE;
  const cells = { ofRow, counts, lows, highs };
  placeRows(values, cells, least, scale, fractionBits);
  return cells;
}

// A function of its own, with nothing but locals in the loop: that is several times as fast.
function placeRows(
  values: Float64Array,
  { ofRow, counts, lows, highs }: Cells,
  least: number,
  scale: number,
  fractionBits: number,
): void {
  const float = new Float32Array(1);
  const floatBits = new Int32Array(float.buffer);
  const firstCell = (127 << fractionBits) - 1;
  const farthest = 1 << octaves;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) continue;
    const distance = (value - least) * scale;
    float[0] = (distance > 0 ? (distance < farthest ? distance : farthest) : 0) + 1;
    const cell = (floatBits[0] >> (23 - fractionBits)) - firstCell;
    ofRow[row] = cell;
    counts[cell]++;
    if (value < lows[cell]) lows[cell] = value;
    if (value > highs[cell]) highs[cell] = value;
  }
}

function sortedValuesOfCells(values: Float64Array, cells: Cells, isCrowded: Uint8Array): Float64Array {
  let total = 0;
  for (let cell = 1; cell < isCrowded.length; cell++) total += isCrowded[cell] * cells.counts[cell];
  const gathered = new Float64Array(total);
  for (let row = 0, count = 0; count < total; row++) if (isCrowded[cells.ofRow[row]]) gathered[count++] = values[row];
  return gathered.sort();
}

/**
 * Linear in the rows, but for those in cells too crowded for one code, which are sorted. Row order has no effect.
 * With `wantsFewCodes`, sparse neighbours share a code however far apart their values are.
 */
export function rankValues(values: Float64Array, isExact: boolean, wantsFewCodes = false): Ranks {
  const cells = fillCells(values);
  const cellCount = cells.counts.length;
  const mostMixed = isExact ? 1 : Math.max(1, Math.floor(values.length * resolution));
  const isCrowded = new Uint8Array(cellCount);
  for (let cell = 1; cell < cellCount; cell++) {
    if (cells.counts[cell] > mostMixed && cells.lows[cell] < cells.highs[cell]) isCrowded[cell] = 1;
  }
  const sorted = sortedValuesOfCells(values, cells, isCrowded);

  const hasManyCells = cells.counts.reduce((filled, count) => filled + Math.sign(count), 0) > 2 / resolution;
  const mostMerged = wantsFewCodes && hasManyCells ? mostMixed : 0;

  const [lows, highs] = [[NaN], [NaN]];
  const firstCode = new Int32Array(cellCount).fill(missingCode);
  const lastCode = new Int32Array(cellCount).fill(missingCode);
  for (let cell = 1, start = 0, merged = Infinity; cell < cellCount; cell++) {
    if (cells.counts[cell] === 0) continue;
    merged += cells.counts[cell];
    const joinsPrevious = merged <= mostMerged;
    firstCode[cell] = lows.length - Number(joinsPrevious);
    if (joinsPrevious) highs[highs.length - 1] = cells.highs[cell];
    else merged = cells.counts[cell];
    if (!joinsPrevious && !isCrowded[cell]) {
      lows.push(cells.lows[cell]);
      highs.push(cells.highs[cell]);
    }
    for (const cellEnd = start + isCrowded[cell] * cells.counts[cell]; start < cellEnd;) {
      let end = Math.min(cellEnd, start + mostMixed);
      // Equal values stay together: a run that crosses the end goes to the next code, or is a code of its own.
      if (sorted[end - 1] === sorted[start]) while (end < cellEnd && sorted[end] === sorted[start]) end++;
      else while (end < cellEnd && sorted[end] === sorted[end - 1]) end--;
      lows.push(sorted[start]);
      highs.push(sorted[end - 1]);
      start = end;
    }
    lastCode[cell] = lows.length - 1;
  }

  const ranks = { lows: Float64Array.from(lows), highs: Float64Array.from(highs) };
  return { ...ranks, codes: codesOfRows(values, cells.ofRow, [firstCode, lastCode], ranks.highs) };
}

function codesOfRows(
  values: Float64Array,
  cellOfRow: Uint16Array,
  [firstCode, lastCode]: Int32Array[],
  highs: Float64Array,
): Codes {
  const codes =
    highs.length > 2 ** 8 && highs.length <= 2 ** 16 ? cellOfRow : allocateCodes(values.length, highs.length);
  for (let row = 0; row < values.length; row++) {
    const cell = cellOfRow[row];
    let code = firstCode[cell];
    for (let last = lastCode[cell]; code < last;) {
      const middle = (code + last) >> 1;
      if (highs[middle] < values[row]) code = middle + 1;
      else last = middle;
    }
    codes[row] = code;
  }
  return codes;
}
