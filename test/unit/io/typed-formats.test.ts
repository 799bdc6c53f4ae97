import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pythonTools } from '../../support/conda';
import { said } from '../../support/wording';
import { contentOf, newFolder, read, readPath, refusal } from './files';

describe('files written by pandas, pyarrow and polars', function () {
  this.timeout(20_000);
  const folder = newFolder();
  const open = (name, options?) => readPath(join(folder, name), options);
  const kindsOf = ({ table }) => Object.fromEntries(table.columns.map(({ name, kind }) => [name, kind]));
  let csv;

  before(async function () {
    this.timeout(900_000);
    execFileSync(pythonTools(), [join(import.meta.dirname, 'write-formats.py'), folder]);
    csv = await open('table.csv');
  });

  it('types the CSV by its values', () => {
    const named = (kind) =>
      csv.table.columns
        .filter((column) => column.kind === kind)
        .map(({ name }) => name)
        .join(' ');
    assert.deepEqual(['text', 'category', 'date'].map(named), ['id', 'group flag region city zip', 'day seen zoned']);
  });

  const names = [
    ...['snappy', 'gzip', 'zstd', 'brotli', 'lz4', 'None'].map((codec) => `pandas-${codec}.parquet`),
    ...['lz4', 'zstd', 'uncompressed'].flatMap((codec) => [`pandas-${codec}.feather`, `polars-${codec}.arrow`]),
    ...['polars.parquet', 'polars.arrows', 'polars.csv', 'polars.jsonl', 'pages-v2.parquet'],
    ...['partitioned', 'spark-parquet', 'spark-csv'],
  ];
  for (const name of names)
    it(`reads ${name} as its CSV`, async () => {
      const input = await open(name);
      const [actual, expected] = [input, csv].map(contentOf);
      // polars writes booleans to CSV in lower case.
      if (name === 'polars.csv') expected.flag = expected.flag.map((cell) => cell?.toLowerCase() ?? null);
      // Spark's timestamps have no zone.
      if (name === 'spark-parquet') delete expected.zoned;
      assert.deepEqual(kindsOf(input), kindsOf(csv));
      for (const column in expected) assert.deepEqual(actual[column], expected[column], column);
      assert.deepEqual(input.notices, []);
    });

  it('says what a typed file stores as strings, and that its nulls have no spelling', async () => {
    const { columns } = (await open('pandas-snappy.parquet')).table;
    const { digits, zip, flag, seen, count } = Object.fromEntries(columns.map((column) => [column.name, column]));
    assert.deepEqual(
      [digits.written, seen.written, count.written],
      [{ decimal: 'point', bare: true }, undefined, undefined],
    );
    assert.deepEqual([zip.stored, flag.stored, flag.missingAs], ['text', 'boolean', undefined]);
  });

  it("names pandas' index as its CSV does", async () => {
    assert.deepEqual(contentOf(await open('indexed.parquet')), contentOf(await open('indexed.csv')));
  });

  for (const name of ['nested.parquet', 'nested.arrow'])
    it(`reads the lists, structs and NaN of ${name}`, async () => {
      const input = await open(name);
      const vector = '[0.25,0.75]';
      assert.deepEqual(contentOf(input), {
        list: ['[1,2]', null],
        'struct.a': [1, 2],
        vector: [vector, vector],
        x: [1, null],
      });
      assert.deepEqual(input.table.columns[3].missingAs, ['NaN']);
    });

  it('finds the table in a workbook', async () => {
    const input = await open('book.xlsx');
    assert.deepEqual(contentOf(input), contentOf(await open('sheet.csv')));
    assert.match(said(input.notices), /table "Data".*\n.*1 row above the header/);
  });

  for (const name of ['pandas-lz4.feather', 'polars.arrows', 'book.xlsx'])
    it(`refuses ${name} cut short`, () =>
      refusal(read(readFileSync(join(folder, name)).subarray(0, -2000)), /is not a whole/));
});
