import { codeCountOf, codesOf, type Axis } from '../../features/axis';
import { RowSet } from '../../table/row-set';
import { countCodes, memoised } from '../../table/statistics';
import type { Codes } from '../../table/table';
import { combineTallies, emptyTally, tallyOf, type Tally } from '../../table/tally';
import { sampleOf, type Sample } from '../row-layout';

/** A running tally over an axis's codes: entry `code + 1` covers the codes up to `code`. */
export interface Histogram {
  readonly rows: Float64Array;
  readonly defined: Float64Array;
  readonly sum: Float64Array;
  readonly squares: Float64Array;
}

/** Some rows, arranged so that a histogram touches few: an outcome of zero costs only a count, if that. */
export interface SplitSample {
  readonly rows: RowSet;
  readonly tally: Tally;
  /** The table's other rows in their place, where those are far fewer. */
  readonly counted: { readonly rows: Uint32Array; readonly areAbsent: boolean };
  readonly nonZero: Sample;
  readonly undefinedRows: Uint32Array;
  /** By row of the table. */
  readonly outcomes: Float64Array;
}

export const kindsOfRow = memoised((outcomes: Float64Array) => {
  const defined = RowSet.between(outcomes, -Infinity, Infinity);
  return { defined, nonZero: defined.without(RowSet.between(outcomes, 0, 0)) };
});

/** `outcomes` is by row of the table. */
export function splitSample(set: RowSet, outcomes: Float64Array): SplitSample {
  const nonZero = sampleOf(set.and(kindsOfRow(outcomes).nonZero), outcomes);
  const undefinedRows = set.without(kindsOfRow(outcomes).defined).indices();
  const areAbsent = set.size > 0.6 * set.rowCount;
  const counted = { rows: (areAbsent ? RowSet.all(set.rowCount).without(set) : set).indices(), areAbsent };
  const tally = { ...tallyOf(nonZero.values), rows: set.size, defined: set.size - undefinedRows.length };
  return { rows: set, tally, counted, nonZero, undefinedRows, outcomes };
}

const countEveryRow = memoised((axis: Axis) => countCodes(codesOf(axis), codeCountOf(axis)));

function addRows(counts: Float64Array, codes: Codes, rows: Uint32Array, step: number): void {
  for (let index = 0; index < rows.length; index++) counts[codes[rows[index]] + 1] += step;
}

function addOutcomes({ sum, squares }: Histogram, codes: Codes, { rows, values }: Sample): void {
  for (let index = 0; index < rows.length; index++) {
    const entry = codes[rows[index]] + 1;
    const value = values[index];
    sum[entry] += value;
    squares[entry] += value * value;
  }
}

function accumulate({ rows, defined, sum, squares }: Histogram): void {
  for (let entry = 1; entry < rows.length; entry++) {
    defined[entry] += rows[entry] + defined[entry - 1];
    rows[entry] += rows[entry - 1];
    sum[entry] += sum[entry - 1];
    squares[entry] += squares[entry - 1];
  }
}

export function histogramOf(axis: Axis, sample: SplitSample): Histogram {
  const codes = codesOf(axis);
  const size = codeCountOf(axis) + 1;
  const buffer = new Float64Array(4 * size);
  const [rows, defined, sum, squares] = [0, 1, 2, 3].map((part) => buffer.subarray(part * size, (part + 1) * size));
  const histogram = { rows, defined, sum, squares };
  if (sample.counted.areAbsent) rows.set(countEveryRow(axis), 1);
  addRows(rows, codes, sample.counted.rows, sample.counted.areAbsent ? -1 : 1);
  addRows(defined, codes, sample.undefinedRows, -1);
  addOutcomes(histogram, codes, sample.nonZero);
  accumulate(histogram);
  return histogram;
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
