import assert from 'node:assert/strict';
import fc from 'fast-check';
import { scorerOf } from '../../../src/engine/measures/likelihood';
import { MostLikely } from '../../../src/engine/search/goals/most-likely';
import { search } from '../../../src/engine/search/search';
import { buildSpace } from '../../../src/engine/search/space';
import { assertClose } from '../../support/assertions';
import { bruteForce, randomCase } from './random-cases';

const kinds = [
  ['binary', { model: 'rates', sign: 1 }],
  ['undefined', { model: 'rates', sign: 1, designEffect: 2 }],
  ['heavy', { model: 'scales', sign: 1 }],
  ['heavy', { model: 'scales', sign: -1 }],
  ['real', { model: 'means', sign: 1, skew: 1 }],
  ['paired', { model: 'means', sign: 1, beyondZero: true }],
  ['paired', { model: 'means', sign: -1, beyondZero: true }],
];

describe('the search for the highest likelihood ratio', () => {
  for (const [outcome, given] of kinds) {
    it(`equals brute force: ${outcome} outcomes, ${JSON.stringify(given)}`, () => {
      const likelihood = { beyondZero: false, skew: 0, designEffect: 1, ...given };
      let casesWithWinner = 0;
      const property = fc.property(fc.nat(), fc.boolean(), (seed, headStart) => {
        const table = randomCase({ seed, sign: likelihood.sign, outcome });
        const space = buildSpace(table.trees, table.sample);
        const itemPrices = table.items.map((_, item) =>
          table.trees.every(({ parents }) => parents.every((parent) => parent < 0)) ? item % 2 : 0,
        );
        const goal = new MostLikely(space, {
          likelihood,
          minRows: table.minRows,
          minDefined: 2,
          lengthPrice: 0.3,
          itemPrices,
          bar: 0,
        });
        search(space, goal, { maxLength: table.maxLength, budget: Infinity, headStart, onProgress() {} });

        const { score } = scorerOf(likelihood, space.all);
        const worthOf = (subgroup) =>
          score(subgroup) - subgroup.items.reduce((total, item) => total + 0.3 + itemPrices[item], 0);
        const best = Math.max(
          0,
          ...bruteForce(table)
            .filter(({ defined }) => defined >= 2)
            .map(worthOf),
        );
        assertClose(goal.best.score, best, 1e-7 * (1 + best));
        casesWithWinner += Number(best > 0);
      });
      fc.assert(property, { seed: 13, numRuns: 50 });
      assert.ok(casesWithWinner >= 10);
    });
  }

  it('scores two rates by their log-likelihood ratio', () => {
    const { score } = scorerOf(
      { model: 'rates', sign: 1, beyondZero: false, skew: 0, designEffect: 1 },
      { rows: 1000, defined: 1000, sum: 125, squares: 125 },
    );
    // Half the G statistic of the table 35, 65, 90, 810.
    const cells = [
      [35, 12.5],
      [65, 87.5],
      [90, 112.5],
      [810, 787.5],
    ];
    assertClose(
      score({ rows: 100, defined: 100, sum: 35 }),
      cells.reduce((total, [seen, expected]) => total + seen * Math.log(seen / expected), 0),
    );
    assert.equal(score({ rows: 100, defined: 100, sum: 5 }), 0);
  });
});
