import assert from 'node:assert/strict';
import { describeOverall } from '../../../src/present/audit-blocks';
import { describePocket, describeValue } from '../../../src/present/findings';
import { formatCell } from '../../../src/present/numbers';
import { overallRemarks } from '../../../src/present/overall';
import { pinSentence, reviewBlocks } from '../../../src/present/review-blocks';
import { groupVerdict } from '../../../src/present/verdicts';
import { markdownOf } from '../../../src/report/markdown';

const metric = { name: 'recall', title: 'Recall', unit: 'share', worse: 'lower', overall: 0.125, defined: 900 };
const audit = { metric, rows: 900, subgroups: [], options: {}, roles: { truth: 'y', positive: '1' } };

describe('a figure', () => {
  it('is named by its metric where it stands apart from its sentence', () => {
    assert.equal(describeValue({ value: 0.21, rows: 40 }, audit, 'was'), 'Recall was 21% on 40 rows');
    assert.equal(
      describePocket({ value: 0.1, rows: 40, rest: { value: 0.3 } }, audit),
      'Recall is 10% on 40 rows, against 30% in the rest of it',
    );
  });

  it('of a rare class agrees with the metric, or names its other class', () => {
    const said = (label, recall) =>
      describeOverall({ ...audit, rareEvents: { label, recall, share: 0.05, precision: null } });
    assert.match(said('1', 0.125), /^Recall 12\.5% for .* Recall is 12\.5%$/);
    assert.match(said('0', 0.4), /^Recall \(class 0\) 40% for .* Recall is 12\.5%$/);
  });

  it('is not called overall in a cohort', () => {
    const summary = { offOverall: { of: 'number', shape: 'low', predicted: 1, observed: 2 } };
    const said = (options) => overallRemarks({ ...audit, summary, options })[0];
    assert.match(said({}), /y overall:/);
    for (const where of ['age > 30', [{ column: 'age', gt: 30 }]])
      assert.match(said({ where }), /y across the audited rows:/);
  });

  it('in a cell keeps four decimals, and never becomes whole', () => {
    const cells = ['0.873412345678', '-51234.56789012', '0.0000123456789', '0.9999997123', '1234567890123', '1.5'];
    assert.deepEqual(cells.map(formatCell), [
      '0.8734',
      '-51234.5679',
      '0.00001235',
      '0.9999997',
      '1234567890123',
      '1.5',
    ]);
  });
});

describe('a verdict', () => {
  it('on a pin whose limit was not applied does not say that it has none', () => {
    const pin = { conditions: [{ column: 'age', gt: 30 }], limit: 0.3 };
    const result = { pin, metric, measured: { rows: 90, defined: 90, value: 0.2 }, verdict: 'watched' };
    const table = [...markdownOf(reviewBlocks({ ...audit, pins: [result] }))].join('');
    assert.match(table, /30% *\| *not applied inside a subgroup/);
    assert.match(pinSentence(result), /its limit of 30% is not applied inside a subgroup/);
    assert.match(pinSentence({ ...result, pin: { ...pin, limit: undefined } }), /with no limit/);
  });

  it('on a group blames its size only where it or the reference is too small to judge', () => {
    const groupOf = (defined) => ({ defined, value: 0.1, interval: [0.05, 0.2], verdict: 'too-few' });
    const said = (own, other) => groupVerdict(groupOf(own), { ...groupOf(other), isReference: true });
    assert.deepEqual(
      [said(1800, 2000), said(12, 2000), said(1800, 12)],
      ['no clear difference', 'too few to tell', 'too few to tell'],
    );
  });
});
