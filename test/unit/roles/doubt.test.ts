import assert from 'node:assert/strict';
import { resolveDataset } from '../../../src/engine/roles/resolve';
import { message } from '../../../src/model/message';
import { said } from '../../support/wording';
import {
  asked,
  assertClose,
  binaryCase,
  featureNames,
  inputOf,
  mean,
  multiclassCase,
  overall,
  refusalOf,
  regressionCase,
  resolve,
  round,
  spelled,
} from './fixtures';

const { features, truth, predicted, score, error, cells, uniform, normal, pick } = binaryCase();
const amounts = regressionCase();
const flipped = (codes, share) => codes.map((code) => (uniform() < share ? 1 - code : code));

describe('labels', () => {
  const matching = {
    'Yes and 1': [spelled(truth, ['No', 'Yes']), predicted],
    'TRUE and true': [spelled(truth, ['FALSE', 'TRUE']), spelled(predicted, ['false', 'true'])],
    '1.0 and 1': [spelled(truth, ['0.0', '1.0']), predicted],
    '1E+00 and 1': [spelled(truth, ['0.00E+00', '1.00E+00']), predicted],
    'stray case': [
      truth.map(
        (code, row) =>
          [
            ['ham', 'spam'],
            ['Ham', 'SPAM'],
          ][+(row % 9 === 0)][code],
      ),
      spelled(predicted, ['ham', 'spam']),
    ],
    '-1 and 0': [spelled(truth, [-1, 1]), predicted],
    'a denial and 0': [spelled(truth, ['No Churn', 'Churn']), predicted],
    'lists of one': [truth, spelled(predicted, ['[0]', '[1]'])],
  };
  for (const [title, [y_true, y_pred]] of Object.entries(matching))
    it(`reads as the same: ${title}`, () => {
      const dataset = resolve({ ...features, y_true, y_pred });
      assertClose(overall(dataset), error);
      assertClose(overall(dataset, 'selection-rate'), mean(predicted));
      assert.equal(dataset.roles.labelMapping === undefined, /^1(\.0|E\+00) and 1$/.test(title));
    });

  it('asks which word a 1 stands for, best guess first, and takes the answer', () => {
    const file = { ...features, y_true: spelled(truth, ['keep', 'drop']), y_pred: predicted };
    assert.deepEqual(
      asked('positive', () => resolve(file)),
      ['drop', 'keep'],
    );
    assertClose(overall(resolve(file, { positive: 'drop' })), error);
    assert.deepEqual(
      asked('labels', () => resolve(file, { positive: 'keep' })),
      ['0=keep,1=drop', '0=drop,1=keep'],
    );
    assertClose(overall(resolve(file, { positive: 'keep', labels: '0=keep,1=drop' })), error);
  });

  it('takes labels that hold an equals sign', () => {
    const file = { ...features, y_true: spelled(truth, ['<=50K', '>50K']), y_pred: predicted };
    assertClose(overall(resolve(file, { labels: '0=<=50K,1=>50K' })), error);
    assert.match(refusalOf(() => resolve(file, { labels: '0=low' })).message, /"0=low".*<=50K/);
  });

  it('asks about codes for names, and about codes that start at another number', () => {
    const many = multiclassCase();
    for (const [names, answer] of [
      [['oak', 'elm', 'ash'], '0=oak,1=elm,2=ash'],
      [[1, 2, 3], '0=1,1=2,2=3'],
    ]) {
      const file = { ...features, label: spelled(many.truth, names), pred: many.predicted };
      assert.deepEqual(
        asked('labels', () => resolve(file)),
        [answer],
      );
      assertClose(overall(resolve(file, { labels: answer })), many.error);
    }
    assert.equal(
      asked('positive', () => resolve({ ...features, y_true: spelled(truth, [1, 2]), y_pred: predicted }))[0],
      '2',
    );
  });

  it('asks where both predicted labels mean no', () => {
    const file = { ...features, y_true: spelled(truth, ['ham', 'spam']), y_pred: spelled(predicted, ['no', 'false']) };
    assert.equal(asked('labels', () => resolve(file, { positive: 'spam' }))[0], 'false=spam,no=ham');
  });

  it("asks about an outlier detector's -1", () => {
    assert.equal(
      asked('labels', () => resolve({ ...features, y_true: truth, y_pred: spelled(predicted, [1, -1]) }))[0],
      '-1=1,1=0',
    );
  });

  it('counts an answer that is no class as an error', () => {
    const y_pred = predicted.map((code, row) => (row < 30 ? 'unsure' : ['cat', 'dog'][code]));
    const expected = mean(truth.map((code, row) => +(row < 30 || code !== predicted[row])));
    assertClose(overall(resolve({ ...features, y_true: spelled(truth, ['cat', 'dog']), y_pred })), expected);
  });

  it('keeps the error when the other class is made positive', () => {
    const dataset = resolve(
      { ...features, churn: spelled(truth, ['No', 'Yes']), churn_prob: score },
      { positive: 'no' },
    );
    assert.equal(dataset.roles.positive, 'No');
    assertClose(overall(dataset), error);
    assertClose(overall(dataset, 'selection-rate'), 1 - mean(predicted));
  });

  it('names the classes when the positive one is unknown', () => {
    assert.deepEqual(
      asked('positive', () => resolve({ ...features, y_true: truth, y_pred: predicted }, { positive: 'x' })),
      ['0', '1'],
    );
  });
});

describe('the task', () => {
  const taskOf = (y_true, y_pred, options?) => resolve({ ...features, y_true, y_pred }, options).roles.task;
  const stars = cells(() => pick([1, 2, 3, 4, 5]));
  const near = (values, spread) => values.map((value) => value + spread * normal());

  it('is classification for classes 1 to 5, unless the user says otherwise', () => {
    const guessed = near(stars, 0.6).map((value) => Math.min(5, Math.max(1, Math.round(value))));
    assert.equal(taskOf(stars, guessed), 'multiclass');
    assert.equal(taskOf(stars, guessed, { task: 'regression' }), 'regression');
  });
  it('is regression for ratings with real predictions', () =>
    assert.equal(taskOf(stars, near(stars, 0.6)), 'regression'));
  it('is regression for rounded counts', () =>
    assert.equal(taskOf(features.age, near(features.age, 1).map(Math.round)), 'regression'));
  it('is regression for a share', () =>
    assert.equal(
      taskOf(
        score,
        score.map((share) => share ** 1.2),
      ),
      'regression',
    ));
  it('is classification for a hundred numbered classes', () => {
    const classes = cells(() => Math.floor(uniform() * 100));
    assert.equal(
      taskOf(
        classes,
        classes.map((code) => (uniform() < 0.7 ? code : Math.floor(uniform() * 100))),
      ),
      'multiclass',
    );
  });
  it('is regression for a few rows of whole amounts', () => {
    assert.equal(
      resolve({ size: [1, 2, 2, 5], actual: [100, 250, 300, 410], predicted: [120, 240, 333, 400] }).roles.task,
      'regression',
    );
  });
  it('names the text among predicted numbers', () => {
    const y_pred = amounts.predicted.map((value, row) => (row === 7 ? 'timeout' : String(round(value))));
    assert.match(refusalOf(() => taskOf(amounts.truth, y_pred)).message, /"y_pred" holds text such as "timeout"/);
  });
  it('copes with a model that always says no, and with a perfect one', () => {
    assertClose(overall(resolve({ ...features, y_true: truth, y_pred: cells(() => 0) })), mean(truth));
    assert.equal(overall(resolve({ ...features, y_true: truth, y_pred: truth })), 0);
    assert.deepEqual(
      resolve({ ...amounts.features, y_true: amounts.truth, y_pred: amounts.truth }).roles.features,
      featureNames,
    );
  });
});

describe('scores', () => {
  const decile = score.map((probability) => 1 + Math.floor(probability * 10));

  it('states the threshold, which can be moved', () => {
    const file = { ...features, y_true: truth, y_score: score };
    assert.match(said(resolve(file).notices), /at least 0\.5; --threshold/);
    const moved = resolve(file, { threshold: 0.8 });
    assert.equal(moved.roles.threshold, 0.8);
    assertClose(overall(moved, 'selection-rate'), mean(score.map((probability) => +(probability >= 0.8))));
  });
  it('keeps a label whose cut-off is not 0.5', () => {
    const predict = score.map((probability) => +(probability > 0.3));
    assertClose(
      overall(resolve({ ...features, response: truth, predict, p1: score }), 'selection-rate'),
      mean(predict),
    );
  });
  it('asks for the threshold of a score that is no probability', () => {
    const file = { ...features, y_true: truth, y_score: decile };
    assert.equal(asked('threshold', () => resolve(file))[0], '6');
    assertClose(overall(resolve(file, { threshold: 6 })), error);
  });
  it('asks before it turns a score over', () => {
    const file = { ...features, y_true: truth, proba: score.map((probability) => 1 - probability) };
    assert.deepEqual(
      asked('positive', () => resolve(file)),
      ['0', '1'],
    );
    assertClose(overall(resolve(file, { positive: '0' })), error);
  });
  it('says that a score runs against the labels, and refuses one whose name denies that', () => {
    const [file, turned] = [{ ...features, y_true: truth, y_pred: predicted }, score.map((each) => 1 - each)];
    const codesOf = (cells) => resolve({ ...file, ...cells }).notices.map(({ code }) => code);
    assert.ok(codesOf({ y_prob: turned }).includes('scoreOfNo'));
    assert.ok(!codesOf({ y_prob: score }).includes('scoreOfNo'));
    assert.throws(
      () => codesOf({ proba_1: turned }),
      ({ failure }) => failure.message.code === 'scoreAgainstName',
    );
    assert.equal(resolve({ ...file, proba_1: turned }, { score: 'none' }).roles.score, null);
  });
  it("does not take a customer's credit score for the model's", () => {
    const credit_score = score.map((probability) => Math.round(800 - 300 * probability + 40 * normal()));
    const { roles } = resolve({ ...features, credit_score, y_true: truth, y_pred: predicted });
    assert.equal(roles.score, null);
    assert.ok(roles.features.includes('credit_score'));
  });
});

describe('doubt', () => {
  it('asks between two likely truths', () => {
    const file = { ...features, lapsed: truth, complained: flipped(truth, 0.1), pred: predicted };
    assert.deepEqual(asked('truth', () => resolve(file)).slice(0, 2), ['lapsed', 'complained']);
    assert.equal(resolve(file, { truth: 'complained' }).roles.truth, 'complained');
  });
  it('does not take for the truth a feature that the model leans on', () => {
    assert.equal(
      resolve({ ...features, female: flipped(predicted, 0.05), survived: truth, pred: predicted }).roles.truth,
      'survived',
    );
    asked('truth', () => resolve({ ...features, female: flipped(predicted, 0.05), pred: predicted }));
    const yesterday = amounts.predicted.map((value) => value + 5 * normal());
    asked('truth', () => resolve({ ...features, yesterday, load: amounts.truth, pred: amounts.predicted }));
  });
  it('does not take a coordinate y for the truth', () => {
    const [x, y] = [cells(normal), cells(normal)];
    assert.equal(asked('truth', () => resolve({ x, y, depth: amounts.truth, pred: amounts.predicted }))[0], 'depth');
  });
  it('asks between two models, and then offers the other', () => {
    const other = binaryCase(2).score.map((noise, row) => 0.8 * score[row] + 0.2 * noise);
    const file = {
      ...features,
      label: truth,
      pred_rf: predicted,
      prob_rf: score,
      pred_xgb: other.map(Math.round),
      prob_xgb: other,
    };
    assert.deepEqual(asked('prediction', () => resolve(file)).sort(), ['pred_rf', 'pred_xgb']);
    const { roles } = resolve(file, { prediction: 'pred_xgb' });
    assert.deepEqual([roles.score, roles.otherModels, roles.features], ['prob_xgb', ['pred_rf'], featureNames]);
    const compared = resolve(file, { baseline: 'pred_rf' });
    assert.deepEqual([compared.roles.prediction, compared.roles.features], ['pred_xgb', featureNames]);
    assert.deepEqual([...compared.target.baseline.score], score);
  });
  it('asks between predictions of two things', () => {
    const other = regressionCase(2);
    const file = {
      ...features,
      actual_width: amounts.truth,
      pred_width: amounts.predicted,
      actual_depth: other.truth,
      pred_depth: other.predicted,
    };
    assert.deepEqual(
      asked('prediction', () => resolve(file)),
      ['pred_depth', 'pred_width'],
    );
    assertClose(overall(resolve(file, { prediction: 'pred_width' })), amounts.error);
  });
  it('says when predictions are on another scale', () => {
    assert.match(
      said(resolve({ ...features, y_true: amounts.truth, y_pred: amounts.predicted.map(Math.log) }).notices),
      /logarithm/,
    );
  });
  it('reads a submission against answers of the same name', () => {
    const joined = { files: [{ role: 'join', name: 'answers.csv' }], joinedColumns: ['Lapse (answers.csv)'] };
    const { roles } = resolveDataset(
      inputOf({ ...features, Lapse: predicted, 'Lapse (answers.csv)': truth }, joined),
      {},
      'audit',
    );
    assert.deepEqual([roles.truth, roles.prediction], ['Lapse (answers.csv)', 'Lapse']);
  });
  it('prefers the plain name to an older model', () => {
    const { roles } = resolve({ ...features, y_true: truth, y_pred_old: flipped(predicted, 0.2), y_pred: predicted });
    assert.deepEqual([roles.prediction, roles.otherModels], ['y_pred', ['y_pred_old']]);
  });

  const notPredictions = {
    'training data': { target: truth, smoker: flipped(truth, 0.2) },
    'a credit score and a default': { default: truth, credit_score: score.map((v) => Math.round(800 - 300 * v)) },
    'a target called output': { output: truth, angina: flipped(truth, 0.2) },
    'an estimated salary': {
      Exited: truth,
      EstimatedSalary: amounts.predicted,
      Balance: cells(() => 300 + 50 * normal()),
    },
    cars: { model: cells(() => pick(['A4', 'Golf'])), price: amounts.truth, list_price: amounts.predicted },
    'exam marks': { score: amounts.truth, 'reading score': amounts.predicted, class: cells(() => pick([1, 2, 3])) },
    'a budget': { Actual: amounts.truth, Budget: amounts.predicted },
    goals: { goals_scored: truth, target: flipped(truth, 0.2) },
    weather: { target: truth, rain_probability: cells(uniform) },
    'sales and their targets': { target: amounts.truth, sales: amounts.predicted },
  };
  for (const [title, columns] of Object.entries(notPredictions))
    it(`refuses a file of ${title}`, () => {
      for (const purpose of ['audit', 'rules'])
        asked('prediction', () => resolve({ ...features, ...columns }, {}, purpose));
    });

  it('refuses an audit with no truth, and says when there are no features either', () => {
    assert.match(refusalOf(() => resolve({ ...features, predict: predicted, p1: score })).message, /no truth.*--join/);
    assert.match(
      refusalOf(() => resolve({ id: cells((row) => row), predict: predicted, p1: score })).message,
      /no truth.*no features/,
    );
    assert.match(
      refusalOf(() => resolve({ ...features, y_true: cells(() => null), y_pred: predicted })).message,
      /"y_true" is empty/,
    );
  });
  it('mines rules with no truth', () => {
    const classes = resolve({ ...features, predict: predicted, p0: score.map((v) => 1 - v), p1: score }, {}, 'rules');
    assert.deepEqual([classes.roles.truth, classes.roles.task, classes.roles.features], [null, 'binary', featureNames]);
    assert.equal(resolve({ ...features, forecast: amounts.predicted }, {}, 'rules').roles.task, 'regression');
    assert.deepEqual([...resolve({ ...features, probability: score }, {}, 'rules').target.model.predicted], predicted);
    assert.equal(resolve({ ...features, label: truth, pred: predicted }, { truth: 'none' }, 'rules').roles.truth, null);
  });
  it('takes the one column of a joined file for the truth', () => {
    const input = inputOf(
      {
        ...features,
        ref: cells((row) => `r${row % 100}`),
        pred: predicted,
        near: flipped(predicted, 0.1),
        lapsed: truth,
      },
      { joinKey: 'ref', joinedColumns: ['lapsed'] },
    );
    const { roles } = resolveDataset(input, {}, 'audit');
    assert.deepEqual([roles.truth, roles.excluded], ['lapsed', [{ column: 'ref', reason: message('joinKey') }]]);
  });

  for (const option of [
    'truth',
    'prediction',
    'score',
    'baseline',
    'outcome',
    'split',
    'columns',
    'include',
    'ignore',
    'categorical',
    'protected',
  ])
    it(`names an unknown column in --${option}`, () => {
      const value = ['columns', 'include', 'ignore', 'categorical', 'protected'].includes(option) ? ['nope'] : 'nope';
      assert.match(
        refusalOf(() => resolve({ ...features, y_true: truth, y_pred: predicted }, { [option]: value })).message,
        /no column "nope".*age/,
      );
    });
});
