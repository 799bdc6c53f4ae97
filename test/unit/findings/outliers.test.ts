import assert from 'node:assert/strict';
import { mean } from 'd3-array';
import { matchRows } from '../../../src/engine/table/match-rows';
import { describeExcess, findingSentence } from '../../../src/present/findings';
import { formatValue } from '../../../src/present/numbers';
import { assertClose } from '../../support/assertions';
import { auditTable, studyTable } from '../../support/audit-table';
import { generated, wordings } from '../../support/generated';

const roles = { truth: 'y_true', prediction: 'y_pred' };
const planA = [{ column: 'plan', in: ['a'] }];

/** Errors are three times as large in plan a. `own` and `others` are further errors, inside it and outside. */
function tableWith(own, others) {
  const [pending, errors] = [
    [[...others], [...own]],
    [[], []],
  ];
  const table = generated(12_000, ({ plan }, draws) => {
    const [side, truth] = [Number(plan === 'a'), draws.normal(100, 20)];
    const error = pending[side].pop() ?? draws.normal(0, side ? 3 : 1);
    errors[side].push(Math.abs(error));
    return { y_true: truth, y_pred: truth + error };
  });
  const meansUnder = (limit) => [1, 0].map((side) => mean(errors[side].filter((error) => error < limit)));
  return { table, meansUnder };
}

const many = (count, error) => new Array(count).fill(error);

describe('the two sides of a gap', () => {
  for (const [title, own, others, limit] of [
    ['lose a stray outlier', [1e6], [1e6], 1e3],
    ['lose outliers that are as common on both', many(15, 1e5), many(30, 1e5), 1e3],
    ['keep outliers that gather on one', many(40, 1e5), many(3, 1e5), Infinity],
    ['keep those, but not one that is far wilder still', many(40, 1e4), [1e4, 1e10], 1e6],
  ])
    it(title, () => {
      const { table, meansUnder } = tableWith(own, others);
      const { measure } = studyTable(table, roles).study;
      const { value, rest, alike } = measure.contrast(matchRows(table, planA));
      const expected = [...meansUnder(limit), meansUnder(Infinity)[0], meansUnder(1e3)[1]];
      [alike.value, alike.rest.value, value, rest.value].forEach((each, at) => assertClose(each, expected[at], 1e-6));
    });

  it('are worded alike, and so is the excess between them', () => {
    const { table, meansUnder } = tableWith([1e6], [1e6]);
    const audit = auditTable(table, roles);
    const [finding] = audit.findings;
    assert.deepEqual(wordings(audit.findings), ['plan = a']);
    const [here, elsewhere, whole] = [...meansUnder(1e3), meansUnder(Infinity)[0]];
    const said = (value) => formatValue(value, audit.metric);
    assert.match(
      findingSentence(finding, audit),
      new RegExp(
        `is ${said(here)} where plan = a, against ${said(elsewhere)} elsewhere.*; ${said(whole)} with its 1 outlier`,
      ),
    );
    assert.equal(
      describeExcess(finding, audit),
      `${said((finding.rows - 1) * (here - elsewhere))} excess absolute error`,
    );
  });
});
