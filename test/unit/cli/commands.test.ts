import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { linkSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { cliPath, predictions, runCli } from './run-cli';
import { scratchFolder } from './scratch-folder';

describe('the command line', () => {
  const folder = scratchFolder();
  const run = (...args) => runCli(folder.path(), args);
  const json = (...args) => JSON.parse(run(...args, '--format', 'json').stdout);
  beforeEach(() => writeFileSync(folder.path('p.csv'), predictions()));

  it('leads with the finding, prints the same bytes each time, and keeps timings on stderr', () => {
    const { status, stdout, stderr } = run('audit', 'p.csv');
    assert.equal(status, 0);
    assert.match(
      stdout,
      /truth: y_true; prediction: y_pred[^]*\n1\. Error rate is .*team = north[^]*Not corrected for the search/,
    );
    assert.match(stderr, /Audited 3,000 rows \([\d.]+ s\)/);
    assert.equal(run('audit', 'p.csv').stdout, stdout);
  });

  it('gives the same report and exit code under a limit on virtual memory', function () {
    if (process.platform !== 'linux') this.skip();
    const args = ['audit', 'p.csv', '--fail-on-findings'];
    const limited = ['-c', 'ulimit -v 4000000 && exec "$@"', 'sh', process.execPath, cliPath, ...args];
    const { status, stdout } = spawnSync('sh', limited, { cwd: folder.path(), encoding: 'utf8' });
    assert.deepEqual([status, stdout], [1, run(...args).stdout]);
  });

  it('colours only when asked to or on a terminal, and never under NO_COLOR', () => {
    const isColoured = (env) => {
      const { stdout } = runCli(folder.path(), ['audit', 'p.csv', '--no-findings'], env);
      return stripVTControlCharacters(stdout) !== stdout;
    };
    assert.deepEqual([{}, { FORCE_COLOR: '1' }, { FORCE_COLOR: '1', NO_COLOR: '1' }].map(isColoured), [
      false,
      true,
      false,
    ]);
  });

  it('passes each kind of flag to the engine, with commas and = in a column name', () => {
    writeFileSync(folder.path('p.csv'), predictions().replace('age,hours', '"a=ge, years",hours'));
    const flags =
      '--cuts hours=10,1min --top 3 --max-conditions all --no-findings --published --support 0.05 --search leaves';
    const audit = json(
      'audit',
      'p.csv',
      '--columns',
      'a=ge, years,hours',
      '--cuts',
      'a=ge, years=25,45',
      ...flags.split(' '),
    );
    assert.deepEqual(audit.options, {
      columns: ['a=ge, years', 'hours'],
      cuts: { 'a=ge, years': [25, 45], hours: [10, 60] },
      ...{ top: 3, maxConditions: 'all', findings: false, published: true, support: 0.05, search: 'leaves' },
    });
    assert.deepEqual([audit.subgroups.length, audit.findings.length], [3, 0]);
  });

  it('takes settings from blindspot.json above the working folder or the file, unless a flag overrides them', () => {
    mkdirSync(folder.path('sub'));
    const files = { 'p.csv': { metric: 'fpr', top: 2, findings: false, rules: { bins: 3 } } };
    writeFileSync(folder.path('blindspot.json'), JSON.stringify({ version: 1, files }));
    const optionsIn = (cwd, ...args) =>
      JSON.parse(runCli(cwd, [...args, folder.path('p.csv'), '--format', 'json']).stdout).options;
    assert.deepEqual(optionsIn(folder.path('sub'), 'audit', '--top', '1'), { metric: 'fpr', top: 1, findings: false });
    assert.deepEqual(optionsIn('/', 'rules', '--support', '0.1'), { bins: 3, support: 0.1 });
    assert.deepEqual(optionsIn('/', 'audit', '--no-settings'), {});
  });

  for (const [args, message] of [
    ['audit gone.csv', /gone\.csv/],
    ['audit p.csv --truth nope', /nope/],
    ['audit p.csv --support 5', /--support cannot be "5".*at most 1/],
    ['audit p.csv --top 1.5', /whole number.*or all/],
    ['audit p.csv --cuts age', /age=25,45/],
    ['audit p.csv --metric fpr --metric fnr', /more than once/],
    ['audit p.csv --suport 1', /Did you mean --support/],
    ['audit p.csv --format pdf', /one of/],
    ['audit p.csv --out no/such/r.md', /folder does not exist/],
    ['audit p.csv --fail-on-findings --no-findings', /Leave out/],
    ['audit', /FILE/],
  ]) {
    it(`answers "${args}" with one line and exit code 2`, () => {
      const { status, stdout, stderr } = run(...args.split(' '));
      assert.deepEqual([status, stdout, stderr.split('\n').length], [2, '', 2]);
      assert.match(stderr, message);
    });
  }

  it('shows a rule that the truth does not follow as unreal, and the pattern that was missed', () => {
    const rows = Array.from({ length: 900 }, (_, row) => {
      const site = row % 3;
      return [['a', 'b', 'c'][site], row % 7, Number(site === 0) ^ (row % 20 === 0), Number(site < 2)];
    });
    writeFileSync(folder.path('p.csv'), ['site,size,y_true,y_pred', ...rows].join('\n'));
    const { stdout } = run('rules', 'p.csv', '--columns', 'site');
    assert.match(stdout, /\nreal +2 +0\nunreal +0 +1\n/);
    assert.match(stdout, /Rules to distrust[^]*300 +100% +5% +95% +site = b → y_pred = 1 \[unreal/);
    assert.match(stdout, /Missed patterns[^]*site = b → y_true = 0\n/);
  });

  it('shows help with examples', () => {
    const { status, stdout } = run('audit', '--help');
    assert.equal(status, 0);
    assert.match(stdout, /--tree-support[^]*--no-findings[^]*Examples:/);
  });

  it('follows the extension of --out, and leaves nothing else behind', () => {
    assert.equal(run('rules', 'p.csv', '--out', 'r.md').stdout, '');
    assert.match(readFileSync(folder.path('r.md'), 'utf8'), /^# Rules learned in p\.csv/);
    assert.deepEqual(readdirSync(folder.path()).sort(), ['p.csv', 'r.md']);
  });

  it('never writes over an input, under any name', () => {
    writeFileSync(folder.path('t.json'), '{}');
    mkdirSync(folder.path('parts'));
    symlinkSync('p.csv', folder.path('soft.csv'));
    linkSync(folder.path('p.csv'), folder.path('hard.csv'));
    for (const out of ['./p.csv', 'soft.csv', 'hard.csv', 't.json', 'blindspot.json', 'parts/part-1.csv']) {
      const { status, stderr } = run('audit', 'p.csv', '--taxonomy', 't.json', '--join', 'parts', '--out', out);
      assert.equal(status, 2);
      assert.match(stderr, /would overwrite an input/);
    }
    assert.equal(readFileSync(folder.path('p.csv'), 'utf8'), predictions());
  });

  it('ends quietly when its reader goes away', async () => {
    const child = spawn(process.execPath, [cliPath, 'audit', 'p.csv', '--top', 'all', '--format', 'json'], {
      cwd: folder.path(),
    });
    let stderr = '';
    child.stderr.on('data', (data) => (stderr += data));
    child.stdout.destroy();
    assert.deepEqual(await once(child, 'close'), [0, null]);
    assert.doesNotMatch(stderr, /EPIPE|blindspot:/);
  });
});

describe('the text of an audit', () => {
  const folder = scratchFolder();
  function audit(loadOf) {
    const lines = Array.from({ length: 200 }, (_, row) => `${'ab'[row % 2]},${loadOf(row)}`);
    writeFileSync(folder.path('p.csv'), `team,load\n${lines.join('\n')}\n`);
    return runCli(folder.path(), ['audit', 'p.csv', '--outcome', 'load', '--columns', 'team']).stdout;
  }

  it('tells apart values that lie far from zero and close together', () => {
    assert.match(
      audit((row) => 5000 + (row % 2) / 4),
      /5,000 where team = a; 5,000.25 where team = b/,
    );
  });

  it('ranks nothing where no subgroup diverges', () => {
    assert.match(
      audit((row) => 5 + (row % 4 < 2)),
      /No subgroup diverges from all rows.\n\nRecord/,
    );
  });
});
