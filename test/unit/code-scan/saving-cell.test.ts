import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { savingCell } from '../../../src/code-scan/saving-cell';
import { tracePrediction } from '../../../src/code-scan/trace-prediction';
import { pythonTools } from '../../support/conda';
import { newFolder } from '../io/files';
import { engine, runNotebooks, scansOf } from './notebooks';

const lastCall = (scans) => scans.flatMap(({ predicting }) => predicting).findLast(({ kind }) => kind === 'predict');

const split = 'X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)';
const splitAgain = 'X_train, X_val, y_train, y_val = train_test_split(X_train, y_train, test_size=300)';

describe('the truth that is offered for a prediction', () => {
  // prettier-ignore
  const cases: [string, string[], string?][] = [
    [`${split}\nmodel.predict(X_test)`, ['y_test']],
    [`${split}\n${splitAgain}\nmodel.predict_proba(X_val)[:, 1]`, ['y_val']],
    ['(a, b, c, d) = train_test_split(X, y)\nmodel.predict(b)', ['d']],
    [`${split}\nscaled = scaler.transform(X_test)\nmodel.predict(scaled)`, ['y_test'], 'X_test'],
    [`${split}\nX_test = scaler.transform(X_test)\nmodel.predict(X_test)`, ['y_test'], 'X_test'],
    [`${split}\nmodel.predict(vectoriser.transform(X_test).toarray())`, ['y_test'], 'X_test'],
    [`${split}\nscaled = scaler.transform(X_test)\nX_test = other\nmodel.predict(scaled)`, ['y_test'], 'scaled'],
    ['train, test = train_test_split(df)\nmodel.fit(train[cols], train["sold"])\nmodel.predict(test[cols])', ['test["sold"]']],
    ['y = df.y\nfor fit, held in folds:\n    model.fit(X.iloc[fit], y.iloc[fit])\n    model.predict(X.iloc[held])', ['y.iloc[held]']],
    ['X_test, y_test = test[cols], test.y\nmodel.predict(X_test)', ['y_test']],
    ['gold = load()\np = model.predict_proba(new)[:, 1]\nlabels = p > 0.5\nmetrics.f1_score(gold, labels)', ['gold']],
    ['gold = load()\nprint(accuracy_score(gold, model.predict(new)))', ['gold']],
    ['df = load()\nmodel.fit(df[cols], df.sold)\ndf["p"] = model.predict(df[cols])', ['df.sold']],

    ['X_train, X_val, y_train, y_val = train_test_split(X, y)\ny_true = y_val\nX_test = pd.read_csv("t.csv")\nmodel.predict(X_test)', []],
    [`${split}\nmodel.fit(X_train, y_train)\nX_test = pd.read_csv("t.csv")\nmodel.predict(X_test)`, []],
    [`${split}\n${splitAgain}\ny_test = y_val\nmodel.predict(X_test)`, []],
    [`${split}\np = model.predict(new)\np = earlier\naccuracy_score(y_test, p)`, []],
    ['y = df.y\nmodel.fit(X, y)\nmodel.predict(X_new)', []],
    ['gold = load()\naccuracy_score(gold, model.predict(new))\ngold = other', []],
    [`${split}\nscaled = scaler.transform(X_test)\nmodel.predict(scaled)\n${split}`, [], 'scaled'],
  ];
  for (const [code, truths, features] of cases)
    it(`${JSON.stringify(code)} has ${truths.join(' or ') || 'none'}`, () => {
      const scans = scansOf([code]);
      const traced = tracePrediction(lastCall(scans), scans);
      assert.deepEqual(traced.truths, truths);
      if (features) assert.equal(traced.features, features);
    });

  it('is not sought where another cell cannot see the variables', () => {
    for (const code of [
      'def f(m, X):\n    return m.predict(X)',
      '[m.predict(X) for m in models]',
      'lambda X: m.predict(X)',
    ])
      assert.equal(lastCall(scansOf([code])), undefined);
  });
});

describe('the cell that saves predictions, run by scikit-learn', function () {
  this.timeout(900_000);
  before(pythonTools);

  const start = `import numpy
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier
random = numpy.random.default_rng(0)
values = {"age": random.integers(18, 80, 1200), "debt": random.normal(size=1200)}
amount = values["debt"] + random.normal(size=1200)`;
  const inPandas = (truth) => `import pandas as pd\nX = pd.DataFrame(values)\ny = pd.Series(${truth})\n${split}`;
  const binary = inPandas('(amount > 0).astype(int)');
  const fit = (model) => `model = ${model}.fit(X_train, y_train)`;
  const error = '1 - model.score(X_test, y_test)';
  const binaryRoles = { task: 'binary', score: 'proba_1' };
  // The cells, the roles that the file must be read with, and scikit-learn's own value of the metric.
  const notebooks = {
    labels: [[binary, fit('LogisticRegression()'), 'predictions = model.predict(X_test)'], binaryRoles, error],
    probabilities: [[binary, fit('LogisticRegression()'), 'p = model.predict_proba(X_test)[:, 1]'], binaryRoles, error],
    'named classes': [
      [inPandas('numpy.where(amount > 0, "yes", "no")'), fit('LogisticRegression()'), 'model.predict(X_test)'],
      { task: 'binary', score: 'proba_yes' },
      error,
    ],
    'three classes': [
      [inPandas('numpy.digitize(amount, [-1, 1])'), fit('LogisticRegression()'), 'model.predict_proba(X_test)'],
      { task: 'multiclass' },
      error,
    ],
    'a network that predicts a score for each class': [
      [
        inPandas('numpy.digitize(amount, [-1, 1])'),
        fit('LogisticRegression()'),
        'class network:\n    predict = model.predict_proba\nnetwork.predict(X_test)',
      ],
      { task: 'multiclass', prediction: null },
      error,
    ],
    margins: [[binary, fit('LinearSVC()'), 'model.predict(X_test)'], { task: 'binary', score: 'y_score' }, error],
    amounts: [
      [inPandas('amount'), fit('LinearRegression()'), 'model.predict(X_test)'],
      { task: 'regression', score: null },
      'float(abs(model.predict(X_test) - y_test).mean())',
    ],
    'scaled inputs': [
      [
        binary,
        'scaler = StandardScaler()\nA = scaler.fit_transform(X_train)\nB = scaler.transform(X_test)',
        'model = LogisticRegression().fit(A, y_train)\nmodel.predict(B)',
      ],
      binaryRoles,
      '1 - model.score(B, y_test)',
    ],
    arrays: [
      [binary, `X, y = X.values, y.values\n${split}`, fit('LogisticRegression()'), 'model.predict(X_test)'],
      { ...binaryRoles, features: ['0', '1'] },
      error,
    ],
    'a model with no name': [
      [binary, 'DecisionTreeClassifier(max_depth=3, splitter="random").fit(X_train, y_train).predict(X_test)'],
      binaryRoles,
      '1 - fitted.score(X_test, y_test)',
    ],
    polars: [
      [
        `import polars as pl\nX = pl.DataFrame(values)\ny = pl.Series(amount > 0).cast(int)\n${split}`,
        fit('LogisticRegression()'),
        'model.predict(X_test)',
      ],
      binaryRoles,
      error,
    ],
  };

  it("writes a file that is audited with no question, and gives scikit-learn's own figure", async () => {
    const jobs = Object.values(notebooks).map(([cells, , metric]) => {
      const scans = scansOf([start, ...cells]);
      const call = lastCall(scans);
      return [
        newFolder(),
        [start, ...cells, savingCell(call, scans, 'p.csv', tracePrediction(call, scans).truths[0]), metric],
      ];
    });
    const figures = runNotebooks(jobs);
    for (const [index, [name, [, own]]] of Object.entries(notebooks).entries()) {
      assert.equal(typeof figures[index], 'number', `${name}: ${figures[index]}`);
      const { roles, metric, rows } = await engine().audit({
        file: join(jobs[index][0], 'p.csv'),
        options: { findings: false },
      });
      const wanted = { truth: 'y_true', prediction: 'y_pred', features: ['age', 'debt'], ...own };
      assert.deepEqual([name, rows, { ...roles, ...wanted }], [name, 300, roles]);
      assert.ok(Math.abs(metric.overall - figures[index]) < 1e-9, name);
    }
  });

  it('writes nothing until the user has named the truth', () => {
    const cells = [
      start,
      binary,
      fit('LogisticRegression()'),
      'y_true = y_test\nmodel.predict(X_train.head(300).copy())',
    ];
    const [scans, folder] = [scansOf(cells), newFolder()];
    const [shown] = runNotebooks([[folder, [...cells, savingCell(lastCall(scans), scans, 'p.csv', undefined)]]]);
    assert.match(shown, /NameError: name 'TRUE_VALUES'/);
    assert.ok(!existsSync(join(folder, 'p.csv')));
  });
});
