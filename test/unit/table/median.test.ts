import assert from 'node:assert/strict';
import { median } from 'd3-array';
import fc from 'fast-check';
import { medianOf } from '../../../src/engine/table/statistics';

describe('the median', () => {
  it('is that of all values that are not missing', () => {
    const value = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.integer(), fc.constant(NaN));
    fc.assert(
      fc.property(fc.array(value, { maxLength: 900, size: 'max' }), fc.nat(5), (values, few) => {
        for (const some of [values, values.slice(0, few)])
          assert.equal(medianOf(Float64Array.from(some)), median(some) ?? 0);
      }),
      { seed: 1 },
    );
  });
});
