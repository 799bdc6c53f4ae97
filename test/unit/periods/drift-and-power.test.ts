import assert from 'node:assert/strict';
import { Draws } from '../../../bench/draws';
import { generatedFeatures, periodCase } from '../../../bench/quality/period-tables';
import { auditTable } from '../../support/audit-table';

const columnsOf = ({ conditions }) => [...new Set(conditions.map(({ column }) => column))].sort();

function compared(kind, task, seed, featureSeed = 0) {
  const { table, changed } = periodCase(generatedFeatures(new Draws(featureSeed), 16_000), kind, task, seed);
  return { changed, ...auditTable(table, { referenceWhere: 'period = before', top: 1 }) };
}

describe('two generated periods', () => {
  it('put a strong drift of every number down to mix', () => {
    const { change, findings } = compared('they drifted so in every number', 'numbers', 8);
    assert.deepEqual([change.verdict, findings], ['same', []]);
    assert.ok(Math.abs(change.performance) < 0.1 * change.mix);
  });

  it('give each condition of a small subgroup that got worse', () => {
    const { changed, findings } = compared('a subgroup got worse', 'labels', 0);
    assert.deepEqual(columnsOf(findings[0]), columnsOf(changed));
  });

  it("find a fall of a rare event's recall, which hardly moves the error rate", () => {
    const { changed, findings } = compared("a subgroup's recall of a rare event fell", 'rare labels', 500, 500);
    assert.ok(columnsOf(findings[0]).includes('y_true') && columnsOf(findings[0]).length > 1);
    assert.ok(columnsOf(findings[0]).every((name) => name === 'y_true' || columnsOf(changed).includes(name)));
  });
});
