import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Draws } from '../../../bench/draws';
import { alertCounts, alertRemarks } from '../../../src/extension/marks/remarks';
import { findingChanges } from '../../../src/extension/results/finding-changes';
import { withInside } from '../../../src/model/condition';
import { toFailure } from '../../../src/model/message';
import { describeConditions } from '../../../src/model/notation';
import { givingWay, withPatch } from '../../../src/project/patches';
import { review } from '../../../src/project/review';
import { mistakesIn } from '../../../src/project/settings-mistakes';
import { createEngine } from '../../../src/worker/engine';
import { csvOf, drawnRows } from '../../support/csv';
import { save } from '../io/files';

const engine = createEngine({ report() {} });

/** `area` is nearly `site` under another name. */
function sitesFile({ weakRate = 0.6, dropped = [] } = {}) {
  const draws = new Draws(5);
  const rows = Array.from({ length: 3000 }, (_, row) => {
    const [site, truth, hours] = [draws.pick([...'ABCDEF']), draws.index(2), draws.index(40)];
    const answer = (errorRate) => truth ^ Number(draws.chance(errorRate));
    return {
      ...{ site, area: site === 'A' && row % 20 ? 'hills' : 'plain', month: row % 2 ? 'May' : 'June', hours },
      ...{ gappy: row % 50 ? hours % 7 : '', change: hours - 20, y_true: truth },
      ...{ y_pred: answer(site === 'A' ? weakRate : 0.1), old: answer(0.2), old_prob: draws.uniform().toFixed(2) },
    };
  });
  const names = Object.keys(rows[0]).filter((name) => !dropped.includes(name));
  return save([names, ...rows.map((row) => names.map((name) => row[name]))].join('\n'));
}

describe('the choices that are offered', () => {
  const file = sitesFile();

  for (const given of [{}, { redundancy: 0.01 }, { criterion: 'entropy' }])
    it(`all give an audit, with ${JSON.stringify(given)}`, async () => {
      const options = { ...given, findings: false, maxConditions: 1 };
      const { available } = (await engine.audit({ file, options })).metric;
      assert.ok(available.length > 3);
      for (const { name } of available) await engine.audit({ file, options: { ...options, metric: name } });
    });

  it('leave out the columns that cannot be a baseline or a weight', async () => {
    const { baseline, weight } = await engine.candidates({ file, options: {} });
    // Numbers on both sides of zero can be a margin.
    assert.deepEqual(baseline, ['change', 'old', 'old_prob']);
    for (const name of baseline) await engine.measure({ file, options: { baseline: name } }, []);
    assert.deepEqual(weight, ['hours', 'old', 'old_prob']);
  });
});

describe('a change of task or role', () => {
  const quick = { findings: false, maxConditions: 1 };
  const fileOf = (more) => save(csvOf(drawnRows(400, (_, draws) => more(draws))));
  const scored = fileOf((draws) => {
    const y_score = +draws.uniform().toFixed(3);
    return { y_true: +draws.chance(y_score), y_pred: +(y_score > 0.5), y_score };
  });

  /** The settings that are left once the audit works. */
  async function settled(saved, choice) {
    const settings = withPatch(saved, choice);
    const failure = await engine.audit({ file: scored, options: { ...settings, ...quick } }).then(() => {}, toFailure);
    if (!failure) return settings;
    const patch = givingWay(settings, choice, failure);
    return patch ? settled(withPatch(saved, patch), choice) : failure.message.code;
  }

  for (const [saved, choice, left] of [
    [{ metric: 'recall', unlabelled: '0', support: 0.1 }, { task: 'regression' }, { support: 0.1, task: 'regression' }],
    [{ metric: 'mae', task: 'regression' }, { task: null }, {}],
    [{ metric: 'auc' }, { score: 'none' }, { score: 'none' }],
    [{ metric: 'recall' }, { outcome: 'income' }, { outcome: 'income' }],
    [{ metric: 'recall' }, { task: 'classification' }, { metric: 'recall', task: 'classification' }],
    [{}, { task: 'regression', metric: 'recall' }, 'metricUnfit'],
    [{ metric: 'mae' }, { support: 0.1 }, 'metricUnfit'],
  ])
    it(`to ${JSON.stringify(choice)} from ${JSON.stringify(saved)} leaves ${JSON.stringify(left)}`, async () =>
      assert.deepEqual(await settled(saved, choice), left));

  it('is offered only the tasks that give an audit', async () => {
    const words = fileOf((draws) => ({ y_true: draws.pick(['cat', 'dog']), y_pred: draws.pick(['cat', 'dog']) }));
    const amounts = fileOf((draws) => ({ y_true: draws.normal(9, 2), y_pred: draws.normal(9, 2) }));
    for (const file of [scored, words, amounts]) {
      const working = [];
      for (const task of ['classification', 'regression', 'ranking'])
        await engine.audit({ file, options: { task, ...quick } }).then(() => working.push(task), toFailure);
      assert.deepEqual((await engine.candidates({ file, options: {} })).task, working);
    }
  });
});

describe('the marks in code', () => {
  it('warn of each pin that does not pass, and of a protected group that is worse', async () => {
    const request = { file: sitesFile(), options: { protected: ['area'] } };
    const pins = ['A', 'B'].map((site) => ({ conditions: [{ column: 'site', in: [site] }], limit: 0.3 }));
    const audit = await review(engine, request, await engine.audit(request), { pins });
    const [pin, group, ...others] = alertRemarks(audit);
    assert.match(pin.message, /"site = A" is past its limit/);
    assert.match(group.message, /area = hills is worse/);
    assert.deepEqual([pin.isWarning, others], [true, []]);
    assert.deepEqual(alertCounts(audit), ['1 failing pin', '1 worse protected group']);
  });
});

describe('a request inside a subgroup', () => {
  const inside = [{ column: 'site', in: ['A'] }];

  it('gives what the same cohort gives, with a reference too', async () => {
    const [file, options] = [sitesFile(), { referenceWhere: 'month = May' }];
    const within = await engine.audit({ file, options: { ...options, where: 'hours > 9' }, inside });
    const cohort = await engine.audit({ file, options: { ...options, where: 'hours > 9 and site = A' } });
    assert.deepEqual({ ...within, options: {} }, { ...cohort, options: {} });
  });

  it('keeps of its own conditions those that a subgroup does not imply', () => {
    const worded = (added) => describeConditions(withInside([{ column: 'age', le: 22 }, ...inside], [added]));
    assert.equal(worded({ column: 'age', gt: 19, le: 22 }), 'site = A and 19 < age ≤ 22');
    assert.equal(worded({ column: 'age', gt: 19 }), 'age ≤ 22 and site = A and age > 19');
    assert.equal(worded({ column: 'age', missing: true }), 'age ≤ 22 and site = A and age is missing');
  });
});

describe('a finding from before the file changed', () => {
  async function standing(change, options = {}) {
    const { findings } = await engine.audit({ file: sitesFile(), options: {} });
    assert.deepEqual(findings[0].conditions, [{ column: 'site', in: ['A'] }]);
    const request = { file: sitesFile(change), options };
    const { current, gone, unlisted } = await findingChanges(engine, request, await engine.audit(request), findings);
    return {
      matched: current.filter(({ before }) => before).length,
      gone: gone.length,
      now: unlisted.map(({ now }) => now),
    };
  }

  it('is gone once its rows have mended', async () =>
    assert.deepEqual(await standing({ weakRate: 0.1 }), { matched: 0, gone: 1, now: [] }));

  it('is gone once a fault is mended, though the error rate has not moved', async () => {
    const fileWith = (scoreAtNorth) => {
      const rows = drawnRows(4000, ({ region }, draws) => {
        const chance = region === 'N' ? 0.4 : 0.05 + 0.4 * draws.uniform();
        return { y_true: +draws.chance(chance), y_pred: 0, y_score: region === 'N' ? scoreAtNorth : chance };
      });
      return { file: save(csvOf(rows)), options: { metric: 'error' } };
    };
    const faults = (await engine.audit(fileWith(0.1))).findings.filter(({ fault }) => fault).slice(0, 1);
    const request = fileWith(0.4);
    const audit = { ...(await engine.audit(request)), findings: [] };
    assert.deepEqual([faults.length, (await findingChanges(engine, request, audit, faults)).gone], [1, faults]);
  });

  it('is followed to another column that selects its rows', async () =>
    assert.deepEqual(await standing({ dropped: ['site'] }), { matched: 1, gone: 0, now: [] }));

  it('cannot be checked where no column selects them', async () =>
    assert.deepEqual(await standing({ dropped: ['site', 'area'] }), { matched: 0, gone: 0, now: [undefined] }));

  it('is not gone where it is merely no longer searched for', async () => {
    const { gone, now } = await standing({}, { ignore: ['site', 'area'] });
    assert.ok(gone === 0 && now[0].value > 0.5);
  });
});

describe('a mistake in blindspot.json', () => {
  const cases = [
    ['"metric" "fpr"', 'badSyntax', true],
    ['"metric": "recal"', 'noMetric', true],
    ['"ignore": ["site", "cite"]', 'noColumn', true],
    ['"join": "nowhere.csv"', undefined, true],
    ['"owner": "me"', 'unknownKey', false],
  ];
  for (const [line, code, stopsRun] of cases)
    it(`is placed on the line ${line}`, async () => {
      const file = sitesFile();
      const path = join(dirname(file), 'blindspot.json');
      writeFileSync(path, `{ "version": 1, "files": { ${JSON.stringify(file)}: {\n"top": 3,\n${line}\n} } }`);
      const options = code === 'badSyntax' ? {} : JSON.parse(`{${line}}`);
      if (options.join) options.join = join(dirname(file), options.join);
      const audit = await engine.audit({ file, options }).then(() => undefined, toFailure);
      const [mistake, ...others] = await mistakesIn(path, file, { audit });
      assert.deepEqual([mistake.line, mistake.stopsRun, others], [3, stopsRun, []]);
      assert.equal(mistake.cause.message.code, code ?? audit.message.code);
    });
});
