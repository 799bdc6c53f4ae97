import assert from 'node:assert/strict';
import { numberAxis } from '../../../src/engine/features/axis';
import { layOutRows, sampleOf } from '../../../src/engine/search/row-layout';
import { buildSpace } from '../../../src/engine/search/space';
import { histogramOf, splitSample, tallyBetween } from '../../../src/engine/search/trees/histogram';
import { seededRandom } from '../../../src/engine/table/random';
import { RowSet } from '../../../src/engine/table/row-set';
import { addOutcome, emptyTally } from '../../../src/engine/table/tally';

describe('a histogram', () => {
  it('is the count by brute force, whichever kind of row is commonest and whatever else has used the kernel', () => {
    const random = seededRandom(1);
    const sizes = [0, 1, 33, 64, 65, 1000, 70_000];
    const mixes = [
      { undefinedShare: 0, zeroShare: 0, share: 1 },
      { undefinedShare: 0.8, zeroShare: 0.1, share: 0.9 },
      { undefinedShare: 0.1, zeroShare: 0.8, share: 0.9 },
      { undefinedShare: 0.1, zeroShare: 0.1, share: 0.1 },
    ];
    for (const length of sizes)
      for (const distinct of [3, 300, 69_000]) {
        const values = Float64Array.from({ length }, (_, row) => (random() < 0.02 ? NaN : row % distinct));
        const axis = numberAxis({ kind: 'number', name: 'x', values }, 1, {});
        for (const { undefinedShare, zeroShare, share } of mixes) {
          const outcomes = values.map(() =>
            random() < undefinedShare ? NaN : random() < zeroShare ? 0 : Math.floor(20 * random()) - 5,
          );
          const rows = RowSet.where(length, () => random() < share);
          const sample = splitSample(rows, outcomes);
          if (random() < 0.5) buildSpace([], sampleOf(rows, outcomes));
          const histogram = histogramOf(axis, sample);
          const expected = Array.from(axis.ranks.lows, emptyTally);
          for (const row of rows.indices()) addOutcome(expected[axis.ranks.codes[row]], outcomes[row]);
          const counted = expected.map((_, code) => tallyBetween(histogram, code, code));
          assert.equal(JSON.stringify([counted, sample.tally]), JSON.stringify([expected, rows.tally(outcomes)]));
        }
      }
  });
});

describe('the layout of rows', () => {
  const layoutOf = (values) => layOutRows({ values, rows: new Uint32Array(values.length) });

  it('gives each row a slot under a falling ceiling, with any extremes', () => {
    const random = seededRandom(2);
    for (const pool of [
      [Infinity, 2],
      [-Infinity, Infinity, 0.5],
      [1e308, -1e308, 3],
      [5e-324, 0, 1e-320],
      [NaN, 2.5, 1e30],
    ])
      for (const share of [0, 0.01, 0.5, 1]) {
        const values = new Float64Array(500).map(() => pool[random() < share ? Math.floor(random() * pool.length) : 0]);
        const { slots, ceilings } = layoutOf(values);
        assert.equal(new Set(slots).size, values.length);
        assert.ok(!values.some((value, at) => value > ceilings[slots[at] >> 6]));
        assert.ok(!ceilings.some((ceiling, word) => ceiling > ceilings[word - 1]));
      }
  });

  it('keeps its ceilings close beside an outlier at either end', () => {
    const values = new Float64Array(20_000).map(seededRandom(3));
    values.set([-1e12, 1e12]);
    const { slots, ceilings } = layoutOf(values);
    assert.ok(values.every((value, at) => at < 2 || ceilings[slots[at] >> 6] - value < 0.01));
  });
});
