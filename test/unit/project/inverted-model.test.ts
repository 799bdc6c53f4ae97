import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { csvOf, drawnRows, labelled, only } from '../../support/csv';
import { inProcessGate } from '../../support/gate';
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

  it('is left to a pin that has a limit', async () => {
    assert.deepEqual(await failuresOf(models.labels, -1, 1, { pins: [{ conditions: [], limit: 0.9 }] }), []);
  });
});
