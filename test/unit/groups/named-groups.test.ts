import assert from 'node:assert/strict';
import fc from 'fast-check';
import { namedGroups } from '../../../src/engine/groups/named-groups';
import { SignedMeasure } from '../../../src/engine/measures/families';
import { Measure } from '../../../src/engine/measures/measure';
import { PairedMeasure } from '../../../src/engine/measures/paired';
import { describeConditions } from '../../../src/model/notation';
import { groupVerdict, trailedGroup } from '../../../src/present/verdicts';
import { measureOf } from '../../support/measures';
import { maskOf, tableOf } from '../../support/tables';
import { refusedWith } from '../../support/wording';

function groupsOf(cells, values, { columns = Object.keys(cells), referenceGroup, ...settings } = {}) {
  return namedGroups({ table: tableOf(cells), features: [] }, measureOf(values, settings), {
    protected: columns,
    referenceGroup,
  });
}

/** From `{ group: outcomes }` to `{ group: its result }`. */
function judge(outcomes, settings) {
  const group = Object.entries(outcomes).flatMap(([name, values]) => values.map(() => name));
  const [{ groups }] = groupsOf({ group }, Object.values(outcomes).flat(), settings);
  return Object.fromEntries(groups.map((result) => [result.conditions[0].in[0], result]));
}

const verdicts = (...given) => Object.values(judge(...given)).map(({ verdict }) => verdict);
const ones = (count, rows) => Array.from({ length: rows }, (_, row) => Number(row < count));
const around = (mean, rows) => Array.from({ length: rows }, (_, row) => mean + (row % 2 ? 1 : -1));

describe('named groups', () => {
  it('lists each group and intersection, with conditions that select the counted rows', () => {
    const rows = [...Array(600).keys()];
    const cells = {
      sex: rows.map((row) => ['M', 'F', null][row % 3]),
      age: rows.map((row) => (row % 50 === 0 ? null : 18 + ((row * 7) % 61))),
      veteran: rows.map((row) => +(row % 7 === 0)),
    };
    const sets = groupsOf(cells, ones(60, 600));
    assert.deepEqual(
      sets.map(({ columns }) => columns.join('+')),
      ['sex', 'age', 'veteran', 'sex+age', 'sex+veteran', 'age+veteran', 'sex+age+veteran'],
    );
    const wordings = sets.map(({ groups }) => groups.map(({ conditions }) => describeConditions(conditions)));
    assert.deepEqual(wordings[0], ['sex = F', 'sex = M', 'sex is missing']);
    assert.deepEqual(wordings[1], [
      'age ≤ 30',
      '30 < age ≤ 40',
      '40 < age ≤ 50',
      '50 < age ≤ 60',
      'age > 60',
      'age is missing',
    ]);
    assert.deepEqual(wordings[2], ['veteran = 0', 'veteran = 1']);
    for (const { groups } of sets) {
      assert.equal(
        groups.reduce((total, group) => total + group.rows, 0),
        600,
      );
      for (const group of groups) {
        const matched = rows.filter((row) => maskOf(tableOf(cells), group.conditions)[row]);
        assert.deepEqual(
          [group.rows, group.value],
          [matched.length, matched.filter((row) => row < 60).length / matched.length],
        );
      }
    }
  });

  it('cuts any numbers into groups whose conditions survive JSON', () => {
    const cell = fc.oneof(fc.double(), fc.integer({ min: -3, max: 30 }), fc.constantFrom(0, Infinity, -Infinity, null));
    const property = fc.property(fc.array(cell, { minLength: 1, maxLength: 80, size: 'max' }), (size) => {
      const [{ groups }] = JSON.parse(JSON.stringify(groupsOf({ size }, ones(1, size.length))));
      const matched = groups.map(({ conditions }) => maskOf(tableOf({ size }), conditions).filter(Boolean).length);
      assert.deepEqual(
        matched,
        groups.map(({ rows }) => rows),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('sets each group against the largest', () => {
    const { a, b, c, d } = judge({ a: ones(1000, 10_000), b: ones(1020, 10_000), c: ones(60, 200), d: ones(0, 12) });
    assert.deepEqual(
      [a, b, c, d].map(({ verdict }) => verdict),
      ['reference', 'similar', 'worse', 'too-few'],
    );
    assert.deepEqual(
      [a, b, c, d].map(({ ratio }) => +ratio.toFixed(6)),
      [1, 1.02, 3, 0],
    );
    assert.deepEqual(
      c.interval.map((end) => +end.toFixed(4)),
      [0.2407, 0.3668],
    );
  });

  it('never passes a group whose interval leaves room for a gap', () => {
    assert.deepEqual(verdicts({ a: ones(1000, 10_000), b: ones(11, 100), c: ones(10, 10) }), [
      'reference',
      'too-few',
      'too-few',
    ]);
  });

  it('does not call a sure but small gap worse', () => {
    assert.deepEqual(verdicts({ a: ones(5000, 50_000), b: ones(5500, 50_000) }), ['reference', 'similar']);
  });

  it('is not blinded by a small lucky group', () => {
    assert.deepEqual(verdicts({ a: ones(1, 31), b: ones(1000, 10_000), c: ones(1350, 9000) }), [
      'too-few',
      'reference',
      'worse',
    ]);
  });

  it('does not let the largest group trail a few rows that happen to be low and alike', () => {
    const skewed = (rows) => Array.from({ length: rows }, (_, row) => (row % 25 === 0 ? 60 : 4 + (row % 3)));
    const low = (rows) => Array.from({ length: rows }, (_, row) => 4 + (row % 3));
    assert.deepEqual(verdicts({ a: skewed(3000), b: low(30) }), ['reference', 'similar']);
    assert.deepEqual(verdicts({ a: skewed(3000), b: low(300) }), ['worse', 'better']);
  });

  it('calls the largest group worse where another is clearly better, unless the user chose it', () => {
    const outcomes = { a: ones(1340, 3175), b: ones(460, 2103), c: ones(2, 31) };
    assert.deepEqual(verdicts({ ...outcomes, d: ones(1260, 3000) }), ['worse', 'better', 'better', 'worse']);
    const { a, d } = judge({ ...outcomes, d: ones(1260, 3000) });
    assert.deepEqual([a, d].map(trailedGroup), ['than group = b', 'than group = b']);
    assert.equal(groupVerdict(judge(outcomes, { referenceGroup: 'group = b' }).c), 'no worse');
    assert.deepEqual(verdicts(outcomes, { referenceGroup: 'group=a' }), ['reference', 'better', 'better']);
    assert.deepEqual(verdicts(outcomes, { referenceGroup: 'group = b' }), ['worse', 'reference', 'similar']);
  });

  it('marks an intersection that is worse only as a part of a worse group', () => {
    const rows = [...Array(6000).keys()];
    const cells = {
      race: rows.map((row) => 'aaaabc'[row % 6]),
      sex: rows.map((row) => 'MMF'[Math.floor(row / 6) % 3]),
    };
    const isHit = (row) => cells.race[row] === 'b' || (cells.race[row] === 'c' && cells.sex[row] === 'F');
    const errors = rows.map((row) => +(row % 97 < (isHit(row) ? 24 : cells.race[row] === 'c' ? 4 : cells.sex[row] === 'F' ? 8 : 11)));
    const worse = groupsOf(cells, errors, { referenceGroup: 'race=a' })
      .flatMap(({ groups }) => groups.filter(({ verdict }) => verdict === 'worse'))
      .map(({ conditions, isImplied }) => [conditions.map((each) => each.in).join(''), isImplied]);
    assert.deepEqual(worse, [
      ['b', undefined],
      ['bF', true],
      ['bM', true],
      ['cF', undefined],
    ]);
  });

  it('takes a reference for each column, and a number for its range', () => {
    const rows = [...Array(600).keys()];
    const cells = {
      place: rows.map((row) => ['Paris, FR', 'Rome', 'Rome'][row % 3]),
      age: rows.map((row) => 18 + ((row * 7) % 61)),
    };
    const sets = groupsOf(cells, ones(60, 600), { referenceGroup: 'place=Paris, FR,age=45' });
    assert.deepEqual(
      sets.map(({ groups }) =>
        describeConditions(groups.find(({ isReference }) => isReference).conditions).replaceAll('"', ''),
      ),
      ['place = Paris, FR', '40 < age ≤ 50', 'place = Paris, FR and 40 < age ≤ 50'],
    );
    assert.throws(
      () => groupsOf(cells, ones(60, 600), { referenceGroup: 'place=Oslo' }),
      refusedWith(/No row has "Oslo"/),
    );
    assert.throws(() => groupsOf(cells, ones(60, 600), { referenceGroup: 'sex=F' }), refusedWith(/not COL=VALUE/));
  });

  it('judges a rate by its ratio, in the direction that is bad', () => {
    const hired = { f: ones(620, 20_000), m: ones(1241, 20_010) };
    assert.deepEqual(verdicts(hired, { family: Measure, worse: 'lower' }), ['worse', 'reference']);
    assert.deepEqual(verdicts(hired, { family: Measure, worse: 'higher' }), ['better', 'worse']);
    assert.deepEqual(
      verdicts({ a: ones(19_800, 20_000), b: ones(9700, 10_000) }, { family: Measure, worse: 'lower' }),
      ['reference', 'worse'],
    );
  });

  it('shows an undefined value as undefined', () => {
    const { b } = judge({ a: ones(10, 100), b: Array(100).fill(NaN) });
    assert.deepEqual([b.rows, b.value, b.ratio, b.verdict], [100, null, null, 'too-few']);
  });

  it('judges accuracy as error', () => {
    const { a, b } = judge({ a: ones(4750, 5000), b: ones(4500, 5000) }, { worse: 'lower' });
    assert.deepEqual([a.verdict, b.verdict, b.ratio], ['reference', 'worse', 0.9 / 0.95]);
  });

  it('follows the direction of free, signed and paired outcomes', () => {
    assert.deepEqual(verdicts({ a: ones(300, 1000), b: ones(500, 1000) }, { family: Measure, worse: 'lower' }), [
      'worse',
      'better',
    ]);
    const shifted = { a: around(-2, 500), b: around(0.01, 600), c: around(0.02, 500), d: around(2, 500) };
    assert.deepEqual(verdicts(shifted, { family: SignedMeasure, worse: 'away' }), [
      'worse',
      'reference',
      'similar',
      'worse',
    ]);
    assert.deepEqual(verdicts(shifted, { family: PairedMeasure }), ['better', 'similar', 'similar', 'worse']);
    assert.equal(judge(shifted, { family: SignedMeasure, worse: 'away' }).d.ratio, null);
  });

  it('refuses an unknown column by name', () => {
    const run = () => groupsOf({ sex: ['F'] }, [0], { columns: ['race'] });
    assert.throws(run, refusedWith(/no column "race"/));
  });
});
