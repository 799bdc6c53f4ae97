import assert from 'node:assert/strict';
import fc from 'fast-check';
import { EverySubgroup } from '../../../src/engine/search/goals/every-subgroup';
import { TopSubgroups } from '../../../src/engine/search/goals/top-subgroups';
import { search } from '../../../src/engine/search/search';
import { buildSpace } from '../../../src/engine/search/space';
import { bruteForce, randomCase } from './random-cases';

const unlimited = { budget: Infinity, onProgress() {} };
const cases = (outcome) =>
  fc.record({ seed: fc.nat(), sign: fc.constantFrom(1, -1) }).map((choice) => randomCase({ ...choice, outcome }));
const outcomes = ['binary', 'undefined', 'paired', 'real', 'heavy'];

describe('the search', () => {
  for (const outcome of outcomes) {
    it(`ranks as brute force does: ${outcome} outcomes, both directions`, () => {
      const property = fc.property(
        cases(outcome),
        fc.integer({ min: 1, max: 12 }),
        fc.boolean(),
        (table, count, headStart) => {
          const space = buildSpace(table.trees, table.sample);
          const goal = new TopSubgroups(space, { count, minRows: table.minRows });
          search(space, goal, { ...unlimited, maxLength: table.maxLength, headStart });

          const seen = new Set();
          const expected = bruteForce(table)
            .filter((subgroup) => subgroup.defined > 0 && subgroup.rows < table.sample.rows.length)
            .sort((a, b) => b.sum / b.defined - a.sum / a.defined || b.rows - a.rows || a.items.length - b.items.length)
            .filter((subgroup) => !seen.has(subgroup.key) && seen.add(subgroup.key))
            .slice(0, count);
          const figures = ({ rows, defined, sum }) => [rows, defined, sum + 0];
          assert.deepEqual(goal.entries.map(figures), expected.map(figures));
          const shortest = new Map();
          for (const { key, items } of bruteForce(table))
            shortest.set(key, Math.min(items.length, shortest.get(key) ?? 9));
          for (const { items } of goal.entries) assert.equal(items.length, shortest.get(table.keyOf(items)));
        },
      );
      fc.assert(property, { seed: 7, numRuns: 40 });
    });

    it(`lists every frequent subgroup once: ${outcome} outcomes`, () => {
      const property = fc.property(cases(outcome), (table) => {
        const goal = new EverySubgroup(table.minRows);
        search(buildSpace(table.trees, table.sample), goal, {
          ...unlimited,
          maxLength: table.maxLength,
          headStart: false,
        });
        const lines = (list) =>
          list.map(({ items, rows, defined, sum }) => `${items}: ${rows} ${defined} ${sum}`).sort();
        assert.deepEqual(lines(goal.entries), lines(bruteForce(table)));
      });
      fc.assert(property, { seed: 11, numRuns: 15 });
    });
  }

  it('says how far it was exact when the budget runs out, and goes on greedily', () => {
    const table = randomCase({ seed: 5, sign: 1, outcome: 'binary', rows: 4000, columns: 12 });
    const space = buildSpace(table.trees, table.sample);
    const goal = new TopSubgroups(space, { count: 5, minRows: 20 });
    const coverage = search(space, goal, { maxLength: 4, budget: 1000, headStart: true, onProgress() {} });
    assert.deepEqual(coverage, { exactUpTo: 1, budgetReached: true });
    assert.ok(goal.entries[0].items.length > 1);
  });
});
