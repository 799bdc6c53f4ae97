import assert from 'node:assert/strict';
import fc from 'fast-check';
import { seededRandom } from '../../../src/engine/table/random';
import { rankValues } from '../../../src/engine/table/rank-values';

function assertOrdered(values, { codes, lows, highs }) {
  values.forEach((value, row) => {
    const code = codes[row];
    assert.ok(
      Number.isNaN(value) ? code === 0 : lows[code] <= value && value <= highs[code],
      `${value} has code ${code}`,
    );
  });
  for (let code = 2; code < lows.length; code++) assert.ok(highs[code - 1] < lows[code]);
}

describe('ranking values', () => {
  it('gives each distinct value its rank, whatever the values', () => {
    const anyValue = fc.oneof(fc.double(), fc.integer({ min: -3, max: 3 }), fc.double({ min: 1e9, max: 1e9 + 1 }));
    const property = fc.property(fc.array(anyValue, { maxLength: 200 }), (list) => {
      const ranks = rankValues(Float64Array.from(list), true, true);
      assertOrdered(list, ranks);
      assert.equal(ranks.highs.length - 1, new Set(list.filter((value) => !Number.isNaN(value))).size);
    });
    fc.assert(property, { seed: 3, numRuns: 300 });
  });

  const shapes = {
    even: (draw) => draw,
    skewed: (draw) => Math.exp(12 * draw),
    'with a far sentinel': (draw) => (draw < 0.01 ? -999_999_999 : draw),
    'mostly zero': (draw) => Math.max(0, draw - 0.9),
  };
  for (const [name, shape] of Object.entries(shapes)) {
    it(`mixes at most a thousandth of the rows in a code, in any row order: ${name}`, () => {
      const random = seededRandom(1);
      const values = Float64Array.from({ length: 40_000 }, () => shape(random()));
      const ranks = rankValues(values, false, true);
      assertOrdered(values, ranks);
      const counts = new Int32Array(ranks.lows.length);
      for (const code of ranks.codes) counts[code]++;
      assert.ok(counts.every((count, code) => count <= 40 || ranks.lows[code] === ranks.highs[code]));
      assert.ok(counts.length < 5000);
      assert.deepEqual(rankValues(values.toReversed(), false, true).highs, ranks.highs);
    });
  }
});
