import assert from 'node:assert/strict';
import { Draws } from '../../../bench/draws';
import { nodesUnder } from '../../../src/model/hierarchy';
import { bare } from '../../support/assertions';
import { auditTable } from '../../support/audit-table';
import { tableOf } from '../../support/tables';
import { assertClose } from '../../support/assertions';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const factorial = (count) => (count < 2 ? 1 : count * factorial(count - 1));

/** Rows as objects, with an `outcome` that is null on some. */
function randomRows(seed, isYesNo) {
  const draws = new Draws(seed);
  return Array.from({ length: 60 + draws.index(120) }, () => {
    const row = { a: draws.index(12), b: Math.round(10 * draws.normal()) / 4, c: draws.pick(['x', 'y', 'z']) };
    const lift = 0.3 * (row.a > 7) + 0.2 * (row.c === 'x');
    const wrong = isYesNo ? Number(draws.chance(0.2 + lift)) : lift + draws.uniform();
    return { ...row, outcome: draws.chance(0.15) ? null : wrong };
  });
}

/** A row with no outcome has a truth of 0, on which the false-negative rate and the percentage error are undefined. */
function auditOf(rows, isYesNo, options) {
  const cells = Object.fromEntries(['a', 'b', 'c'].map((name) => [name, rows.map((row) => row[name])]));
  const truth = rows.map(({ outcome }) => Number(outcome !== null));
  const prediction = rows.map(({ outcome }) => 1 - (outcome ?? 1));
  const model = isYesNo ? { metric: 'fnr' } : { metric: 'mape', task: 'regression' };
  const roles = { truth: 'truth', prediction: 'prediction', columns: ['a', 'b', 'c'] };
  const search = { published: true, findings: false, maxConditions: 'all', support: 0.05, treeSupport: 0.15 };
  return auditTable(tableOf({ ...cells, truth, prediction }), { ...roles, ...model, ...search, ...options });
}

const outcomesIn = (rows) => rows.map(({ outcome }) => outcome).filter((outcome) => outcome !== null);
const meanIn = (rows) => sum(outcomesIn(rows)) / outcomesIn(rows).length;
const meets = (row, { column, gt = -Infinity, le = Infinity, in: values }) =>
  values ? values.includes(row[column]) : row[column] > gt && row[column] <= le;
const rowsWhere = (rows, conditions) => rows.filter((row) => conditions.every((condition) => meets(row, condition)));
const keyOf = (conditions) => JSON.stringify(bare(conditions));

const entropyOf = (rate) => (rate === 0 || rate === 1 ? 0 : -rate * Math.log(rate) - (1 - rate) * Math.log(1 - rate));
const gains = {
  divergence: (sides, parent) =>
    sum(sides.map((side) => outcomesIn(side).length * Math.abs(meanIn(side) - meanIn(parent)))),
  entropy: (sides, parent) =>
    sum(sides.map((side) => outcomesIn(side).length * (entropyOf(meanIn(parent)) - entropyOf(meanIn(side))))),
};

/** The nodes under a range, in preorder, by trying every cut. */
function nodesByDefinition(rows, range, criterion, leastRows) {
  const { column } = range;
  const own = rowsWhere(rows, [range]);
  let best = { gain: 0, sides: [] };
  for (const cut of [...new Set(own.map((row) => row[column]))].sort((left, right) => left - right)) {
    const sides = [
      { ...range, le: cut },
      { ...range, gt: cut },
    ];
    const parts = sides.map((side) => rowsWhere(own, [side]));
    if (parts.some((part) => part.length < leastRows || outcomesIn(part).length === 0)) continue;
    const gain = gains[criterion](parts, own);
    if (gain > best.gain + 1e-9) best = { gain, sides };
  }
  return best.sides.flatMap((side) => [side, ...nodesByDefinition(rows, side, criterion, leastRows)]);
}

/** Every frequent choice of at most one condition from each column, the empty one too. */
function frequentSubgroups(rows, conditionsByColumn) {
  const every = conditionsByColumn.reduce(
    (chosen, conditions) => [...chosen, ...chosen.flatMap((some) => conditions.map((added) => [...some, added]))],
    [[]],
  );
  return every.filter((conditions) => rowsWhere(rows, conditions).length >= 0.05 * rows.length - 1e-9);
}

const conditionsOfTrees = ({ hierarchies }, isWanted = () => true) =>
  hierarchies.map(({ root }) =>
    nodesUnder(root)
      .filter(isWanted)
      .map(({ conditions }) => conditions[0]),
  );

const seeds = Array.from({ length: 25 }, (_, seed) => seed);

describe('against the definitions, by brute force', () => {
  for (const [criterion, isYesNo] of [
    ['divergence', true],
    ['divergence', false],
    ['entropy', true],
  ])
    it(`trees by ${criterion}, of ${isYesNo ? 'yes/no' : 'real'} outcomes`, () => {
      for (const seed of seeds) {
        const rows = randomRows(seed, isYesNo);
        const { hierarchies } = auditOf(rows, isYesNo, { criterion });
        for (const column of ['a', 'b']) {
          const nodes = nodesUnder(hierarchies.find(({ name }) => name === column).root);
          const expected = nodesByDefinition(rows, { column }, criterion, Math.ceil(0.15 * rows.length - 1e-9));
          assert.deepEqual(
            nodes.map(({ conditions }) => keyOf(conditions)),
            expected.map((node) => keyOf([node])),
          );
          nodes.forEach(({ value }, index) => assertClose(value, meanIn(rowsWhere(rows, [expected[index]]))));
        }
      }
    });

  for (const isYesNo of [true, false]) {
    const outcomes = isYesNo ? 'yes/no' : 'real';

    it(`redundancy, of ${outcomes} outcomes`, () => {
      const redundancy = 0.03137;
      let dropped = 0;
      for (const seed of seeds) {
        const rows = randomRows(seed, isYesNo);
        const audit = auditOf(rows, isYesNo, { redundancy, top: 'all' });
        const valueOf = (conditions) => meanIn(rowsWhere(rows, conditions));
        const frequent = frequentSubgroups(rows, conditionsOfTrees(audit)).slice(1);
        const kept = frequent.filter((conditions) =>
          conditions.every(
            (_, index) => Math.abs(valueOf(conditions) - valueOf(conditions.toSpliced(index, 1))) > redundancy,
          ),
        );
        dropped += frequent.length - kept.length;
        assert.deepEqual(audit.subgroups.map(({ conditions }) => keyOf(conditions)).sort(), kept.map(keyOf).sort());
        const [first] = auditOf(rows, isYesNo, { redundancy, top: 3 }).subgroups;
        assertClose(first.value, Math.max(...kept.map(valueOf)));
      }
      assert.ok(dropped > 100);
    });

    it(`global contributions, of ${outcomes} outcomes`, () => {
      for (const seed of seeds) {
        const rows = randomRows(seed, isYesNo);
        const audit = auditOf(rows, isYesNo, { contributions: true });
        const leaves = conditionsOfTrees(audit, ({ children }) => children.length === 0);
        const valueOf = (conditions) => meanIn(rowsWhere(rows, conditions));
        const leafCountOf = (leaf) => leaves.find((ofColumn) => ofColumn.includes(leaf)).length;
        const frequent = frequentSubgroups(rows, leaves).filter((conditions) => !Number.isNaN(valueOf(conditions)));
        assert.equal(audit.contributions.length, leaves.flat().length);
        for (const leaf of leaves.flat()) {
          const terms = frequent
            .filter((conditions) => conditions.includes(leaf))
            .map((conditions) => {
              const others = conditions.filter((other) => other !== leaf);
              const orders =
                (factorial(others.length) * factorial(leaves.length - conditions.length)) / factorial(leaves.length);
              return (
                conditions.reduce((share, each) => share / leafCountOf(each), orders) *
                (valueOf(conditions) - valueOf(others))
              );
            });
          assertClose(
            audit.contributions.find(({ conditions }) => keyOf(conditions) === keyOf([leaf])).value,
            sum(terms),
          );
        }
      }
    });
  }
});
