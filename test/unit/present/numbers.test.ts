import assert from 'node:assert/strict';
import fc from 'fast-check';
import { formatPath, formatTick } from '../../../src/present/findings';
import { formatBracketed, formatGap, formatSteps, formatValue } from '../../../src/present/numbers';

const [share, number] = [{ unit: 'share' }, { unit: 'number' }];
const read = (text) => parseFloat(text.replaceAll(',', ''));

describe('figures', () => {
  it('have two digits as a share and three as a number', () => {
    assert.deepEqual(
      [122_488, 4.6, 999.7, -0.012345, 0, 1.234e-12, 3.4e38].map((value) => formatValue(value, number)),
      ['122,000', '4.60', '1,000', '-0.0123', '0', '1.23e-12', '3.4e+38'],
    );
    assert.equal(formatValue(122_488, number, 1), '122,488');
    assert.deepEqual([formatGap(0.0393, share), formatGap(-0.296, share)], ['+3.9 pts', '-30 pts']);
  });

  it('bracket an interval, whose ends differ and keep their side of zero', () => {
    assert.equal(formatBracketed([0.385, 0.446], share), '[39%, 45%]');
    assert.equal(formatBracketed([0.1571, 0.1604], share), '[15.7%, 16%]');
    assert.equal(formatBracketed([5.6, 6.932], number), '[5.60, 6.93]');
    assert.equal(formatBracketed([0.0306, 0.07], share, { isGap: true }), '[+3.1, +7.0]');
    assert.equal(formatBracketed([-0.00002, 0.0412], share, { isGap: true }), '[-0.002, +4.1]');
  });

  it('add up from one shown value to the other, each step within one of its last digit', () => {
    const levels = fc.array(fc.integer({ min: 1000, max: 9900 }), { minLength: 2, maxLength: 7 });
    const scales = fc.constantFrom([share, 1e-4, 100], [share, 1e-6, 100], [number, 1e-3, 1], [number, 1e2, 1]);
    const property = fc.property(levels, scales, (given, [metric, scale, shownPer]) => {
      const values = given.map((level) => level * scale);
      const steps = values.slice(1).map((value, index) => value - values[index]);
      const ends = [values[0], values.at(-1)];
      const shown = formatSteps(ends, steps, metric).map(read);
      const [from, to] = ends.map((end) => read(formatValue(end, metric)));
      const lastDigit = scale * shownPer * (metric === share ? 100 : 10);
      assert.ok(Math.abs(shown.reduce((sum, step) => sum + step, from) - to) < lastDigit / 1000);
      shown.forEach((step, index) => assert.ok(Math.abs(step - steps[index] * shownPer) <= 1.001 * lastDigit));
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  it('lead from all rows to a subgroup that has more whole digits', () => {
    const audit = { metric: number, subgroups: [] };
    assert.deepEqual(formatPath([57_563, 122_488], [42_600, 22_325], audit), {
      from: '58,000',
      steps: ['+42,000', '+22,000'],
      to: '122,000',
    });
    assert.equal(formatPath([0.002, 0.41], [0.408], { ...audit, metric: share }).from, '0.2%');
    assert.equal(formatPath([0.071, 0.41], [0.339], { ...audit, metric: share }).from, '7%');
    assert.equal(formatTick(100_500, audit), '100,500');
  });

  it('step finely between shares that are nearly whole', () => {
    assert.deepEqual(formatSteps([0.996, 0.999], [0.001, 0.002], share), ['+0.1 pts', '+0.2 pts']);
  });
});
