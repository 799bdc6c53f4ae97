import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Draws } from '../../../bench/draws';
import { breakdownOf } from '../../../src/engine/explain/breakdown';
import { heatMapOf } from '../../../src/engine/explain/heat-map';
import { rowPage, worstFirst } from '../../../src/engine/explain/rows';
import { boundStops } from '../../../src/engine/explain/stops';
import { mainConfusion } from '../../../src/engine/findings/describe';
import { SignedMeasure } from '../../../src/engine/measures/families';
import { matchRows } from '../../../src/engine/table/match-rows';
import { RowSet } from '../../../src/engine/table/row-set';
import { measureOf } from '../../support/measures';
import { maskOf, setOf, tableOf } from '../../support/tables';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const draws = new Draws(1);
const drawn = (draw) => Array.from({ length: 2000 }, draw);
const table = tableOf({
  age: drawn(() => (draws.chance(0.05) ? null : 18 + draws.index(60))),
  gain: drawn(() => (draws.chance(0.9) ? 0 : Math.exp(draws.normal(8)))),
  city: drawn(() => (draws.chance(0.05) ? null : `c${Math.floor(40 * draws.uniform() ** 2)}`)),
  at: drawn(() => new Date(Date.UTC(2023, 0, 1 + draws.index(700)))),
});
const dataset = { table, features: table.columns };
const errors = measureOf(drawn(() => draws.pick([0, 0, 1, NaN])));

describe('heat map', () => {
  const subgroups = [
    [
      { column: 'age', gt: 23, le: 41 },
      { column: 'city', in: ['c39', 'c2'] },
    ],
    [
      { column: 'gain', gt: 2500.5 },
      { column: 'at', part: 'weekday', in: ['Saturday', 'Sunday'] },
    ],
    [
      { column: 'at', le: Date.UTC(2023, 4, 17) },
      { column: 'age', missing: true },
    ],
    [
      { column: 'city', in: Array.from({ length: 20 }, (_, index) => `c${2 * index}`) },
      { column: 'gain', le: 0 },
    ],
  ];
  for (const conditions of subgroups) {
    const features = conditions.map(({ column }) => column);
    it(`over ${features}: cells hold the rows of their conditions, wholly inside or outside`, () => {
      const { x, y, cells } = heatMapOf(dataset, errors, conditions, features);
      assert.ok(x.bins.length <= 11 && y.bins.length <= 11);
      assert.equal(sum(cells.flat().map(({ rows }) => rows)), table.rowCount);
      assert.equal(sum(cells.flat().map(({ inside }) => inside)), matchRows(table, conditions).size);
      cells.forEach((line, down) =>
        line.forEach(({ rows, value, inside }, across) => {
          const mask = maskOf(table, [...x.bins[across].conditions, ...y.bins[down].conditions]);
          const defined = errors.statistic.outcomes.filter((outcome, row) => mask[row] && !Number.isNaN(outcome));
          assert.deepEqual([rows, value], [sum(mask), defined.length ? sum(defined) / defined.length : null]);
          assert.ok(inside === 0 || inside === rows);
        }),
      );
    });
  }

  it('has round bins, and one for a very common value', () => {
    const { x, y } = heatMapOf(dataset, errors, [], ['gain', 'at']);
    assert.equal(x.bins[0].label, '= 0');
    for (const { conditions } of x.bins.slice(1, -1)) assert.equal(conditions[0].le % 100, 0);
    for (const { label } of y.bins) assert.match(label, /-01]?$/);
  });
});

describe('bound stops', () => {
  it('ascend, include the present bounds, and exist for ranges only', () => {
    const conditions = [
      { column: 'gain', gt: 2500.5 },
      { column: 'city', in: ['c1'] },
      { column: 'age', le: 30 },
    ];
    const [gain, age, ...others] = boundStops(dataset, conditions);
    assert.deepEqual([age.values, others], [Array.from({ length: 60 }, (_, index) => 18 + index), []]);
    assert.ok(gain.values.includes(2500.5) && gain.values.length > 50 && gain.values.length < 110);
    assert.ok(gain.values.every((value, index) => index === 0 || value > gain.values[index - 1]));
  });
});

describe('breakdown', () => {
  const classified = (classes, truth, predicted) => ({
    target: { kind: 'classes', classes, truth, model: { predicted } },
    roles: { task: 'multiclass' },
  });
  const pets = classified(['cat', 'dog', 'fox'], [0, 0, 1, 1, 2, 2, 2], [0, 1, 2, 2, 0, 0, 2]);
  const mask = setOf([1, 1, 1, 1, 1, 0, 0]);

  it('counts truth against prediction, inside and outside', () => {
    const { inside, rest } = breakdownOf(pets, errors, mask);
    assert.equal(JSON.stringify([inside, rest]), '[[[1,1,0],[0,0,2],[1,0,0]],[[0,0,0],[0,0,0],[1,0,1]]]');
  });

  it('names the main confusion among the rows that the metric counts', () => {
    assert.deepEqual(mainConfusion(pets, measureOf([0, 1, 1, 1, 1, 1, 0]), mask), {
      truth: 'dog',
      prediction: 'fox',
      rows: 2,
    });
    const catRecall = measureOf([1, 0, NaN, NaN, NaN, NaN, NaN], { worse: 'lower' });
    assert.deepEqual(mainConfusion(pets, catRecall, mask), { truth: 'cat', prediction: 'dog', rows: 1 });
  });

  it('keeps the confused classes among many, and loses no row', () => {
    const truth = [...Array(100).keys()];
    const many = classified(truth.map(String), truth, truth.with(90, 77));
    const { classes, others, inside } = breakdownOf(many, errors, RowSet.all(100));
    assert.deepEqual([inside[classes.indexOf('90')][classes.indexOf('77')], sum(inside.flat()), others], [1, 100, 89]);
  });

  it('puts each residual in the bin that its edges say', () => {
    const residual = fc.oneof(
      fc.integer({ min: -30, max: 30 }).map((tenths) => tenths / 10),
      fc.double({ min: -1e18, max: 1e18, noNaN: true }),
    );
    const property = fc.property(fc.array(residual, { minLength: 1, maxLength: 300 }), (model) => {
      const numbers = { roles: {}, target: { kind: 'numbers', model, truth: model.map(() => 0) } };
      const { edges, inside, rest } = breakdownOf(numbers, errors, setOf(model.map((_, row) => row % 2)));
      assert.ok(
        edges.length >= 2 && edges.length <= 35 && edges.every((edge, index) => index === 0 || edge > edges[index - 1]),
      );
      const binOf = (value) => edges.slice(1, -1).filter((edge) => edge < value).length;
      const counts = (side) =>
        inside.map((_, bin) => model.filter((value, row) => row % 2 === side && binOf(value) === bin).length);
      assert.deepEqual([inside, rest], [counts(1), counts(0)]);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('rows', () => {
  it('come worst first in every direction, as a stable sort gives them', () => {
    const outcome = fc.oneof(fc.constantFrom(0, -0, 1, NaN), fc.float({ noDefaultInfinity: true }));
    const harms = { higher: (value) => value, lower: (value) => -value, away: Math.abs };
    const property = fc.property(
      fc.array(fc.tuple(outcome, fc.boolean()), { size: 'medium' }),
      fc.constantFrom(...Object.keys(harms)),
      (rows, worse) => {
        const harm = (row) => (Number.isNaN(rows[row][0]) ? -Infinity : harms[worse](rows[row][0]));
        const expected = [...rows.keys()]
          .filter((row) => rows[row][1])
          .sort((a, b) => (harm(a) < harm(b)) - (harm(a) > harm(b)));
        const mask = setOf(rows.map(([, isInside]) => isInside));
        assert.deepEqual(
          [
            ...worstFirst(
              { target: { kind: 'outcome' } },
              measureOf(
                rows.map(([value]) => value),
                { family: SignedMeasure, worse },
              ),
              mask,
            ),
          ],
          expected,
        );
      },
    );
    fc.assert(property, { seed: 1 });
  });

  it('that tie come most confidently wrong first', () => {
    const [truth, predicted] = [
      [1, 0, 1, 0, 1, 1],
      [0, 1, 0, 0, 1, 0],
    ];
    const orderBy = (model) => {
      const target = { kind: 'classes', positive: 1, truth, model: { predicted, ...model } };
      return [...worstFirst({ target, roles: {} }, measureOf([1, 1, 1, 0, 0, 1]), RowSet.all(6))];
    };
    const score = [0.4, 0.8, 0.05, 0.1, 0.6, NaN];
    const models = [
      { score },
      { score: score.map((chance) => Math.log(chance / (1 - chance))) },
      { probabilities: [score.map((chance) => 1 - chance), score] },
      { confidence: score.map((chance) => Math.max(chance, 1 - chance)) },
    ];
    for (const model of models) assert.deepEqual(orderBy(model), [2, 1, 0, 5, 4, 3]);
    assert.deepEqual(orderBy({}), [0, 1, 2, 5, 3, 4]);
  });

  it('are paged with truth and prediction first and the row numbers of the file', () => {
    const small = {
      table: tableOf({ at: [new Date(0), null, null], guess: ['a', null, 'b'], label: [1.5, 2, 3] }),
      roles: { truth: 'label', prediction: 'guess', score: null },
      fileRows: [4, 6, 9],
    };
    assert.deepEqual(rowPage(small, measureOf([0, NaN, 1]), Uint32Array.of(2, 0, 1), { offset: 1, limit: 5 }), {
      columns: ['label', 'guess', 'at'],
      total: 3,
      offset: 1,
      rows: [
        { row: 5, outcome: 0, cells: ['1.5', 'a', '1970-01-01'] },
        { row: 7, outcome: null, cells: ['2', null, null] },
      ],
    });
  });
});
