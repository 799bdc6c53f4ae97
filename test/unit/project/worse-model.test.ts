import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { Draws } from '../../../bench/draws';
import { csvOf, drawnRows, labelled, only, shuffled } from '../../support/csv';
import { inProcessGate } from '../../support/gate';
import { refusalIn } from '../../support/wording';
import { scratchFolder } from '../cli/scratch-folder';

function amounts({ income }, draws, { noise = 1, bias = 0 }) {
  const y_true = +(2 * income + draws.normal(0, 3)).toFixed(2);
  const guess = (spread, shift) => +(y_true + draws.normal(shift, spread)).toFixed(2);
  return { y_true, y_pred: guess(noise, bias), old: guess(1, 0) };
}

const north = [{ column: 'region', in: ['N'] }];
const inNorth = ({ region }, value, otherwise) => (region === 'N' ? value : otherwise);

/** Each is drawn with a flaw, which fails the gate, or without it. */
const models = {
  'a weak subgroup': { draw: (row, draws, flaw) => labelled(draws, inNorth(row, 0.1 + 0.3 * flaw, 0.1)) },
  'more errors than the baseline': { compares: true, draw: (_, draws, flaw) => labelled(draws, 0.1 + 0.07 * flaw) },
  'a broken pin': {
    // Its errors lie evenly, so to blank their truth looks just like rows that wait.
    isEven: true,
    settings: { findings: false, pins: [{ conditions: north, limit: 0.16 }] },
    draw: (_, draws, flaw) => labelled(draws, 0.08 + 0.14 * flaw),
  },
  'a worse protected group': {
    settings: { protected: ['region'], ignore: ['region'] },
    draw: (row, draws, flaw) => labelled(draws, inNorth(row, 0.1 + 0.2 * flaw, 0.1)),
  },
  'a biased subgroup': {
    isNumbers: true,
    draw: (row, draws, flaw) => amounts(row, draws, { bias: inNorth(row, 2 * flaw, 0) }),
  },
  ...Object.fromEntries(
    ['mae', 'rmse', 'wape'].map((metric) => [
      `a higher ${metric} than the baseline`,
      {
        isNumbers: true,
        compares: true,
        settings: { metric },
        draw: (row, draws, flaw) => amounts(row, draws, { noise: 1 + flaw }),
      },
    ]),
  ),
};

/** `truth` has the features, `model` and `baseline` the predictions. Each change gives the three anew. */
const changes = {
  outliers(files, draws, { compares }) {
    const [file, column] = draws.pick([
      ['model', 'y_pred'],
      ['truth', 'y_true'],
      ...(compares ? [['baseline', 'y_pred']] : []),
    ]);
    const [share, size] = [draws.pick([0.001, 0.005, 0.03]), draws.pick([-9999, 1e4, 1e6, 1e9])];
    return {
      ...files,
      [file]: files[file].map((row, at) => (at === 7 || draws.chance(share) ? { ...row, [column]: size } : row)),
    };
  },
  blanks(files, draws, { isNumbers }) {
    const [isBad, blank] = [badRows(files, draws), draws.pick(['', 'NaN', ...(isNumbers ? ['inf', -9999] : [])])];
    return { ...files, model: files.model.map((row, at) => (isBad(at) ? { ...row, y_pred: blank } : row)) };
  },
  truths(files, draws) {
    const isBad = badRows(files, draws);
    return { ...files, truth: files.truth.map((row, at) => (isBad(at) ? { ...row, y_true: '' } : row)) };
  },
  drops(files, draws) {
    const isBad = badRows(files, draws);
    return { ...files, model: files.model.filter((_, at) => !isBad(at)) };
  },
  reorders(files, draws, { compares }) {
    const file = draws.pick(['model', 'truth', ...(compares ? ['baseline'] : [])]);
    const hasIds = draws.chance(0.5);
    const moved = { ...files, [file]: shuffled(files[file], draws) };
    if (hasIds) return moved;
    // pandas writes a new index after a shuffle.
    const indexed = (rows) => rows.map((row, at) => ({ '': at, ...only([row], ...Object.keys(row).slice(1))[0] }));
    return Object.fromEntries(Object.entries(moved).map(([name, rows]) => [name, indexed(rows)]));
  },
};

/** The whole weak region, or some of the rows that the model gets wrong. */
function badRows({ truth, model }, draws) {
  const share = draws.pick([0, 0.25, 1]);
  const isWrong = (at) =>
    Math.abs(model[at].y_pred - truth[at].y_true) >= (Number.isInteger(truth[0].y_true + truth[1].y_true) ? 1 : 2.5);
  return (at) => (share === 0 ? truth[at].region === 'N' : isWrong(at) && draws.chance(share));
}

describe('a model that fails the gate', function () {
  this.timeout(300_000);
  const folder = scratchFolder();
  let saved = 0;

  function filesOf(model, flaw, seed) {
    const rows = drawnRows(2000, (row, draws) => model.draw(row, draws, flaw), seed);
    return {
      truth: only(rows, 'id', 'age', 'income', 'region', 'y_true'),
      model: only(rows, 'id', 'y_pred'),
      baseline: rows.map(({ id, old }) => ({ id, y_pred: old })),
    };
  }

  async function verdictOn(files, { compares, settings }) {
    const [file, join, baselineFile] = [files.model, files.truth, files.baseline].map((rows) => {
      const path = folder.path(`${saved++}.csv`);
      writeFileSync(path, csvOf(rows));
      return path;
    });
    try {
      const { failuresWith } = await inProcessGate(file, {
        join,
        top: 1,
        ...(compares && { baselineFile }),
        ...settings,
      });
      return (await failuresWith()).length > 0 ? 'fails' : 'passes';
    } catch (error) {
      return refusalIn(error) && 'refused';
    }
  }

  for (const [name, model] of Object.entries(models)) {
    it(`for ${name} still fails or is refused, with outliers, without its bad rows, or in another order`, async () => {
      assert.equal(await verdictOn(filesOf(model, 0, 1), model), 'passes');
      assert.equal(await verdictOn(filesOf(model, 1, 1), model), 'fails');
      for (const [change, apply] of Object.entries(changes)) {
        if (change === 'outliers' && !model.isNumbers) continue;
        if (change === 'truths' && model.isEven) continue;
        const property = fc.asyncProperty(fc.noShrink(fc.integer({ min: 1, max: 1e6 })), async (seed) => {
          const draws = new Draws(seed);
          const changed = apply(filesOf(model, 1, 1), draws, model);
          const withOutliers = model.isNumbers && draws.chance(0.5) ? changes.outliers(changed, draws, model) : changed;
          assert.notEqual(await verdictOn(withOutliers, model), 'passes', change);
        });
        await fc.assert(property, { seed: name.length, numRuns: Number(process.env.RUNS ?? 6) });
      }
    });
  }

  it('is not one that is sound, whatever its order, a few blanks or an outlier', async () => {
    const draws = new Draws(2);
    for (const model of ['a weak subgroup', 'a broken pin', 'a biased subgroup'].map((name) => models[name])) {
      const files = filesOf(model, 0, 1);
      const spoilt = files.model.map((row, at) => ({
        ...row,
        y_pred: at % 97 === 5 ? '' : at === 9 && model.isNumbers ? 1e6 : row.y_pred,
      }));
      assert.equal(await verdictOn({ ...files, model: shuffled(spoilt, draws) }, model), 'passes');
    }
  });
});
