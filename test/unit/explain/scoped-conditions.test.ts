import assert from 'node:assert/strict';
import { Draws } from '../../../bench/draws';
import { explainSubgroup } from '../../../src/engine/explain/explain';
import { parseWhere } from '../../../src/engine/table/where';
import { describeConditions } from '../../../src/model/notation';
import { auditTable, studyTable } from '../../support/audit-table';
import { maskOf, tableOf } from '../../support/tables';

const draws = new Draws(3);
const rows = Array.from({ length: 6000 }, () => {
  const [age, visits, region] = [18 + draws.index(12), draws.index(8), draws.pick([...'abcdefgh'])];
  const truth = draws.index(2);
  const isWrong = draws.chance(0.05 + (age === 22 ? 0.3 : 0) + (region === 'a' ? 0 : 0.2));
  const band = age <= 22 ? 'young' : 'old';
  return { age, visits, region, band, y_true: truth, y_pred: isWrong ? 1 - truth : truth };
});
const table = tableOf(Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])])));

const nodesUnder = (node) => [node, ...node.children.flatMap(nodesUnder)];

describe('a condition that was found in a cohort', () => {
  for (const where of ['age <= 22', 'age > 21', 'band = young', 'region in {a, b, c, d} and age <= 22'])
    it(`selects on the whole file what its wording says, inside ${where}`, () => {
      const { findings, subgroups, hierarchies } = auditTable(table, { where, ignore: ['band'] });
      const found = [...findings, ...subgroups, ...hierarchies.flatMap(({ root }) => nodesUnder(root))];
      const conditions = found.flatMap((each) => each.conditions);
      assert.ok(conditions.some(({ label }) => label === 'age = 22'));
      for (const condition of conditions) {
        const wording = describeConditions([condition]);
        assert.deepEqual(maskOf(table, [condition]), maskOf(table, parseWhere(wording, table)), wording);
      }
    });

  it('is worded as one value only where the file has no other within its bounds', () => {
    const { study, trees } = studyTable(table, { where: 'age <= 22' });
    const worded = (bounds) =>
      describeConditions(explainSubgroup(study, trees, [{ column: 'age', ...bounds }]).subgroup.conditions);
    assert.deepEqual([worded({ gt: 21 }), worded({ gt: 21, le: 22 })], ['age > 21', 'age = 22']);
  });
});
