import assert from 'node:assert/strict';
import { chooseMeasure } from '../../../src/engine/measures/choose-measure';
import { Measure } from '../../../src/engine/measures/measure';
import { metricTable } from '../../../src/engine/measures/metric-table';
import { resolveDataset } from '../../../src/engine/roles/resolve';
import { RowSet } from '../../../src/engine/table/row-set';
import { setOf, tableOf } from '../../support/tables';
import { asked, assertClose, inputOf, overall, refusalOf, resolve } from '../roles/fixtures';

// Three true positives, two false negatives, one false positive and four true negatives.
const binary = {
  y_true: [1, 1, 1, 1, 1, 0, 0, 0, 0, 0],
  y_pred: [1, 1, 1, 0, 0, 1, 0, 0, 0, 0],
  y_score: [0.9, 0.8, 0.6, 0.4, 0.2, 0.7, 0.4, 0.3, 0.1, 0.1],
};
const classes = {
  y_true: ['a', 'a', 'b', 'c'],
  y_pred: ['a', 'b', 'b', 'a'],
  prob_a: [0.7, 0.3, 0.1, 0.5],
  prob_b: [0.2, 0.6, 0.8, 0.1],
  prob_c: [0.1, 0.1, 0.1, 0.4],
};
const numbers = { y_true: [10, 20, 0, -4], y_pred: [12, 15, 1.5, -5] };
const searches = { query_id: [...'aaaabbbb'], relevance: [0, 2, 0, 0, 3, 1, 0, 0], score: [9, 5, 2, 1, 4, 3, 2, 1.5] };
const outcomesOf = (dataset, options = {}) => [...chooseMeasure(dataset, options).measure.statistic.outcomes];
const valuesOf = (cells, options) => outcomesOf(resolve(cells, options), options);

// prettier-ignore
const expected = [
  ['two classes', binary, {}, {
    error: 3 / 10, accuracy: 7 / 10, fpr: 1 / 5, fnr: 2 / 5, recall: 3 / 5, specificity: 4 / 5, precision: 3 / 4,
    fdr: 1 / 4, for: 2 / 6, 'selection-rate': 4 / 10, brier: 1.97 / 10, calibration: -0.5 / 10,
    'log-loss': -Math.log(0.9 * 0.8 * 0.6 * 0.4 * 0.2 * 0.3 * 0.6 * 0.7 * 0.9 * 0.9) / 10, 'top-k': 0.1, exposure: 0.4543559338,
    f1: 6 / 9, 'balanced-accuracy': 0.7, auc: 19.5 / 25, 'pr-auc': (1 + 1 + 3 / 4 + 4 / 6 + 5 / 8) / 5,
  }],
  ['many classes', classes, {}, {
    error: 2 / 4, accuracy: 2 / 4, 'log-loss': -Math.log(0.7 * 0.3 * 0.8 * 0.4) / 4, brier: (0.14 + 0.86 + 0.06 + 0.62) / 4,
    calibration: (2.6 - 2) / 4, f1: (1 / 2 + 2 / 3 + 0) / 3, 'balanced-accuracy': (1 / 2 + 1 + 0) / 3,
  }],
  ['numbers', { ...numbers, q10: [9, 14, 1, -6], q90: [13, 19, 2, -3] }, {}, {
    mae: 9.5 / 4, mse: 32.25 / 4, rmse: Math.sqrt(32.25 / 4), bias: -2.5 / 4, mape: (0.2 + 0.25 + 0.25) / 3, wape: 9.5 / 34,
    coverage: 2 / 4, pinball: (0.1 + 0.6 + 0.9 + 0.2 + 9.5 / 2 + 0.3 + 0.9 + 0.2 + 0.1) / 12,
  }],
  ['queries', searches, {}, {
    ndcg: (1 / Math.log2(3) + 1) / 2, mrr: (1 / 2 + 1) / 2, 'top-k': 1 / 4, exposure: (1 + 1 / Math.log2(3) + 1 / 2 + 1 / Math.log2(5)) / 4,
  }],
  ['a column', { late: ['yes', 'no', 'no', null] }, { outcome: 'late' }, { outcome: 1 / 3 }],
];

describe('metrics', () => {
  it('refuses outcomes whose squares would overflow or vanish', () => {
    const scaled = (factor) => ({ ...numbers, y_pred: numbers.y_pred.map((value) => value * factor) });
    const named = { truth: 'y_true', prediction: 'y_pred', task: 'regression' };
    for (const metric of ['mae', 'mse', 'bias'])
      assert.match(refusalOf(() => valuesOf(scaled(-1e160), { ...named, metric })).message, /too large to test/);
    assert.match(refusalOf(() => valuesOf(scaled(1e-200), { outcome: 'y_pred' })).message, /too small to test/);
    assert.equal(valuesOf(scaled(1e-20), { outcome: 'y_pred' }).length, 4);
  });
  for (const [title, cells, options, values] of expected)
    it(`has the worked values for ${title}, and offers no others`, () => {
      const dataset = resolve(cells, options);
      for (const [metric, value] of Object.entries(values)) assertClose(overall(dataset, metric), value);
      assert.deepEqual(
        chooseMeasure(dataset, {})
          .metric.available.map(({ name }) => name)
          .sort(),
        Object.keys(values).sort(),
      );
    });

  it('has a worked value for every entry', () => {
    assert.deepEqual(
      metricTable.filter(({ name }) => !expected.some(([, , , values]) => name in values)),
      [],
    );
  });
  it('sets one class against the rest', () => {
    const dataset = resolve(classes, { positive: 'b' });
    assert.deepEqual(
      ['error', 'precision', 'recall'].map((metric) => overall(dataset, metric)),
      [1 / 4, 1 / 2, 1],
    );
    assertClose(overall(dataset, 'brier'), (0.04 + 0.36 + 0.04 + 0.01) / 4);
    assert.deepEqual(
      asked('positive', () => valuesOf(classes, { metric: 'recall' })),
      ['a', 'b', 'c'],
    );
  });
  it('takes other spellings of a name', () => {
    const names = ['LogLoss', 'log_loss', 'false_positive_rate', 'TPR', 'topk', 'brier-score'];
    assert.deepEqual(
      names.map((metric) => chooseMeasure(resolve(binary), { metric }).metric.name),
      ['log-loss', 'log-loss', 'fpr', 'recall', 'top-k', 'brier'],
    );
  });
  it('leaves undefined what is undefined, and keeps the rest finite', () => {
    assert.equal(overall(resolve({ ...binary, y_pred: Array(10).fill(0) }), 'precision'), null);
    assert.deepEqual(valuesOf(numbers, { metric: 'mape' }), [0.2, 0.25, NaN, 0.25]);
    const [certain, unknown] = valuesOf(
      { ...binary, y_score: binary.y_score.with(0, 0).with(1, null) },
      { metric: 'log-loss' },
    );
    assert.deepEqual([Math.round(certain), unknown], [35, NaN]);
  });
  it('refuses a metric that does not fit, with those that do', () => {
    assert.match(
      refusalOf(() => valuesOf(numbers, { metric: 'fpr' })).message,
      /"fpr" does not fit.*mae, mse, rmse, bias, mape, wape, pinball\.$/,
    );
    assert.match(refusalOf(() => valuesOf(binary, { metric: 'gini' })).message, /no metric "gini".*error, accuracy/);
    const tenths = { ...binary, y_score: binary.y_score.map((score) => score * 10) };
    assert.match(refusalOf(() => valuesOf(tenths, { metric: 'brier' })).message, /between 0 and 1/);
  });
  it('ranks with no truth; tied rows share their places', () => {
    const ranking = { group: ['a', 'b', 'a', 'b'], score: [7, 30, 7, 2] };
    assert.deepEqual(valuesOf(ranking, { metric: 'top-k', topK: 2 }), [0.5, 1, 0.5, 0]);
    const tied = (1 / Math.log2(3) + 1 / 2) / 2;
    assert.deepEqual(valuesOf(ranking, { metric: 'exposure' }), [tied, 1, tied, 1 / Math.log2(5)]);
    assert.deepEqual(
      valuesOf({ group: ranking.group, rank: [2, 1, 3, 4] }, { metric: 'top-k', topK: 1 }),
      [0, 1, 0, 0],
    );
  });
  it('gives a selection rate with no truth', () => {
    assert.deepEqual(valuesOf({ y_pred: binary.y_score }, { metric: 'selection-rate' }), binary.y_pred);
    assert.deepEqual(valuesOf({ y_pred: binary.y_pred }, { metric: 'selection-rate' }), binary.y_pred);
  });
  it("audits any column, and keeps a model's columns out of the features", () => {
    const latency = [5, 9, 2, 7, 7, 3, 8, 1, 4, 6.5];
    const dataset = resolve({ ...binary, latency, host: [...'aabbaabbab'] }, { outcome: 'latency' });
    const { measure, metric } = chooseMeasure(dataset, {});
    assert.deepEqual(
      [outcomesOf(dataset), measure.constructor, metric.title, dataset.roles.features],
      [latency, Measure, 'Mean latency', ['host']],
    );
    assert.deepEqual(
      asked('positive', () => resolve(classes, { outcome: 'y_true' })),
      ['a', 'b', 'c'],
    );
    assert.deepEqual(valuesOf(classes, { outcome: 'y_true', positive: 'a' }), [1, 1, 0, 0]);
  });
});

describe('a comparison', () => {
  const old = [1, 0, 1, 1, 0, 0, 0, 0, 1, 0];

  it("is the model's outcome less the baseline's, row by row", () => {
    const { measure } = chooseMeasure(resolve({ ...binary, old }, { baseline: 'old' }), { metric: 'fnr' });
    assert.deepEqual([...measure.statistic.outcomes], [0, -1, 0, 1, 0, ...Array(5).fill(NaN)]);
    assert.deepEqual(measure.contrast(setOf([1, 1, 1, 0, 1, 1, 0, 0, 0, 0])).sides, { model: 0.25, baseline: 0.5 });
  });
  it('reads the baseline from a second file, under the same name or another', () => {
    for (const other of [
      { y_pred: old },
      { y_true: binary.y_true, prediction: old.map((code) => ['no', 'yes'][code]) },
    ]) {
      const dataset = resolveDataset(inputOf(binary, { baselineTable: tableOf(other) }), {}, 'audit');
      assert.deepEqual(outcomesOf(dataset), [0, -1, 0, 1, 0, 1, 0, 0, -1, 0]);
    }
  });
  it('refuses a second file whose truth is another', () => {
    const baselineTable = tableOf({ y_true: binary.y_true.toReversed(), y_pred: old });
    assert.match(
      refusalOf(() => resolveDataset(inputOf(binary, { baselineTable }), {}, 'audit')).message,
      /"y_true" differs/,
    );
  });
  it('compares scores, on the rows that both models have', () => {
    const options = { baseline: 'before', metric: 'brier' };
    const dataset = resolve(
      { ...binary, y_score: binary.y_score.with(0, null), before: Array(10).fill(0.5).with(1, null) },
      options,
    );
    const { measure } = chooseMeasure(dataset, options);
    const values = measure.statistic.outcomes;
    const baselineOn = (wanted) => measure.contrast(RowSet.where(9, (row) => row === wanted)).sides.baseline;
    assert.deepEqual([dataset.skippedRows, values[0], baselineOn(0), baselineOn(1)], [1, NaN, null, 0.25]);
    assertClose(values[1], 0.16 - 0.25);
  });
  it('takes each model on its own rows, and a signed metric by its size', () => {
    const comparisonOn = (cells, metric) => {
      const { model, baseline, difference } = chooseMeasure(resolve(cells, { baseline: 'old' }), {
        metric,
      }).measure.comparison();
      return [model, baseline, difference.value];
    };
    assert.deepEqual(comparisonOn({ ...binary, old: old.with(8, 0) }, 'precision'), [3 / 4, 1, -1 / 4]);
    assert.deepEqual(comparisonOn({ ...numbers, old: [12, 21, 1, -3] }, 'bias'), [-2.5 / 4, 5 / 4, -2.5 / 4]);
  });
});
