import assert from 'node:assert/strict';
import { shuffler } from 'd3-array';
import { noiseCase, noiseKinds } from '../../../bench/quality/noise-tables';
import { runAudit } from '../../../src/engine/audit';
import { matchRows } from '../../../src/engine/table/match-rows';
import { seededRandom } from '../../../src/engine/table/random';
import { takeRows } from '../../../src/engine/table/table';
import { describeConditions } from '../../../src/model/notation';
import { findingBlocks } from '../../../src/present/finding-blocks';
import { assertClose } from '../../support/assertions';
import { auditTable, studyTable, tableOfFile } from '../../support/audit-table';
import { generated, wordings } from '../../support/generated';
import { describeWithReferenceData, referencePath } from '../../support/reference-data';
import { allRows, maskOf } from '../../support/tables';
import { refusedWith } from '../../support/wording';

const classifier = (errorRateOf) => (row, draws) => {
  const truth = Number(draws.chance(0.5));
  return { y_true: truth, y_pred: draws.chance(errorRateOf(row)) ? 1 - truth : truth };
};
const regressor = (residualOf) => (row, draws) => {
  const truth = draws.normal(100, 20);
  return { y_true: truth, y_pred: truth + residualOf(row, draws) };
};

describe('findings', () => {
  const weak = ({ income, plan }) => income <= 40_000 && plan === 'b';
  const table = generated(
    20_000,
    classifier((row) => (weak(row) ? 0.6 : row.age > 74 ? 0.3 : 0.08)),
  );

  it('gives one finding for each cause, with round bounds, largest impact first', () => {
    const { findings } = auditTable(table);
    assert.deepEqual(wordings(findings), ['plan = b and income ≤ 40,000', 'age > 74']);
    assert.match(
      findings[0].sentence,
      /^Error rate is \d\d% where plan = b and income ≤ 40,000, against [\d.]+% elsewhere; 1,\d{3} rows$/,
    );
  });

  it('reports the figures of exactly the rows that its conditions select', () => {
    const { findings, summary } = auditTable(table);
    const [truth, prediction] = table.columns.slice(-2).map((column) => column.values);
    const count = (isCounted) => [...truth.keys()].filter(isCounted).length;
    const masks = findings.map(({ conditions }) => maskOf(table, conditions));
    const errorsIn = (isInside) => count((row) => isInside(row) && truth[row] !== prediction[row]);
    findings.forEach(({ rows, value, rest, excess, interval }, index) => {
      assert.equal(
        rows,
        count((row) => masks[index][row]),
      );
      assertClose(value, errorsIn((row) => masks[index][row]) / rows);
      assertClose(rest.value, errorsIn((row) => !masks[index][row]) / (table.rowCount - rows));
      assertClose(excess, rows * (value - rest.value));
      assert.ok(interval[0] < value && value < interval[1]);
    });
    assertClose(summary.lossShare, errorsIn((row) => masks.some((mask) => mask[row])) / errorsIn(() => true));
  });

  it('judges accuracy as error, and finds the good side on request', () => {
    assert.deepEqual(
      wordings(auditTable(table, { metric: 'accuracy' }).findings),
      wordings(auditTable(table).findings),
    );
    const easy = generated(
      8000,
      classifier(({ plan }) => (plan === 'c' ? 0.02 : 0.2)),
    );
    assert.deepEqual(wordings(auditTable(easy, { direction: 'better' }).findings), ['plan = c']);
  });

  it('passes over a real effect that is under the floor', () => {
    const slight = generated(
      150_000,
      classifier(({ plan }) => (plan === 'a' ? 0.44 : 0.4)),
    );
    assert.deepEqual(auditTable(slight).findings, []);
    assert.deepEqual(wordings(auditTable(slight, { effectFloor: 1.05 }).findings), ['plan = a']);
  });

  it('lists a worse pocket and an equal wording under a finding', () => {
    const errorRateOf = ({ plan, age }) => (plan !== 'd' ? 0.05 : age <= 25 ? 0.8 : 0.35);
    const withTwin = (row, draws) => ({
      tier: row.plan === 'd' ? 1 + draws.uniform() : draws.uniform(),
      ...classifier(errorRateOf)(row, draws),
    });
    const { findings } = auditTable(generated(10_000, withTwin));
    assert.equal(findings.length, 1);
    assert.deepEqual(wordings([findings[0], ...findings[0].alternatives]).sort(), ['plan = d', 'tier > 1']);
    assert.match(describeConditions(findings[0].pocket.conditions), / and age ≤ 25$/);
  });

  it('tells two causes apart that one wider subgroup would cover', () => {
    const ends = generated(
      20_000,
      classifier(({ age }) => ((age > 55 && age <= 61) || age > 71 ? 0.5 : 0.05)),
    );
    assert.deepEqual(wordings(auditTable(ends).findings).sort(), ['55 < age ≤ 61', 'age > 71']);
  });

  it('judges a finding against the rows outside the others, so that a large one hides no second', () => {
    const errorRateOf = ({ plan, age }) => (plan === 'a' ? 0.6 : plan === 'b' && age > 60 ? 0.12 : 0.02);
    const { findings } = auditTable(generated(20_000, classifier(errorRateOf)));
    assert.deepEqual(wordings(findings), ['plan = a', 'age > 60 and plan = b']);
    const { value, rest, apart, excess, rows, sentence } = findings[1];
    assert.ok(findings[0].apart === undefined && value < rest.value);
    assertClose(apart.rest.value, 0.02, 0.004);
    assertClose(excess, rows * (value - apart.rest.value));
    assert.match(
      sentence,
      /^Error rate is 1\d% where age > 60 and plan = b, against [12](\.\d)?% outside all findings; /,
    );
  });

  it('does not retell a finding as the wider region that its fringe makes', () => {
    const errorRateOf = ({ age, income }) =>
      0.7 * Math.exp(-(((age - 45) / 8) ** 2) - ((income - 50_000) / 12_000) ** 2);
    const peak = generated(20_000, classifier(errorRateOf));
    const [first, ...others] = auditTable(peak).findings.map(({ conditions }) => matchRows(peak, conditions));
    assert.ok(first.size < 0.2 * peak.rowCount && others.every((rows) => rows.countShared(first) <= first.size / 2));
  });

  it('makes no finding of one outlier', () => {
    let isFirst = true;
    const outlier = generated(
      2000,
      regressor((_, draws) => draws.normal() + (isFirst && !(isFirst = false) ? 1e6 : 0)),
    );
    for (const metric of ['mae', 'mse', 'bias'])
      assert.deepEqual(auditTable(outlier, { metric, truth: 'y_true', prediction: 'y_pred' }).findings, []);
  });

  it('does not let one outlier elsewhere hide a finding, and refuses a placeholder that swamps every sum', () => {
    const withOutlier = (outlier) => {
      const pending = [outlier];
      return generated(
        2000,
        regressor(({ plan }, draws) => (plan === 'a' ? draws.normal(4) : (pending.pop() ?? draws.normal()))),
      );
    };
    const roles = { truth: 'y_true', prediction: 'y_pred' };
    for (const metric of ['mae', 'bias']) {
      const { findings } = auditTable(withOutlier(1e9), { ...roles, metric });
      assert.deepEqual(wordings(findings), ['plan = a']);
      assert.ok(Math.abs(findings[0].rest.value) < 1);
    }
    assert.throws(() => auditTable(withOutlier(3.4e38), roles), refusedWith(/3\.4e\+38 in row \d, so large/));
  });

  it('finds bias on both sides, and not where only the spread differs', () => {
    const residualOf = ({ plan, age }, draws) =>
      draws.normal(plan === 'a' ? 4 : plan === 'b' ? -3 : 0, age > 60 ? 6 : 1);
    assert.deepEqual(wordings(auditTable(generated(8000, regressor(residualOf)), { metric: 'bias' }).findings), [
      'plan = a',
      'plan = b',
    ]);
  });

  it('finds where a model is worse and better than its baseline, and not the weakness that they share', () => {
    const both = (row, draws) => {
      const y_true = Number(draws.chance(0.5));
      const guess = (weakPlan) =>
        draws.chance(row.age > 65 || row.plan === weakPlan ? 0.4 : 0.05) ? 1 - y_true : y_true;
      return { y_true, y_pred: guess('a'), old: guess('b') };
    };
    const pair = generated(10_000, both);
    const { findings, comparison } = auditTable(pair, { baseline: 'old' });
    const overlapWith = (list, plan) =>
      list.map(
        ({ conditions }) =>
          matchRows(pair, conditions).jaccard(
            matchRows(pair, [
              { column: 'plan', in: [plan] },
              { column: 'age', le: 65 },
            ]),
          ) > 0.95,
      );
    assert.deepEqual([overlapWith(findings, 'a'), overlapWith(comparison.improvements, 'b')], [[true], [true]]);
    assert.equal(comparison.verdict, 'same');
    assert.ok(findings[0].sides.model > 0.35 && findings[0].sides.baseline < 0.1);
  });

  it('is not fooled by rows that are repeated', () => {
    const once = generated(
      500,
      classifier(() => 0.2),
    );
    const { findings, roles } = auditTable(
      takeRows(
        once,
        allRows(2500).map((row) => row % 500),
      ),
    );
    assert.deepEqual(findings, []);
    assert.equal(roles.units[0].count, 500);
  });

  it('says what it could have seen, and would indeed mostly have seen that', () => {
    const { summary } = auditTable(
      generated(
        4000,
        classifier(() => 0.1),
      ),
    );
    assert.match(summary.sentence, /^Nothing found/);
    const { rows, value } = summary.detectable.at(-1);
    const isWeak = ({ plan, income }) => plan === 'a' && income <= 10_000 + 90_000 * 4 * (rows / 4000);
    const seen = [2, 3, 4, 5, 6, 7].filter(
      (seed) =>
        auditTable(
          generated(
            4000,
            classifier((row) => (isWeak(row) ? value : 0.1)),
            seed,
          ),
        ).findings.length > 0,
    );
    assert.ok(seen.length >= 4, `${seen.length} of 6`);
  });

  it('finds the same in an outcome that is shifted, and refuses one shifted beyond what sums can resolve', () => {
    const shifted = (offset) =>
      generated(3000, ({ plan }, draws) => ({ latency: offset + draws.normal(plan === 'a' ? 2 : 0) }));
    for (const offset of [0, -50_000])
      assert.deepEqual(wordings(auditTable(shifted(offset), { outcome: 'latency' }).findings), ['plan = a']);
    assert.throws(
      () => auditTable(shifted(1e9), { outcome: 'latency' }),
      refusedWith(/Subtract 1,000,000,00\d from it/),
    );
  });

  it('says why there is nothing to look for', () => {
    const sentenceOf = (rows, errorRate, options) =>
      auditTable(
        generated(
          rows,
          classifier(() => errorRate),
        ),
        { truth: 'y_true', prediction: 'y_pred', ...options },
      ).summary.sentence;
    assert.match(sentenceOf(500, 0), /0% on every row/);
    assert.match(sentenceOf(30, 0.3), /too little data/);
    assert.match(sentenceOf(500, 0.3, { ignore: ['age', 'income', 'plan', 'noise'] }), /no feature columns/);
  });

  // A true rate of 10% would pass once in a hundred runs of other seeds.
  it('reports something in at most 11 of 210 tables of noise', () => {
    const kinds = Object.keys(noiseKinds);
    const alarms = Array.from({ length: 210 }, (_, seed) => noiseCase(kinds[seed % kinds.length], seed, 1500))
      .map(({ table: noise, options }) => auditTable(noise, { ...options, top: 1 }))
      .filter(({ findings, comparison }) => findings.length + (comparison?.improvements.length ?? 0) > 0);
    assert.ok(alarms.length <= 11, `${alarms.length} alarms`);
  });
});

describeWithReferenceData('findings on real files', () => {
  it('call nothing a fault on daegu, where large flats are merely hard', async () => {
    const { findings } = auditTable(await tableOfFile(referencePath('predictions/daegu.csv')));
    assert.ok(findings.every(({ kind }) => kind !== 'fault'));
    assert.equal(findings.find(({ kind }) => kind === 'hard').conditions[0].column, 'Size(sqf)');
  });

  for (const name of ['compas', 'adult', 'synthetic-peak', 'housing-underfit']) {
    it(`lead with the same rows in any order of rows and columns: ${name}`, async () => {
      const table = await tableOfFile(referencePath(`predictions/${name}.csv`));
      const order = shuffler(seededRandom(9))(allRows(table.rowCount));
      const reordered = takeRows({ ...table, columns: table.columns.toReversed() }, order);
      const [first, second] = [table, reordered].map((each) =>
        matchRows(table, auditTable(each).findings[0].conditions),
      );
      assert.ok(first.jaccard(second) > 0.9);
    });
  }
});

describe('the order and the side of findings', () => {
  it('does not put a finding first for one wild row', () => {
    const spreadOf = ({ plan, age }) => (plan === 'b' ? 3 : age > 50 ? 1.5 : 1);
    const table = generated(
      8000,
      regressor((row, draws) => draws.normal(0, spreadOf(row))),
    );
    const [age, , plan, , , prediction] = table.columns;
    prediction.values[age.values.findIndex((value, row) => value > 70 && plan.levels[plan.codes[row]] === 'a')] = 1e7;
    assert.deepEqual(wordings(auditTable(table).findings), ['plan = b', 'age > 50']);
  });

  it('calls a regression no gain, whatever direction is asked for', () => {
    const table = generated(4000, (row, draws) => {
      const model = classifier(({ plan }) => (plan === 'a' ? 0.4 : 0.1))(row, draws);
      return { ...model, old: draws.chance(0.1) ? 1 - model.y_true : model.y_true };
    });
    const { study, trees, about } = studyTable(table, { baseline: 'old', direction: 'better' });
    const text = JSON.stringify(findingBlocks(runAudit(about, study, trees, { report() {} }), []));
    assert.match(text, /Worse than the baseline.*plan = a.*excess errors/);
    assert.doesNotMatch(text, /saved/);
  });
});
