import assert from 'node:assert/strict';
import { placed } from '../../../src/engine/findings/borders';
import { residualScan } from '../../../src/engine/findings/departure-search';
import { jointFit, recalibrated } from '../../../src/engine/measures/expectation/expectation';
import { residualTest } from '../../../src/engine/measures/expectation/residual-tests';
import { rowsIn } from '../../../src/engine/search/region';
import { matchRows } from '../../../src/engine/table/match-rows';
import { auditTable, studyTable } from '../../support/audit-table';
import { generated, wordings } from '../../support/generated';

const chanceOf = (logit) => 1 / (1 + Math.exp(-logit));
const faultsOf = ({ findings }) => wordings(findings.filter(({ kind }) => kind === 'fault'));
const regressor = (residualOf) => (row, draws) => {
  const truth = draws.normal(100, 20);
  return { y_true: truth, y_pred: truth + residualOf(row, draws) };
};

describe('the border of a fault', () => {
  it('keeps a condition that a slope could stand in for', () => {
    const model = ({ plan, age, noise }, draws) => {
      if (plan !== 'b') return { y_pred: 150 + 50 * noise, y_true: draws.normal(150 + 50 * noise, 8) };
      const price = (age > 45 ? 200 : 80) + 5 * noise;
      return { y_pred: price, y_true: draws.normal(age > 45 ? 0.7 * price : price - 3, 8) };
    };
    for (const seed of [1, 2, 3])
      assert.equal(faultsOf(auditTable(generated(2000, model, seed), { top: 1 }))[0], 'plan = b and age > 45');
  });

  it('leaves out neighbours that are hardly off', () => {
    const model = ({ plan, age, noise }, draws) => {
      const logit = -2 + 1.2 * noise;
      const shift = plan === 'b' ? (age > 45 ? 1.1 : 0.25) : 0;
      return { y_true: Number(draws.chance(chanceOf(logit - shift))), y_score: chanceOf(logit) };
    };
    assert.deepEqual(faultsOf(auditTable(generated(10_000, model, 3), { top: 1 })), ['plan = b and age > 45']);
  });

  it('leaves out sound rows that expect few events, where a strong feature arrives wrong', () => {
    const model = ({ plan, age, noise }, draws) => {
      const served = plan === 'b' && age > 60 ? 1.65 : noise;
      return { y_true: Number(draws.chance(chanceOf(noise - 4.6))), y_score: chanceOf(served - 4.6) };
    };
    for (const seed of [1, 2, 3]) {
      const [{ conditions }] = auditTable(generated(30_000, model, seed), { top: 1 }).findings;
      assert.deepEqual(conditions.flatMap(({ column }) => (column === 'noise' ? [] : column)).sort(), ['age', 'plan']);
    }
  });

  it('is found around a class that is rarer than predicted, where several others make up for it', () => {
    const model = ({ plan, age, noise }, draws) => {
      const odds = [1, 1, 1, 1, 1].with(0, Math.exp(noise));
      const total = odds[0] + 4;
      const y_true = draws.weighted(odds.with(0, odds[0] * (plan === 'b' && age > 45 ? 0.25 : 1)));
      const chances = Object.fromEntries(odds.map((own, label) => [`prob_${label}`, own / total]));
      return { y_true: Number(y_true), y_pred: noise > 0 ? 0 : 1, ...chances };
    };
    const [{ fault, conditions }] = auditTable(generated(4000, model), { top: 1 }).findings;
    assert.deepEqual([fault.label, fault.shape], ['0', 'high']);
    assert.deepEqual(conditions.map(({ column }) => column).sort(), ['age', 'plan']);
  });

  it('is not lost in noisy rows around it', () => {
    const model = ({ plan, age, income, noise }, draws) => {
      const shift = plan === 'b' && age > 60 && income <= 40_000 ? 12 : 0;
      return { y_pred: 100 + 20 * noise, y_true: draws.normal(100 + 20 * noise + shift, income <= 40_000 ? 15 : 5) };
    };
    const [first] = auditTable(generated(8000, model), { top: 1 }).findings;
    assert.equal(first.kind, 'fault');
    assert.deepEqual(first.conditions.map(({ column }) => column).sort(), ['age', 'income', 'plan']);
  });

  it('is where two columns meet, if an additive model has spread it over both', () => {
    const model = ({ plan, age, noise }, draws) => ({
      y_pred: 100 + 30 * noise + 6 * (+(plan === 'b') + +(age > 55)),
      y_true: draws.normal(100 + 30 * noise, 10),
    });
    assert.match(faultsOf(auditTable(generated(10_000, model), { top: 1 }))[0], /^(?=.*plan = b)(?=.*age > 55)/);
  });

  it('stays with its own rows where others of that column are worse', () => {
    const table = generated(4000, ({ age, noise }, draws) => ({
      y_pred: 100 + 20 * noise,
      y_true: draws.normal(100 + 20 * noise + (age > 70 ? 5 : age <= 25 ? 15 : 0), 5),
    }));
    const { study } = studyTable(table);
    const soundRows = study.measure.everyRow;
    const axis = study.settings.axes.find(({ family }) => family === 'age');
    const start = [{ axis, from: axis.ranks.lows.indexOf(71), to: axis.ranks.lows.length - 1 }];
    const { region } = placed(start, 'above', 50, {
      ...{ soundRows, forecast: 0 },
      fitTo: (rows) => [recalibrated(jointFit(study.measure.forecasts()[0]), rows)],
      scanOf: (expectation, way) => residualScan(study, residualTest(expectation, way, 0), soundRows, () => {}),
    });
    assert.equal(rowsIn(soundRows, region).jaccard(matchRows(table, [{ column: 'age', gt: 70 }])), 1);
  });

  it('is not drawn around most of a table that is as overconfident as the whole', () => {
    const model = ({ income, noise }, draws) => {
      const logit = -1 + 2.5 * noise;
      return { y_true: Number(draws.chance(chanceOf(logit * (income > 90_000 ? 2 : 0.65)))), y_score: chanceOf(logit) };
    };
    const audit = auditTable(generated(20_000, model, 2), { top: 1 });
    assert.deepEqual(faultsOf(audit), ['income > 90,000']);
    assert.match(audit.remarks.join('\n'), /^The model's predictions .* vary more than the truth overall[^\n]*$/);
  });
});

describe('the border of a bias', () => {
  it('leaves out quiet rows beside noisy ones', () => {
    const model = regressor(({ plan, age, income }, draws) =>
      plan === 'b' && age > 60 && income > 35_000 ? draws.normal(1, 2) : draws.normal(),
    );
    const { findings } = auditTable(generated(6000, model), { metric: 'bias', top: 1 });
    assert.deepEqual(wordings(findings), ['plan = b and age > 60 and income > 35,000']);
  });

  it('tells apart two causes in one group of values', () => {
    const model = (row, draws) => {
      const { plan, age, income } = row;
      const shop = income > 91_000 ? 'own 1' : income > 87_000 ? 'own 2' : `other ${plan}`;
      const isBiased = shop === 'own 1' || (shop === 'own 2' && age > 38);
      return { shop, ...regressor(() => (isBiased ? draws.normal(1, 2) : draws.normal()))(row, draws) };
    };
    const { findings } = auditTable(generated(20_000, model), { metric: 'bias', ignore: ['income'], top: 1 });
    assert.deepEqual(wordings(findings), ['shop = own 1', 'shop = own 2 and age > 38']);
  });
});

describe('the order of findings', () => {
  it('keeps a wide group, but does not credit it with the rows of a stronger one inside it', () => {
    const table = generated(12_000, ({ plan, age, noise }, draws) => {
      const isStrong = plan === 'b' && age > 60 && noise > -0.5;
      const y_true = Number(draws.chance(0.5));
      return { y_true, y_pred: draws.chance(isStrong ? 0.9 : noise > -0.5 ? 0.07 : 0.02) ? 1 - y_true : y_true };
    });
    const { findings } = auditTable(table, { top: 1 });
    assert.match(wordings(findings)[0], /plan = b/);
    assert.ok(findings[1].excess > findings[0].excess);
  });
});

describe('a sound model', () => {
  it('of the median has no fault where the truth is more skewed', () => {
    const model = ({ plan, noise }, draws) => {
      const y_pred = 30 * Math.exp(0.3 * noise);
      return { y_pred, y_true: y_pred * Math.exp(draws.normal(0, plan === 'b' ? 0.9 : 0.3)) };
    };
    assert.deepEqual(faultsOf(auditTable(generated(8000, model), { top: 1 })), []);
  });

  it('of a rate is not blamed for its small exposures', () => {
    const model = ({ noise }, draws) => {
      const [y_pred, exposure] = [4 * Math.exp(0.3 * noise), 0.05 + draws.uniform()];
      return { y_pred, y_true: draws.normal(y_pred, Math.sqrt(y_pred / exposure)), exposure, sample_weight: exposure };
    };
    const { findings, roles } = auditTable(generated(8000, model), { top: 1 });
    assert.deepEqual(
      [findings.filter(({ kind }) => kind !== 'hard'), roles.features.includes('exposure')],
      [[], false],
    );
  });
});

describe('an outcome', () => {
  it('whose name is a gain is weak where it is low', () => {
    const table = generated(4000, ({ plan }, draws) => ({ converted: +draws.chance(plan === 'b' ? 0.2 : 0.4) }));
    assert.deepEqual(wordings(auditTable(table, { outcome: 'converted', top: 1 }).findings), ['plan = b']);
    const errors = generated(4000, ({ plan }, draws) => ({ revenue_ape: draws.uniform() * (plan === 'b' ? 3 : 1) }));
    assert.deepEqual(wordings(auditTable(errors, { outcome: 'revenue_ape', top: 1 }).findings), ['plan = b']);
  });
});
