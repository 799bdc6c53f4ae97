import assert from 'node:assert/strict';
import { auditTable } from '../../support/audit-table';
import { generated, wordings } from '../../support/generated';
import { tableOf } from '../../support/tables';
import { refusedWith } from '../../support/wording';

const chanceOf = (logit) => 1 / (1 + Math.exp(-logit));
const rolesOf = (table, options) => auditTable(table, { findings: false, ...options }).roles;

describe('AUC', () => {
  it('is hard, and no fault, where the scores are merely close together', () => {
    const narrow = ({ plan, noise }, draws) => {
      const y_score = chanceOf(noise * (plan === 'a' ? 0.4 : 2.5));
      return { y_true: +draws.chance(y_score), y_score };
    };
    const { findings } = auditTable(generated(10_000, narrow), { metric: 'auc', ignore: ['noise'] });
    assert.deepEqual([wordings(findings), findings[0].kind], [['plan = a'], 'hard']);
    assert.ok(Math.abs(findings[0].expected - findings[0].value) < 0.03);
  });

  it('is undefined on rows of one class', () => {
    const table = generated(2000, ({ plan, noise }, draws) => ({
      y_true: +(plan !== 'a' && draws.chance(chanceOf(noise))),
      y_score: chanceOf(noise),
    }));
    for (const metric of ['auc', 'pr-auc']) {
      const [{ value, interval, verdict }] = auditTable(table, { metric, protected: ['plan'] }).groups[0].groups;
      assert.deepEqual([value, interval, verdict], [null, null, 'too-few']);
      const { metric: own, summary } = auditTable(table, { metric, where: 'plan = a' });
      assert.equal(own.overall, null);
      assert.match(summary.sentence, /undefined/);
    }
  });
});

describe('a comparison', () => {
  it('finds a regression in precision, AUC and calibration, and none where both are weak', () => {
    const table = generated(16_000, ({ plan, noise }, draws) => {
      const shared = 2 * noise + (plan === 'c' ? draws.normal(1.5, 2) : 0);
      const [y_score, old] = [shared + (plan === 'a' ? draws.normal(2, 2.5) : 0), shared].map((logit) =>
        chanceOf(logit + draws.normal(0, 0.3)),
      );
      return { y_true: +draws.chance(chanceOf(2 * noise)), y_score, old };
    });
    for (const metric of ['precision', 'auc', 'calibration', 'f1']) {
      const { findings, comparison, groups } = auditTable(table, {
        metric,
        score: 'y_score',
        baseline: 'old',
        ignore: ['noise'],
        protected: ['plan'],
      });
      assert.deepEqual([wordings(findings), comparison.improvements], [['plan = a'], []], metric);
      assert.deepEqual(
        groups[0].groups.map(({ verdict }) => verdict === 'worse'),
        [true, false, false, false],
        metric,
      );
    }
  });

  it('finds lost precision where the model selects rows that the baseline never would', () => {
    const table = generated(8000, ({ plan, noise }, draws) => ({
      y_true: +draws.chance(chanceOf(2.5 * noise - 1.5)),
      y_pred: +((plan === 'a' ? draws.normal() : noise) > 0.6),
      old: +(noise + draws.normal(0, 0.1) > 0.6),
    }));
    assert.deepEqual(wordings(auditTable(table, { metric: 'precision', baseline: 'old' }).findings), ['plan = a']);
  });

  it('gives each model its own interval, and only the quantiles that both have', () => {
    const table = generated(2000, ({ noise }, draws) => {
      const [y_pred, old] = [0, 1].map(() => 100 + 20 * noise + draws.normal(0, 0.1));
      const ends = {
        'y_pred-lo-80': y_pred - 0.3,
        'y_pred-hi-80': y_pred + 0.3,
        old_lower: old - 2,
        old_upper: old + 2,
      };
      return { y_true: 100 + 20 * noise + draws.normal(), y_pred, old, ...ends };
    });
    const [coverage, pinball, mae] = ['coverage', 'pinball', 'mae'].map(
      (metric) => auditTable(table, { metric, baseline: 'old', findings: false }).comparison,
    );
    assert.ok(coverage.model < 0.3 && coverage.baseline > 0.9 && coverage.verdict === 'worse');
    assert.ok(Math.abs(2 * pinball.model - mae.model) < 1e-9);
  });

  it('takes a bias that has grown for worse on either side, though the model is the more exact', () => {
    const table = generated(8000, ({ plan, noise }, draws) => ({
      y_true: 50 + 10 * noise + draws.normal(),
      y_pred: 50 + 10 * noise + { a: -3, b: 3, c: 0, d: 0 }[plan],
      old: 50 + 10 * noise + draws.normal(plan === 'c' ? -4 : 0, 4),
    }));
    const { findings, comparison } = auditTable(table, { metric: 'bias', baseline: 'old' });
    assert.deepEqual(
      [wordings(findings).sort(), wordings(comparison.improvements)],
      [['plan = a', 'plan = b'], ['plan = c']],
    );
  });
});

describe('intervals and quantiles', () => {
  const forecast = (names) =>
    generated(400, ({ income }, draws) => ({
      sales: income + draws.normal(0, 4000),
      ...Object.fromEntries(
        Object.entries(names).map(([name, offset]) => [name, income + offset * (1 + draws.uniform() / 10)]),
      ),
    }));

  it("are the model's output under their usual names", () => {
    const conventions = [
      [{ yhat_lower: -5000, yhat: 100, yhat_upper: 5000 }, ['yhat', 'yhat_lower', 'yhat_upper', undefined]],
      [{ q10: -5000, q50: 100, q90: 5000 }, ['q50', 'q10', 'q90', [0.1, 0.5, 0.9]]],
      [
        { 'pred_q0.05': -5000, 'pred_q0.5': 100, 'pred_q0.95': 5000 },
        ['pred_q0.5', 'pred_q0.05', 'pred_q0.95', [0.05, 0.5, 0.95]],
      ],
      [{ 'ETS-lo-80': -5000, ETS: 100, 'ETS-hi-80': 5000 }, ['ETS', 'ETS-lo-80', 'ETS-hi-80', [0.1, 0.5, 0.9]]],
    ];
    for (const [names, wanted] of conventions) {
      const { prediction, lower, upper, quantiles, features } = rolesOf(forecast(names), { truth: 'sales' });
      assert.deepEqual([[prediction, lower, upper, quantiles], features], [wanted, ['age', 'income', 'plan', 'noise']]);
    }
  });

  it("can be named, and are not seen in a day's low and high", () => {
    const table = forecast({ low: -5000, y_pred: 100, high: 5000 });
    assert.equal(rolesOf(table, { truth: 'sales' }).lower, undefined);
    assert.equal(rolesOf(table, { truth: 'sales', lower: 'low', upper: 'high', metric: 'coverage' }).upper, 'high');
    assert.throws(
      () => rolesOf(table, { truth: 'sales', metric: 'coverage' }),
      refusedWith(/needs .* interval \(--lower and --upper\)/),
    );
    assert.throws(
      () => rolesOf(table, { lower: 'high', upper: 'low' }),
      refusedWith(/"high" does not lie under "low"/),
    );
    assert.throws(() => rolesOf(table, { lower: 'low' }), refusedWith(/needs both/));
  });

  it('are not seen in features that only have such names', () => {
    const banded = generated(400, ({ income }, draws) => ({
      y_true: income + draws.normal(0, 4000),
      y_pred: income + draws.normal(0, 100),
      band_lower: 0.5 * income * draws.uniform(),
      band_upper: income * (1.2 + 2 * draws.uniform()),
    }));
    assert.deepEqual(
      rolesOf(banded).features.filter((name) => name.startsWith('band')),
      ['band_lower', 'band_upper'],
    );
    const latencies = generated(400, ({ noise }, draws) => {
      const p50 = 50 + 30 * draws.uniform();
      return {
        p25: p50 - 10 * draws.uniform(),
        p50,
        p95: p50 + 90 * draws.uniform(),
        label: +draws.chance(chanceOf(2 * noise)),
        score: chanceOf(2 * noise),
      };
    });
    assert.deepEqual(
      [rolesOf(latencies).score, rolesOf(latencies).features.filter((name) => /^p\d/.test(name))],
      ['score', ['p25', 'p50', 'p95']],
    );
  });

  it('make rows hard where the model says that they scatter more', () => {
    const table = generated(8000, ({ plan, noise }, draws) => {
      const [q50, spread] = [100 + 30 * noise, (plan === 'a' ? 12 : 4) * (1 + draws.uniform() / 5)];
      return { y_true: draws.normal(q50, spread), q10: q50 - 1.28 * spread, q50, q90: q50 + 1.28 * spread };
    });
    assert.deepEqual(
      auditTable(table, { metric: 'pinball' }).findings.map(({ kind }) => kind),
      ['hard'],
    );
    assert.deepEqual(auditTable(table, { metric: 'coverage' }).findings, []);
  });
});

describe('queries', () => {
  const table = tableOf({
    query_id: [...'aaabbbccc'],
    locale: [...'eeejjjeee'],
    kind: [...'xyxyxyxxy'],
    relevance: [0, 1, 2, 1, 0, 0, 2, 2, 0],
    score: [0.5, 1.5, 2.5, 0.1, 0.7, 0.3, 4.2, 3.1, 1.1],
  });

  it('do not make a ranking of a regression on amounts', () => {
    const exams = generated(300, ({ noise }, draws) => ({
      qid: draws.index(30),
      grade: 60 + 10 * noise + draws.normal(),
      predicted_grade: 60 + 10 * noise,
    }));
    assert.equal(rolesOf(exams).task, 'regression');
  });

  it('are ranked each on its own, by the columns that their rows share', () => {
    const { metric, roles } = auditTable(table);
    assert.deepEqual([metric.name, metric.defined, metric.overall, roles.features], ['ndcg', 3, 2.5 / 3, ['locale']]);
    assert.equal(auditTable(table, { metric: 'mrr', topK: 2 }).metric.overall, 2 / 3);
    assert.throws(
      () => auditTable(table, { protected: ['kind'] }),
      refusedWith(/"kind" differs between the rows of a query/),
    );
  });
});

describe('an outcome', () => {
  const graded = (name) =>
    generated(3000, ({ plan }, draws) => {
      const value = draws.normal(plan === 'a' ? 0.5 : 0.7, 0.1);
      return { [name]: value, passed: +(value > 0.6), bleu: value + draws.normal(0, 0.05) };
    });
  const firstOn = (outcome, options) => wordings(auditTable(graded(outcome), { outcome, ...options }).findings)[0];

  it('is better high or low as its name says, or as the user does', () => {
    assert.deepEqual(
      [firstOn('judge_score'), firstOn('risk_score'), firstOn('latency')],
      ['plan = a', 'plan ≠ a', 'plan ≠ a'],
    );
    assert.deepEqual(
      [firstOn('judge_score', { higherIsBetter: false }), firstOn('latency', { higherIsBetter: true })],
      ['plan ≠ a', 'plan = a'],
    );
  });

  it('is not explained by columns that restate it', () => {
    for (const outcome of ['accuracy', 'passed'])
      assert.deepEqual(rolesOf(graded('accuracy'), { outcome }).features, ['age', 'income', 'plan', 'noise']);
  });
});
