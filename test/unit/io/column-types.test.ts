import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parsePlain, widenFloat32 } from '../../../src/io/columns/numbers';
import { auditTable } from '../../support/audit-table';
import { maskOf } from '../../support/tables';
import { said } from '../../support/wording';
import { contentOf, read, readColumn, refusal, times } from './files';

describe('column types', () => {
  const day = '2024-01-31';
  const cases = {
    'plain numbers': [
      ['1', '-2.5', '1e3', ' .5 ', '+7', 'inf', '-Infinity'],
      'number',
      [1, -2.5, 1000, 0.5, 7, Infinity, -Infinity],
    ],
    'missing numbers': [['1', '', 'NA', 'NaN', 'null', '?', 'None', '#DIV/0!'], 'number', [1, ...times(7, () => null)]],
    'thousands commas': [['1,234.5', '12,34,567', "1'000", '7'], 'number', [1234.5, 1234567, 1000, 7]],
    'decimal commas': [['1.234,5', '1\u00a0234,5', '0,125', '1,5E-3'], 'number', [1234.5, 1234.5, 0.125, 0.0015]],
    money: [['$1,200.50', '-$3', '($4)', '5 €', '6-', '−7', 'US$8'], 'number', [1200.5, -3, -4, 5, -6, -7, 8]],
    'printed arrays and tensors': [
      ['[1.5]', '[[-2.]]', 'tensor(0.25)', 'np.float64(1.0e-05)'],
      'number',
      [1.5, -2, 0.25, 1e-5],
    ],
    percentages: [['7%', '12.3 %'], 'number', [0.07, 0.123]],
    hexadecimal: [['0x1F', '0x20'], 'category', ['0x1F', '0x20']],
    'padded codes': [['02134', '10001', '02134'], 'category', ['02134', '10001', '02134']],
    'long ids': [
      ['1234567890123456789', '1234567890123456788'],
      'category',
      ['1234567890123456789', '1234567890123456788'],
    ],
    'a scale': [['1', '2', '3+'], 'category', ['1', '2', '3+']],
    regions: [['EU', 'NA', 'APAC', ''], 'category', ['EU', 'NA', 'APAC', null]],
    "R's missing label": [['setosa', 'NA', 'None', '?'], 'category', ['setosa', null, 'None', '?']],
    'none beside yes and no': [['none', 'yes', 'no', 'NA'], 'category', ['none', 'yes', 'no', null]],
    booleans: [['TRUE', 'true', 'False', 'NA', 'None'], 'category', ['TRUE', 'TRUE', 'False', null, null]],
    'named months': [
      ['31 Jan 2024', 'January 31, 2024', '31-JAN-24', '31jan2024', 'Wed, 31 Jan 2024 00:00:00 GMT'],
      'date',
      times(5, () => day),
    ],
    'the year first': [[day, '2024/1/31', '2024.01.31', 'NaT'], 'date', [day, day, day, null]],
    'the day first': [['31/01/2024', '1/2/24'], 'date', [day, '2024-02-01']],
    'the month first': [
      ['1/31/2024 1:05 PM', '1/2/2024, 12:00:01 am'],
      'date',
      [`${day} 13:05`, '2024-01-02 00:00:01'],
    ],
    'dotted dates': [['01.02.2024', '03.04.2024'], 'date', ['2024-02-01', '2024-04-03']],
    zones: [
      [`${day}T10:00:00.123456Z`, `${day} 10:00:00+05:30`, `${day} 23:00:00.5 -0100`],
      'date',
      [`${day} 10:00:00.123`, `${day} 04:30`, '2024-02-01 00:00:00.500'],
    ],
    versions: [['1.2.10', '01.02.03'], 'category', ['1.2.10', '01.02.03']],
    'dotted codes': [['01.02.03', '02.01.11'], 'category', ['01.02.03', '02.01.11']],
    'days that do not exist': [['2023-02-30', '2023-13-01'], 'category', ['2023-02-30', '2023-13-01']],
  };
  for (const [name, [cells, kind, expected]] of Object.entries(cases))
    it(`reads ${name}`, async () => {
      const column = await readColumn(cells);
      assert.deepEqual([column.kind, column.cells], [kind, expected]);
    });

  it('tells generated code how the file spells things', async () => {
    const numbers = await readColumn(['1.0', '1', '2', '?', '']);
    assert.deepEqual(
      [numbers.missingAs, numbers.spellings, numbers.written],
      [['', '?'], new Map([[1, ['1', '1.0']]]), undefined],
    );
    const words = await readColumn([' EU', 'EU', 'US']);
    assert.deepEqual([words.levels, words.spellings], [['', 'EU', 'US'], new Map([[1, [' EU', 'EU']]])]);
    assert.equal((await readColumn(['true', 'false'])).stored, 'boolean');
    assert.deepEqual((await readColumn(times(9000, (row) => `${row},5%`))).written, {
      decimal: 'comma',
      percent: true,
    });
    assert.deepEqual((await readColumn(['31/01/2024'])).written, { dateOrder: 'day-first' });
  });

  const jsonColumn = (cells) => read(cells.map((x) => `${JSON.stringify({ x, y: 1 })}\n`).join(''));

  it('keeps declared strings as strings, unless they are dates or plainly measured', async () => {
    const kept = [['250.1', '250.10', '7'], ['NA', 'null', 'x', null], ['NA'], times(9000, (row) => `${row % 900}`)];
    for (const cells of kept) assert.deepEqual(contentOf(await jsonColumn(cells)).x, cells);
    assert.equal((await jsonColumn([day, 'NaT'])).table.columns[0].kind, 'date');
    const measured = times(9000, (row) => row / 8);
    assert.deepEqual(contentOf(await jsonColumn(measured.map(String))).x, measured);
    assert.deepEqual(contentOf(await jsonColumn(['2', 1, 'NA'])).x, [2, 1, null]);
  });

  it('reads numbers whose spellings would merge as codes, and says so', async () => {
    const column = await readColumn(['3.1', '3.9', '3.10']);
    assert.deepEqual(column.cells, ['3.1', '3.9', '3.10']);
    assert.match(said(column.notices), /"x" is read as codes, since it has both "3.1" and "3.10"/);
    assert.equal((await readColumn(['3.9', '3.10', '3.11'])).kind, 'category');
    const twoWriters = times(100, (step) => [String(step / 100), (step / 100).toFixed(2)]).flat();
    for (const cells of [twoWriters, ['0.50', '0.25', '10.00'], ['1', '1.0', '2.5']])
      assert.equal((await readColumn(cells)).kind, 'number');
  });

  it('tells labels apart that are one number, and matches a string with its number', async () => {
    const errorOf = async (pairs) => {
      const lines = times(200, (row) => ({ x: row % 7, y_true: pairs[row % 4][0], y_pred: pairs[row % 4][1] }));
      const { table } = await read(lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
      return auditTable(table).metric.overall;
    };
    const codes = ['250.1', '250.10', '401.9', '250.1'].map((truth) => [truth, truth.replace(/\.1$/, '.10')]);
    assert.equal(await errorOf(codes), 0.5);
    assert.equal(
      await errorOf([
        ['1', 1],
        ['0', 0],
        ['2', 2],
        ['2', 1],
      ]),
      0.25,
    );
  });

  it('asks about dates and numbers that can be read in two ways, and takes the answer', async () => {
    const dates = ['01/01/2024', '01/02/2024'];
    const { question } = await refusal(readColumn(dates), /"x", "01\/02\/2024".*--date-order day-first for 2024-02-01/);
    assert.equal((await readColumn(dates, { [question.option]: question.answers[1].value })).cells[1], '2024-01-02');
    await refusal(readColumn(['1,234', '12']), /--decimal point for 1234 or --decimal comma for 1.234/);
    assert.deepEqual((await readColumn(['1,234', '12'], { decimal: 'comma' })).cells, [1.234, 12]);
    await refusal(read('a;b\n1.234;1\n12;0\n'), /--decimal comma for 1234/);
  });

  it("lets a file's other columns settle the doubt", async () => {
    assert.deepEqual(contentOf(await read('a;b\n1.234;0,5\n12;1\n')).a, [1234, 12]);
    assert.deepEqual(contentOf(await read('a,b\n"1,234",0.5\n12,1\n')).a, [1234, 12]);
    assert.deepEqual(contentOf(await read('a,b\n01/02/2024,31/01/2024\n')).a, ['2024-02-01']);
    assert.deepEqual(contentOf(await read('a,b\n1.234,1\n12,0\n')).a, [1.234, 12]);
    await refusal(read('a,b\n1.234,"1,2"\n12,"1,3"\n'), /--decimal/);
  });

  it('reads a few words among many numbers as missing, and says so', async () => {
    const column = await readColumn([...times(20_000, (row) => row / 4), 'approx 3']);
    assert.deepEqual(
      [column.kind, column.cells.slice(-2), column.missingAs],
      ['number', [4999.75, null], ['approx 3']],
    );
    assert.match(said(column.notices), /"x" holds numbers, but other text in 1 row \("approx 3"\)/);
  });

  it('keeps the spellings of a column that stops being numbers at its end', async () => {
    for (const ending of [['007'], times(200, (row) => `V${row}`)]) {
      const cells = [...times(20_000, (row) => `${row % 900}${ending.length > 1 ? '.50' : ''}`), ...ending];
      const column = await readColumn(cells);
      assert.deepEqual([column.kind, column.cells], ['category', cells]);
    }
  });

  it('keeps every digit of typed ids that grow past a double late', async () => {
    const ids = [...times(20_000, String), '9007199254740993'];
    assert.deepEqual(contentOf(await read(ids.map((id) => `{"id":${id}}\n`).join(''))).id, ids);
  });

  it('makes categories of 100,000 values that repeat, and text of ids and long cells', async () => {
    const cities = times(200_000, (row) => `é${row % 100_000}`);
    const column = await readColumn(cities);
    assert.deepEqual([column.levels.length, column.cells.join()], [100_001, cities.join()]);
    const ids = times(40_000, (row) => String(row).padStart(8, '0'));
    const idColumn = await readColumn(ids);
    assert.deepEqual([idColumn.kind, idColumn.cells], ['text', ids]);
    const long = await readColumn(times(400, (row) => `${row % 200} ${'word '.repeat(100)}`));
    assert.deepEqual([long.kind, long.cells[0].length], ['text', 256]);
  }).timeout(20_000);

  it("points out dates that were saved as a spreadsheet's day numbers", async () => {
    assert.match(said((await read('order_date,y\n45000,1\n45010.5,0\n')).notices), /"order_date" is read as numbers/);
  });

  it('parses any double exactly, and gives a float32 its shortest decimal', () => {
    const doubles = fc.tuple(fc.double({ noNaN: true, min: -1e9, max: 1e9 }), fc.integer({ min: 0, max: 17 }));
    fc.assert(
      fc.property(doubles, ([value, digits]) => parsePlain(value.toFixed(digits)) === Number(value.toFixed(digits))),
      { seed: 1, numRuns: 3000 },
    );
    const decimals = fc
      .tuple(fc.integer({ min: -999_999, max: 999_999 }), fc.integer({ min: -20, max: 10 }))
      .map(([digits, power]) => Number(`${digits}e${power}`));
    fc.assert(
      fc.property(decimals, (value) => widenFloat32(Math.fround(value)) === value),
      { seed: 1, numRuns: 3000 },
    );
  });

  it('finds the type and the values of generated columns, in any order of rows', async () => {
    const dateOf = (step) => new Date(Date.UTC(2020, 0, 31 + step)).toISOString().slice(0, 10);
    const grouped = (step, mark) => String(step * 37).replace(/\B(?=(\d{3})+$)/g, mark);
    const writers = [
      ['number', (step) => [String(step - 50), step - 50]],
      ['number', (step) => [(step / 8).toFixed(3), step / 8]],
      ['number', (step) => [`$${grouped(step, ',')}.25`, step * 37 + 0.25]],
      ['number', (step) => [`${grouped(step, '.')},5`, step * 37 + 0.5]],
      ['date', (step) => [dateOf(step), dateOf(step)]],
      ['date', (step) => [dateOf(step).split('-').reverse().join('/'), dateOf(step)]],
      ['words', (step) => [`kind ${step}`, `kind ${step}`]],
      ['words', (step) => [String(step).padStart(3, '0'), String(step).padStart(3, '0')]],
    ];
    const columns = fc.record({
      writer: fc.constantFrom(...writers),
      rowCount: fc.constantFrom(3, 80, 8000),
      distinct: fc.constantFrom(2, 250, 260, 5000),
      gap: fc.integer({ min: 2, max: 9000 }),
      token: fc.constantFrom('', 'NaN', 'NULL'),
    });
    const property = fc.asyncProperty(columns, async ({ writer: [kind, write], rowCount, distinct, gap, token }) => {
      const pairs = times(rowCount, (row) =>
        row % gap === 1 ? [token, null] : write(Math.floor((row * distinct) / rowCount)),
      );
      const kinds = new Set();
      for (const ordered of [pairs, pairs.toReversed()]) {
        const column = await readColumn(ordered.map(([cell]) => cell));
        assert.deepEqual(
          column.cells,
          ordered.map(([, value]) => value),
        );
        kinds.add(column.kind);
        if (column.kind === 'text') continue;
        assert.equal(column.kind, kind === 'words' ? 'category' : kind);
        const missing = maskOf({ rowCount, columns: [column] }, [{ column: 'x', missing: true }]);
        assert.deepEqual(
          [...missing],
          ordered.map(([cell]) => Number(column.missingAs.includes(cell))),
        );
      }
      assert.equal(kinds.size, 1);
    });
    await fc.assert(property, { seed: 6, numRuns: 80 });
  }).timeout(60_000);
});
