import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { lastNeededBlock, savingCell } from '../../../src/code-scan/saving-cell';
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
    [`${split}\nX_test = X_test.drop(columns="id").fillna(0)\nmodel.predict(X_test)`, ['y_test']],
    ['y = df.t\ndf = load()\ny = df.t\nX = df[c]\nX = pd.get_dummies(X)\nmodel.fit(X, y)\nmodel.predict(X)', ['y']],
    ['test = load()\nX = val[c]\ny = val.t\nmodel.fit(X, y)\ny = test.t\nX = test[c]\nmodel.predict(X)', ['y']],
    [`${split}\npred = km.predict(X_test)\nsilhouette_score(X_test, pred)`, ['y_test']],
    [`${split}\na = m1.predict(X_test)\nb = m2.predict(X_test)\ncohen_kappa_score(a, b)`, ['y_test']],
    ['a = m1.predict_proba(X)[:, 1]\nc = a > 0.5\nf1_score(c, m2.predict(X))', []],
    ['y = df.y\nX_val, y_val = X.iloc[held], y.iloc[held]\nmodel.predict(X_val)', ['y_val']],
    [`${split}\nmodel.fit(X_train, np.log1p(y_train))\np = np.expm1(model.predict(X_test))`, ['y_test']],
    [`${split}\nmodel.fit(X_train, y_train)\np = model.predict(X_test) > 0.5`, ['y_test']],
    [`${split}\nmodel.fit(X_train, y_train)\np = np.expm1(model.predict(X_test))\nr2_score(np.expm1(y_test), p)`, ['np.expm1(y_test)']],

    [`${split}\nmodel.fit(X_train, y_train)\np = np.expm1(model.predict(X_test))`, []],
    [`${split}\nsome = X_test.loc[order]\nmodel.predict(some)`, []],
    [`${split}\nmodel.predict(X_test.iloc[order])`, []],
    [`${split}\nnp.random.shuffle(X_test)\nmodel.predict(X_test)`, []],
    [`${split}\nX_test = X_test.sample(frac=1)\naccuracy_score(y_test, model.predict(X_test))`, []],
    ['X = val[c]\ny = val["t"]\nmodel.fit(X, y)\nX = test[c]\nmodel.predict(X)', []],
    ['X = val[c]\ny = val["t"]\nmodel.fit(X, y)\nX = scaler.transform(test)\nmodel.predict(X)', []],
    ['X = df.drop(columns="t")\ny = df["t"]\ndf = df.sample(frac=1)\nX = df.drop(columns="t")\nmodel.predict(X)', []],
    [`${split}\nX_test = X_test.sort_values("age")\nmodel.predict(X_test)`, []],
    [`${split}\nX_test.sort_values("age", inplace=True)\nmodel.predict(X_test)`, []],
    [`${split}\nold = X_test[X_test.age > 60]\nmodel.predict(old)`, []],
    [`${split}\nmodel.predict(X_test.sample(frac=1))`, []],
    [`${split}\ny_test = y_test.sort_values()\nmodel.predict(X_test)`, []],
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

  const firstCell = (cells) => {
    const scans = scansOf(cells);
    const call = scans.flatMap(({ predicting }) => predicting).find(({ kind }) => kind === 'predict');
    return savingCell(call, scans, 'p.csv', 'y_test');
  };
  const logged = `${inPandas('numpy.exp(amount)')}\nmodel = LinearRegression().fit(X_train, numpy.log1p(y_train))`;
  const fitted = `from sklearn.metrics import *\n${binary}\n${fit('LogisticRegression()')}`;
  const stump = fit('DecisionTreeClassifier(max_depth=1)');

  it("saves what the user's code computed", async () => {
    const [amounts, scores] = ['numpy.expm1(model.predict(X_test))', 'model.predict_proba(X_test)[:, 1]'];
    const labels = 'model.predict(X_test)';
    // The setting, the user's code, what must be saved (computed before that code), and its column.
    const cases = [
      [logged, `pred = ${amounts}`, amounts],
      [logged, `print(${amounts}.mean())`, amounts],
      [logged, `p = ${labels}\np = numpy.expm1(p)\nerrors = p - y_test`, amounts],
      [logged, `out = X_test.copy()\nout["p"] = ${labels}\nout["p"] = numpy.expm1(out["p"])`, amounts],
      [logged, `def undo(p): return numpy.expm1(p)\npred = undo(${labels})`, amounts],
      [logged, `from sklearn.metrics import *\np = ${labels}\nq = numpy.expm1(p)\nr2_score(y_test, q)`, amounts],
      [logged, `errors = y_test - ${amounts}`, amounts],
      [fitted, `pred = ${scores} > 0.2`, `${scores} > 0.2`],
      [fitted, `p = ${scores}\nroc_auc_score(y_test, p)\nf1_score(y_test, p > 0.2)`, `${scores} > 0.2`],
      [fitted, `p = ${scores}\npred = [int(each > 0.2) for each in p]`, `${scores} > 0.2`],
      [fitted, `pred = pd.Series(${scores}).gt(0.2)`, `${scores} > 0.2`],
      [logged, `pred = numpy.sinh(${labels})`, `numpy.sinh(${labels})`],
      [fitted, `p = ${labels}\ncounts = numpy.unique(p)`, labels],
      [fitted, `pred = numpy.array([5, 7])[${labels}]`, `5 + 2 * ${labels}`],
      [fitted, `p = ${labels}\np.sort()`, labels],
      [fitted, `p1 = ${labels}\n${stump}\np2 = ${labels}`, labels],
      [fitted, `p1 = ${labels}\nmodel.fit(X_train, 1 - y_train)`, labels],
      [fitted, `p1 = ${scores}\n${stump}`, scores, 'y_score'],
    ];
    const jobs = cases.map(([setting, code, wanted, column = 'y_pred']) => {
      const cell = firstCell([start, setting, code]);
      const check = `bool(numpy.allclose(pd.read_csv("p.csv")["${column}"], wanted))`;
      return [newFolder(), [start, setting, `wanted = ${wanted}`, code, cell, check]];
    });
    assert.deepEqual(
      runNotebooks(jobs).map((shown, index) => [cases[index][1], shown]),
      cases.map(([, code]) => [code, true]),
    );
    const { roles } = await engine().audit({ file: join(jobs[7][0], 'p.csv'), options: { findings: false } });
    assert.deepEqual([roles.task, roles.prediction, roles.score], ['binary', 'y_pred', 'proba_1']);
  });

  it('saves the raw features where the code has overwritten them', () => {
    const tools = `from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import *
import pandas as pd
X = pd.DataFrame(values).assign(debt=lambda rows: rows.debt.round(3), owns=amount > 1).astype(float)
X.index = X.index[::-1] * 2
y = pd.Series((amount > 0).astype(int), index=X.index)
wanted = train_test_split(X, random_state=0)[1].reset_index(drop=True)`;
    const both = (name, made) =>
      `${name} = ${made}\nX_train = ${name}.fit_transform(X_train)\nX_test = ${name}.transform(X_test)`;
    const scaled = both('sc', 'StandardScaler()');
    const asArray = `y = y.values\n${split}`;
    const raw = [
      `${split}\n${scaled}`,
      `${asArray}\n${both('sc', 'MinMaxScaler()')}`,
      `sc = RobustScaler()\nX = sc.fit_transform(X)\n${split}`,
      `${asArray}\nsc = StandardScaler().fit(X_train)\nX_test = pd.DataFrame(sc.transform(X_test), columns=X.columns)`,
      `${split}\n${both('fill', 'SimpleImputer()')}\n${scaled}`,
      `${split}\n${both('pca', 'PCA(2)')}`,
      `${split}\n${scaled}\nsc.fit(X_train * 3)`,
      `${split}\nnames = ["age"]\nX_test[names] = StandardScaler().fit_transform(X_test[names])`,
      `${split}\nX_test = (X_test - X_train.mean()) / X_train.std()`,
      `reduced = PCA(2).fit_transform(X)\n${split.replace('(X,', '(reduced,')}`,
    ];
    const transformed = [
      `${asArray}\n${both('pca', 'PCA(2)')}`,
      `${split}\n${both('pca', 'PCA(2)')}\ny_test.reset_index(drop=True, inplace=True)`,
      `${split}\n${both('pca', 'PCA(2)')}\nX = X.sample(frac=1)`,
      `X = scale(X)\n${split}`,
    ];
    const check = 'pd.read_csv("p.csv", float_precision="round_trip").iloc[:, :3].astype(float).equals(wanted)';
    const jobs = [...raw, ...transformed].map((code) => {
      const cells = [start, tools, code, fit('LogisticRegression()'), 'p = model.predict(X_test)'];
      return [newFolder(), [...cells, firstCell(cells), check]];
    });
    assert.deepEqual(runNotebooks(jobs), [...raw.map(() => true), ...transformed.map(() => false)]);
    for (const [, cells] of jobs.slice(raw.length))
      assert.match(cells.at(-2), /# What was transformed by (pca|scale) /);
    assert.doesNotMatch(jobs[0][1].at(-2), /transformed/);
  });

  it('saves the scores that the labels were made from, or says why there are none', () => {
    const booster = 'class booster:\n    predict = lambda rows: model.predict_proba(rows)[:, 1]';
    const three = `${inPandas('numpy.digitize(amount, [-1, 1])')}\n${fit('LogisticRegression()')}`;
    const counts = `${inPandas('numpy.digitize(amount, [-1, 0, 1])')}\n${fit('LinearRegression()')}`;
    const cases = [
      [`${fitted}\n${booster}`, 'pr = booster.predict(X_test)\nlab = numpy.where(pr > 0.5, 1, 0)', ['y_score']],
      [`${fitted}\n${booster}`, 'lab = booster.predict(X_test) > 0.5\nf1_score(y_test, lab)', ['y_score']],
      [
        `${three}\nclass net:\n    predict = model.predict_proba`,
        'pr = net.predict(X_test)\nlab = pr.argmax(1)',
        ['proba_0', 'proba_1', 'proba_2'],
      ],
      [fitted, `p = model.predict_proba(X_test)[:, 1]\npred = p > 0.3\n${stump}`, ['y_score']],
      [counts, 'p = model.predict(X_test)\nlab = p.round()', []],
      [fitted, `pred = model.predict(X_test)\n${stump}`, []],
    ];
    const jobs = cases.map(([setting, code]) => {
      const cell = firstCell([start, setting, code]).replace('(PREDICTED_VALUES)', '(lab)');
      return [newFolder(), [start, setting, code, cell, 'list(pd.read_csv("p.csv").columns[2:])']];
    });
    assert.deepEqual(
      runNotebooks(jobs),
      cases.map(([, , scores]) => ['y_true', 'y_pred', ...scores]),
    );
    assert.deepEqual(
      jobs.map(([, cells]) => /No scores are saved, because later code changes model/.test(cells[3])),
      [false, false, false, false, false, true],
    );
  });

  it('is refused where later code has replaced the predictions or their rows', () => {
    for (const code of [
      `p = model.predict(X_test)\n${stump}\np = model.predict(X_test)`,
      'print(model.predict(X_test))\nfor model in others: pass',
      'p = model.predict(X_test)\nX_test = other',
      `p = model.predict_proba(X_test)[:, 0]\n${stump}`,
    ])
      assert.throws(() => firstCell([fitted, code]), /predictionsReplaced/, code);
  });

  it('stops where the code does not tell which scale is that of the truth', () => {
    const cells = [start, logged, 'p = model.predict(X_test)\nq = numpy.expm1(p)'];
    assert.match(firstCell(cells), /truth: p or q\./);
    assert.match(runNotebooks([[newFolder(), [...cells, firstCell(cells)]]])[0], /NameError: name 'PREDICTED_VALUES'/);
  });

  it('takes nothing else that was made from the predictions for them', () => {
    const scores = 'p = model.predict_proba(X_test)[:, 1]';
    for (const [code, choices] of [
      [`${scores}\nexpected_loss = p * X_test["debt"]`, 'expected_loss or p'],
      [`${scores}\nunsure = numpy.abs(p - 0.5) < 0.1`, 'unsure or p'],
      ['print(numpy.mean(model.predict(X_test) > 100))', '100 or model.predict(X_test)'],
    ]) {
      const cell = firstCell([start, fitted, code]).replaceAll('\n# ', ' ');
      assert.ok(cell.includes('np.ravel(PREDICTED_VALUES)') && cell.includes(choices), cell);
    }
    assert.match(firstCell([fitted, `${scores}\nloss = 9 * p\npred = p > 0.3`]), /"y_pred": np.ravel\(pred\)/);
  });

  it('follows the cell that makes what it saves', () => {
    const placeIn = (...cells) => {
      const scans = scansOf([fitted, ...cells, 'print(1)']);
      return lastNeededBlock(lastCall(scans), scans, 'y_test');
    };
    assert.equal(placeIn('p = model.predict_proba(X_test)[:, 1]', 'print(p)', 'pred = p > 0.3'), 3);
    assert.equal(placeIn('p = model.predict(X_test)', 'print(p)'), 1);
    assert.equal(placeIn('print(model.predict(X_test))'), 1);
  });

  it('writes no truth that a sort or a sample has parted from its rows', () => {
    const jobs = ['X_test = X_test.sample(frac=1)', 'X_test = X_test.sort_values("age")', 'X_test = X_train[:300]'].map(
      (code) => {
        const cells = [start, fitted, code, 'model.predict(X_test)'];
        const scans = scansOf(cells);
        const call = lastCall(scans);
        return [newFolder(), [...cells, savingCell(call, scans, 'p.csv', tracePrediction(call, scans).truths[0])]];
      },
    );
    for (const shown of runNotebooks(jobs)) assert.match(shown, /NameError: name 'TRUE_VALUES'/);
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
