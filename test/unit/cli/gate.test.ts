import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import Papa from 'papaparse';
import { Draws } from '../../../bench/draws';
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

  it('does not pass a model that has no prediction, or no truth, where it is weak', () => {
    const blank = (pattern) => writeFileSync(folder.path('p.csv'), predictions().replace(pattern, '$1,$2'));
    blank(/("north",\d),\d(,\d)$/gm);
    assert.deepEqual(check({}), [1, 'finding']);
    assert.deepEqual(check({ where: 'y_pred is not missing' }), [0]);
    blank(/("north"),\d(,\d,\d)$/gm);
    assert.deepEqual(check({}), [1, 'finding']);
    assert.deepEqual(check({ where: 'y_true is not missing' }), [0]);
  });

  it('does not pass a model that gives no score, by which its faults would show', () => {
    const lines = Array.from({ length: 200 }, (_, row) => {
      const truth = row % 2;
      return `${'abc'[row % 3]},${truth},${truth},${row % 3 === 0 ? '' : [0.2, 0.8][truth]}`;
    });
    writeFileSync(folder.path('p.csv'), `team,y_true,y_pred,y_score\n${lines.join('\n')}\n`);
    assert.deepEqual(check({ metric: 'brier' }), [1, 'finding']);
    assert.deepEqual(check({}), [1, 'finding']);
    assert.deepEqual(check({ where: 'y_score is not missing' }), [0]);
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

describe('the gate and the kinds of finding', () => {
  const folder = scratchFolder();
  const run = (...args) => runCli(folder.path(), args);
  const save = (settings) =>
    writeFileSync(folder.path('blindspot.json'), JSON.stringify({ version: 1, files: { 'p.csv': settings } }));
  const auditNow = () => JSON.parse(run('audit', 'p.csv', '--format', 'json').stdout);

  /** Risks are middling for the young. The model says `factor` times too little for one team. */
  function predict(factor) {
    const draws = new Draws(4);
    const lines = Array.from({ length: 6000 }, () => {
      const [age, team] = [18 + draws.index(50), draws.pick([...'abcdef'])];
      const score = (age < 35 ? 0.25 : 0.03) * (0.5 + draws.uniform());
      return `${age},${team},${+draws.chance(score * (team === 'a' ? factor : 1))},${score.toFixed(4)}`;
    });
    writeFileSync(folder.path('p.csv'), `age,team,y_true,y_score\n${lines.join('\n')}\n`);
  }

  it('passes hard rows unless it is asked not to, and fails on a fault', () => {
    predict(1);
    save({});
    assert.deepEqual(
      auditNow().findings.map(({ kind }) => kind),
      ['hard'],
    );
    const statuses = () =>
      [['check'], ['check', '--fail-on', 'fault, hard'], ['audit', 'p.csv', '--fail-on', 'hard']].map(
        (args) => run(...args).status,
      );
    assert.deepEqual(statuses(), [0, 1, 1]);
    save({ failOn: ['hard'] });
    assert.equal(run('check').status, 1);
    assert.match(
      run('check', '--fail-on', 'faults').stderr,
      /--fail-on cannot be "faults". Give some of fault, unexplained, hard/,
    );
    predict(2.5);
    save({});
    assert.equal(run('check').status, 1);
    assert.equal(run('check', '--fail-on', 'unexplained').status, 0);
  });

  it('gives the kind in every format', () => {
    predict(2.5);
    const report = (format) => run('audit', 'p.csv', '--no-settings', '--format', format).stdout;
    assert.deepEqual(
      JSON.parse(report('sarif')).runs[0].results.map(({ level, properties }) => [level, properties.kind]),
      [
        ['warning', 'fault'],
        ['note', 'hard'],
      ],
    );
    const lines = Papa.parse(report('csv'), { header: true }).data.filter(({ kind }) => kind === 'finding');
    assert.deepEqual(
      lines.map(({ finding_kind, saving, expected }) => [finding_kind, saving > 0, expected > 0]),
      [
        ['fault', true, true],
        ['hard', false, true],
      ],
    );
    for (const format of ['text', 'markdown'])
      assert.match(report(format), /Fault: The model under-predicts[^]*A correction here[^]*Hard rows/);
  });

  it('lets a dismissal cover a fault until it has grown, and never one that was dismissed as hard', () => {
    predict(1.8);
    const audit = auditNow();
    const dismissal = { ...dismissalOf(audit, audit.findings[0]), audit: undefined };
    save({ dismissed: [dismissal] });
    assert.equal(run('check').status, 0);
    save({ dismissed: [{ ...dismissal, shape: 'high' }] });
    assert.equal(run('check').status, 1);
    save({ dismissed: [{ ...dismissal, kind: 'hard' }] });
    assert.equal(run('check').status, 1);
    save({ dismissed: [{ ...dismissal, saving: dismissal.saving / 5 }] });
    assert.equal(run('check').status, 1);
  });
});

describe('the gate and the direction of a metric', () => {
  const folder = scratchFolder();
  const run = (...args) => runCli(folder.path(), args);
  const failuresWith = (settings) => {
    writeFileSync(folder.path('blindspot.json'), JSON.stringify({ version: 1, files: { 'p.csv': settings } }));
    return JSON.parse(run('check', '--format', 'json').stdout).files[0].failures.map(({ message }) => message);
  };

  beforeEach(() => {
    const draws = new Draws(3);
    const lines = Array.from({ length: 4000 }, () => {
      const [team, chance] = [draws.pick([...'abcd']), draws.uniform()];
      const truth = +draws.chance(team === 'a' ? 0.5 : chance);
      return `${team},${draws.normal(team === 'a' ? 0.6 : 0.8, 0.1).toFixed(3)},${truth},${chance.toFixed(3)}`;
    });
    writeFileSync(folder.path('p.csv'), `team,quality,y_true,y_score\n${lines.join('\n')}\n`);
  });

  it('fails where a good outcome is low, unless it is told that low is good', () => {
    assert.match(failuresWith({ outcome: 'quality' })[0], /where team = a,/);
    assert.match(failuresWith({ outcome: 'quality', higherIsBetter: false })[0], /where team ≠ a,/);
    for (const flag of ['--lower-is-better', '--no-higher-is-better'])
      assert.match(
        run('audit', 'p.csv', '--no-settings', '--outcome', 'quality', flag).stdout,
        /1\. Mean quality .* where team ≠ a,/,
      );
  });

  it('holds a pin to a floor on its AUC, and passes none that is undefined', () => {
    const pinOn = (condition) => ({ conditions: [condition], metric: 'auc', limit: 0.7 });
    const pins = [
      { column: 'team', in: ['a'] },
      { column: 'team', in: ['b'] },
      { column: 'y_true', gt: 0 },
    ].map(pinOn);
    const failures = failuresWith({ pins, findings: false });
    assert.equal(failures.length, 2);
    assert.match(failures[0], /"team = a" is past its limit: AUC is 0\.[45]/);
    assert.match(failures[1], /auc is undefined on its/);
  });
});
