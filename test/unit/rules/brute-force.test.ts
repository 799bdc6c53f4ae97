import assert from 'node:assert/strict';
import fc from 'fast-check';
import { kMeansEdges, mostExactValues } from '../../../src/engine/rules/k-means';
import { maskOf } from '../../support/tables';
import { datasetOf, mine, simulate } from './datasets';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const isWithin = (value, { gt = -Infinity, le = Infinity }) => value !== null && value > gt && value <= le;
const rangesOf = (edges) => [...edges, undefined].map((le, bin) => ({ gt: edges[bin - 1], le }));
const keyOf = (conditions, bin) =>
  `${conditions.map(({ column, gt, le, in: values }) => [column, gt, le, values])}>${bin}`;
const assertClose = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-9, `${actual} is not ${expected}`);

function spreadOf(values) {
  const mean = sum(values) / values.length;
  return sum(values.map((value) => (value - mean) ** 2));
}

function leastSpread(sorted, clusters) {
  if (clusters === 1 || sorted.length < 2) return spreadOf(sorted);
  const cuts = sorted.slice(1).map((_, index) => index + 1);
  return Math.min(...cuts.map((cut) => spreadOf(sorted.slice(0, cut)) + leastSpread(sorted.slice(cut), clusters - 1)));
}

const spreadAt = (values, edges) =>
  sum(rangesOf(edges).map((range) => spreadOf(values.filter((value) => isWithin(value, range)))));

describe('k-means edges', () => {
  it('leave the least spread of any partition', () => {
    const values = fc.array(fc.integer({ min: -30, max: 30 }), { minLength: 1, maxLength: 14 });
    const property = fc.property(values, fc.integer({ min: 2, max: 5 }), (values, bins) => {
      const edges = kMeansEdges(Float64Array.from(values), bins);
      assert.equal(edges.length, Math.min(bins, new Set(values).size) - 1);
      assertClose(
        spreadAt(values, edges),
        leastSpread(
          values.toSorted((a, b) => a - b),
          bins,
        ),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('pass over missing and infinite values', () => {
    assert.deepEqual(kMeansEdges(Float64Array.of(NaN, -Infinity, 1, 3, Infinity), 5), [2]);
    assert.deepEqual(kMeansEdges(Float64Array.of(NaN, Infinity), 5), []);
  });

  it('still separate small values beside a huge one', () => {
    assert.deepEqual(kMeansEdges(Float64Array.of(-1e15, 1, 2, 3, 11, 12, 13), 3).slice(1), [7]);
  });

  it('barely move on a column too long to cluster exactly', () => {
    const { predicted } = simulate(mostExactValues, (draw) => ({ predicted: Math.exp(draw.normal()) }));
    const [exact, doubled] = [predicted, predicted.concat(predicted)].map((values) =>
      kMeansEdges(Float64Array.from(values), 5),
    );
    assert.ok(spreadAt(predicted, doubled) < 1.0001 * spreadAt(predicted, exact));
  });
});

function randomData({ seed, rowCount, classes, noise }) {
  const drawRow = (draw) => {
    const [a, b, c] = [draw.below(3), draw.below(9), draw.below(2)];
    const predicted = draw.uniform() < noise ? draw.below(3) : (a + c * Number(b > 4)) % 3;
    const jitter = () => (classes ? 0 : draw.uniform());
    return {
      a: `a${a}`,
      b: draw.uniform() < 0.1 ? null : b,
      c: draw.uniform() < 0.1 ? null : `c${c}`,
      twin: `t${a}`,
      rare: Number(draw.uniform() < 0.1),
      predicted: predicted + jitter(),
      truth: (draw.uniform() < 0.3 ? draw.below(3) : predicted) + jitter(),
      isTest: draw.uniform() < 0.25,
    };
  };
  return { ...simulate(rowCount, drawRow, seed), classes };
}

/** Every combination of conditions, with its rows. */
function everySubgroup({ features, predicted }, { edges }) {
  let subgroups = [{ conditions: [], rows: [...predicted.keys()] }];
  for (const [column, cells] of Object.entries(features)) {
    const own = edges.find((entry) => entry.column === column);
    const choices = own ? rangesOf(own.edges) : [...new Set(cells)].filter(Boolean).map((value) => ({ in: [value] }));
    const narrower = ({ conditions, rows }) =>
      choices.map((choice) => ({
        conditions: [...conditions, Object.assign(choice, { column })],
        rows: rows.filter((row) => (own ? isWithin(cells[row], choice) : cells[row] === choice.in[0])),
      }));
    subgroups = [...subgroups, ...subgroups.flatMap(narrower)];
  }
  return subgroups;
}

function expectedRules(data, result, { support, confidence, maxConditions = Infinity }) {
  const train = (rows) => rows.filter((row) => !data.isTest[row]);
  const subgroups = everySubgroup(data, result);
  return result.target.bins.flatMap(({ consequent }, bin) => {
    const hits = (values, rows) =>
      rows.filter((row) => (data.classes ? values[row] === bin : isWithin(values[row], consequent)));
    const frequent = subgroups
      .map((subgroup) => ({ ...subgroup, bin, hits, count: hits(data.predicted, train(subgroup.rows)).length }))
      .filter(({ count }) => count >= support * result.trainRows - 1e-9)
      .map((rule) => ({ ...rule, share: rule.count / train(rule.rows).length }));
    const isRedundant = (rule) =>
      frequent.some(
        (other) =>
          other !== rule && other.share >= rule.share && other.conditions.every((one) => rule.conditions.includes(one)),
      );
    return frequent.filter(
      (rule) =>
        rule.conditions.length > 0 &&
        rule.conditions.length <= maxConditions &&
        rule.share >= confidence &&
        !isRedundant(rule),
    );
  });
}

describe('rules against brute force', () => {
  const cases = fc.record({
    seed: fc.nat(),
    rowCount: fc.integer({ min: 30, max: 260 }),
    classes: fc.constantFrom(3, undefined),
    noise: fc.constantFrom(0, 0.2, 0.6),
  });
  const settings = fc.record({
    bins: fc.integer({ min: 2, max: 4 }),
    support: fc.constantFrom(0.01, 0.03, 0.07),
    confidence: fc.constantFrom(0.3, 0.7, 0.75, 1),
    maxConditions: fc.constantFrom(undefined, undefined, 1, 2, 5),
    maxCorrelation: fc.constant(1),
  });

  it('are the same rules, with the same figures and coverage', () => {
    let checked = 0;
    const property = fc.property(cases, settings, (spec, options) => {
      const data = randomData(spec);
      const result = mine(data, options);
      const expected = new Map(
        expectedRules(data, result, options).map((rule) => [keyOf(rule.conditions, rule.bin), rule]),
      );
      const keys = result.rules.map((rule) => keyOf(rule.conditions, rule.bin));
      assert.deepEqual(keys.toSorted(), [...expected.keys()].sort());

      const errorAt = (row) =>
        Math.abs(data.classes ? +(data.truth[row] !== data.predicted[row]) : data.truth[row] - data.predicted[row]);
      result.rules.forEach((rule, index) => {
        const { rows: all, hits } = expected.get(keys[index]);
        for (const [figures, isTest] of [
          [rule.train, false],
          [rule.test, true],
        ]) {
          const rows = all.filter((row) => data.isTest[row] === isTest);
          assert.equal(figures?.rows ?? 0, rows.length);
          if (rows.length === 0) continue;
          assert.equal(figures.confidence.prediction, hits(data.predicted, rows).length / rows.length);
          assert.equal(figures.confidence.truth, hits(data.truth, rows).length / rows.length);
          assertClose(figures.error, sum(rows.map(errorAt)) / rows.length);
        }
        assert.equal(sum(maskOf(datasetOf(data).table, rule.conditions)), all.length);
        checked++;
      });

      const trainRowsOf = (key) => expected.get(key).rows.filter((row) => !data.isTest[row]);
      const shareOfRules = (some) => new Set(some.flatMap(trainRowsOf)).size / result.trainRows;
      assertClose(result.coverage, shareOfRules(keys));
      assertClose(
        sum(result.covering.map(({ addedShare }) => addedShare)),
        shareOfRules(result.covering.map(({ rule }) => keys[rule])),
      );
    });
    fc.assert(property, { seed: 2, numRuns: 60 });
    assert.ok(checked > 500);
  });
});
