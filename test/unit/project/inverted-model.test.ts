import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { csvOf, drawnRows, labelled, only } from '../../support/csv';
import { auditTable } from '../../support/audit-table';
import { inProcessGate } from '../../support/gate';
import { generated } from '../../support/generated';
import { scratchFolder } from '../cli/scratch-folder';

/** `sign` is 1 for a sound model, 0 for one with no skill and -1 for an inverted one. */
const models = {
  labels: (draws, sign) => only([labelled(draws, 0.5 - 0.25 * sign)], 'y_true', 'y_pred')[0],
  'three classes': (draws, sign) => {
    const truth = draws.index(3);
    const guess = sign !== 0 && draws.chance(0.6) ? (truth + (sign < 0 ? 1 : 0)) % 3 : draws.index(3);
    return { y_true: 'abc'[truth], y_pred: 'abc'[guess] };
  },
  numbers: (draws, sign) => {
    const signal = draws.normal();
    return { y_true: (signal + draws.normal()).toFixed(3), y_pred: (sign ? sign * signal : draws.normal()).toFixed(3) };
  },
};

describe('a model that is worse than guessing', () => {
  const folder = scratchFolder();
  async function failuresOf(draw, sign, seed, settings = {}) {
    const path = folder.path('p.csv');
    writeFileSync(path, csvOf(drawnRows(600, (_, draws) => draw(draws, sign), seed)));
    const gate = await inProcessGate(path, { truth: 'y_true', prediction: 'y_pred', ...settings });
    return (await gate.failuresWith()).filter(({ message }) => /worse than guessing/.test(message));
  }

  for (const [name, draw] of Object.entries(models))
    it(`fails the gate, and one that is sound or merely guesses does not: ${name}`, async () => {
      for (const seed of [1, 2, 3])
        for (const sign of [-1, 0, 1])
          assert.equal((await failuresOf(draw, sign, seed)).length, +(sign < 0), `seed ${seed}, sign ${sign}`);
    });

  it('is no model that never hits a rare event, and none on rows of one class', () => {
    const cases = [
      (draws) => ({ y_true: +draws.chance(0.01), y_pred: +draws.chance(0.01) }),
      (draws) => ({ y_true: 1, y_pred: +draws.chance(0.3) }),
    ];
    for (const draw of cases)
      for (let seed = 1; seed <= 10; seed++) {
        const table = generated(3000, (_, draws) => draw(draws), seed);
        assert.equal(auditTable(table, { findings: false }).isInverted, undefined, `seed ${seed}`);
      }
  });

  it('is left to a pin that has a limit', async () => {
    assert.deepEqual(await failuresOf(models.labels, -1, 1, { pins: [{ conditions: [], limit: 0.9 }] }), []);
  });
});
