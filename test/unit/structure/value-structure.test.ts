import assert from 'node:assert/strict';
import fc from 'fast-check';
import { levelTerm } from '../../../src/engine/features/level-conditions';
import { holdsAddresses } from '../../../src/engine/table/value-structure';
import { maskOf, tableOf } from '../../support/tables';
import { axesOf, outline } from './outline';

const cases = [
  [
    'prefix',
    'job',
    'MGR-Sales,MGR-Human Resources,ENG-Civil,ENG-Mining/Oil,Other',
    'ENG(ENG-Civil, ENG-Mining/Oil) MGR(MGR-Human Resources, MGR-Sales)',
  ],
  ['prefix', 'sku', 'id_a_1,id_a_2,id_b_1,id_b_2', 'id_a(id_a_1, id_a_2) id_b(id_b_1, id_b_2)'],
  ['prefix', 'icd', 'E11.9,E11.2,E10.1,I10', 'E(E11(E11.2, E11.9), E10.1)'],
  ['prefix', 'car', 'Kia Rio,Kia Soul,Ford Ka,Ford Focus', 'Ford(Ford Focus, Ford Ka) Kia(Kia Rio, Kia Soul)'],
  ['prefix', 'naics', '5411,5412,5221,3111', '5*(541*(5411, 5412), 5221)'],
  ['path', 'page', '/a/x/1,/a/x/2,/a/y,/a,/b/z', '/a(/a/x(/a/x/1, /a/x/2), /a, /a/y)'],
  ['path', 'url', 'https://a.org/x,https://a.org/y,https://b.org/x', 'https://a.org(https://a.org/x, https://a.org/y)'],
  ['path', 'file', 'C:\\a\\1,C:\\a\\2,C:\\b\\1', 'C:\\a(C:\\a\\1, C:\\a\\2)'],
  ['path', 'aisle', 'Home > Bath,Home > Bed,Toys > Cars', 'Home(Home > Bath, Home > Bed)'],
  [
    'ip',
    'host',
    '10.1.1.5,10.1.1.6,10.1.2.5,10.11.1.5,9.1.1.5,unknown',
    '10.*(10.1.*(10.1.1.*(10.1.1.5, 10.1.1.6), 10.1.2.5), 10.11.1.5)',
  ],
  ['ip', 'host', '2001:db8:1::1,2001:db8:2::1,2a00:1:1::1', '2001:db8:*(2001:db8:1::1, 2001:db8:2::1)'],
  ['postal', 'where', '02139,02138,02215-1234,94110', '02*(0213*(02138, 02139), 02215-1234)'],
  ['postal', 'zip', '2139,02138,21390', '0213*(02138, 2139)'],
  ['postal', 'where', 'SW1A 1AA,SW1A 2AB,SW19 5AE,S1 2HE', 'SW(SW1A(SW1A 1AA, SW1A 2AB), SW19 5AE)'],
  ['postal', 'postcode', 'N1,N10,NW1', 'N(N1, N10)'],
  ['postal', 'where', 'K1A 0B1,K1A0A9,K2P 1L4,M5V 3L9', 'K*(K1A*(K1A 0B1, K1A0A9), K2P 1L4)'],
  ['values', 'state', 'New York,New Mexico,North Dakota,Ohio,Texas', ''],
  ['values', 'band', '10-20,20-30,30-40,N/A', ''],
  ['values', 'code', 'A11,A12,A13', ''],
];

describe('structure in values', () => {
  for (const [origin, name, values, expected] of cases) {
    it(`${origin}: ${values}`, () => {
      const [axis] = axesOf({ [name]: [...values.split(','), null] });
      assert.deepEqual([axis.origin, outline(axis)], [origin, expected]);
    });
  }

  it('reads numbers as postal codes by the name of their column only', () => {
    const codes = [2139, 2138, 21390, 94110, null];
    const cells = { homeZipCode: codes, price: codes, zip_population: codes, zip: [1.5, 200, 300, 400, 500] };
    const [axis, ...others] = axesOf(cells);
    assert.deepEqual([axis.feature.name, outline(axis), others], ['homeZipCode', '0213*(2138, 2139)', []]);
    assert.deepEqual([...maskOf(tableOf(cells), levelTerm(axis, axis.groups[0].codes))], [1, 1, 0, 0, 0]);
  });

  it('tells addresses from ids and free text where no two values are equal', () => {
    const holds = (textAt) => holdsAddresses({ name: 'x', textAt, rowCount: 250 });
    const addresses = [(row) => `10.0.0.${row}`, (row) => `/shop/${row}`, (row) => `94110-${1000 + row}`];
    const others = [(row) => `0${1000 + row}`, (row) => `user-${row}`, (row) => `good and/or bad ${row}`, () => null];
    assert.deepEqual([addresses.map(holds), others.map(holds)], [Array(3).fill(true), Array(4).fill(false)]);
  });

  it('infers nothing in the published method', () => {
    const cells = {
      job: ['a-1', 'a-2', 'b-1'],
      zip: [10001, 10002, 94110],
      day: [0, 1e10, 1e11].map((time) => new Date(time)),
    };
    assert.deepEqual(
      axesOf(cells, { published: true }).map((axis) => [axis.origin, axis.groups]),
      [['values', []]],
    );
  });

  it('gives a proper tree, whatever the values and their order', () => {
    const value = fc
      .string({ unit: fc.constantFrom(...'ab1-/. '), minLength: 1, maxLength: 6 })
      .filter((text) => text === text.trim());
    const check = (groups, codes) => {
      const held = groups.flatMap((group) => group.codes);
      assert.equal(new Set(held).size, held.length);
      assert.ok(held.every((code) => codes.includes(code)));
      for (const group of groups) {
        assert.ok(group.codes.length > 1 && group.codes.length < codes.length && group.label !== '');
        check(group.children, group.codes);
      }
    };
    const property = fc.property(fc.uniqueArray(value, { minLength: 1, maxLength: 30, size: 'max' }), (values) => {
      const [axis] = axesOf({ values });
      check(
        axis.groups,
        values.map((_, index) => index + 1),
      );
      assert.equal(outline(axesOf({ values: values.toReversed() })[0]), outline(axis));
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe('calendar axes', () => {
  const hour = 3_600_000;
  const every = (step, length) => Array.from({ length }, (_, index) => new Date(Date.UTC(2023, 0, 1) + index * step));
  const partsOf = (dates) => axesOf({ at: [...dates, null] }).map((axis) => axis.part);

  it('offers only the parts that say something of their own', () => {
    assert.deepEqual(partsOf(every(7 * hour, 1500)), ['month', 'weekday', 'hour']);
    assert.deepEqual(partsOf(every(24 * hour, 100)), ['weekday']);
    assert.deepEqual(partsOf(every(hour, 100)), ['hour']);
    assert.deepEqual(partsOf(every(7 * 24 * hour, 100)), ['month']);
    assert.deepEqual(partsOf(Array.from({ length: 30 }, (_, month) => new Date(Date.UTC(2020, month)))), ['month']);
    assert.deepEqual(partsOf(Array.from({ length: 30 }, (_, year) => new Date(Date.UTC(1990 + year, 0)))), []);
  });

  it('groups quarters, the weekend and times of day, each part in a family of its own', () => {
    const axes = axesOf({ at: every(7 * hour, 1500) });
    assert.deepEqual(
      axes.map((axis) => axis.family),
      ['at (month)', 'at (weekday)', 'at (hour)'],
    );
    assert.match(outline(axes[0]), /Q4\(October, November, December\)$/);
    assert.match(outline(axes[1]), /weekend\(Saturday, Sunday\)$/);
    assert.match(outline(axes[2]), /^night \(0–5\)\(0, 1, 2, 3, 4, 5\)/);
  });
});
