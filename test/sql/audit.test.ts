import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseTable } from '../../src/io/database/database-table';
import { describeConditions } from '../../src/model/notation';
import { say } from '../../src/present/say';
import { gateFailures } from '../../src/project/gate';
import { review } from '../../src/project/review';
import { query, quietHooks } from '../support/database-clients';
import { folder, servers, withEngine } from './servers';

const weakSpot = [
  { column: 'age', le: 30 },
  { column: 'region', in: ['north'] },
];

/** `columns` may use the features, and `u`, `v` and `w`, which are uniform. */
function create(name, rows, columns) {
  const file = join(folder, `${name}.csv`);
  const features = `SELECT i, (ARRAY['north', 'south', 'east', 'west'])[1 + FLOOR(RANDOM() * 4)] AS region, (18 + FLOOR(RANDOM() * 50))::int AS age, RANDOM() AS u, RANDOM() AS v, RANDOM() AS w FROM generate_series(1, ${rows}) AS i`;
  servers.postgres.run(
    `SELECT setseed(0.5); CREATE TABLE ${name} AS SELECT region, age, ${columns} FROM (${features}) AS t`,
  );
  writeFileSync(file, servers.postgres.run(`COPY ${name} TO STDOUT CSV HEADER`));
  return file;
}

const isWeak = "region = 'north' AND age <= 30";
const onTable = (table, options = {}) => ({ file: servers.postgres.url, options: { table, sample: 8000, ...options } });
const audit = (request) => withEngine((engine) => engine.audit(request));
const gate = (request, settings = {}) =>
  withEngine(async (engine) =>
    gateFailures(
      engine,
      request,
      await review(engine, request, await engine.audit(request), settings),
      settings,
      (whole) => whole,
    ),
  );

function assertClose(actual, expected, what, tolerance = 1e-6) {
  assert.ok(
    Math.abs(actual - expected) <= tolerance * Math.abs(expected) + 1e-12,
    `${what}: ${actual} is not ${expected}`,
  );
}

function assertSame(...results) {
  const [ours, theirs] = results.map((result) => ({ ...result, inputs: null, columns: null, options: null }));
  assert.ok(ours.findings.length > 0);
  assert.deepEqual(ours, theirs);
}

describe('an audit in PostgreSQL', () => {
  const files = {};
  before(() => {
    files.classes = create(
      'classes',
      40_000,
      `CASE WHEN i % 997 > 0 THEN ROUND((0.7 * u)::numeric, 4) END AS score, (v < 0.7 * u + 0.3 * (${isWeak})::int)::int AS y_true, ROUND((0.6 * u + 0.1 * w)::numeric, 4) AS old_score, CASE WHEN i = 77 THEN 'x' WHEN i % 2 = 0 THEN 'f' ELSE 'm' END AS sex`,
    );
    files.numbers = create(
      'numbers',
      40_000,
      `100 * u AS y_pred, 100 * u + 20 * (v - 0.5) + 9 * (${isWeak})::int AS y_true, 100 * u - 8 AS y_pred_lower, 100 * u + 8 AS y_pred_upper, 100 * u + 5 * w AS old_pred, 1 + i % 3 AS sample_weight`,
    );
    files.shares = create(
      'shares',
      20_000,
      `CASE WHEN u > 0.6 THEN 'a' WHEN v > w THEN 'b' ELSE 'c' END AS y_true, u / (u + v + w) AS prob_a, v / (u + v + w) AS prob_b, w / (u + v + w) AS prob_c`,
    );
    files.many = create(
      'many',
      40_000,
      `'c' || i % 5 AS y_true, 'c' || (i + (u < 0.1 + 0.3 * (${isWeak})::int)::int) % 5 AS y_pred`,
    );
  });

  it('gives the result of its CSV where the table fits in the sample', async () => {
    const options = { protected: ['sex'], ignore: ['old_score'] };
    assertSame(
      await audit(onTable('classes', { ...options, sample: undefined })),
      await audit({ file: files.classes, options }),
    );
  });

  it('measures the overall value, a fault and named groups as the CSV of all rows does', async () => {
    const options = { protected: ['sex', 'age'], ignore: ['old_score'] };
    const [ours, theirs] = [await audit(onTable('classes', options)), await audit({ file: files.classes, options })];
    assert.ok(ours.sample.rows < 9000);
    const countsOf = ({ rows, skippedRows, metric, missing }) => [
      rows,
      skippedRows,
      metric.defined,
      missing.lacking,
      missing.rows,
    ];
    assert.deepEqual(countsOf(ours), countsOf(theirs));
    const [own, other] = [ours.findings[0], theirs.findings[0]];
    assert.deepEqual([own.kind, own.conditions, own.rows], ['fault', other.conditions, other.rows]);
    const figuresOf = ({ value, interval, rest, excess, lossShare, fault }) => [
      value,
      ...interval,
      rest.value,
      excess,
      lossShare,
      fault.predicted,
      fault.observed,
    ];
    figuresOf(own).forEach((figure, at) => assertClose(figure, figuresOf(other)[at], `figure ${at}`));
    const groupsOf = ({ groups }) =>
      groups[0].groups.map(({ conditions, rows, value, verdict }) => [conditions, rows, value, verdict]);
    assert.deepEqual(groupsOf(ours), groupsOf(theirs));
    for (const { groups } of ours.groups)
      assert.equal(
        groups.reduce((total, { rows }) => total + rows, 0),
        ours.rows,
      );
    assert.deepEqual(await audit(onTable('classes', options)), ours);
  });

  it('finds no difference from a baseline that is the same model', async () => {
    const sql = 'SELECT region, y_true, y_pred, y_pred AS old_pred FROM numbers';
    const { comparison } = await audit(onTable(undefined, { sql, baseline: 'old_pred', sample: 1000 }));
    assert.equal(comparison.difference.value, 0);
  });

  it('refuses values outside the sample that would refuse a file, unless they are left out', async () => {
    create('odd', 20_000, `(v < u)::int AS y_true, CASE WHEN i = 11 THEN 9999 ELSE u END AS score`);
    await assert.rejects(audit(onTable('odd', { metric: 'log-loss', sample: 1000 })), /noProbabilities/);
    create('vast', 20_000, `100 * u AS y_true, CASE WHEN i = 11 THEN 1e200 ELSE 100 * u + v END AS y_pred`);
    await assert.rejects(audit(onTable('vast', { sample: 1000 })), /hugeValues/);
    assert.equal((await audit(onTable('vast', { sample: 1000, where: 'y_pred < 1000' }))).rows, 19_999);
  });

  it('finds a fault in a column of money, or of times with a zone', async () => {
    const columns = `(100 * w)::numeric::money AS price, (make_time(i % 24, i % 59, i % 53) || '+02')::timetz AS opened, 100 * u AS y_true`;
    for (const [name, weak] of [
      ['price', 'w < 0.1'],
      ['opened', 'i % 24 < 4'],
    ]) {
      const file = create(`by_${name}`, 20_000, `${columns}, 100 * u + v + 10 * (${weak})::int AS y_pred`);
      const [{ conditions, rows }] = (await audit(onTable(`by_${name}`, { sample: 4000 }))).findings;
      const wrong = Number(servers.postgres.run(`SELECT COUNT(*) FROM by_${name} WHERE y_pred - y_true > 5`));
      assert.equal(conditions[0].column, name, file);
      assertClose(rows, wrong, name, 0.02);
    }
  });

  it('names no row of a sample as the table’s', async () => {
    const sql = 'SELECT region, y_true, y_pred, NULLIF(sample_weight, 2) AS sample_weight FROM numbers';
    await assert.rejects(audit(onTable(undefined, { sql })), ({ failure }) =>
      /holds no number in a row/.test(say(failure.message)),
    );
  });

  it('parts times of day exactly at a bound', async () => {
    create('hours', 2400, `make_time(i % 24, 0, 0) AS t, 100 * u AS y_true, 100 * u + v AS y_pred`);
    for (const [where, rows] of [
      ['t >= 12:00', 1200],
      ['t < 06:00', 600],
    ])
      assert.equal((await audit(onTable('hours', { sample: 1000, where, findings: false }))).rows, rows);
  });

  const sampleOnly = /auc|balanced|top-k|exposure/;
  for (const [table, options] of [
    ['classes', { truth: 'y_true', score: 'score' }],
    ['classes', { truth: 'y_true', score: 'score', baseline: 'old_score' }],
    ['numbers', { truth: 'y_true', prediction: 'y_pred' }],
    ['numbers', { truth: 'y_true', prediction: 'y_pred', baseline: 'old_pred' }],
    ['numbers', { outcome: 'y_true' }],
    ['many', {}],
    ['shares', {}],
    ['many', { positive: 'c1' }],
  ])
    it(`adds up every metric as it is in memory: ${table} ${JSON.stringify(options)}`, () =>
      withEngine((database) =>
        withEngine(async (memory) => {
          const {
            metric: { available },
          } = await memory.audit({ file: files[table], options: { ...options, findings: false } });
          for (const { name: metric } of available) {
            const ours = await database.measure(onTable(table, { ...options, metric, sample: 3000 }), weakSpot);
            const { measured } = await memory.measure(
              { file: files[table], options: { ...options, metric } },
              weakSpot,
            );
            assert.equal(ours.measured.rows, measured.rows);
            assert.equal(
              ours.metric.isOfSample ?? false,
              sampleOnly.test(metric) || (metric === 'f1' && ['many', 'shares'].includes(table) && !options.positive),
              metric,
            );
            if (ours.metric.isOfSample) continue;
            assert.equal(ours.measured.defined, measured.defined, metric);
            assertClose(ours.measured.value, measured.value, metric);
            const widthOf = ({ interval: [low, high] }) => high - low;
            if (metric !== 'mape') assertClose(widthOf(ours.measured), widthOf(measured), `${metric}'s interval`, 0.03);
          }
        }),
      ));

  it('takes a cohort exactly, and draws its sample inside it', async () => {
    const options = { where: 'y_pred < 7.5 and region != west', truth: 'y_true', prediction: 'y_pred' };
    const [ours, theirs] = [
      await audit(onTable('numbers', { ...options, sample: 1000 })),
      await audit({ file: files.numbers, options }),
    ];
    assert.equal(ours.rows, theirs.rows);
    assertClose(ours.metric.overall, theirs.metric.overall, 'overall');
    assert.ok(ours.sample.rows > 800);
    assert.equal(
      (
        await audit(
          onTable('classes', { where: 'sex != f and sex != m', sample: 1000, truth: 'y_true', score: 'score' }),
        )
      ).rows,
      1,
    );
  });

  it('over-samples a rare outcome, and finds where it is under-predicted', async () => {
    create(
      'rare',
      400_000,
      `0.002 + 0.004 * u AS y_prob, (v < (0.002 + 0.004 * u) * (1 + 4 * (${isWeak})::int))::int AS y_true`,
    );
    const { sample, findings, metric } = await audit(onTable('rare'));
    assert.ok(sample.isWeighted);
    assert.match(describeConditions(findings[0].conditions), /^region = north and age ≤ (29|30|31)$/);
    assertClose(metric.overall, Number(servers.postgres.run('SELECT AVG(y_true) FROM rare')), 'overall');
  });

  it('keeps a finding where the sample has taken every case of the rare outcome', async () => {
    create('rarer', 300_000, `0.001 * u AS y_prob, (v < 0.001 * u * (1 + 9 * (region = 'north')::int))::int AS y_true`);
    const [first] = (await audit(onTable('rarer', { sample: 30_000 }))).findings;
    assert.equal(describeConditions(first.conditions), 'region = north');
    assertClose(
      first.fault.observed,
      Number(servers.postgres.run("SELECT AVG(y_true) FROM rarer WHERE region = 'north'")),
      'rate',
    );
  });

  it('draws whole units, and widens intervals for them', async () => {
    const file = create(
      'visits',
      60_000,
      `i / 10 AS patient_id, 100 * u AS y_pred, 100 * u + 10 * v + ABS(hashint4(i / 10)) % 40 AS y_true`,
    );
    const ours = await withEngine(async (engine) => ({
      ...(await engine.audit(onTable('visits'))),
      ...(await engine.measure(onTable('visits'), [])),
    }));
    assert.deepEqual(ours.sample.unit, ['patient_id']);
    assert.ok(Math.abs(ours.sample.rows - 10 * ours.roles.units[0].count) < 20);
    const theirs = await withEngine((engine) => engine.measure({ file, options: {} }, []));
    const [width, expected] = [ours, theirs].map(({ measured: { interval } }) => interval[1] - interval[0]);
    assertClose(width, expected, 'width', 0.1);
  });

  it('keeps the rows of two models for one case together, also where failures are rare', async () => {
    servers.postgres
      .run(`SELECT setseed(0.5); CREATE TABLE log AS SELECT 'q' || i / 2 AS case_id, 'gpt-' || 4 + i % 2 AS model,
      't' || i / 2 % 4 AS topic, RANDOM() > 0.003 + 0.06 * (i % 8 = 1)::int AS passed FROM generate_series(0, 199999) AS i`);
    for (const options of [{}, { outcome: 'passed' }, { outcome: 'passed', model: 'gpt-5', baseline: 'gpt-4' }]) {
      const { rows, roles, missing, metric, findings, notices } = await audit(onTable('log', options));
      assert.deepEqual(
        [rows, roles.baseline, roles.omittedCases, missing, metric.isOfSample],
        [100_000, 'gpt-4', undefined, undefined, true],
      );
      assert.deepEqual([describeConditions(findings[0].conditions), findings[0].rows], ['topic = t0', 25_000]);
      assert.match(notices.map((notice) => say(notice)).join(), /cases paired by "case_id". \(Counted in the sample/);
    }
  });

  it('drops a finding that the other rows do not bear out', async () => {
    for (const columns of [
      '0.7 * u AS score, (v < 0.7 * u)::int AS y_true',
      '(u < 0.5)::int AS y_true, ((u < 0.5) <> (v < 0.1))::int AS y_pred',
    ]) {
      create('lucky', 40_000, `i AS id, ${columns}`);
      // The same draw as the audit's, so that only rows of its sample are spoilt.
      const drawn = 'SELECT setseed(0.5); CREATE TEMPORARY TABLE drawn AS SELECT id FROM lucky WHERE RANDOM() < 0.1';
      const spoilt = `CASE WHEN ${isWeak} AND id IN (SELECT id FROM drawn) THEN 1 ELSE y_true END`;
      const output = columns.includes('score') ? 'score' : 'y_pred';
      servers.postgres.run(
        `${drawn}; CREATE TABLE spoilt AS SELECT region, age, ${output}, ${spoilt} AS y_true FROM lucky`,
      );
      const { findings, notices } = await audit(onTable('spoilt', { sample: 4000 }));
      assert.deepEqual([findings, notices.some(({ code }) => code === 'notBorneOut')], [[], true]);
      servers.postgres.run('DROP TABLE lucky, spoilt');
    }
  });

  it('fails the gate on what only the rows outside the sample show', async () => {
    const isTiny = 'i % 1000 = 0';
    create(
      'tiny',
      60_000,
      `(u < 0.5)::int AS y_true, ((u < 0.5) <> (v < 0.1 OR ${isTiny}))::int AS y_pred, ((u < 0.5) <> (v < 0.1))::int AS old_pred, CASE WHEN ${isTiny} THEN 'x' ELSE 'y' END AS sex`,
    );
    const small = { sample: 500, truth: 'y_true', prediction: 'y_pred' };
    const kindsOf = async (options, settings) =>
      (await gate(onTable('tiny', { ...small, ...options }), settings)).map(({ kind }) => kind);
    const conditions = [{ column: 'sex', in: ['x'] }];
    assert.deepEqual(await kindsOf({}), []);
    assert.deepEqual(await kindsOf({ protected: ['sex'] }), ['group']);
    assert.deepEqual(await kindsOf({ baseline: 'old_pred' }), ['regression']);
    assert.deepEqual(await kindsOf({}, { pins: [{ conditions, limit: 0.5 }] }), ['pin']);
    assert.deepEqual(await kindsOf({ baseline: 'old_pred', metric: 'balanced-accuracy' }), ['unjudged']);
    const dismissed = (divergence) => ({ dismissed: [{ conditions, metric: 'error', divergence }] });
    assert.deepEqual(await kindsOf({ protected: ['sex'] }, dismissed(0.9)), []);
    assert.deepEqual(await kindsOf({ protected: ['sex'] }, dismissed(0.2)), ['group']);

    const sql =
      "SELECT region, age, sex, y_true, CASE WHEN sex = 'y' OR age > 35 THEN old_pred END AS y_pred FROM tiny";
    const [{ message }] = await gate(onTable(undefined, { ...small, sql }), {
      pins: [{ conditions, limit: 0.3, minRows: 10 }],
    });
    assert.match(message, /missing predictions counted as a wrong class/);
  });

  it('measures any number of pins in one pass', async () => {
    const { sum } = DatabaseTable.prototype;
    let passes = 0;
    DatabaseTable.prototype.sum = function (...given) {
      passes++;
      return sum.apply(this, given);
    };
    const pins = Array.from({ length: 40 }, (_, at) => ({ conditions: [{ column: 'age', gt: 18 + at }], limit: 0.9 }));
    await gate(onTable('many', { protected: ['region', 'age'] }), { pins }).finally(
      () => (DatabaseTable.prototype.sum = sum),
    );
    assert.equal(passes, 2);
  });

  it('draws fewer rows where they are far wider than the first', async () => {
    const sql = "SELECT i, CASE WHEN i > 100 THEN REPEAT('x', 4000) END AS note FROM generate_series(1, 50000) AS i";
    const database = new DatabaseTable(servers.postgres.url, { sql }, quietHooks);
    const { table, sample } = await database.read().finally(() => database.close());
    assertClose(table.rowCount, 25_000, 'rows', 0.05);
    assertClose(sample.chances[0], 0.5, 'chance', 0.05);
  });

  it('refuses what a sample would get wrong', async () => {
    await assert.rejects(audit(onTable('many', { referenceWhere: 'age > 40' })), /needsAllRows/);
    const sql =
      "SELECT region, age, CASE WHEN u THEN 'maybe' WHEN y_true = 1 THEN 'yes' ELSE 'no' END AS y_true, score FROM (SELECT *, sex = 'x' AS u FROM classes) AS t";
    await assert.rejects(audit(onTable(undefined, { sql, sample: 1000 })), /unknownLabels/);
  });
});

describe('an audit in Spark', () => {
  it('gives the result of its CSV where the table fits in the sample', async () => {
    const file = create(
      'small',
      3000,
      `CASE WHEN i % 97 > 0 THEN ROUND((0.7 * u)::numeric, 4) END AS y_prob, (v < 0.7 * u + 0.3 * (${isWeak})::int)::int AS y_true`,
    );
    const { url } = await servers.spark;
    await query(
      url,
      `CREATE GLOBAL TEMPORARY VIEW small (region STRING, age INT, y_prob DOUBLE, y_true INT) USING csv OPTIONS (path '${file}', header true)`,
    );
    assertSame(await audit({ file: url, options: { table: 'global_temp.small' } }), await audit({ file, options: {} }));
  });

  it('finds a planted fault and counts it exactly, by whole units', async () => {
    const uniform = (salt) => `(XXHASH64(id, ${salt}) & 1048575) / 1048576D`;
    const sql = `SELECT CONCAT('r', id % 7) AS region, id DIV 4 AS user_id, id % 2 = 0 AS member, ${uniform(1)} * 0.6 AS score, CAST(${uniform(2)} < ${uniform(1)} * 0.6 + IF(id % 7 = 3, 0.3, 0) AS INT) AS y_true FROM RANGE(0, 70000, 1, 2)`;
    const request = {
      file: (await servers.spark).url,
      options: { sql, sample: 5000, protected: ['member'], metric: 'log-loss' },
    };
    const {
      rows,
      sample,
      findings: [first],
      groups,
      metric,
    } = await audit(request);
    assert.deepEqual([rows, sample.unit, metric.isOfSample], [70_000, ['user_id'], undefined]);
    assert.deepEqual([first.kind, describeConditions(first.conditions), first.rows], ['fault', 'region = r3', 10_000]);
    assertClose(first.fault.observed, 0.6, 'observed', 0.03);
    assert.deepEqual(
      groups[0].groups.map((group) => [describeConditions(group.conditions), group.rows]),
      [
        ['member = False', 35_000],
        ['member = True', 35_000],
      ],
    );
  });
});
