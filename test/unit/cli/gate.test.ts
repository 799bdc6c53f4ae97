import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dismissalOf } from '../../../src/model/project';
import { predictions, runCli, weakSpot } from './run-cli';
import { scratchFolder } from './scratch-folder';

describe('the gate', () => {
  const folder = scratchFolder();
  const run = (...args) => runCli(folder.path(), args);
  const save = (files) => writeFileSync(folder.path('blindspot.json'), JSON.stringify({ version: 1, files }));
  const predict = (model) => writeFileSync(folder.path('p.csv'), predictions(model));

  /** The exit code, then the kind of each failure. */
  function check(settings) {
    save({ 'p.csv': settings });
    const { status, stdout } = run('check', '--format', 'json');
    return [status, ...JSON.parse(stdout).files[0].failures.map(({ kind }) => kind)];
  }

  it('fails on a finding and passes without one, in both commands', () => {
    predict();
    assert.equal(run('audit', 'p.csv', '--fail-on-findings').status, 1);
    assert.deepEqual(check({ direction: 'better' }), [1, 'finding']);
    predict({ weakRate: 0.1 });
    assert.equal(run('audit', 'p.csv', '--fail-on-findings').status, 0);
    assert.deepEqual(check({}), [0]);
  });

  it('does not pass a model that gives no prediction where it is weak', () => {
    const blank = (pattern) => writeFileSync(folder.path('p.csv'), predictions().replace(pattern, '$1,$2'));
    blank(/("north",\d),\d(,\d)$/gm);
    assert.deepEqual(check({}), [1, 'unjudged']);
    assert.deepEqual(check({ where: 'y_pred is not missing' }), [0]);
    blank(/("north"),\d(,\d,\d)$/gm);
    assert.deepEqual(check({}), [0]);
  });

  it('does not pass a model that gives no score, where the metric is of scores', () => {
    const lines = Array.from({ length: 200 }, (_, row) => {
      const truth = row % 2;
      return `${'abc'[row % 3]},${truth},${truth},${row % 3 === 0 ? '' : [0.2, 0.8][truth]}`;
    });
    writeFileSync(folder.path('p.csv'), `team,y_true,y_pred,y_score\n${lines.join('\n')}\n`);
    assert.deepEqual(check({ metric: 'brier' }), [1, 'unjudged']);
    assert.deepEqual(check({}), [0]);
  });

  it('does not pass on a handful of defined rows, in a comparison too', () => {
    predict({ weakRate: 0.1 });
    assert.deepEqual(check({ where: 'age = 20 and hours < 20', metric: 'fnr', support: 0.1, positive: '1' }), [
      1,
      'unjudged',
    ]);
    assert.deepEqual(check({ where: 'age = 20 and hours < 5', baseline: 'old_pred' }), [1, 'unjudged']);
  });

  it('takes the nearest entry from any working folder, and refuses to check another', () => {
    mkdirSync(folder.path('sub'));
    writeFileSync(folder.path('sub/p.csv'), predictions());
    writeFileSync(folder.path('sub/blindspot.json'), '{ "version": 1, "files": { "p.csv": { "metric": "fnr" } } }');
    save({ 'sub/p.csv': { metric: 'fpr' } });
    assert.match(run('audit', 'sub/p.csv').stdout, /False-negative rate/);
    const { status, stderr } = run('check');
    assert.equal(status, 2);
    assert.match(stderr, /also listed in sub.blindspot.json/);
    assert.equal(run('check', 'sub').status, 1);
  });

  it('keeps a finding dismissed while its bound shifts, but not once it is much larger or worse', () => {
    predict({ weakRate: 0.4 });
    const audit = JSON.parse(run('audit', 'p.csv', '--format', 'json').stdout);
    const dismissed = [dismissalOf(audit, audit.findings[0])];
    predict({ weakRate: 0.4, weakAge: 37 });
    assert.deepEqual(check({ dismissed }), [0]);
    assert.match(run('audit', 'p.csv', '--fail-on-findings').stdout, /\(Dismissed\)[^]*Gate: passed/);
    assert.deepEqual(check({ dismissed, metric: 'fpr' }), [1, 'finding']);
    predict({ weakRate: 0.4, weakAge: 55 });
    assert.deepEqual(check({ dismissed }), [1, 'finding']);
    predict({ weakRate: 0.95 });
    assert.deepEqual(check({ dismissed }), [1, 'finding']);
  });

  it('holds pins to their limits in the direction of their metric, and fails those that it cannot judge', () => {
    predict();
    const pins = [
      { conditions: weakSpot, limit: 0.7 },
      { conditions: weakSpot, limit: 0.5 },
      { conditions: weakSpot, metric: 'accuracy', limit: 0.3 },
      { conditions: weakSpot, metric: 'accuracy', limit: 0.5 },
      { conditions: weakSpot },
      { conditions: weakSpot, limit: 0.7, minRows: 1000 },
      { conditions: [{ column: 'team', in: ['nroth'] }] },
      { conditions: [{ column: 'gone', le: 1 }], limit: 0.7 },
      { conditions: weakSpot, limit: 20 },
    ];
    save({ 'p.csv': { findings: false, pins } });
    const { status, stdout } = run('check', '--format', 'json');
    const [file] = JSON.parse(stdout).files;
    assert.equal(status, 1);
    assert.deepEqual(
      file.pins.map(({ verdict }) => verdict),
      ['within', 'past-limit', 'within', 'past-limit', 'watched', 'too-few', 'no-rows'],
    );
    assert.equal(file.failures.length, 6);
    assert.match(file.failures[4].message, /no column "gone"/);
    assert.match(file.failures[5].message, /Write 0\.2 for 20%/);
  });

  it('fails on a regression, overall and in a subgroup, which a dismissed weakness does not excuse', () => {
    predict();
    const settings = { prediction: 'y_pred', baseline: 'old_pred' };
    const dismissed = [{ conditions: weakSpot, metric: 'error' }];
    assert.deepEqual(check({ ...settings, dismissed }), [1, 'regression', 'regression']);
    const accepted = [weakSpot, []].map((conditions) => ({ conditions, metric: 'error', comparison: true }));
    assert.deepEqual(check({ ...settings, dismissed: accepted }), [0]);
    assert.deepEqual(check({ prediction: 'old_pred', baseline: 'y_pred' }), [0]);
  });

  it('is no pass where nothing was checked', () => {
    predict({ weakRate: 0.1 });
    assert.equal(run('check').status, 2);
    save({});
    assert.equal(run('check').status, 2);
    save({ 'p.csv': { check: false } });
    assert.equal(run('check').status, 2);
    assert.deepEqual(check({ findings: false }), [1, 'unjudged']);
    assert.deepEqual(check({ pins: [{ conditions: weakSpot, atMost: 0.01 }] }), [2, 'error']);
  });

  it('reports every file when some cannot be checked', () => {
    predict();
    save({ 'gone.csv': {}, 'bad.csv': { support: 9 }, 'p.csv': {} });
    const { status, stdout } = run('check');
    assert.equal(status, 2);
    assert.ok(!stdout.includes(folder.path()));
    assert.match(stdout, /Could not check: gone\.csv[^]*Could not check: bad\.csv[^]*Failed: p\.csv[^]*team = north/);
  });
});
