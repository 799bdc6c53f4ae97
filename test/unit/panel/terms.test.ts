import assert from 'node:assert/strict';
import fc from 'fast-check';
import { layOutTree } from '../../../webview/charts/tree-layout';
import { coverageOf, isSameSubgroup, litNodes, subgroupsUnder } from '../../../webview/state/terms';

const node = (label, conditions, children = [], t = 0) => ({ label, conditions, children, t, value: t });
const age = (bounds) => [{ column: 'age', ...bounds }];
const ages = node(
  '',
  [],
  [
    node('young', age({ le: 30 }), [node('teen', age({ le: 19 })), node('twenties', age({ gt: 19, le: 30 }))]),
    node('older', age({ gt: 30 }), [node('middle', age({ gt: 30, le: 50 })), node('old', age({ gt: 50 }))]),
  ],
);
const litLabels = (conditions) =>
  [...litNodes(ages, conditions)].map(([{ label }, coverage]) => `${label} ${coverage}`);

describe('terms in the panel', () => {
  it('knows a subgroup whatever its order and labels', () => {
    const region = { column: 'region', in: ['EU', 'US'] };
    const relabelled = { column: 'region', in: ['US', 'EU'], label: 'West' };
    assert.ok(isSameSubgroup([...age({ le: 3 }), region], [relabelled, ...age({ le: 3 })]));
    assert.ok(!isSameSubgroup(age({ le: 3 }), age({ gt: 3 })));
    assert.ok(!isSameSubgroup([{ column: 'a', missing: true }], [{ column: 'a', in: ['missing'] }]));
    assert.ok(!isSameSubgroup(undefined, undefined));
  });

  it('judges the coverage of ranges as their values do', () => {
    const bound = fc.option(fc.integer({ min: 0, max: 6 }), { nil: undefined });
    const range = fc.record({ gt: bound, le: bound }).filter(({ gt = -Infinity, le = Infinity }) => gt < le);
    const valuesIn = ({ gt = -Infinity, le = Infinity }) => [0, 1, 2, 3, 4, 5, 6, 7].filter((x) => gt < x && x <= le);
    const agrees = (inner, outer) => {
      const shared = valuesIn(inner).filter((value) => valuesIn(outer).includes(value)).length;
      const expected = shared === 0 ? 'none' : shared === valuesIn(inner).length ? 'whole' : 'part';
      assert.equal(coverageOf(age(inner), age(outer)), expected);
    };
    fc.assert(fc.property(range, range, agrees), { seed: 1, numRuns: 500 });
  });

  it('lights the widest node inside a subgroup, and a leaf that its bound cuts through', () => {
    assert.deepEqual(litLabels(age({ le: 30 })), ['young whole']);
    assert.deepEqual(litLabels(age({ le: 41 })), ['young whole', 'middle part']);
    assert.deepEqual(litLabels([{ column: 'income', le: 30 }]), []);
  });

  it('finds the subgroups under a node, also on another column of its hierarchy', () => {
    const [state, city] = [[{ column: 'state', in: ['TX'] }], [{ column: 'city', in: ['Austin'] }]];
    const subgroups = [city, state, [{ column: 'city', in: ['Reno'] }]].map((conditions) => ({ conditions }));
    assert.deepEqual(subgroupsUnder(node('TX', state, [node('Austin', city)]), subgroups), subgroups.slice(0, 2));
  });
});

describe('tree layout', () => {
  const labelsOf = (root, origin, depth, mustShow = () => false) =>
    layOutTree({ root, origin }, { depth, toggled: new Map(), extra: new Map(), mustShow, opensToShown: true })
      .leaves()
      .map(({ data }) => data.node?.label ?? `${data.hidden} more`);

  it('opens as deep as there is room, and on to a lit node', () => {
    assert.deepEqual(labelsOf(ages, 'tree', 1), ['young', 'older']);
    assert.deepEqual(
      labelsOf(ages, 'tree', 1, ({ label }) => label === 'old'),
      ['young', 'middle', 'old'],
    );
  });

  it('draws the ten most marked of many values, and any that is lit', () => {
    const cities = node(
      '',
      [],
      Array.from({ length: 5000 }, (_, index) => node(`c${index}`, [], [], index)),
    );
    const labels = labelsOf(cities, 'values', 1, ({ label }) => label === 'c3');
    assert.deepEqual([labels[0], ...labels.slice(-3)], ['c4999', 'c4990', 'c3', '4989 more']);
  });
});
