import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { csvOf, drawnRows, labelled } from '../../support/csv';
import { runCli } from './run-cli';
import { scratchFolder } from './scratch-folder';

describe('blindspot dismiss', function () {
  this.timeout(120_000);
  const folder = scratchFolder();
  const run = (...args) => runCli(folder.path(), args);
  const save = (settings) =>
    writeFileSync(folder.path('blindspot.json'), JSON.stringify({ version: 1, files: { 'p.csv': settings } }));
  const saved = () => JSON.parse(readFileSync(folder.path('blindspot.json'), 'utf8')).files['p.csv'].dismissed;
  const rows = drawnRows(4000, ({ region, age }, draws) =>
    labelled(draws, region === 'N' ? 0.5 : age > 68 ? 0.4 : 0.1),
  );
  beforeEach(() => writeFileSync(folder.path('p.csv'), csvOf(rows)));

  it('saves the findings that it is given as the editor does, and nothing on a mistake', () => {
    for (const args of [[], ['3'], ['first'], ['1', '--all']]) assert.equal(run('dismiss', 'p.csv', ...args).status, 2);
    assert.ok(!existsSync(folder.path('blindspot.json')));
    assert.match(run('dismiss', 'p.csv', '1', '--reason', 'Known').stderr, /The gate still fails: .* age > 68/);
    const [{ conditions, kind, audit, reason }, ...others] = saved();
    assert.deepEqual([conditions[0].in, kind, audit.findings, reason, others], [['N'], 'unexplained', 2, 'Known', []]);
    assert.equal(run('check').status, 1);
    run('dismiss', 'p.csv', '2');
    assert.equal(run('check').status, 0);
  });

  it('completes a typed dismissal under its reason, and adds none twice', () => {
    save({ dismissed: [{ conditions: [{ column: 'region', in: ['N'] }], metric: 'error', reason: 'Typed' }] });
    for (let time = 0; time < 2; time++) run('dismiss', 'p.csv', '--all', '--reason', 'Launch');
    assert.deepEqual(
      saved().map(({ reason, audit }) => [reason, audit.findings]),
      [
        ['Typed', 2],
        ['Launch', 2],
      ],
    );
  });

  it('adds none twice where a finding is also a protected group, and takes no number of a strength', () => {
    save({ protected: ['region'] });
    const counts = [1, 2, 3].map(() => (run('dismiss', 'p.csv', '--all'), saved().length));
    assert.deepEqual(counts, [3, 3, 3]);
    save({ direction: 'better' });
    assert.match(run('dismiss', 'p.csv', '1').stderr, /lists strengths/);
  });

  it('clears a table with wild values', () => {
    const prices = drawnRows(4000, ({ id, region }, draws) => ({
      y_true: id % 600 === 7 && region !== 'N' ? 1e7 : draws.normal(100, region === 'N' ? 20 : 5),
      y_pred: 100 + draws.uniform() / 100,
    }));
    writeFileSync(folder.path('p.csv'), csvOf(prices));
    save({});
    assert.deepEqual([run('check').status, run('dismiss', 'p.csv', '--all').status, run('check').status], [1, 0, 0]);
  });

  it('accepts an overall regression and a protected group, but no broken pin', () => {
    for (const settings of [{ baseline: 'old' }, { protected: ['region'], ignore: ['region'] }]) {
      save(settings);
      assert.deepEqual([run('check').status, run('dismiss', 'p.csv', '--all').status, run('check').status], [1, 0, 0]);
    }
    save({ pins: [{ conditions: [], limit: 0.01 }] });
    assert.match(run('dismiss', 'p.csv', '--all').stderr, /The gate still fails: Pinned subgroup/);
  });
});
