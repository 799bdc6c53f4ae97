import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { mean } from 'd3-array';
import { describeConditions } from '../../../src/model/notation';
import { dismissalOf } from '../../../src/model/project';
import { allFormats } from '../../../src/report/formats';
import { createEngine } from '../../../src/worker/engine';
import { assertClose } from '../../support/assertions';
import { csvOf, drawnRows, labelled, only } from '../../support/csv';
import { inProcessGate } from '../../support/gate';
import { wordings } from '../../support/generated';
import { refusedWith } from '../../support/wording';
import { runCli } from '../cli/run-cli';
import { scratchFolder } from '../cli/scratch-folder';

const errorRate = (rows) => mean(rows, ({ y_true, y_pred }) => +(y_true !== y_pred));
const kindsOf = (failures) => failures.map(({ kind }) => kind);
const without = (rows, ...names) => only(rows, ...Object.keys(rows[0]).filter((name) => !names.includes(name)));
const isNorth = ({ region }) => region === 'N';
/** The plan `gold` does as it did in every region. */
const fallen = 'region = N and plan ≠ gold';

/** A month in which the plan `gold` has this share of the rows, and is always weak. */
function month(number, { rateOf = () => 0.1, gold = 0.1 } = {}) {
  return drawnRows(
    6000,
    (row, draws) => {
      const own = {
        date: new Date(Date.UTC(2024, number - 1, 1 + draws.index(30))).toISOString().slice(0, 10),
        plan: draws.chance(gold) ? 'gold' : draws.pick(['basic', 'plus']),
      };
      return {
        ...own,
        ...without([labelled(draws, own.plan === 'gold' ? 0.45 : rateOf({ ...row, ...own }))], 'old')[0],
      };
    },
    number,
  );
}

describe('two periods', function () {
  this.timeout(120_000);
  const folder = scratchFolder();
  let saved = 0;
  const save = (rows, name = `${saved++}.csv`) => (writeFileSync(folder.path(name), csvOf(rows)), folder.path(name));
  const compare = (now, before, settings?) => inProcessGate(save(now), { reference: save(before), ...settings });
  const november = month(11);
  const december = month(12, { rateOf: (row) => (isNorth(row) ? 0.25 : 0.1) });

  it('give the subgroup that got worse, with both values, and not the one that was always weak', async () => {
    const { audit, failuresWith } = await compare(december, november);
    const [{ rows, value, was }] = audit.findings;
    const [now, before] = [december, november].map((all) => all.filter((row) => isNorth(row) && row.plan !== 'gold'));
    assert.deepEqual([wordings(audit.findings), audit.rows, audit.change.improvements], [[fallen], 6000, []]);
    assert.deepEqual(
      [rows, value, was.rows, was.value],
      [now.length, errorRate(now), before.length, errorRate(before)],
    );
    assert.deepEqual(kindsOf(await failuresWith()), ['regression', 'regression']);
    const dismissal = dismissalOf(audit, audit.findings[0]);
    assert.deepEqual(await failuresWith({ dismissed: [dismissal, { ...dismissal, conditions: [] }] }), []);
    assert.equal((await failuresWith({ dismissed: [{ ...dismissal, divergence: 0.03 }] })).length, 2);
  });

  it('list an improvement apart, and pass', async () => {
    const { audit, failuresWith } = await compare(november, december);
    assert.deepEqual(
      [audit.findings, wordings(audit.change.improvements), audit.change.verdict, await failuresWith()],
      [[], ['region = N'], 'better', []],
    );
  });

  it('put a weak group that has grown down to mix, as the reference weighed anew does', async () => {
    const grown = month(12, { gold: 0.25 });
    const { audit, failuresWith } = await compare(grown, november, { ignore: ['date'] });
    const { mix, performance, moved } = audit.change;
    const isGold = ({ plan }) => plan === 'gold';
    const share = mean(grown, isGold);
    const expected =
      share * errorRate(november.filter(isGold)) + (1 - share) * errorRate(november.filter((row) => !isGold(row)));
    assertClose(mix, expected - errorRate(november));
    assertClose(mix + performance, errorRate(grown) - errorRate(november));
    assert.deepEqual(
      [wordings(moved), moved[0].share, audit.findings, await failuresWith()],
      [['plan = gold'], share, [], []],
    );
  });

  it('name new categories and lost columns, and take neither for a finding', async () => {
    const changed = without(month(12), 'income').map((row) => ({
      ...row,
      region: row.id % 10 === 0 ? 'Abroad' : row.region,
      device: row.id % 3,
    }));
    const { change, findings } = (await compare(changed, november)).audit;
    assert.deepEqual(
      [wordings(change.newValues), change.newValues[0].rows, change.moved],
      [['region = Abroad'], 600, []],
    );
    assert.deepEqual([change.lostColumns, change.addedColumns, findings], [['income'], ['device'], []]);
  });

  it('do not put a broken input down to mix', async () => {
    const broken = december.map((row) => (isNorth(row) ? { ...row, income: '' } : row));
    const { audit, failuresWith } = await compare(broken, november);
    assert.deepEqual([audit.change.verdict, wordings(audit.findings)], ['worse', ['region = N']]);
    assert.notDeepEqual(await failuresWith(), []);
  });

  it('put a respelt category that fails, and an input that was seldom missing, down to performance', async () => {
    const respelt = december.map((row) => (isNorth(row) ? { ...row, region: 'n.' } : row));
    const seldom = november.map((row) => (row.id % 300 === 0 ? { ...row, income: '', y_pred: 1 - row.y_true } : row));
    const broken = december.map((row) => (isNorth(row) ? { ...row, income: '' } : row));
    for (const [now, before] of [
      [respelt, november],
      [broken, seldom],
    ]) {
      const { verdict, mix } = (await compare(now, before)).audit.change;
      assert.deepEqual([verdict, Math.abs(mix) < 0.01], ['worse', true]);
    }
  });

  it('find nothing between draws of one heavy tail, and the same at any scale of weights', async () => {
    const amounts = (seed) =>
      drawnRows(
        4000,
        ({ income }, draws) => ({ y_true: income + Math.exp(draws.normal(0, 2.2)), y_pred: income }),
        seed,
      );
    const { audit, failuresWith } = await compare(amounts(1), amounts(2));
    assertClose(
      audit.change.was.value,
      mean(amounts(2), ({ y_true, y_pred }) => y_true - y_pred),
    );
    assert.deepEqual(await failuresWith(), []);
    const weighted = (rows, scale) => rows.map((row) => ({ ...row, sample_weight: scale * (1 + (row.id % 3)) }));
    assert.deepEqual(wordings((await compare(weighted(december, 1), weighted(november, 100))).audit.findings), [
      fallen,
    ]);
  });

  it('keep apart the lists of a query that both have', async () => {
    const lists = (seed) =>
      only(
        drawnRows(
          3000,
          ({ id }, draws) => ({ query_id: Math.floor(id / 10), relevance: draws.index(4), score: draws.uniform() }),
          seed,
        ),
        'query_id',
        'relevance',
        'score',
      );
    const alone = (await inProcessGate(save(lists(2)))).audit.metric.overall;
    assertClose((await compare(lists(1), lists(2))).audit.change.was.value, alone);
  });

  it('audit the rows on which the filter is blank', async () => {
    const rows = november.map((row) => (row.id % 5 === 0 ? { ...row, region: '' } : row));
    const { audit } = await inProcessGate(save(rows), { referenceWhere: 'region = N' });
    assert.equal(audit.rows + audit.change.was.rows, rows.length);
  });

  it('are the same inside one file, where the scope selects the audited rows', async () => {
    const [apart, file] = [(await compare(december, november)).audit, save([...november, ...december])];
    const { audit } = await inProcessGate(file, { referenceWhere: 'date < 2024-12-01' });
    const figuresOf = ({ findings, change, rows }) => [
      wordings(findings),
      findings[0].value,
      findings[0].was,
      change.performance,
      rows,
    ];
    assert.deepEqual(figuresOf(audit), figuresOf(apart));
    assert.match(describeConditions(audit.scope), /^date (> 2024-11-30|≥ 2024-12-01)$/);
    const { earlierRows } = (await inProcessGate(file, { findings: false })).audit;
    assert.equal((await inProcessGate(file, { referenceWhere: earlierRows })).audit.change.was.rows, 6000);
    const sites = await inProcessGate(file, {
      referenceWhere: 'region = S',
      where: 'region = N and age > 30',
      findings: false,
    });
    assert.equal(
      sites.audit.change.was.rows,
      [...november, ...december].filter(({ region, age }) => region === 'S' && age > 30).length,
    );
  });

  it('name the onset of a step, and none where the subgroup was always weak', async () => {
    const stepped = month(12, { rateOf: (row) => (isNorth(row) && row.date >= '2024-12-12' ? 0.5 : 0.1) });
    const request = { file: save(stepped), options: { reference: save(november) } };
    const engine = createEngine({ report() {} });
    const [{ onset, conditions }] = (await engine.audit(request)).findings;
    assert.equal(onset.time, Date.UTC(2024, 11, 12));
    const { timeline } = await engine.explain(request, conditions);
    assert.deepEqual(timeline.onset, onset);
    assert.equal(
      [...timeline.inside, ...timeline.rest].reduce((total, { rows }) => total + rows, 0),
      12_000,
    );
    assert.equal((await engine.explain(request, [{ column: 'plan', in: ['gold'] }])).timeline.onset, undefined);
  });

  it('with no truth yet give the change of mix and of predictions, and no pass', async () => {
    const early = without(month(12, { gold: 0.25 }), 'y_true').map((row) =>
      isNorth(row) ? { ...row, y_pred: +(row.id % 5 > 0) } : row,
    );
    const { audit, failuresWith } = await compare(early, november, { metric: 'fpr' });
    const { verdict, moved, shifts } = audit.change;
    assert.deepEqual(
      [verdict, wordings(moved), wordings(shifts), audit.findings],
      ['unknown', ['plan = gold'], ['region = N'], []],
    );
    assert.equal(
      audit.metric.overall,
      mean(early, ({ y_pred }) => y_pred),
    );
    const failures = await failuresWith({ pins: [{ conditions: [], limit: 0.9 }] });
    assert.deepEqual(kindsOf(failures), ['unjudged', 'pin']);
    assert.match(failures[0].message, /performance is unknown/);
  });

  it('take the truth of the audited rows from a joined file, and leave the reference its own', async () => {
    const { audit } = await compare(without(december, 'y_true'), november, {
      join: save(only(december, 'id', 'y_true')),
    });
    assert.deepEqual([audit.metric.overall, audit.change.was.value], [errorRate(december), errorRate(november)]);
  });

  it('are refused with the cause', async () => {
    const file = save(december);
    const refusals = [
      [{ referenceWhere: 'age > 0' }, /--reference-where takes every row/],
      [{ referenceWhere: 'age > 200' }, /--reference-where gives no row/],
      [{ referenceWhere: 'age >' }, /--reference-where needs/],
      [{ reference: save(without(november, 'y_pred')) }, /--reference gives no row/],
      [
        { reference: save(november.map(({ y_true, ...row }) => ({ ...row, label: y_true }))), truth: 'label' },
        /seem to have theirs in "y_true"/,
      ],
      [{ reference: file, test: file }, /cannot be combined with --test/],
    ];
    for (const [settings, cause] of refusals) await assert.rejects(inProcessGate(file, settings), refusedWith(cause));
  });

  it('are in every report', () => {
    save(month(12, { gold: 0.25, rateOf: (row) => (isNorth(row) ? 0.3 : row.age < 25 ? 0 : 0.1) }), 'now.csv');
    save(november, 'before.csv');
    writeFileSync(
      folder.path('blindspot.json'),
      JSON.stringify({ version: 1, files: { 'now.csv': { reference: 'before.csv' } } }),
    );
    const runs = [...allFormats.map((format) => ['audit', 'now.csv', '--format', format]), ['check']];
    for (const args of runs) {
      const { stdout } = runCli(folder.path(), args);
      for (const pattern of [
        / from a change of mix|"performance":/,
        /rose from .* where region = N|finding,1,region = N|"in":\["N"\]\S*"was"/,
        /gold/,
      ])
        assert.match(stdout, pattern, args.join(' '));
    }
  });
});
