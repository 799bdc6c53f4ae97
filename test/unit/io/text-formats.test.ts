import assert from 'node:assert/strict';
import iconv from 'iconv-lite';
import { said } from '../../support/wording';
import { contentOf, read, refusal, times } from './files';

describe('encodings', () => {
  const table = (cities, count = 300) =>
    `city,y\n${times(count, (row) => `${cities[row % cities.length]},1\n`).join('')}`;
  const cases: [encoding: string, cities: string[], count?: number][] = [
    ['utf-8', ['Zürich', '\x1b[31mfail\x1b[0m', 'a', 'b', 'c']],
    ['utf-8', ['S\uFFFDo', 'Zürich'], 30_000],
    ['utf-16le', ['Zürich', 'Bern']],
    ['windows-1252', ['°C', 'K']],
    ['windows-1252', ['µg', 'mg']],
    ['windows-1252', ['København', 'Århus', 'Ærø']],
    ['windows-1252', ['Malmö', 'Umeå']],
    ['windows-1252', ['España', 'France']],
    ['windows-1250', ['Łódź', 'Poznań']],
    ['windows-1251', ['Москва', 'Казань']],
    ['shift_jis', ['東京', '大阪']],
  ];
  for (const [encoding, cities, count] of cases)
    it(`reads ${JSON.stringify(cities)} in ${encoding}, and shows a guess`, async () => {
      const input = await read(iconv.encode(table(cities, count), encoding));
      assert.deepEqual([...new Set(contentOf(input).city)], cities);
      assert.match(said(input.notices), /^utf/.test(encoding) ? /^$/ : new RegExp(`gives "${cities[0]}".*--encoding`));
    });

  for (const cities of [
    ['£', '$'],
    ['España', 'Cádiz'],
  ])
    it(`shows how it read ${cities[0]}, which fits several code pages, and takes the one that is named`, async () => {
      const bytes = iconv.encode(table(cities), 'windows-1252');
      const guessed = await read(bytes);
      assert.match(said(guessed.notices), new RegExp(`gives "${contentOf(guessed).city[0]}".*--encoding`));
      assert.deepEqual([...new Set(contentOf(await read(bytes, { encoding: 'windows-1252' })).city)], cities);
    });

  for (const header of ['temp °C', 'dose µg'])
    it(`reads ${header} in windows-1252 above plain numbers`, async () => {
      const input = await read(
        iconv.encode(`${header},y\n${times(300, (row) => `${row},1\n`).join('')}`, 'windows-1252'),
      );
      assert.deepEqual(Object.keys(contentOf(input)), [header, 'y']);
    });

  it('reads a header that starts as a bitmap does', async () =>
    assert.deepEqual(contentOf(await read('BMI,city\n21,Zürich\n')), { BMI: [21], city: ['Zürich'] }));
});

describe("Spark's CSV", () => {
  const rows = String.raw`"C:\\a,b\\",1
"say \"hi\", ok",2
C:\\c\,3
"\\\"",4
`;
  for (const repeats of [1, 9000])
    it(`reads ${repeats} times a quoted cell that ends in a backslash`, async () => {
      const cells = ['C:\\a,b\\', 'say "hi", ok', 'C:\\\\c\\', '\\"'];
      assert.deepEqual(contentOf(await read(`a,b\n${rows.repeat(repeats)}`)).a, times(repeats, () => cells).flat());
    });

  it('leaves the backslashes of other files alone, and names the line of their open quote', async () => {
    assert.deepEqual(contentOf(await read('a,b\n"C:\\a\\",1\n"\\\\host",2\n')).a, ['C:\\a\\', '\\\\host']);
    await refusal(read('a,b\n"C:\\a\\",1\n"b",2\n"c,3\n'), /^Line 4 .* opens a quote/);
  });
});

describe('JSON', () => {
  const expected = { a: [1, 2], b: ['x', null] };
  const forms = {
    'an object of lists': '{"a":[1,2],"b":["x",null]}',
    'a list under a key': '{"model":"m","seeds":[1],"predictions":[{"a":1,"b":"x"},{"a":2,"b":NaN}]}',
    'rows under a header': '[["a","b"],[1,"x"],[2,null]]',
    "MLflow's table": '{"columns":["a","b"],"data":[[1,"x"],[2,null]]}',
    'a list in a code fence': '```json\n[{"a":1,"b":"x"},\n{"a":2}]\n```\n',
    'lines under a comment': '// today\n{"a":1,"b":"x"}\n{"a":2}\n',
    'records whose every value is quoted': '[{"a":"1","b":"x"},{"a":"2","b":""}]',
    'lists whose every value is quoted': '{"a":["1","2"],"b":["x",""]}',
    'a list with a record on each line': '[\r\n{"a":1,"b":"x"},\r\n{"a":2}\r\n]\r\n',
  };
  for (const [form, text] of Object.entries(forms))
    it(`reads ${form}`, async () => assert.deepEqual(contentOf(await read(text)), expected));

  it('tells rows from columns by their types, where the rows have names', async () => {
    const named = { 'Unnamed: 0': ['p', 'q'], a: [1, 2], b: ['x', 'y'], c: [3, 4] };
    assert.deepEqual(contentOf(await read('{"p":{"a":1,"b":"x","c":3},"q":{"a":2,"b":"y","c":4}}')), named);
    assert.deepEqual(contentOf(await read('{"a":{"p":1,"q":2},"b":{"p":"x","q":"y"},"c":{"p":3,"q":4}}')), named);
  });

  it('believes strings that stand beside numbers', async () =>
    assert.deepEqual(contentOf(await read('{"columns":["a","b"],"data":[[1,"1"],[2,"2"]]}')).b, ['1', '2']));

  it('takes the test rows beside the training rows', async () =>
    assert.deepEqual(contentOf(await read('{"train":[{"a":1}],"test":[{"a":2}]}')), { a: [2] }));

  const refused = {
    'a list that is cut short': ['[\n{"a":1},\n{"a":', /^Line 3 of p.csv is not valid JSON near/],
    'an empty object': ['{}', /no rows of data/],
    'a list of numbers': ['[0, 1, 1]', /JSON, but holds no table/],
    settings: ['{"rate": 0.1, "layers": [1, 2]}', /JSON, but holds no table/],
    'a short row': ['{"columns":["a","b"],"data":[[1,2],[3]]}', /^Row 2 .* 1 value for 2 columns/],
  };
  for (const [name, [text, message]] of Object.entries(refused))
    it(`refuses ${name}`, () => refusal(read(text), message));

  it('keeps a rare key, and one that turns common late, in their rows and order', async () => {
    const records = times(20_000, (row) => ({
      ...(row % 5000 === 7 && { rare: row }),
      a: 1,
      ...((row === 3 || row > 15_000) && { late: row }),
    }));
    const input = await read(records.map((record) => JSON.stringify(record)).join('\n'));
    const columns = ['a', 'late', 'rare'].map((key) => [key, records.map((record) => record[key] ?? null)]);
    assert.deepEqual([Object.entries(contentOf(input)), input.notices], [columns, []]);
  });

  it('holds only the commonest of thousands of rare keys, and says so', async function () {
    this.timeout(20_000);
    const lines = times(30_000, (row) => `{"y":1,"k${row % 3000}":${row}${row % 500 === 499 ? ',"often":1' : ''}}`);
    const { table, notices } = await read(lines.join('\n'));
    assert.equal(table.columns.length, 334);
    assert.equal(table.columns.at(-1).name, 'often');
    assert.match(said(notices), /Left out the rarest 2,668 keys/);
  });
});

describe('ARFF', () => {
  const header = `% From a run
@RELATION 'a run'

@attribute 'the size' NUMERIC % in cm
@attribute\tkind {'a b', c}
@attribute note string
@attribute day date "yyyy-MM-dd HH:mm"
@data
`;

  it('reads dense and sparse rows', async () => {
    const rows = `1.5, 'a b', 'it\\'s 5%, "ok"', "2024-01-02 10:00"\n% between\n?,c,'?',?\n{2 x}\n{0 2, 1 c}`;
    const input = await read(header + rows);
    const { day, ...others } = contentOf(input);
    assert.deepEqual(others, {
      'the size': [1.5, null, 0, 2],
      kind: ['a b', 'c', 'a b', 'c'],
      note: [`it's 5%, "ok"`, '?', 'x', null],
    });
    assert.deepEqual(
      [input.table.columns[3].kind, day.slice(1), input.files[0].format],
      ['date', [null, null, null], 'arff'],
    );
  });

  it('starts no comment inside a value', async () => {
    const input = await read(
      '@relation r\n@attribute n real\n@attribute deal {50%off,none}\n@data\n1,50%off % cheap\n',
    );
    assert.deepEqual(contentOf(input).deal, ['50%off']);
  });

  const refused = {
    '1,c,x': /^Line 9 .* one value for each attribute/,
    '{4 x}': /one value for each attribute/,
    'big,c,x,?': /text in a numeric attribute/,
    "1,c,'x,?": /opens a quote/,
    '1,c,x,?,{2}': /weight in braces/,
  };
  for (const [row, message] of Object.entries(refused))
    it(`refuses ${row}`, () => refusal(read(header + row), message));

  it('believes nominal attributes', async () => {
    const file = '@relation r\n@attribute a {1,2}\n@attribute b {NA,x}\n@data\n1,NA\n2,x\n';
    assert.deepEqual(contentOf(await read(file)), { a: ['1', '2'], b: ['NA', 'x'] });
  });

  it('refuses a relational attribute', () =>
    refusal(read('@relation r\n@attribute bag relational\n'), /^Line 2 .* declares no numeric/));
});
