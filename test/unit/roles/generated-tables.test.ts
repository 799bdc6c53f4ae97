import assert from 'node:assert/strict';
import fc from 'fast-check';
import { refusalIn } from '../../support/wording';
import {
  assertClose,
  binaryCase,
  featureNames,
  multiclassCase,
  overall,
  randomSource,
  regressionCase,
  resolve,
  spelled,
} from './fixtures';

const runs = { seed: Number(process.env.SEED ?? 11), numRuns: Number(process.env.RUNS ?? 100) };
const plainTruths = ['y_true', 'actual', 'Label', 'target', 'gt'];

const layouts = fc.record({
  seed: fc.nat(),
  rows: fc.constantFrom(120, 400, 1500),
  make: fc.constantFrom(binaryCase, multiclassCase, regressionCase),
  truth: fc.constantFrom(...plainTruths, 'lapse', 'Outcome'),
  prediction: fc.constantFrom('y_pred', 'pred', 'Predicted', 'yhat', '.pred_class', 'lgbm'),
  words: fc.boolean(),
  extras: fc.subarray(['id', 'constant', 'copy', 'mistake']),
});

function tableFor({ seed, rows, make, truth, prediction, words, extras }) {
  const model = make(seed, rows);
  const isAmount = make === regressionCase;
  const spell = (values) => (words && !isAmount ? spelled(values, ['owl', 'elk', 'fox']) : values);
  const all = {
    id: model.shuffled(model.cells((row) => row + 7)),
    constant: model.cells(() => 'x'),
    copy: model.truth.map((value) => (isAmount ? Math.sqrt(value) * 1000 : `kind ${value}`)),
    mistake: model.truth.map((value, row) =>
      isAmount ? Math.abs(value - model.predicted[row]) : +(value !== model.predicted[row]),
    ),
  };
  // Only its name can tell a flag of the errors from a feature that decides them.
  const added = Object.fromEntries(
    extras.map((extra, at) => [extra === 'mistake' && !isAmount ? extra : `k${at}`, all[extra]]),
  );
  return {
    model,
    cells: { ...model.features, [truth]: spell(model.truth), [prediction]: spell(model.predicted), ...added },
  };
}

/** The dataset, or the question that was asked in its place. */
function attempt(cells) {
  try {
    return resolve(cells);
  } catch (error) {
    return refusalIn(error);
  }
}

describe('roles in generated tables', () => {
  it('are right, or else asked for with the right answer on offer', () => {
    let answered = 0;
    fc.assert(
      fc.property(layouts, (layout) => {
        const { model, cells } = tableFor(layout);
        const dataset = attempt(cells);
        if ('question' in dataset) {
          assert.ok(!plainTruths.includes(layout.truth));
          assert.equal(dataset.question.option, 'truth');
          assert.ok(dataset.question.answers.slice(0, 3).some(({ value }) => value === layout.truth));
          return;
        }
        answered++;
        assert.deepEqual([dataset.roles.truth, dataset.roles.prediction], [layout.truth, layout.prediction]);
        assert.deepEqual(dataset.roles.features, featureNames);
        assertClose(overall(dataset), model.error);
      }),
      runs,
    );
    assert.ok(answered > 0.9 * runs.numRuns, `only ${answered} were read`);
  });

  it('do not depend on the order of rows or columns', () => {
    const decisions = ({ roles, question }) =>
      roles
        ? { ...roles, features: roles.features.toSorted(), excluded: roles.excluded.map(JSON.stringify).sort() }
        : question;
    fc.assert(
      fc.property(layouts, (layout) => {
        const { cells } = tableFor(layout);
        const random = randomSource(layout.seed + 1, layout.rows);
        const order = random.shuffled(random.cells((row) => row));
        const moved = random
          .shuffled(Object.entries(cells))
          .map(([name, values]) => [name, order.map((row) => values[row])]);
        assert.deepEqual(decisions(attempt(Object.fromEntries(moved))), decisions(attempt(cells)));
      }),
      runs,
    );
  });
});
