import assert from 'node:assert/strict';
import { Draws } from '../../../bench/draws';
import { optionsByStage } from '../../../src/model/options/table';
import { createEngine } from '../../../src/worker/engine';
import { save } from '../io/files';

const draws = new Draws(1);
const lines = Array.from({ length: 900 }, (_, row) => {
  const [age, city, score] = [18 + draws.index(60), `c${draws.index(14)}`, draws.uniform().toFixed(3)];
  const truth = Number(draws.chance(age > 65 || city < 'c11' ? 1 - score : score));
  return [age, city, draws.index(4), row % 3 ? 'test' : 'train', truth, score, draws.uniform().toFixed(3)].join();
});
const file = save(`age,city,tier,part,y_true,y_score,old\n${lines.join('\n')}`);
const taxonomy = save('{ "city": { "c1": "north", "c2": "north" } }', 'taxonomy.json');

// prettier-ignore
const changes = {
  threshold: 0.3, ignore: ['tier'], categorical: ['tier'], where: 'age > 30', baseline: 'old', rows: 'all', protected: ['tier'],
  taxonomy, cuts: { age: [40] }, published: true, metric: 'top-k', effectFloor: 9, direction: 'better', support: 0.2,
  treeSupport: 0.3, criterion: 'entropy', search: 'leaves', maxConditions: 1, top: 3, redundancy: 0.1, contributions: true, findings: false,
};

describe("the engine's stages", () => {
  for (const [key, value] of Object.entries(changes))
    it(`follow a change of ${key} as a fresh engine does, and redo nothing earlier`, async () => {
      const done = new Set();
      const engine = createEngine({ report: ({ stage }) => done.add(stage) });
      const before = await engine.audit({ file, options: {} });
      done.clear();
      const request = { file, options: { [key]: value } };
      const after = await engine.audit(request);
      assert.deepEqual(after, await createEngine({ report() {} }).audit(request));
      assert.notDeepEqual({ ...after, options: {} }, before);
      assert.ok(!done.has('readingFile'));
      assert.equal(done.has('growingTrees'), !(key in optionsByStage.search));
    });
});
