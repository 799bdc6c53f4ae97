import assert from 'node:assert/strict';
import fc from 'fast-check';
import { roundestBetween } from '../../../src/engine/table/round-bounds';

describe('round bounds', () => {
  it('takes the fewest digits that keep the same rows', () => {
    const cases = [
      [40_987.2719, 41_003.5, 41_000],
      [32, 33, 32],
      [0.29999, 0.31, 0.3],
      [-1, 1, 0],
      [-118.315, -118.3, -118.31],
      [5013, 5178, 5100],
    ];
    for (const [low, high, expected] of cases) assert.equal(roundestBetween(low, high), expected);
  });

  it('prefers the first of a month to a moment in the night', () => {
    const [low, high] = [Date.UTC(2024, 4, 31, 22, 13), Date.UTC(2024, 5, 3, 1)];
    assert.equal(roundestBetween(low, high, 'date'), Date.UTC(2024, 5, 1));
  });

  it('is finite and never leaves the gap', () => {
    const value = fc.oneof(fc.double({ noNaN: true, min: -1e300, max: 1e300 }), fc.constantFrom(Infinity, -Infinity));
    const property = fc.property(value, value, (first, second) => {
      fc.pre(first < second);
      const bound = roundestBetween(first, second);
      assert.ok(Number.isFinite(bound) && first <= bound && bound < second);
    });
    fc.assert(property, { seed: 5, numRuns: 500 });
  });
});
