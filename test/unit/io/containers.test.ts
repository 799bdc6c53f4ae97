import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { createEngine } from '../../../src/worker/engine';
import { pythonTools } from '../../support/conda';
import { said } from '../../support/wording';
import { contentOf, newFolder, read, readPath, refusal } from './files';

describe('JSON documents, archives and workbooks written by pandas', function () {
  this.timeout(20_000);
  const folder = newFolder();
  const open = (name, options?) => readPath(join(folder, name), options);
  const content = async (name, options?) => contentOf(await open(name, options));
  const bytesOf = (name) => readFileSync(join(folder, name));

  before(function () {
    this.timeout(900_000);
    execFileSync(pythonTools(), [join(import.meta.dirname, 'write-containers.py'), folder]);
  });

  const formats = {
    'records.json': 'json',
    'columns.json': 'json-columns',
    'index.json': 'json-index',
    'split.json': 'json-split',
    'table.json': 'json-table',
    'table.csv.zip': 'csv',
    'table.csv.zst': 'csv',
    'table.parquet.zst': 'parquet',
    'records.json.zst': 'json',
  };
  for (const [name, format] of Object.entries(formats))
    it(`reads ${name} as its CSV`, async () => {
      const input = await open(name);
      assert.deepEqual(contentOf(input), await content('table.csv'));
      assert.deepEqual([input.files[0].format, input.notices], [format, []]);
    });

  for (const layout of ['columns', 'index', 'split'])
    it(`keeps the order and the index of shuffled rows, in the layout ${layout}`, async () =>
      assert.deepEqual(await content(`shuffled-${layout}.json`), await content('shuffled.csv')));

  it('says that the layout values has no header', () => refusal(open('values.json'), /has no header/));

  it('reads any format in an archive, whatever a Mac or a README adds', async () => {
    const extras = { '__MACOSX/._p': strToU8('x'), 'out/.DS_Store': strToU8('x'), 'README.md': strToU8('x') };
    for (const bytes of [bytesOf('table.parquet'), gzipSync(bytesOf('table.csv'))])
      assert.deepEqual(contentOf(await read(zipSync({ ...extras, '/out/p': bytes }))), await content('table.csv'));
    assert.deepEqual(contentOf(await read(gzipSync(bytesOf('chart.xlsx')))), await content('small.csv'));
  });

  it('asks which file of an archive to read', async () => {
    const archive = zipSync({ 'truth.csv': bytesOf('table.csv'), 'predictions.csv': bytesOf('small.csv') });
    const { question } = await refusal(read(archive), /--sheet with one of "predictions.csv", "truth.csv"/);
    assert.deepEqual(contentOf(await read(archive, { sheet: question.answers[0].value })), await content('small.csv'));
  });

  it('refuses an archive that is cut short anywhere, or has a changed byte', async () => {
    for (const name of ['table.csv.zst', 'table.csv.zip'])
      for (const end of [7, 2000, -1]) await refusal(read(bytesOf(name).subarray(0, end)), /is not a whole (Zst|zip)/);
    const stored = Buffer.from(zipSync({ 'p.csv': strToU8('a,b\n1,2\n') }, { level: 0 }));
    stored.write('7', stored.indexOf('1,2'));
    await refusal(read(stored), /not a whole zip archive.*CRC-32/);
  });

  it('names a packing that it does not read', async () => {
    await refusal(open('table.csv.tar.gz'), /packed in a way other than/);
    await refusal(open('bzip2.zip'), /compression other than Deflate/);
    await refusal(read(zipSync({ 'content.xml': strToU8('<a/>') })), /a spreadsheet, but no xlsx/);
    await refusal(read(gzipSync(gzipSync(gzipSync(gzipSync('a,b\n1,2\n'))))), /packed several times/);
  });

  for (const name of ['merged.xlsx', 'chart.xlsx', 'title.xlsx'])
    it(`reads ${name} as its CSV`, async () => assert.deepEqual(await content(name), await content('small.csv')));

  it('takes the test sheet beside a far larger training sheet, and says so', async () => {
    const { table, notices } = await open('sheets.xlsx');
    assert.equal(table.rowCount, 25);
    assert.match(said(notices), /Read the table "test"/);
  });

  it('asks which of two like sheets to read', async () => {
    const { question } = await refusal(open('models.xlsx'), /--sheet with one of "forest", "linear"/);
    assert.equal((await open('models.xlsx', { sheet: question.answers[1].value })).table.rowCount, 200);
  });

  it('reads a hidden sheet only by name', async () => {
    assert.equal((await open('hidden.xlsx')).table.rowCount, 10);
    assert.equal((await open('hidden.xlsx', { sheet: 'Raw' })).table.rowCount, 300);
  });

  for (const name of ['formulas.xlsx', 'zeros.xlsx'])
    it(`names the formulas of ${name} that were never calculated`, async () => {
      const input = await open(name);
      assert.deepEqual(new Set(contentOf(input).y_pred), new Set([null]));
      assert.match(said(input.notices), /no value for 300 formulas in "y_pred"/);
      const request = { file: join(folder, name), options: { truth: 'y', prediction: 'y_pred' } };
      await refusal(createEngine({ report() {} }).audit(request), /no value for 300 formulas/);
    });

  for (const name of ['dates.xlsx', 'dates-1904.xlsx'])
    it(`reads the dates and times of ${name} as their CSV`, async () => {
      const csv = 'day,compact,at\n2024-01-02,2024-01-02,02:00:20\n2024-01-03,2024-01-03,03:00:20\n';
      assert.deepEqual(await content(name), contentOf(await read(csv)));
    });

  it('takes no table in an archive for a licence', async () => {
    const files = { 'license_plate_predictions.csv': bytesOf('small.csv'), 'LICENSE.txt': strToU8('x') };
    for (const more of [{}, { 'train.csv': bytesOf('table.csv') }])
      assert.deepEqual(contentOf(await read(zipSync({ ...files, ...more }))), await content('small.csv'));
  });
});
