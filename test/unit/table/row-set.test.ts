import assert from 'node:assert/strict';
import fc from 'fast-check';
import { binValues } from '../../../src/engine/table/bins';
import { RowSet } from '../../../src/engine/table/row-set';
import { tallyOf } from '../../../src/engine/table/tally';
import { setOf } from '../../support/tables';

describe('a set of rows', () => {
  it('equals a list of flags in every operation', () => {
    const rows = fc.array(fc.tuple(fc.boolean(), fc.boolean(), fc.constantFrom(NaN, 0, 1, -2.5)), {
      maxLength: 130,
      size: 'max',
    });
    const property = fc.property(rows, (drawn) => {
      const [left, right] = [0, 1].map((side) => setOf(drawn.map((row) => row[side])));
      const where = (test) => [...drawn.keys()].filter((row) => test(...drawn[row]));
      const [both, either] = [where((a, b) => a && b), where((a, b) => a || b)];
      assert.deepEqual([...left.and(right).indices()], both);
      assert.deepEqual([...left.or(right).indices()], either);
      assert.deepEqual(
        [...RowSet.all(drawn.length).without(left).indices()],
        where((a) => !a),
      );
      assert.deepEqual(
        [
          ...RowSet.withCodes(
            Uint8Array.from(drawn, ([a]) => 1 + a),
            Uint8Array.of(1, 0, 1),
          ).indices(),
        ],
        where((a) => a),
      );
      assert.deepEqual(
        [left.countShared(right), left.isDisjointFrom(right), left.jaccard(right)],
        [both.length, both.length === 0, both.length / (either.length || 1)],
      );
      const values = Float64Array.from(drawn, (row) => row[2]);
      assert.deepEqual(left.tally(values), tallyOf(values.filter((_, row) => drawn[row][0])));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('the binner', () => {
  it('puts a value in the bin with gt < x ≤ le, for any number of cuts', () => {
    const value = fc.oneof(fc.integer({ min: -20, max: 20 }), fc.constantFrom(NaN, Infinity, -Infinity));
    const property = fc.property(
      fc.array(value),
      fc.uniqueArray(fc.integer({ min: -20, max: 20 }), { size: 'medium' }),
      (values, given) => {
        const cuts = given.toSorted((left, right) => left - right);
        const { codes, lows, highs } = binValues(Float64Array.from(values), cuts);
        assert.deepEqual(
          [...codes],
          values.map((each) => (Number.isNaN(each) ? 0 : 1 + cuts.filter((cut) => each > cut).length)),
        );
        for (let code = 1; code < lows.length; code++) {
          const inside = values.filter((_, row) => codes[row] === code);
          assert.deepEqual([lows[code], highs[code]], [Math.min(...inside), Math.max(...inside)]);
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('the rows between two values', () => {
  it('hold both ends and no missing value', () => {
    const values = Float64Array.from({ length: 70 }, (_, row) => [NaN, -Infinity, -0, 1, 2, 3, Infinity][row % 7]);
    for (const [least, most] of [
      [0, 2],
      [-Infinity, Infinity],
      [0, 0],
      [4, 5],
    ])
      assert.deepEqual(
        [...RowSet.between(values, least, most).indices()],
        [...values.keys()].filter((row) => values[row] >= least && values[row] <= most),
      );
  });
});
