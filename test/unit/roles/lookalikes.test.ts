import assert from 'node:assert/strict';
import { resolveDataset } from '../../../src/engine/roles/resolve';
import { tableOf } from '../../support/tables';
import { asked, binaryCase, featureNames, inputOf, refusalOf, regressionCase, resolve, spelled } from './fixtures';
import { attempt } from '../../../src/engine/roles/assignment';

const { features, truth, predicted, score, cells, uniform, normal, shuffled } = binaryCase();
const { age, income, member } = features;
const namesOf = (dataset) => dataset.roles.features;

describe('a feature that the model leans on', () => {
  const predictions = {
    member: cells((row) => +((member[row] === 1 && age[row] > 25) || age[row] > 72)),
    age: cells((row) => age[row] + (income[row] - 40000) / 2000),
  };
  for (const [input, prediction] of Object.entries(predictions))
    it(`is not taken for the truth unasked: ${input}`, () => {
      assert.equal(asked('truth', () => resolve({ ...features, prediction }))[0], input);
      assert.ok(asked('truth', () => resolve({ ...features, prediction }, {}, 'rules')).includes('none'));
    });

  it('is offered after the truth, where it is on another scale', () => {
    const fare = cells(() => 12 + 9 * normal());
    for (const [base, rate] of [
      [3.5, 0.76],
      [2, 1],
    ]) {
      const prediction = fare.map((value) => base + rate * value + 0.3 * normal());
      const minutes = prediction.map((value) => value + 5 * normal());
      assert.deepEqual(
        asked('truth', () => resolve({ fare, minutes, prediction })),
        ['minutes', 'fare'],
      );
    }
  });

  it('is told from a truth that the model sees only through the features', () => {
    const prediction = cells((row) => 3 * age[row] + income[row] / 300);
    const charges = prediction.map((value) => value + 15 * normal());
    assert.equal(resolve({ ...features, charges, prediction }).roles.truth, 'charges');
  });
});

describe("a model's columns that look like features", () => {
  for (const [names, labels] of [
    [
      ['0', '1'],
      [0, 1],
    ],
    [
      ['0', '1'],
      ['cat', 'dog'],
    ],
    [
      ['No', 'Yes'],
      ['No', 'Yes'],
    ],
    [
      ['<=50K', '>50K'],
      ['<=50K', '>50K'],
    ],
  ])
    it(`reads ${names.join(' and ')} as the probabilities of ${labels.join(' and ')}`, () => {
      const dataset = resolve(
        {
          ...features,
          y_true: spelled(truth, labels),
          y_pred: spelled(predicted, labels),
          [names[0]]: score.map((value) => 1 - value),
          [names[1]]: score,
        },
        { positive: String(labels[1]) },
      );
      assert.equal(dataset.roles.score, names[1]);
      assert.deepEqual(namesOf(dataset), featureNames);
    });

  it("sets aside broom's diagnostics", () => {
    const amounts = regressionCase();
    const diagnostics = { '.hat': cells(uniform), '.sigma': cells(uniform), '.cooksd': cells(uniform) };
    const dataset = resolve({ ...amounts.features, mpg: amounts.truth, '.fitted': amounts.predicted, ...diagnostics });
    assert.equal(dataset.roles.prediction, '.fitted');
    assert.deepEqual(namesOf(dataset), featureNames);
  });
});

describe('a truth whose name is not quite in its prediction', () => {
  const amounts = regressionCase(2);

  for (const name of ['Air Quality Index (AQI)', 'AQI at noon', 'Air Quality Index'])
    it(`is another target: ${name}`, () => {
      const events = { Actual_Event: truth, Predicted_Event: predicted };
      const file = { ...features, ...events, [name]: amounts.truth, Predicted_AQI: amounts.predicted };
      for (const options of [{}, { truth: 'Actual_Event' }]) {
        const { roles } = resolve(file, options);
        assert.deepEqual([roles.prediction, roles.features], ['Predicted_Event', featureNames]);
      }
    });

  it('is no flag that a weak rival follows', () => {
    const { roles } = resolve({ ...features, y_true: truth, y_pred: predicted, pred_rule: member });
    assert.deepEqual(roles.features, featureNames);
  });

  for (const [today, tomorrow] of [
    ['Adj Close', 'Next_Close'],
    ['Close', 'next_day_close'],
    ['Close', 'Close Tomorrow'],
  ])
    it(`is ${tomorrow} rather than ${today}, which the prediction is nearer to`, () => {
      let price = 100;
      const now = cells(() => (price += normal()));
      const next = now.map((value, row) => now[row + 1] ?? value);
      const file = { [today]: now, [tomorrow]: next, Predicted_Close: now.map((value) => value + 0.3 * normal()) };
      const first = attempt(() => resolve(file).roles.truth) ?? asked('truth', () => resolve(file))[0];
      assert.equal(first, tomorrow);
    });
});

describe("a baseline's file", () => {
  const compare = (baseline) =>
    resolveDataset(
      inputOf({ ...features, y_true: truth, y_pred: predicted }, { baselineTable: tableOf(baseline) }),
      {},
      'audit',
    );

  for (const name of ['y_true', 'actual'])
    it(`must hold the same truth as ${name}`, () => {
      assert.equal(compare({ [name]: truth, y_pred: member }).roles.baseline, 'y_pred');
      assert.match(refusalOf(() => compare({ [name]: shuffled(truth), y_pred: member })).message, /differs between/);
    });
});

describe('a file whose lines are each in quotes', () => {
  it('is refused for that', () => {
    const lines = cells((row) => [age[row], truth[row], predicted[row]].join());
    assert.match(refusalOf(() => resolve({ 'age,actual,predicted': lines })).message, /each line is in quotes/);
  });
});
