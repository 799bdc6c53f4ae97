import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { matchRows } from '../../../src/engine/table/match-rows';
import { parseWhere } from '../../../src/engine/table/where';
import { readingCode } from '../../../src/report/reading-code';
import { pythonTools, rTools } from '../../support/conda';
import { said } from '../../support/wording';
import { contentOf, newFolder, read, readPath, refusal, save } from '../io/files';
import { assertSelected, jobsFor, languages } from './run-filters';

const dated = (name) => [
  `${name} > 2024-03-10 03:00`,
  `${name} <= 2024-11-03 01:30`,
  `weekday of ${name} = Sunday`,
  `${name} is missing`,
];
const timed = (name) => [...dated(name), `hour of ${name} in {0, 1, 23}`];
const clocked = (name) => [
  `${name} > 13:31`,
  `${name} < 00:00`,
  `${name} >= 00:00`,
  `${name} in {00:00, 13:31}`,
  `${name} is missing`,
];
const lasting = (name) => [`${name} > 2 days`, `${name} <= -2 h 30 min`, `${name} = 14 min 21 s`, `${name} is missing`];

const filters = [
  ...[
    'seen',
    'utc',
    'tokyo',
    'york',
    'fixed',
    'india',
    'spelled',
    'american',
    'german',
    'timestamp',
    'when',
    'order_date',
  ].flatMap(timed),
  ...['day', 'named', 'daily'].flatMap(dated),
  'week > 2024-03-07',
  ...['clock', 'minutes', 'halves'].flatMap(clocked),
  ...['wait', 'python', 'iso'].flatMap(lasting),
  ...[
    'long > 200 days',
    'digits > 9.5',
    'month <= 2024-06',
    'month in {2024-02, 2024-05}',
    'month of month = March',
    'month is missing',
  ],
  ...['quarter > 2024Q2', 'fiscal > 2024-04', 'year = 2024'],
  ...[
    'price <= 6.18',
    'price > 0.3',
    'price = 0.07',
    'price in {0.3, 5.53}',
    'price is missing',
    'fine <= 6.18',
    'single <= 0.1',
    'single in {0.1, 0.3}',
  ],
  ...['zip = 00501', 'zip in {02134, 100000}', 'zip is missing', 'version = 3.10', 'version is missing', 'grade = F'],
  ...['region = NA', 'region = EU', 'region in {NA, None}', 'region is missing', 'region is not missing'],
  ...['band = "[0.0, 0.5)"', 'band != "[0.0, 0.5)"', 'band is missing', 'Unnamed: 0 = a', 'city = Zürich'],
];

describe('times, periods, intervals, decimals and codes', function () {
  this.timeout(900_000);
  const folder = newFolder();
  const open = (name, options?) => readPath(join(folder, name), options);

  before(() => {
    rTools();
    execFileSync(pythonTools(), [join(import.meta.dirname, 'write-types.py')], { cwd: folder });
  });

  const secondRow = {
    seen: '2024-01-01 13:31',
    utc: '2024-01-01 13:31',
    tokyo: '2024-01-01 22:31',
    york: '2024-01-01 08:31',
    fixed: '2024-01-01 10:31',
    clock: 13 * 3600 + 31 * 60,
    wait: 907 - 20_000,
    long: 86_400,
    month: '2024-01',
    quarter: '2024Q1',
    price: 0.3,
    fine: 1234.567,
    version: '3.10',
  };
  for (const name of ['types.csv', 'types.jsonl', 'types.parquet', 'types.arrow'])
    it(`are read from ${name}, on the file's own clock`, async () => {
      const [content, csv] = [await open(name), await open('types.csv')].map(contentOf);
      for (const column in secondRow) {
        assert.equal(content[column][1], secondRow[column], column);
        assert.deepEqual(content[column], csv[column], column);
      }
    });

  it('start each period where pandas does, and spell an interval as it does', async () => {
    const { fiscal, year, week, daily, band } = contentOf(await open('types.parquet'));
    assert.deepEqual(
      [fiscal[0], fiscal[200], year[0], week[0], daily[2]],
      ['2024-01', '2024-04', '2024', '2023-12-28', '2024-01-02'],
    );
    assert.deepEqual(band.slice(0, 3), ['[0.0, 0.5)', '[0.5, inf)', null]);
    assert.equal(contentOf(await open('cut.arrow')).band[599], '(300, 700]');
  });

  it('are one column where a typed file and a CSV both have them', async () => {
    const csv = contentOf(await open('types.csv'));
    for (const [first, second] of [
      ['types.parquet', 'types.csv'],
      ['types.csv', 'types.parquet'],
    ]) {
      const both = contentOf(await open(first, { test: join(folder, second) }));
      for (const column in secondRow) assert.deepEqual(both[column], [...csv[column], ...csv[column]], column);
    }
  });

  it('are read from an Arrow file in the form before version 0.15', async () => {
    assert.deepEqual(contentOf(await open('legacy.arrow')), { wait: [1.5, null] });
  });

  it('join on keys of 19 digits', async () => {
    const { y_true, y_pred } = contentOf(await open('keys.parquet', { join: join(folder, 'keys.arrow'), on: 'id' }));
    assert.deepEqual(y_true, y_pred);
  });

  for (const name of ['interval.parquet', 'interval.arrow'])
    it(`leave out one column of ${name}, by name`, async () => {
      const input = await open(name);
      assert.deepEqual(Object.keys(contentOf(input)), ['id']);
      assert.match(said(input.notices), /"gap" of interval\.\w+ is left out: it holds intervals of months and days/);
    });

  it('read integers of 128 bits', async () => {
    assert.deepEqual(contentOf(await open('int128.arrow')), {
      id: [1, 2],
      sum: [-5, null],
      key: [String(2n ** 100n), '1'],
    });
    assert.deepEqual(contentOf(await open('int128.parquet')), contentOf(await open('int128.arrow')));
  });

  it('refuse an Arrow file by the sizes that it states, before any is unpacked', async () => {
    const bytes = readFileSync(join(folder, 'zeros.arrow'));
    const frame = Buffer.from('28b52ffd', 'hex');
    for (let at = bytes.indexOf(frame); at >= 0; at = bytes.indexOf(frame, at + 1))
      bytes.writeBigInt64LE(3_000_000_000n, at - 8);
    await refusal(read(bytes), /more than 2,000,000,000 bytes when unpacked/);
  });

  it('refuse a big-endian Arrow file', async () => {
    const schema = Buffer.from(
      [
        'ffffffff30000000',
        // The message: its offset, its table of fields, and the fields.
        '100000000a000c000a00090004000000' + '0c0000001000000000010400',
        // Likewise its schema, which has only the byte order.
        '0600080004000000' + '0800000001000000' + '00000000',
        'ffffffff00000000',
      ].join(''),
      'hex',
    );
    await refusal(read(schema), /big-endian/);
  });

  const files = {
    'types.csv': languages,
    'types.jsonl': languages,
    'types.parquet': languages,
    'types.arrow': languages,
    'types.xlsx': ['pandas', 'r'],
    'semicolons.csv': languages,
    'index.parquet': languages,
    'levels.parquet': languages,
    'unnamed.parquet': languages,
    'unnamed.csv': languages,
    'records.json': languages,
    'titled.csv': languages,
    'packed.csv.gz': languages,
    'packed.csv.zst': ['polars', 'sql', 'r'],
    'sheets.xlsx': ['pandas', 'r'],
    ...Object.fromEntries(
      [
        'columns.json',
        'index.json',
        'split.json',
        'table.json',
        'keyed.json',
        'latin.csv',
        'packed.zip',
        'weka.arff',
      ].map((name) => [name, ['pandas', 'polars', 'r']]),
    ),
  };

  it('are selected exactly by their filters, in every language and format', async () => {
    const jobs = [];
    const used = new Set();
    for (const [name, own] of Object.entries(files)) {
      const input = await open(name);
      const columns = input.table.columns.map((column) => column.name);
      for (const filter of filters.filter((text) => columns.includes(/^(?:\w+ of )?(Unnamed: 0|\w+)/.exec(text)[1]))) {
        const conditions = parseWhere(filter, input.table);
        if (matchRows(input.table, conditions).size > 0) used.add(filter);
        jobs.push(...jobsFor(input, conditions, own));
      }
    }
    assert.deepEqual(
      filters.filter((filter) => !used.has(filter) && !filter.endsWith('< 00:00')),
      [],
    );
    assertSelected(jobs, folder);
  });

  it("are read as DuckDB and polars write them, and in the zone of pandas' schema", async () => {
    const [csv, duck, polars, packed, zones] = (
      await Promise.all(
        ['types.csv', 'duck.csv', 'polars.jsonl', 'duck.parquet', 'zones.json'].map((name) => open(name)),
      )
    ).map(contentOf);
    assert.deepEqual(
      [duck.wait[0], duck.wait[22], duck.wait[30], duck.week[0]],
      [-166_400, -184, -172_800, '2023-12-28'],
    );
    assert.deepEqual(polars, duck);
    assert.deepEqual(
      packed.wait,
      duck.wait.map((wait) => (wait > 0 ? wait : null)),
    );
    assert.deepEqual([zones.york, zones.tokyo], [csv.york, csv.tokyo]);
  });

  it("are selected in other writers' forms, and in the index of pandas' JSON", async () => {
    const noSql = ['pandas', 'polars', 'r'];
    const waits = ['wait > 2 days', 'wait <= -2 h 30 min', 'wait is missing'];
    const cases = [
      ...['duck.csv', 'polars.jsonl'].map((name) => [name, languages, [...waits, 'week > 2024-03-07']]),
      ['duck.parquet', languages, waits],
      ['polars.arrow', languages, clocked('clock')],
      ['clock.xlsx', ['pandas', 'r'], clocked('clock')],
      ['zones.json', noSql, ['york', 'tokyo'].flatMap(timed)],
      ...['columns', 'index', 'split'].flatMap((layout) => [
        [`stamped-${layout}.json`, noSql, timed('Unnamed: 0')],
        [`numbered-${layout}.json`, noSql, ['Unnamed: 0 > 200']],
      ]),
    ];
    const jobs = [];
    for (const [name, own, texts] of cases) {
      const input = await open(name);
      jobs.push(...texts.flatMap((text) => jobsFor(input, parseWhere(text, input.table), own)));
    }
    const parts = await open('folder');
    const even = contentOf(parts).id.filter((id) => id % 2 === 0);
    jobs.push(...jobsFor(parts, parseWhere('grade = T', parts.table)).map((job) => ({ ...job, expected: even })));
    assertSelected(jobs, folder);
  });

  it('tell the columns of one name apart', async () => {
    const code = (row) => ['250.1', '250.10', '3'][row % 3];
    const rows = Array.from({ length: 30 }, (_, row) => [
      row,
      row % 2,
      row % 5,
      row % 4,
      row % 7,
      code(row + 1),
      code(row),
      row % 6,
      'xyz'[row % 3],
    ]);
    writeFileSync(join(folder, 'twice.csv'), ['id,a,a,a.1,A,c,c, a,a', ...rows].join('\n'));
    const input = await readPath(join(folder, 'twice.csv'));
    assert.deepEqual(Object.keys(contentOf(input)), ['id', 'a', 'a.2', 'a.1', 'A', 'c', 'c.1', 'a.3', 'a.4']);
    const texts = ['a = 1', 'a.2 > 2', 'a.1 > 2', 'A > 2', 'c = 250.10', 'c.1 = 250.10', 'a.3 > 2', 'a.4 = y'];
    assertSelected(
      texts.flatMap((text) => jobsFor(input, parseWhere(text, input.table))),
      folder,
    );
  });

  it('get no reader that cannot work', async () => {
    const readersOf = ({ table, files: [file] }) =>
      languages.filter((language) => readingCode(language, { file, path: file.name, columns: table.columns }));
    assert.deepEqual(readersOf(await open('waits.json')), ['r']);
    assert.deepEqual(readersOf(await open('latin.csv')), ['pandas', 'polars', 'r']);
    const arff = zipSync({ 'p.arff': readFileSync(join(folder, 'weka.arff')) });
    for (const input of [read(arff), read('[["a","b"],[1,2]]')]) assert.deepEqual(readersOf(await input), []);
    assert.deepEqual(readersOf(await readPath(dirname(save('a,b\n1,2\n')))), ['pandas', 'polars', 'r']);
  });

  it("declare no encoding of Python's source by a column's name", async () => {
    const input = await read('id,coding: icd9\n0,250.1\n1,250.10\n');
    const [{ code }] = jobsFor(input, [{ column: 'coding: icd9', in: ['250.1'] }], ['pandas']);
    assert.match(code, /^# Read it with: .*"codin\\x67: icd9"/);
  });
});
