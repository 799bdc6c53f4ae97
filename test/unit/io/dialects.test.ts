import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { said } from '../../support/wording';
import { contentOf, read, readPath, refusal, save, times } from './files';

const header = ['city', 'income', 'y_true', 'y_pred'];
const cities = ['Zürich', 'São Paulo', 'Besançon'];

for (const rowCount of [4, 9000])
  describe(`a text file of ${rowCount} rows gives the same table when saved`, () => {
    const rows = times(rowCount, (row) => [cities[row % 3], 1000.25 + row, row % 2, (row >> 1) % 2]);
    const expected = Object.fromEntries(header.map((name, field) => [name, rows.map((row) => row[field])]));
    const lines = (delimiter = ',', spell = String) => [header, ...rows].map((row) => row.map(spell).join(delimiter));
    const text = (...spelling) => `${lines(...spelling).join('\n')}\n`;
    const inserting = (at, ...inserted) =>
      `${lines()
        .toSpliced(at, 0, ...inserted)
        .join('\n')}\n`;
    const quoted = (cell) => `"${cell}"`;
    const last = rowCount + 1;

    const forms = {
      plainly: [text()],
      'with tabs': [text('\t')],
      'with bars': [text('|')],
      'with spaces and quotes, as by write.table': [text(' ', quoted)],
      'with semicolons and decimal commas': [text(';', (cell) => String(cell).replace('.', ','))],
      'with a space after each comma': [text(', ')],
      'with a space before each quote': [text(', ', quoted)],
      'with quotes and Windows line ends': [text(',', quoted).replaceAll('\n', '\r\n')],
      'with old Mac line ends': [text().replaceAll('\n', '\r')],
      'with doubled returns': [text().replaceAll('\n', '\r\r\n')],
      'with mixed line ends and none at the end': [text().replace('\n', '\r\n').trimEnd()],
      'with a byte-order mark': [`\uFEFF${text()}`],
      'as UTF-16': [iconv.encode(text(), 'utf-16le', { addBOM: true })],
      'as Windows-1252': [iconv.encode(text(), 'windows-1252'), /read as Windows-1252, which gives "Zürich"/],
      'with accents as separate characters': [text().normalize('NFD')],
      'with gzip': [gzipSync(text())],
      'with a delimiter after every line': [text().replaceAll('\n', ',\n')],
      'with a delimiter after the data lines': [text().replaceAll(/(?<=\d)\n/g, ',\n')],
      'with a delimiter after the header': [text().replace('\n', ',\n')],
      'with blank lines': [`\n${inserting(2, '', '  ')}\n\n`],
      'with sep=': [`sep=;\n${text(';')}`, /1 row above the header/],
      'under a title': [inserting(0, 'Predictions, March', ''), /1 row above the header \(line 1 /],
      'under a padded title and details': [inserting(0, 'Predictions,,,', 'Rows,400,,'), /2 rows above/],
      'under comments': [inserting(0, '# model: a, b, c', '# seed: 1'), /2 rows above/],
      'under group names': [inserting(0, 'in,in,out,out'), /1 row above/],
      'with units': [inserting(1, ',EUR,flag,flag'), /1 row of units below the header \(line 2 /],
      'with dashes for units': [inserting(1, ',-,-,-'), /1 row of units/],
      'with rows of bare delimiters': [inserting(last, ',,,', ',,,'), /2 rows with only empty cells/],
      'with a total': [inserting(last, 'Total,123456,2,2'), new RegExp(`totals or notes .*line ${last + 1} `)],
      'with a footer': [inserting(last, '', '(400 rows)', 'Source: the warehouse,,,'), /2 rows of totals or notes/],
      'in a code fence': [`\`\`\`csv\n${text()}\`\`\`\n`, /1 row above.*\n.*1 row of totals or notes/],
      'by appending, header and all': [inserting(3, header.join()), /1 row that repeated the header \(line 4 /],
    };
    for (const [form, [content, notice = /^$/]] of Object.entries(forms))
      it(form, async () => {
        const input = await read(content);
        assert.deepEqual(contentOf(input), expected);
        assert.match(said(input.notices), notice);
      });
  });

describe('text files', () => {
  const cases = {
    'names an empty header as pandas does': [',a\n0,5\n1,6\n', { 'Unnamed: 0': [0, 1], a: [5, 6] }],
    "reads R's row names, which have no header": [
      'a,b\nr1,5,x\nr2,6,y\n',
      { 'Unnamed: 0': ['r1', 'r2'], a: [5, 6], b: ['x', 'y'] },
    ],
    'takes numbered columns as names': [
      '0,1,y\n.5,.25,a\n.75,.5,b\n',
      { 0: [0.5, 0.75], 1: [0.25, 0.5], y: ['a', 'b'] },
    ],
    'takes unordered class numbers beside words as names': [
      't,3,7\na,.5,.25\nb,.75,.5\n',
      { t: ['a', 'b'], 3: [0.5, 0.75], 7: [0.25, 0.5] },
    ],
    'reads one row': ['a,b\n1,x', { a: [1], b: ['x'] }],
    'reads one column, spaces and all': [
      'the label\nbig cat\n""\nbig dog\n\n',
      { 'the label': ['big cat', null, 'big dog'] },
    ],
    'keeps the place of a blank line in one column': ['y\n1\n\n0\n', { y: [1, null, 0] }],
    'reads one column of decimal commas': ['y\n1,5\n2,25\n3,5\n', { y: [1.5, 2.25, 3.5] }],
    'reads quotes, delimiters and line ends in a cell': [
      'a,b\n"x,""y""\nz",1\n5" disk,2\n',
      { a: ['x,"y"\nz', '5" disk'], b: [1, 2] },
    ],
    "reads Spark's escaped quotes": ['a,b\n"say \\"hi\\", ok",1\nx,2\n', { a: ['say "hi", ok', 'x'], b: [1, 2] }],
    'keeps a last row whose category is Average': [
      'size,t,p\nbig,1,0\nsmall,0,0\nAverage,1,1\n',
      { size: ['big', 'small', 'Average'], t: [1, 0, 1], p: [0, 0, 1] },
    ],
    'keeps a first row with no numbers': [
      'c,a,b\nx,NA,NA\ny,1,2\nz,3,4\n',
      { c: ['x', 'y', 'z'], a: [null, 1, 3], b: [null, 2, 4] },
    ],
    'is not misled by commas in the cells of a tabbed file': [
      'a\tb\nx,y,z\t1\nu,v,w\t2\n',
      { a: ['x,y,z', 'u,v,w'], b: [1, 2] },
    ],
  };
  for (const [behaviour, [content, expected]] of Object.entries(cases))
    it(behaviour, async () => assert.deepEqual(contentOf(await read(content)), expected));

  it('keeps the spelling of a header that it trims, and __proto__ as a name', async () => {
    const { columns } = (await read('a ,__proto__\n1,2\n')).table;
    assert.deepEqual(
      columns.map(({ name, written }) => [name, written]),
      [
        ['a', { header: 'a ' }],
        ['__proto__', undefined],
      ],
    );
  });

  it('records the name, format and checksum of the bytes on disk', async () => {
    const bytes = gzipSync('{"a":1}\n{"a":2}\n');
    const sha256 = createHash('sha256').update(bytes).digest('hex');
    assert.deepEqual((await readPath(save(bytes, 'out'))).files, [
      { role: 'predictions', name: 'out', format: 'jsonl', sha256 },
    ]);
  });

  it('asks for the encoding where the first accent of a Windows file comes late', async () => {
    const bytes = iconv.encode(`city,y\n${'Paris,1\n'.repeat(20_000)}Besançon,0\n`, 'windows-1252');
    const { question } = await refusal(read(bytes), /--encoding windows-1252/);
    assert.equal(contentOf(await read(bytes, { encoding: question.answers[0].value })).city.at(-1), 'Besançon');
  });

  it('reads JSON Lines with NaN, long ids, nested cells and keys that come and go', async () => {
    const lines =
      '{"id": 9007199254740993, "x": NaN, "t": "NaN: 12345678901234567"}\r\n\n{"x": -Infinity, "id": 9007199254740995, "v": [1, 2], "b": true}';
    assert.deepEqual(contentOf(await read(lines)), {
      id: ['9007199254740993', '9007199254740995'],
      x: [null, -Infinity],
      t: ['NaN: 12345678901234567', null],
      v: [null, '[1,2]'],
      b: [null, 'True'],
    });
  });
});
