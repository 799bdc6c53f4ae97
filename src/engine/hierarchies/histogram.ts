import { combineTallies, emptyTally, type Tally } from '../outcomes/estimate';
import type { Sample } from '../search/row-layout';
import { codeCountOf, codesOf, type Axis } from './axis';

/** A running tally over an axis's codes: entry `code + 1` covers the codes up to `code`. */
export interface Histogram {
  readonly rows: Float64Array;
  readonly defined: Float64Array;
  readonly sum: Float64Array;
  readonly squares: Float64Array;
}

/** A sample split so that the common case, an outcome of zero, costs only a count. */
export interface SplitSample {
  readonly rows: Uint32Array;
  readonly nonZero: Sample;
  readonly undefinedRows: Uint32Array;
}

export function splitSample({ rows, values }: Sample): SplitSample {
  let [nonZeroCount, undefinedCount] = [0, 0];
  for (let index = 0; index < values.length; index++) {
    nonZeroCount += +(values[index] !== 0);
    undefinedCount += +Number.isNaN(values[index]);
  }
  const nonZero = {
    rows: new Uint32Array(nonZeroCount - undefinedCount),
    values: new Float64Array(nonZeroCount - undefinedCount),
  };
  const undefinedRows = new Uint32Array(undefinedCount);
  for (let index = 0, nextNonZero = 0, nextUndefined = 0; index < values.length; index++) {
    const value = values[index];
    if (value === 0) continue;
    if (Number.isNaN(value)) undefinedRows[nextUndefined++] = rows[index];
    else {
      nonZero.rows[nextNonZero] = rows[index];
      nonZero.values[nextNonZero++] = value;
    }
  }
  return { rows, nonZero, undefinedRows };
}

export function histogramOf(axis: Axis, sample: SplitSample): Histogram {
  const codes = codesOf(axis);
  const size = codeCountOf(axis) + 1;
  const buffer = new Float64Array(4 * size);
  const [rows, defined, sum, squares] = [0, 1, 2, 3].map((part) => buffer.subarray(part * size, (part + 1) * size));
  const { rows: allRows, undefinedRows, nonZero } = sample;
  for (let index = 0; index < allRows.length; index++) rows[codes[allRows[index]] + 1]++;
  for (let index = 0; index < undefinedRows.length; index++) defined[codes[undefinedRows[index]] + 1]--;
  for (let index = 0; index < nonZero.rows.length; index++) {
    const entry = codes[nonZero.rows[index]] + 1;
    const value = nonZero.values[index];
    sum[entry] += value;
    squares[entry] += value * value;
  }
  for (let entry = 1; entry < size; entry++) {
    defined[entry] += rows[entry] + defined[entry - 1];
    rows[entry] += rows[entry - 1];
    sum[entry] += sum[entry - 1];
    squares[entry] += squares[entry - 1];
  }
  return { rows, defined, sum, squares };
}

/** The codes `from` to `to`, both included. */
export function tallyBetween({ rows, defined, sum, squares }: Histogram, from: number, to: number): Tally {
  return {
    rows: rows[to + 1] - rows[from],
    defined: defined[to + 1] - defined[from],
    sum: sum[to + 1] - sum[from],
    squares: squares[to + 1] - squares[from],
  };
}

export function tallyOfCodes(histogram: Histogram, codes: readonly number[]): Tally {
  return codes.reduce((total, code) => combineTallies(total, tallyBetween(histogram, code, code)), emptyTally());
}

export const rowsAt = ({ rows }: Histogram, code: number): number => rows[code + 1] - rows[code];
