import assert from 'node:assert/strict';
import fc from 'fast-check';
import { matchRows } from '../../../src/engine/table/match-rows';
import { parseWhere } from '../../../src/engine/table/where';
import { parsePlain } from '../../../src/io/columns/numbers';
import { widenFloat32 } from '../../../src/model/floats';
import { describeConditions, valueNotations } from '../../../src/model/notation';
import { auditTable } from '../../support/audit-table';
import { maskOf } from '../../support/tables';
import { said } from '../../support/wording';
import { contentOf, read, readColumn, refusal, save, times } from './files';

describe('column types', () => {
  const day = '2024-01-31';
  const hourEnds = times(48, (row) => `${(row % 24) + 1}:00`);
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
      [`${day} 10:00:00.123`, `${day} 10:00`, `${day} 23:00:00.500`],
    ],
    slots: [['09:00', '12:00'], 'category', ['09:00', '12:00']],
    ratios: [['1:10', '1:20'], 'category', ['1:10', '1:20']],
    'codes like durations': [['P1S', 'P2S'], 'category', ['P1S', 'P2S']],
    'hours that end at 24:00': [hourEnds, 'category', hourEnds],
    'early seasons': [['2008-09', '2011-12'], 'category', ['2008-09', '2011-12']],
    terms: [['30 days', '60 days'], 'category', ['30 days', '60 days']],
    months: [['2023-06', '2024-12'], 'date', ['2023-06', '2024-12']],
    seasons: [['2011-12', '2012-13'], 'category', ['2011-12', '2012-13']],
    quarters: [['2023Q2', '2024-Q4'], 'date', ['2023Q2', '2024Q4']],
    versions: [['1.2.10', '01.02.03'], 'category', ['1.2.10', '01.02.03']],
    'dotted codes': [['01.02.03', '02.01.11'], 'category', ['01.02.03', '02.01.11']],
    'days that do not exist': [['2023-02-30', '2023-13-01'], 'category', ['2023-02-30', '2023-13-01']],
  };
  for (const [name, [cells, kind, expected]] of Object.entries(cases))
    it(`reads ${name}`, async () => {
      const column = await readColumn(cells);
      assert.deepEqual([column.kind, column.cells], [kind, expected]);
    });

  const timeCases = {
    'times of day': [(step) => `${step}:00`, ['9:05', '22:55:27.5', '12:00 AM', ''], [32_700, 82_527.5, 0, null]],
    durations: [
      (step) => `${step}:00:00`,
      ['-1 days +23:00:00', '1 day, 0:00:01', '25:00:00', '2 days', 'NaT'],
      [-3600, 86_401, 90_000, 172_800, null],
    ],
    'ISO durations': [(step) => `PT${step}H`, ['P1DT2H', 'PT1.5S'], [93_600, 1.5]],
  };
  for (const [name, [write, cells, expected]] of Object.entries(timeCases))
    it(`reads many ${name}`, async () =>
      assert.deepEqual((await readColumn([...times(21, write), ...cells])).cells.slice(21), expected));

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
    const beside = await read('x,y\n0.1,1\n0.5,0\n', { reference: save('x,y\n0.10,1\n0.50,0\n') });
    assert.deepEqual(contentOf(beside).x, [0.1, 0.5, 0.1, 0.5]);
    const twoWriters = times(100, (step) => [String(step / 100), (step / 100).toFixed(2)]).flat();
    for (const cells of [
      twoWriters,
      ['0.5', '0.25', '0.10'],
      ['9.99', '9.5', '9.90'],
      ['0.50', '0.25', '10.00'],
      ['1', '1.0', '2.5'],
    ])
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

  it('audits slots and months as classes', async () => {
    for (const labels of [
      ['09:00', '12:00', '15:00', '18:00'],
      ['2024-01', '2024-02', '2024-03', '2024-04'],
    ]) {
      const rows = times(400, (row) => `${row % 7},${labels[row % 4]},${labels[(row % 5 ? row : row + 1) % 4]}\n`);
      assert.equal(auditTable((await read(`x,y_true,y_pred\n${rows.join('')}`)).table).metric.overall, 0.2);
    }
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
    assert.deepEqual([long.kind, long.cells[0].length], ['text', 501]);
  }).timeout(20_000);

  it('reads counts of days or seconds as dates where the name shows it, and says so', async () => {
    const input = await read(
      'order_date,createdAt,when,time,days_to_date_sum,cost\n45000.5,1709856000,1709856000001,1709856001,45000,45000\n',
    );
    const expected = ['2023-03-15 12:00', '2024-03-08', '2024-03-08 00:00:00.001', 1_709_856_001, 45_000, 45_000];
    assert.deepEqual(Object.values(contentOf(input)).flat(), expected);
    assert.match(said(input.notices), /"order_date" is read as dates, counted in a spreadsheet's days/);
  });

  it('takes no amount for a date, nor what a model predicts', async () => {
    const kindsOf = async (header, value) => {
      const rows = times(30, (step) => header.replace(/[^,]+/g, value + step * 60));
      return (await read([header, ...rows].join('\n'))).table.columns.map(({ kind }) => kind).join();
    };
    for (const value of [45_000, 1_709_856_000, 1_709_856_000_000]) {
      for (const header of [
        'sales_to_date,revenueYearToDate',
        'bytes_modified,budget',
        'ship_date,predicted',
        'true_date,predicted_date',
      ])
        assert.equal(await kindsOf(header, value), 'number,number', header);
      assert.equal(await kindsOf('predicted_at,prediction_date', value), 'date,date');
    }
  });

  it('keeps a count a number, by its name, by its spread, or on request', async () => {
    const kindOf = async (name, first, step, options?) =>
      (await read(`${name}\n${times(30, (row) => first + row * step).join('\n')}`, options)).table.columns[0].kind;
    for (const name of ['days_since', 'days_from_start_date', 'age_at_date', 'elapsed_time', 'total_time'])
      for (const first of [45_000, 1_709_856_000, 1_709_856_000_000])
        assert.equal(await kindOf(name, first, 1), 'number', name);
    assert.equal(await kindOf('time', 7e11, 5e10), 'number');
    assert.equal(await kindOf('valued_at', 33_000, 800), 'number');
    assert.equal(await kindOf('time', 1.7e12, 864e5), 'date');
    assert.equal(await kindOf('time', 1.7e12, 864e5, { numeric: ['time'] }), 'number');
    assert.match(said((await read('due_date\n45000\n')).notices), /--numeric due_date keeps its numbers/);
    await refusal(read('due_date\n45000\n', { numeric: ['due'] }), /no column "due"/);
  });

  it("joins counted dates by the file's own numbers, or to dates as dates", async () => {
    const joined = async (name, own, other = own) => {
      const join = save(`${name},y\n${other[1]},2\n${other[0]},1\n`);
      return contentOf(await read(`timestamp,x\n${own[0]},1\n${own[1]},2\n`, { join, on: `timestamp=${name}` })).y;
    };
    assert.deepEqual(await joined('t', [1_709_856_000, 1_709_942_400]), [1, 2]);
    assert.deepEqual(await joined('timestamp', [1_709_856_000_000_000, 1_709_856_000_000_200]), [1, 2]);
    assert.deepEqual(await joined('t', [1_709_856_000, 1_709_942_400], ['2024-03-08', '2024-03-09']), [1, 2]);
  });

  it('pairs moments across zones, and keeps the two hours apart that a clock repeats', async () => {
    const join = save('at,y\n2024-11-03T06:30:00Z,2\n2024-11-03T05:30:00Z,1\n');
    const input = await read('at,x\n2024-11-03 01:30:00-04:00,1\n2024-11-03 01:30:00-05:00,2\n', { join, on: 'at' });
    assert.deepEqual(contentOf(input), { at: times(2, () => '2024-11-03 01:30'), x: [1, 2], y: [1, 2] });
  });

  it("finds weak spots in times, durations, months and the file's own hours, and words them so", async () => {
    const clock = (seconds) => new Date(seconds * 1000).toISOString().slice(11, 19);
    const columns = {
      'x > 18:00': (share) => clock(Math.floor(share * 86_400)),
      'x > 1 h 30 min': (share) => `0 days ${clock(Math.floor(share * 7200))}`,
      'x > 2024-09': (share) => `2024-${String(1 + Math.floor(share * 12)).padStart(2, '0')}`,
      'hour of x in evening (18–23)': (share, row) =>
        `2024-03-${10 + (row % 19)}T${clock(Math.floor(share * 86_400))}+09:00`,
    };
    for (const [expected, write] of Object.entries(columns)) {
      const rows = times(2000, (row) => [((row * 733) % 500) / 500 + 1e-3, row]).map(
        ([share, row]) => `${write(share, row)},${row % 2},${share > 0.75 ? 1 - (row % 2) : row % 2}\n`,
      );
      const { table } = await read(`x,y_true,y_pred\n${rows.join('')}`);
      const [{ conditions, rows: found }] = auditTable(table, { unit: ['none'] }).findings;
      assert.deepEqual([describeConditions(conditions), found], [expected, 500]);
      if (expected.startsWith('x')) assert.equal(matchRows(table, parseWhere(expected, table)).size, 500);
    }
  });

  it("takes a filter's offset to the file's clock, and a pin's values as they were written", async () => {
    const { table } = await read('at,slot\n2024-03-01 08:00+09:00,09:00:00\n2024-03-01 10:00+09:00,10:00:00\n');
    assert.deepEqual([...matchRows(table, parseWhere('at > 2024-03-01 00:00Z', table)).indices()], [1]);
    assert.deepEqual([...matchRows(table, [{ column: 'slot', in: ['09:00:00'] }]).indices()], [0]);
  });

  it("takes a bound on counted dates as a date, or in the file's own count", async () => {
    const { table } = await read('timestamp,order_date\n1709856000,45000\n1709856001,45001\n');
    const pins = [
      { column: 'timestamp', gt: 1_709_856_000 },
      { column: 'order_date', gt: 45_000 },
      { column: 'order_date', gt: 45_000, le: 200_000 },
      { column: 'order_date', in: ['45001'] },
      { column: 'timestamp', in: ['1709856001'] },
    ].map((pin) => [pin]);
    const filters = [
      'timestamp > 2024-03-08',
      'timestamp = 1709856001',
      'order_date >= 45001',
      'order_date > 45000 and order_date > 25570 and order_date <= 1e9',
    ].map((text) => parseWhere(text, table));
    for (const conditions of [...pins, ...filters]) assert.deepEqual([...matchRows(table, conditions).indices()], [1]);
  });

  it('reads back any duration that it words', () => {
    const { format, parse } = valueNotations.duration;
    const seconds = fc.integer({ min: -1e12, max: 1e12 }).map((milliseconds) => milliseconds / 1000);
    fc.assert(
      fc.property(seconds, (value) => parse(format(value)) === value),
      { seed: 1, numRuns: 3000 },
    );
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
