import { cumsum, greatest } from 'd3-array';
import { codeCountOf, codesOf, type Axis } from '../../features/axis';
import { RowSet } from '../../table/row-set';
import { countCodes, memoised } from '../../table/statistics';
import { combineTallies, emptyTally, type Tally } from '../../table/tally';
import {
  claimMemory,
  clear,
  copyCodesIn,
  copyIn,
  firstFreeAddress,
  isClaimedBy,
  kernel,
  lastSquares,
  roomFor,
  sumBoth,
} from '../kernel/kernel';

/** A running tally over an axis's codes: entry `code + 1` covers the codes up to `code`. */
export interface Histogram {
  readonly rows: Float64Array;
  readonly defined: Float64Array;
  readonly sum: Float64Array;
  readonly squares: Float64Array;
}

/** Rows that add the same to a histogram's `rows` and `defined`. */
interface RowKind {
  readonly set: RowSet;
  readonly rows: number;
  readonly defined: number;
}

/** Some rows, arranged so that a histogram touches few of the table's. */
export interface SplitSample {
  readonly rows: RowSet;
  readonly tally: Tally;
  /** By row of the table. */
  readonly outcomes: Float64Array;
  /** The first holds the outcomes that are not zero. */
  readonly visited: readonly RowKind[];
  /** The commonest of the other kinds, which is counted by subtraction. */
  readonly skipped: RowKind;
}

export const kindsOfRow = memoised((outcomes: Float64Array) => {
  const defined = RowSet.between(outcomes, -Infinity, Infinity);
  return { defined, nonZero: defined.without(RowSet.between(outcomes, 0, 0)) };
});

/** Stands for some outcomes in the kernel's memory without keeping them alive. */
const tokenOf = memoised<Float64Array, object>(() => ({}));

/** Puts the outcomes at the first free address, unless they are there, and gives the address after them. */
function loadOutcomes(outcomes: Float64Array, moreBytes: number): [memory: ArrayBufferLike, next: number] {
  const [token, next] = [tokenOf(outcomes), firstFreeAddress + roomFor(outcomes.byteLength)];
  const isLoaded = isClaimedBy(token);
  const memory = claimMemory(next + moreBytes, token);
  if (!isLoaded) copyIn(firstFreeAddress, outcomes);
  return [memory, next];
}

/** `outcomes` is by row of the table. Like `histogramOf`, it ends any search space. */
export function splitSample(set: RowSet, outcomes: Float64Array): SplitSample {
  const kinds = kindsOfRow(outcomes);
  const [defined, nonZero] = [set.and(kinds.defined), set.and(kinds.nonZero)];
  const others = [
    { set: RowSet.all(set.rowCount).without(set), rows: 0, defined: 0 },
    { set: set.without(defined), rows: 1, defined: 0 },
    { set: defined.without(nonZero), rows: 1, defined: 1 },
  ];
  const skipped = greatest(others, (kind) => kind.set.size) as RowKind;
  const visited = [
    { set: nonZero, rows: 1, defined: 1 },
    ...others.filter((kind) => kind !== skipped && kind.set.size > 0),
  ];
  const size = roomFor(set.bits.byteLength);
  const [, bits] = loadOutcomes(outcomes, size);
  copyIn(bits, nonZero.bits);
  const sum = sumBoth(bits, bits, size, firstFreeAddress);
  const tally = { rows: set.size, defined: defined.size, sum, squares: lastSquares[0] };
  return { rows: set, tally, outcomes, visited, skipped };
}

/** The four running totals, one after the other. */
function totalsOf(axis: Axis, { visited, skipped, outcomes }: SplitSample): Float64Array {
  const [codes, count] = [codesOf(axis), codeCountOf(axis)];
  const [bitsSize, codesSize, cellsSize] = [skipped.set.bits.byteLength, codes.byteLength, 32 * count].map(roomFor);
  const [memory, bits] = loadOutcomes(outcomes, bitsSize + codesSize + 2 * cellsSize + 32);
  const [codesAt, cells] = [bits + bitsSize, bits + bitsSize + codesSize];
  const shift = copyCodesIn(codesAt, codes);
  clear(cells, cellsSize);
  visited.forEach(({ set, rows, defined }, index) => {
    copyIn(bits, set.bits);
    const values = index === 0 ? firstFreeAddress : 0;
    kernel.addToCells(cells, codesAt, shift, bits, bitsSize, rows - skipped.rows, defined - skipped.defined, values);
  });
  kernel.runTotals(cells, count, cells + cellsSize);
  return new Float64Array(memory, cells + cellsSize, 4 * (count + 1)).slice();
}

/** By code, the table's rows up to it. */
const countEveryRow = memoised((axis: Axis) => cumsum(countCodes(codesOf(axis), codeCountOf(axis))));

export function histogramOf(axis: Axis, sample: SplitSample): Histogram {
  const [totals, size, { skipped }] = [totalsOf(axis, sample), codeCountOf(axis) + 1, sample];
  const [rows, defined, sum, squares] = [0, 1, 2, 3].map((part) => totals.subarray(part * size, (part + 1) * size));
  if (skipped.rows > 0) {
    const every = countEveryRow(axis);
    for (let entry = 1; entry < size; entry++) {
      rows[entry] += every[entry - 1];
      defined[entry] += skipped.defined * every[entry - 1];
    }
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
