import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { outlineOf } from '../../../src/io/formats/workbook-outline';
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
    it(`reads the dates and times of ${name} by their formats`, async () => {
      const day = ['2024-01-02', '2024-01-03'];
      assert.deepEqual(await content(name), { day, compact: day, at: [7220, 10_820] });
    });

  it('takes no table in an archive for a licence', async () => {
    const files = { 'license_plate_predictions.csv': bytesOf('small.csv'), 'LICENSE.txt': strToU8('x') };
    for (const more of [{}, { 'train.csv': bytesOf('table.csv') }])
      assert.deepEqual(contentOf(await read(zipSync({ ...files, ...more }))), await content('small.csv'));
  });

  it('refuses a far empty row of a sheet', async () => {
    const [files, path] = [unzipSync(bytesOf('title.xlsx')), 'xl/worksheets/sheet1.xml'];
    for (const row of ['<row r="40000000"/>', '<row><c r="A40000000"/></row>']) {
      const sheet = strToU8(strFromU8(files[path]).replace('</sheetData>', `${row}$&`));
      await refusal(read(zipSync({ ...files, [path]: sheet })), /more than 1,048,576 rows in a sheet/);
    }
  });

  it('unpacks a part once, however many sheets point to it', async () => {
    const unpacked = [];
    const texts = {
      'xl/workbook.xml': '<w><sheet name="a" id="1"/><sheet name="b" id="1"/></w>',
      'xl/_rels/workbook.xml.rels': '<r><Relationship Id="1" Type="/worksheet" Target="s.xml"/></r>',
      'xl/s.xml': '<s><c r="A1"><v>1</v></c></s>',
    };
    const fileAt = (path) => ({
      async *chunks() {
        unpacked.push(path);
        yield Buffer.from(texts[path]);
      },
    });
    const { sheets } = await outlineOf(new Map(Object.keys(texts).map((path) => [path, fileAt(path)])), () => {});
    assert.deepEqual([sheets.map(({ name }) => name), unpacked], [['a', 'b'], Object.keys(texts)]);
  });

  it('refuses a Zstandard window of over 128 MB, in any frame', async () => {
    const frame = (power) =>
      Buffer.concat([
        Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, (power - 10) << 3, (12 << 3) | 1, 0, 0]),
        Buffer.from('a,b\n1,2\n3,4\n'),
      ]);
    assert.deepEqual(contentOf(await read(frame(20))).a, [1, 3]);
    for (const frames of [[frame(28)], [frame(20), frame(28)]])
      await refusal(read(Buffer.concat(frames)), /bytes in its Zstandard window/);
  });

  it('refuses JSON of too many or too deep values, but not for the brackets in its strings', async () => {
    await refusal(read(gzipSync(`[${'{},'.repeat(5_000_000)}{}]`)), /more than 5,000,000 objects and lists/);
    const deep = `{"a":${'['.repeat(20_000)}${']'.repeat(20_000)}}`;
    for (const text of [`[${deep}]`, `{"x":${deep}}`, deep.slice(0, 20_000)])
      await refusal(read(text), /within each other/);
    await refusal(read(`a,b\n"${deep.replaceAll('"', '""')}",1\n`), /levels of nesting/);
    assert.equal((await read(JSON.stringify([{ a: '"['.repeat(900), b: 1 }]))).table.rowCount, 1);
  });
});
