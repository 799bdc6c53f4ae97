import assert from 'node:assert/strict';
import { Draws } from '../../../bench/draws';
import { axesOf } from './outline';

function cellsOf(rowCount, drawRow, seed = 1) {
  const draws = new Draws(seed);
  const rows = Array.from({ length: rowCount }, (_, row) => drawRow(draws, row));
  const cell = (name, value) => (value === null ? null : `${name}x${value}`);
  return Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => cell(name, row[name]))]));
}

const familiesOf = (cells, settings) =>
  [
    ...new Set(
      axesOf(cells, settings)
        .filter((axis) => axis.parent)
        .map((axis) => axis.family),
    ),
  ].sort();

const places = (dirt) => (draws) => {
  const city = draws.index(60);
  const state = draws.chance(dirt) ? draws.index(12) : city % 12;
  return { state, plan: draws.index(4), country: city % 3, city };
};

describe('dependencies between columns', () => {
  it('chains city, state and country, and maps each value to its usual parent', () => {
    const [state, plan, country, city] = axesOf(cellsOf(6000, places(0.02)));
    assert.deepEqual(
      [state, country, city].map((axis) => axis.family),
      Array(3).fill('country › state › city'),
    );
    assert.deepEqual([city.parent.feature, state.parent.feature, country.parent], ['state', 'country', undefined]);
    assert.deepEqual([plan.family, plan.origin, country.origin], ['plan', 'values', 'dependency']);
    city.feature.levels.slice(1).forEach((level, index) => {
      assert.equal(state.feature.levels[city.parent.codeOf[index + 1]], `statex${level.slice(5) % 12}`);
    });
  });

  it('finds a dirty chain at any size and seed', () => {
    for (let seed = 1; seed <= 20; seed++)
      assert.deepEqual(familiesOf(cellsOf(500 * seed, places(0.01), seed)), ['country › state › city']);
  });

  it('finds the parent of very many values, and one with gaps', () => {
    const cells = cellsOf(60_000, (draws) => {
      const shop = draws.index(20_000);
      return { shop, town: draws.chance(0.1) ? null : shop % 500 };
    });
    assert.deepEqual(familiesOf(cells), ['town › shop']);
  });

  const unrelated = {
    'a nearly constant column': (draws) => ({ city: draws.index(50), flag: +draws.chance(0.02) }),
    'a nearly unique column': (draws, row) => ({
      name: row - (row % 40 === 1 ? 1 : 0),
      side: (row >> 1) % 2,
      other: draws.index(3),
    }),
    'two mostly empty columns': (draws, row) => ({
      a: row % 2 ? draws.index(9) : null,
      b: row % 2 ? null : draws.index(3),
    }),
    'a strong association': (draws) => {
      const job = draws.index(10);
      return { job, sex: draws.chance(0.9) ? job % 2 : draws.index(2) };
    },
    'exceptions that would make a subgroup': (draws) => {
      const billed = draws.index(6);
      return { billed, shipped: billed === 0 && draws.chance(0.12) ? 1 : billed % 3 };
    },
  };
  for (const [title, drawRow] of Object.entries(unrelated))
    it(`sees no hierarchy in ${title}`, () => assert.deepEqual(familiesOf(cellsOf(5000, drawRow)), []));

  it('keeps two parents of one child, and two children of one parent, free to combine', () => {
    const twoParents = cellsOf(3000, (draws) => {
      const product = draws.index(70);
      return { product, brand: product % 7, aisle: product % 5 };
    });
    const twoChildren = cellsOf(3000, (draws) => {
      const country = draws.index(3);
      return { country, city: country + 3 * draws.index(9), carrier: country + 3 * draws.index(3) };
    });
    assert.deepEqual(familiesOf(twoParents), ['brand › product']);
    assert.deepEqual(familiesOf(twoChildren), ['country › carrier']);
  });

  it('decides the same in any order of rows and columns, ties included', () => {
    const cells = cellsOf(5000, places(0.01));
    for (const state of ['statex7', 'statex2']) {
      for (const [name, value] of Object.entries({ city: 'tied', state, plan: null, country: null }))
        cells[name].push(value);
    }
    const turned = Object.fromEntries(
      Object.entries(cells)
        .map(([name, values]) => [name, values.toReversed()])
        .reverse(),
    );
    for (const table of [cells, turned]) {
      const { city, state } = Object.fromEntries(axesOf(table).map((axis) => [axis.feature.name, axis]));
      assert.equal(city.family, 'country › state › city');
      assert.equal(state.feature.levels[city.parent.codeOf[city.feature.levels.indexOf('tied')]], 'statex2');
    }
  });

  it('is left out of the published method', () => {
    assert.deepEqual(familiesOf(cellsOf(2000, places(0)), { published: true }), []);
  });
});
