import { codeCountOf, codesOf, type Axis } from '../features/axis';
import { memoised } from '../table/statistics';
import { addOutcome, emptyTally, tallyOf, type Tally } from '../table/tally';

/** Enough to tell rows apart; the axes with the most codes are taken. */
const mostAxes = 10;
const mostRows = 5000;
/** Rows that only happen to share their features agree far less than this in their outcomes. */
const leastAgreement = 0.5;
const leastEffect = 1.1;

const hashRows = memoised((axes: readonly Axis[]): Int32Array => {
  const rowCount = codesOf(axes[0]).length;
  const hashes = new Int32Array(rowCount);
  for (const axis of axes.toSorted((left, right) => codeCountOf(right) - codeCountOf(left)).slice(0, mostAxes)) {
    const codes = codesOf(axis);
    for (let row = 0; row < rowCount; row++) {
      const mixed = Math.imul(hashes[row] + codes[row] + 1, 0x9e3779b1);
      hashes[row] = mixed ^ (mixed >>> 15);
    }
  }
  return hashes;
});

/**
 * How many times repeated rows overstate the evidence (the design effect): 2 where each row is there twice, as after
 * oversampling or repeated cross-validation, and 1 where rows are independent. Identical rows that are enough for a
 * subgroup of their own are not repeats.
 */
export function designEffectOf(axes: readonly Axis[], values: Float64Array, minRows: number): number {
  const hashes = hashRows(axes);
  const { sum, defined } = tallyOf(values);
  // Sampling by hash keeps the copies of a row together.
  const highestHash = 2 ** 32 * Math.min(1, mostRows / values.length);
  const copies = new Map<number, Tally>();
  for (let row = 0; row < values.length; row++) {
    if (hashes[row] >>> 0 >= highestHash || Number.isNaN(values[row])) continue;
    const tally = copies.get(hashes[row]) ?? emptyTally();
    if (tally.rows === 0) copies.set(hashes[row], tally);
    addOutcome(tally, values[row] - sum / defined);
  }

  let [variation, shared, mostShared] = [0, 0, 0];
  for (const { rows, sum: deviation, squares } of copies.values()) {
    variation += squares;
    if (rows >= minRows) continue;
    shared += deviation ** 2 - squares;
    mostShared += (rows - 1) * squares;
  }
  const effect = 1 + shared / variation;
  return shared > leastAgreement * mostShared && effect > leastEffect ? effect : 1;
}
