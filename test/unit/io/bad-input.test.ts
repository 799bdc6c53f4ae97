import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { TableBuilder } from '../../../src/io/columns/table-builder';
import { stampOf } from '../../../src/io/parts';
import { readInput } from '../../../src/io/read-input';
import { Cancelled } from '../../../src/model/message';
import { newFolder, read, readPath, refusal, save, times } from './files';

const rows = (count) => times(count, (row) => `${row},x,${row % 2}\n`).join('');
const table = (count) => `a,b,c\n${rows(count)}`;
const parquet = Buffer.from(
  parquetWriteBuffer({ columnData: [{ name: 'a', data: times(500, Number), type: 'DOUBLE' }] }),
);
/** gzip files may be laid end to end, which makes a large one cheaply. */
const bomb = (start, text, megabytes) => {
  const megabyte = gzipSync(text.repeat(2 ** 20 / text.length));
  return Buffer.concat([gzipSync(start), ...times(megabytes, () => megabyte)]);
};
const workbook = (sheet) =>
  zipSync({
    'xl/workbook.xml': strToU8('<workbook><sheet name="A" r:id="1"/></workbook>'),
    'xl/_rels/workbook.xml.rels': strToU8('<Relationship Id="1" Type="/worksheet" Target="worksheets/sheet1.xml"/>'),
    'xl/worksheets/sheet1.xml': strToU8(sheet),
  });

describe('bad input', () => {
  const cases = {
    'an empty file': ['', /p.csv is empty/],
    'blank lines': ['\n \n', /no rows of data/],
    'a header alone': ['a,b\n', /no rows of data/],
    'no header': ['39,x,7.5\n41,y,2.5\n50,x,1.5\n', /has no header/],
    'no header, with a gap in the first row': ['39,,7.5\n41,1,2.5\n50,2,1.5\n', /has no header/],
    'a long row': [`${table(3)}1,x,y,0\n${rows(3)}`, /^Line 5 of p.csv has 4 fields, but the header has 3/],
    'a long row whose last cell is empty': [`${table(3)}1,x,y,\n${rows(3)}`, /^Line 5 .* 4 fields/],
    'a long first row': [`a,b,c\n1,x,y,0\n${rows(3)}`, /^Line 2 .* 4 fields/],
    'a short row far down': [`${table(30_000)}1,x\n${rows(30)}`, /^Line 30002 .* 2 fields/],
    'a short row after cells of several lines': [
      `a,b,c\n${'1,"x\ny",0\n'.repeat(20_000)}1\n${rows(9)}`,
      /^Line 40002 .* 1 field,/,
    ],
    'a last row that is cut short': [`${table(100)}10`, /^Line 102 .*cut short/],
    'a quote that never closes': [`${table(2)}1,"x,0\n${rows(30_000)}`, /^Line 4 .* opens a quote/],
    'a quote that closes at the next one': [`${table(2)}1,"x,0\n${rows(9)}1,"y",0\n`, /^Line 4 .* opens a quote/],
    'a repeated name outside a sheet': [
      '{"columns":["a","b","a"],"data":[[1,2,3]]}',
      /Columns 1 and 3 of p.csv are both named "a"/,
    ],
    'a gzip file that is cut short': [gzipSync(table(30_000)).subarray(0, -200), /not a whole gzip file/],
    'a Parquet file that is cut short': [parquet.subarray(0, -20), /not a whole Parquet file/],
    'a damaged Parquet file': [Buffer.from(parquet).fill(255, 5, 60), /not a whole Parquet file/],
    'a workbook that is cut short': [workbook('<row/>').subarray(0, 150), /xlsx workbook/],
    'a binary file': [Buffer.from(times(5000, (index) => (index * index * 31 + index) % 251)), /binary file/],
    'a file of zeros': [Buffer.alloc(5000), /binary file/],
    'a pickle': [Buffer.from([0x80, 4, 0x95, 0]), /Python pickle/],
    'a Git LFS pointer': ['version https://git-lfs.github.com/spec/v1\n', /git lfs pull/],
    'a broken JSON line': ['{"a":1}\n{"a":\n', /^Line 2 of p.csv is not a whole JSON object/],
  };
  for (const [name, [content, message]] of Object.entries(cases))
    it(`refuses ${name}`, () => refusal(read(content), message));

  it('refuses a missing file, an empty folder and an unknown encoding', async () => {
    await refusal(readPath('nowhere.csv'), /There is no file nowhere.csv/);
    await refusal(readPath(save('a\n1'), { join: 'nowhere.csv' }), /There is no file nowhere.csv/);
    await refusal(readPath(newFolder()), /is empty/);
    await refusal(read(table(2), { encoding: 'klingon' }), /no encoding "klingon"/);
  });

  it('refuses a folder of unrelated files, and a Delta table', async () => {
    const folder = newFolder();
    save('a,b\n1,2\n', 'one.csv', folder);
    save('a,c\n1,2\n', 'two.csv', folder);
    await refusal(readPath(folder), /not parts of one table: only one has "c", "b"/);
    save('{}', '_delta_log/0.json', folder);
    await refusal(readPath(folder), /versioned table/);
  });

  for (const addition of ['1,x,0\n', '1,x'])
    it(`refuses a file that grows by ${JSON.stringify(addition)} while it is read`, async () => {
      const path = save(table(30_000));
      let reports = 0;
      await refusal(
        readInput(path, {}, () => reports++ === 0 && appendFileSync(path, addition)),
        /changed while it was being read/,
      );
    });

  it('stops at once when cancelled', async () => {
    let reports = 0;
    const cancel = () => {
      if (++reports >= 3) throw new Cancelled();
    };
    await assert.rejects(readInput(save(table(200_000)), {}, cancel), Cancelled);
    assert.ok(reports < 6);
  });

  it("changes a file's version when it is written, and only then", async () => {
    const path = save(table(2));
    const versions = await stampOf([path]);
    assert.deepEqual(await stampOf([path]), versions);
    appendFileSync(path, rows(1));
    assert.notDeepEqual(await stampOf([path]), versions);
  });
});

describe('limits', function () {
  this.timeout(30_000);
  const cases = {
    'too many rows': [() => bomb('a,b\n', '1,0\n', 4000), /more than 50,000,000 rows/],
    'too many cells': [
      () => bomb(`${times(2048, (index) => `c${index}`)}\n`, `${times(2048, () => 1)}\n`, 4000),
      /600,000,000 cells/,
    ],
    'too many columns': [
      () => `${times(10_001, (index) => `c${index}`)}\n${times(10_001, () => 1)}\n`,
      /10,000 columns/,
    ],
    'too many JSON keys': [() => `{${times(10_001, (key) => `"k${key}":1`)}}\n`, /10,000 columns/],
    'a huge cell': [() => `${table(2)}1,${'x'.repeat(1_100_000)},0\n`, /^Line 4 .* 1,000,000 characters in one cell/],
    'an endless line': [() => bomb('a,b\n', 'x', 4000), /^Line 2 .* 16,000,000 characters in one row/],
    'an endless line of delimiters': [() => bomb('a,b\n', ',', 4000), /^Line 2 .* 16,000,000 characters in one row/],
    'an endless JSON line': [() => bomb('{"a":1}\n{"a":"', 'x', 4000), /^Line 2 .* characters in one row/],
    'an endless JSON document': [() => bomb('[', '{} ,', 4000), /characters in one JSON document/],
    'an endless Parquet file in gzip': [() => bomb('PAR1\0', 'x', 4000), /1,000,000,000 bytes when unpacked/],
    'endless blank lines': [() => bomb('a,b\n', '\n', 4000), /100,000,000 lines/],
    'a gzip file that unpacks too far': [
      () => bomb('a,b\n', `1,${'x'.repeat(1021)}\n`, 30_000),
      /16,000,000,000 bytes when unpacked/,
    ],
    'an open quote that swallows the file': [() => bomb('a,b\n1,"', '1,0\n', 4000), /^Line 2 .* opens a quote/],
    'a sheet with a cell in its far corner': [
      () => workbook('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
      /cells in its used range/,
    ],
  };
  for (const [name, [content, message]] of Object.entries(cases))
    it(`refuses ${name}`, () => refusal(read(content()), message));

  it('allows 20 million rows of 25 columns, and reads 2,000 columns', async () => {
    assert.doesNotThrow(() => new TableBuilder(() => 1).checkSize(20_000_000, 25));
    const lines = times(60, (row) => times(2000, (column) => (row === 0 ? `c${column}` : row * column)).join());
    const { columns } = (await read(lines.join('\n'))).table;
    assert.deepEqual([columns.length, columns[1999].values[58]], [2000, 59 * 1999]);
  });
});
