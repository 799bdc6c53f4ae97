import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describeConditions } from '../../../src/model/notation';
import { briefConditions } from '../../../src/present/marks';

describe("a quick fix's wording", () => {
  it('is never cut inside a number, and shows where it is cut', () => {
    const column = fc.stringMatching(/^[a-z][a-z_ ]{0,70}[a-z]$/);
    const number = fc.integer({ min: 1, max: 1e9 });
    const condition = fc.oneof(
      fc.record({ column, gt: number }),
      fc.record({ column, in: fc.array(number.map(String), { minLength: 1, maxLength: 12 }) }),
    );
    const numbersIn = (text) => text.match(/\d+(,\d{3})*/g) ?? [];
    const property = fc.property(fc.array(condition, { minLength: 1, maxLength: 4 }), (conditions) => {
      const [whole, brief] = [describeConditions(conditions), briefConditions(conditions)];
      if (whole.length <= 60) return assert.equal(brief, whole);
      const kept = brief.replace(/( …)?( and \d more)?$/, '');
      assert.ok(whole.startsWith(kept) && (kept === whole) === (kept === brief));
      assert.deepEqual(numbersIn(kept), numbersIn(whole).slice(0, numbersIn(kept).length));
      if (conditions.length > 1) assert.notEqual(kept, whole);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
