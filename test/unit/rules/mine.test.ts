import assert from 'node:assert/strict';
import { binTarget } from '../../../src/engine/rules/binned-target';
import { correlatedColumns } from '../../../src/engine/rules/correlation';
import { buildItems } from '../../../src/engine/rules/items';
import { mineBins } from '../../../src/engine/rules/mine-bins';
import { describeConditions } from '../../../src/model/notation';
import { say } from '../../../src/present/say';
import { allRows, numberColumn } from '../../support/tables';
import { said } from '../../support/wording';
import { datasetOf, mine, simulate } from './datasets';

const silent = () => {};
const sentences = ({ rules, target }) =>
  rules.map(({ conditions, bin }) => `${describeConditions(conditions)} => ${target.bins[bin].label}`);
const noisy = (columns) => (draw) => {
  const features = Object.fromEntries(Array.from({ length: columns }, (_, index) => [`x${index}`, draw.below(3)]));
  const predicted = +(features.x0 + features.x1 + features.x2 + draw.normal() > 3);
  return { ...features, predicted, truth: draw.uniform() < 0.1 ? 1 - predicted : predicted };
};

describe('mining rules', () => {
  it('keeps exact bounds, and words them with the shortest that select the same rows', () => {
    const result = mine(
      { features: { size: [1.21, 1.33, 1.47, 8.05, 9.9, 9.96] }, predicted: [10.5, 11, 12, 95, 96, 99] },
      { bins: 2 },
    );
    assert.deepEqual(sentences(result), ['size ≤ 5 => predicted ≤ 50', 'size > 5 => predicted > 50']);
    assert.equal(result.rules[0].conditions[0].le.toFixed(6), '5.320000');
  });

  it('bins dates and words them as dates', () => {
    const when = ['2023-11-05', '2023-11-20', '2024-02-10', '2024-03-01'].map((day) => new Date(day));
    const result = mine({ features: { when }, predicted: [0, 0, 1, 1], classes: 2 }, { bins: 2 });
    assert.deepEqual(sentences(result), ['when ≤ 2024-01-01 => class 0', 'when > 2024-01-01 => class 1']);
  });

  it('leaves rules unclassified with no truth, or for a ranking, and says so', () => {
    const data = simulate(500, noisy(3));
    for (const given of [
      { ...data, truth: undefined },
      { ...data, task: 'ranking' },
    ]) {
      const { rules, notices, error } = mine(given);
      assert.ok(
        rules.length > 0 && rules.every(({ pattern, learned, train }) => (pattern ?? learned ?? train.error) === null),
      );
      assert.deepEqual(error, { train: null, test: null });
      assert.match(said(notices), /come from all rows.*\n.*not classified/);
    }
  });

  it('gives the same rules for reordered rows and columns', () => {
    const data = { ...simulate(900, noisy(6)), classes: 2 };
    const features = Object.fromEntries(
      Object.entries(data.features)
        .reverse()
        .map(([name, cells]) => [name, cells.toReversed()]),
    );
    const turned = mine({ ...data, features, predicted: data.predicted.toReversed(), truth: data.truth.toReversed() });
    const straight = mine(data);
    for (const rule of turned.rules) rule.conditions.reverse();
    assert.deepEqual([turned.rules, turned.covering], [straight.rules, straight.covering]);
  });

  it('names settings that do give a rule where there is none', () => {
    const data = { ...simulate(2000, noisy(3)), classes: 2 };
    for (const options of [{ support: 0.15, confidence: 0.99 }, { support: 0.6 }, { support: 0.6, confidence: 1 }]) {
      const { rules, summary } = mine(data, options);
      assert.deepEqual(rules, []);
      const remedy = Object.fromEntries(
        [...say(summary).matchAll(/--(\w+) ([\d.]*\d)/g)].map(([, name, value]) => [name, +value]),
      );
      assert.ok(mine(data, { ...options, ...remedy }).rules.length > 0, summary);
    }
  });

  it('says why there can be no rule', () => {
    assert.match(say(mine({ features: {}, predicted: [1, 2], truth: [1, 2] }).summary), /no features/);
    assert.match(
      say(mine({ features: { x: [1, 2] }, predicted: [3, 3], truth: [1, 2] }).summary),
      /same for every row/,
    );
    assert.match(say(mine({ features: { x: [1, 1] }, predicted: [1, 2], truth: [1, 2] }).summary), /No condition/);
  });
});

describe('correlated features', () => {
  it('drops the later one, by its absolute correlation over the rows that have both', () => {
    const data = simulate(300, (draw, row) => {
      const first = draw.normal();
      return { first, free: draw.normal(), second: row % 3 ? 1e9 - first : null, predicted: first };
    });
    const { dropped, edges, notices } = mine(data);
    assert.deepEqual(dropped, [{ column: 'second', correlatedWith: 'first', correlation: -1 }]);
    assert.deepEqual(
      edges.map(({ column }) => column),
      ['first', 'free'],
    );
    assert.match(said(notices), /second \(r = -1 with first\)/);
    assert.deepEqual(mine(data, { maxCorrelation: 1 }).dropped, []);
  });

  it('finds them in a wide table, also where one shared outlier is the cause', () => {
    const { features } = simulate(1000, (draw) =>
      Object.fromEntries(Array.from({ length: 400 }, (_, index) => [`x${index}`, draw.normal()])),
    );
    features.x300 = features.x300.map((value, row) => 0.6 * value + features.x7[row]);
    features.x20[501] = features.x350[501] = 1000;
    const columns = Object.entries(features).map(([name, values]) => numberColumn(name, values));
    const dropped = correlatedColumns(columns, allRows(1000), 0.8, silent);
    assert.deepEqual(
      dropped.map(({ column, correlatedWith }) => `${column}~${correlatedWith}`),
      ['x300~x7', 'x350~x20'],
    );
  });
});

describe('limits on mining', () => {
  const dataset = datasetOf({ ...simulate(2000, noisy(10)), classes: 2 });
  const rows = allRows(2000);
  const { trees } = buildItems(dataset.features, rows, { bins: 5, maxCorrelation: 1, leastRows: 10 }, silent);
  const within = (limits) => {
    const unlimited = { leastRows: 10, confidence: 0.75, maxLength: Infinity, budget: Infinity, capacity: 1e6 };
    return mineBins(trees, binTarget(dataset, rows, 5).predicted, rows, { ...unlimited, ...limits }, silent);
  };
  const keysOf = ({ rules }, longest = Infinity) =>
    rules
      .filter(({ items }) => items.length <= longest)
      .map(({ items, bin }) => `${items}>${bin}`)
      .sort();

  for (const [name, limits] of Object.entries({ work: { budget: 1e6 }, memory: { capacity: 400 } })) {
    it(`is complete up to the reported length, and has no redundant rule, when ${name} runs out`, () => {
      const [whole, limited] = [within({}), within(limits)];
      assert.deepEqual([whole.budgetReached, limited.budgetReached], [false, true]);
      assert.ok(limited.exactUpTo >= 1 && limited.rules.length <= (limits.capacity ?? whole.rules.length - 1));
      assert.deepEqual(keysOf(limited, limited.exactUpTo), keysOf(whole, limited.exactUpTo));
      assert.ok(keysOf(limited).length > keysOf(limited, limited.exactUpTo).length);
      const all = new Set(keysOf(whole));
      assert.deepEqual(
        keysOf(limited).filter((key) => !all.has(key)),
        [],
      );
    });
  }
});
