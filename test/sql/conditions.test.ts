import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { matchRows } from '../../src/engine/table/match-rows';
import { summariseColumn } from '../../src/engine/table/table';
import { DatabaseTable } from '../../src/io/database/database-table';
import { filterCode } from '../../src/report/filter-code';
import { query, quietHooks } from '../support/database-clients';
import { sparkEnvironment } from '../support/database-servers';
import { folder, servers } from './servers';

const oddName = 'it\'s a "b`c\\';
const labels = [
  "O'Brien",
  'back\\slash',
  'end\\',
  '"quoted"',
  "'; DROP TABLE kinds; --",
  '${env:HOME}',
  ' EU',
  'EU',
  '100%_',
  'naïve',
];
const texts = [
  'Please REFUND it',
  'refunds, refund_me',
  'éRefund Été',
  'late\ndelivery!',
  '退款 please',
  'İade ıi',
  '😀 ok',
  '',
  null,
];

/** Each column's type in PostgreSQL and in Spark, and the values that it cycles through. */
const columns = {
  whole: ['int', 'INT', [1, 2, 3, -4, null]],
  big: ['bigint', 'BIGINT', [1, 2 ** 40, null]],
  double: ['float8', 'DOUBLE', [0.1, 0.1 + 0.2, 0.3, 1e-7, 'NaN', 'Infinity', null]],
  single: ['real', 'FLOAT', [0.1, 0.3, 0.7, -0.1, 'NaN', null]],
  price: ['numeric(12, 3)', 'DECIMAL(12, 3)', [0.1, 0.3, 19.99, 19.991, null]],
  flag: ['boolean', 'BOOLEAN', [true, false, true, null]],
  [oddName]: ['text', 'STRING', [...labels, '', null]],
  spelled: ['text', 'STRING', [...Array.from({ length: 300 }, (_, at) => (at / 4).toFixed(2)), null]],
  note: ['text', 'STRING', texts],
  day: ['date', 'DATE', ['2024-02-29', '2024-03-10', '2023-12-31', null]],
  local: ['timestamp', 'TIMESTAMP_NTZ', ['2024-03-10T02:30:00', '2024-03-31T23:59:59.5', '2024-04-01T00:00:00', null]],
  moment: [
    'timestamptz',
    'TIMESTAMP',
    ['2024-04-01T01:30:00+02:00', '2024-11-03T05:30:00Z', '2024-11-03T06:30:00Z', '2024-03-31T20:00:00-05:00', null],
  ],
  tags: ['text[]', 'ARRAY<STRING>', [['a', "b'\\"], ['a', null], [], ['c'], null]],
  codes: ['int[]', 'ARRAY<INT>', [[1, 2, 3], [2], [], null]],
  meta: [
    'jsonb',
    'STRUCT<region: STRING, `a.b`: STRUCT<n: DOUBLE>, list: ARRAY<STRING>>',
    [
      { region: "x'y", 'a.b': { n: 1.5 }, list: ['p', 'q'] },
      { region: 'z', 'a.b': { n: 3 }, list: [] },
      { region: null },
      null,
    ],
  ],
  extra: ['json', 'MAP<STRING, STRING>', [{ k: 'v' }, { k: 'w', l: 'v' }, null]],
  printed: ['text', 'STRING', ['{"n": 1, "s": "a\\"b", "b": true}', '{"n": 2.5, "s": "c", "b": false}', '{}', null]],
};
const rows = Array.from({ length: 420 }, (_, row) =>
  Object.fromEntries(Object.entries(columns).map(([name, [, , values]]) => [name, values[row % values.length]])),
);

const on = (column, ...tests) => tests.map((test) => ({ column, ...test }));
const cuts = (...bounds) => bounds.flatMap((bound) => [{ le: bound }, { gt: bound }]);
const gaps = [{ missing: true }];
const terms = (key, ...values) => values.flatMap((value) => [{ [key]: value }, { [key]: value, negated: true }]);
const parts = [
  { part: 'month', in: ['March'] },
  { part: 'weekday', in: ['Sunday'] },
];

const conditions = [
  ...on('whole', ...gaps, {}, ...cuts(2, -0.5), { in: ['1', '-4'] }),
  ...on('big', ...cuts(2 ** 40 - 1)),
  ...on('double', ...gaps, {}, ...cuts(0.3, 0.1 + 0.2, 1e-7), { gt: -Number.MAX_VALUE, le: Number.MAX_VALUE }),
  ...on(
    'single',
    ...gaps,
    ...cuts(0.1, 0.3, 0.0999999999, 0.699999999, -0.1),
    { in: ['0.1', '0.7'] },
    { gt: -Number.MAX_VALUE, le: Number.MAX_VALUE },
  ),
  ...on('price', ...gaps, ...cuts(0.3, 19.99), { in: ['19.99'] }),
  ...on('flag', ...gaps, { in: ['True'] }, { in: ['False'] }),
  ...on(
    oddName,
    ...gaps,
    ...labels.filter((label) => label.trim() !== 'EU').map((label) => ({ in: [label] })),
    { in: [' EU', 'EU'] },
    { in: [], except: ["O'Brien"], isOpen: true },
  ),
  ...on('spelled', ...gaps, ...cuts(2.25)),
  ...on(
    'note',
    ...gaps,
    ...terms('word', 'refund', 'été', 'late delivery', '退款', 'please', 'İade'),
    ...cuts(4).map((cut) => ({ part: 'length', ...cut })),
  ),
  ...on('day', ...gaps, ...cuts(Date.UTC(2024, 1, 29)), ...parts),
  ...on('local', ...gaps, ...cuts(Date.UTC(2024, 2, 10, 2, 30), Date.UTC(2024, 3) - 1), ...parts, {
    part: 'hour',
    in: ['2', '23'],
  }),
  ...on('moment', ...gaps, ...cuts(Date.UTC(2024, 3), Date.UTC(2024, 10, 3, 6)), ...parts, {
    part: 'hour',
    in: ['6', '23'],
  }),
  ...on('tags', ...gaps, ...terms('contains', 'a', "b'\\"), { part: 'length', gt: 1 }, { part: 'length', le: 0 }),
  ...on('codes', ...terms('contains', '1')),
  ...on('meta.region', ...gaps, { in: ["x'y"] }),
  ...on('meta.a.b.n', ...gaps, ...cuts(1.5)),
  ...on('meta.list', ...gaps, ...terms('contains', 'p')),
  ...on('extra.k', ...gaps, { in: ['v'] }),
  ...on('printed.n', ...gaps, ...cuts(1)),
  ...on('printed.s', { in: ['a"b'] }),
  ...on('printed.b', { in: ['True'] }),
];

const jsonFile = join(folder, 'kinds.json');
const schemaOf = (place, mark) =>
  Object.entries(columns)
    .map(([name, types]) => `${mark}${name.replaceAll(mark, mark + mark)}${mark} ${types[place]}`)
    .join(', ');

const engines = {
  async postgresql() {
    const { run, url } = servers.postgres;
    run(
      `CREATE TABLE kinds (${schemaOf(0, '"')}); INSERT INTO kinds SELECT * FROM json_populate_recordset(NULL::kinds, $j$${JSON.stringify(rows)}$j$)`,
    );
    return url;
  },
  async spark() {
    const { url } = await servers.spark;
    writeFileSync(jsonFile, rows.map((row) => JSON.stringify(row)).join('\n'));
    await query(
      url,
      `CREATE OR REPLACE GLOBAL TEMPORARY VIEW kinds (${schemaOf(1, '`')}) USING json OPTIONS (path '${jsonFile}')`,
    );
    return url;
  },
};

for (const [language, create] of Object.entries(engines))
  describe(`conditions in ${language}`, () => {
    const name = language === 'spark' ? 'global_temp.kinds' : 'kinds';
    let url, table, context;
    const inMemory = (some) => some.map((condition) => [condition, matchRows(table, [condition]).size]);

    before(async () => {
      url = await create();
      const database = new DatabaseTable(url, { table: name }, quietHooks);
      const input = await database.read().finally(() => database.close());
      table = input.table;
      context = { columns: table.columns.map(summariseColumn), scope: [], inputs: input.files };
    });

    it('reads each type, with moments in UTC', () => {
      const firstOf = (wanted) => table.columns.find((column) => column.name === wanted).values[0];
      assert.deepEqual(['single', 'price', 'day', 'local', 'moment'].map(firstOf), [
        0.1,
        0.1,
        Date.UTC(2024, 1, 29),
        Date.UTC(2024, 2, 10, 2, 30),
        Date.UTC(2024, 2, 31, 23, 30),
      ]);
      assert.deepEqual(
        inMemory(conditions).filter(([, count]) => count === 0 || count === rows.length),
        [],
      );
    });

    it('copies filters that select the rows counted in memory', async () => {
      const tests = conditions.map((condition) => filterCode([condition], language, context).split('\nWHERE ')[1]);
      const [counts] = await query(
        url,
        `SELECT ${tests.map((test) => `CAST(COUNT(CASE WHEN ${test} THEN 1 END) AS INT)`).join(', ')} FROM ${name}`,
      );
      assert.deepEqual(
        conditions.map((condition, at) => [condition, Number(counts[at])]),
        inMemory(conditions),
      );
    });

    it("copies plain SQL as the database's own, on the table itself", async () => {
      const both = [...on(oddName, { in: ['end\\', '${env:HOME}'] }), ...on('whole', { gt: 1 })];
      const [[count]] = await query(
        url,
        'SET ' + (language === 'spark' ? 'spark.sql.variable.substitute = true' : 'standard_conforming_strings = off'),
        `SELECT CAST(COUNT(*) AS INT) FROM (${filterCode(both, 'sql', context)}) AS chosen`,
      );
      assert.equal(Number(count), matchRows(table, both).size);
    });

    it('counts the same on all rows, from the columns of a sample', async () => {
      const database = new DatabaseTable(url, { table: name, sample: 300 }, quietHooks);
      const sample = await database.read();
      const [{ sums }] = await database
        .sum({ keys: [], sums: conditions.map((condition) => [{ meets: [condition] }]) }, sample.table)
        .finally(() => database.close());
      assert.ok(sample.table.rowCount < rows.length);
      assert.deepEqual(
        conditions.map((condition, at) => [condition, sums[at]]),
        inMemory(conditions),
      );
    });

    if (language === 'spark')
      it('copies PySpark that selects them too', () => {
        const both = [
          ...on(oddName, { in: labels.slice(0, 6) }),
          ...on('note', { word: 'refund', negated: true }),
          ...on('single', { le: 0.3 }),
        ];
        const script = [
          'import sys; from pyspark.sql import SparkSession',
          'spark = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false").config("spark.driver.host", "127.0.0.1").getOrCreate()',
          'df = spark.read.schema(sys.argv[1]).json(sys.argv[2])',
          `print(${filterCode(both, 'pyspark', context)}.count())`,
        ].join('\n');
        const env = sparkEnvironment();
        const printed = execFileSync(env.PYSPARK_PYTHON, ['-c', script, schemaOf(1, '`'), jsonFile], {
          env,
          cwd: folder,
          stdio: 'pipe',
        });
        assert.ok(matchRows(table, both).size > 0);
        assert.equal(Number(printed), matchRows(table, both).size);
      });
  });
