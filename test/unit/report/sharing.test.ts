import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import Papa from 'papaparse';
import { allFormats, checkFormats } from '../../../src/report/formats';
import { csvOf, drawnRows, labelled, only } from '../../support/csv';
import { predictions, runCli, weakSpot } from '../cli/run-cli';
import { scratchFolder } from '../cli/scratch-folder';

const embedded = (html) => /id="report">(.*?)<\/script>/.exec(html)[1];

describe('a report that is shared', function () {
  this.timeout(120_000);
  const folder = scratchFolder();
  const run = (...args) => runCli(folder.path(), args);
  const save = (settings) =>
    writeFileSync(folder.path('blindspot.json'), JSON.stringify({ version: 1, files: { 'p.csv': settings } }));
  const report = (format, ...args) => {
    const { stdout } = run(...args, '--format', format);
    return format === 'html' ? embedded(stdout) : stdout;
  };
  const everyReport = (...flags) => [
    ...allFormats.map((format) => [`audit ${format}`, report(format, 'audit', 'p.csv', ...flags)]),
    ...checkFormats.map((format) => [`check ${format}`, report(format, 'check', ...flags)]),
  ];

  // A whole value. The name of a large group of values, such as a prefix or a subnet, may be shown.
  const marker = /zqx\w|zqx person|10\.77\.\d+\.\d|7731\d{3}/i;
  /** The model fails on the young and on one customer. Patients differ, and three rows are of a rare kind. */
  const people = drawnRows(3000, ({ id, age }, draws) => {
    const [person, patient] = [id % 15 === 0 ? 0 : draws.index(600), draws.index(120)];
    return {
      customer_name: `Zqx Person${person}`,
      kunde: `zqx${draws.index(500).toString(36)}`,
      contact: `zqx${draws.index(40)}@example.com`,
      origin: `10.77.${draws.index(4)}.${draws.index(250)}`,
      patient_id: 7731000 + patient,
      kind: id < 3 ? 'rare' : 'usual',
      ...only(
        [labelled(draws, person === 0 ? 0.9 : age < 28 ? 0.5 : patient % 4 === 0 ? 0.3 : 0.03)],
        'y_true',
        'y_pred',
      )[0],
    };
  });

  it('holds none of a few names of staff, but the names of makers', () => {
    const names = [...'abcdefgh'].map((letter) => `Zqx${letter} Quin`);
    const rows = drawnRows(2000, ({ id }, draws) => ({
      radiologist: names[id % 8],
      manufacturer: `Acme Works${'vwxyz'[id % 5]}`,
      ...only([labelled(draws, id % 8 === 0 || id % 5 === 0 ? 0.5 : 0.1)], 'y_true', 'y_pred')[0],
    }));
    writeFileSync(folder.path('staff.csv'), csvOf(rows));
    const json = report('json', 'audit', 'staff.csv');
    assert.doesNotMatch(json, marker);
    assert.match(json, /Acme Worksv/);
  });

  it('knows people by their names, whatever their column is called', () => {
    const rareNames = [...'bdfgklmnprtv'].map((letter) => `${letter}orlanek`);
    const staff = {
      ansprechpartner: ['Anna Schmidt', 'Jonas Weber', 'Lena Fischer'],
      x1: ['john smith', 'mary jones', 'bill brown', 'unassigned'],
      x2: ['SMITH, JOHN', 'GARCÍA, MARÍA', 'PATEL, PRIYA'],
      x3: ['alice', 'bob', 'carol', 'dave', 'eve', 'frank'],
      x4: ['Dr. Okafor', 'J. Smith', 'K. Tanaka'],
      x5: ['Иван Петров', 'Анна Смирнова'],
      x7: ['Wei Silva', 'Liam Lindqvist', 'Yuki Novak'],
      x8: ['West - Olga Schneider', 'East - Tom Cohen', 'North (Liam Rossi)'],
      x9: ['Hauptstraße 12', 'Lindenweg 33', '12 Oak St', '4 rue de la Paix'],
      surgeon: ['Lindqvist', 'Murphy', 'Tanaka'],
      approved_by: ['arossi', 'cnguyen', 'ncohen'],
      reports_to: ['E10400', 'E10437', 'E10474'],
      handled: rareNames,
      name: ['李娜', '王伟', '张敏'],
      担当者: ['佐藤花子', '鈴木一郎', '田中健', '高橋さくら'],
      user: ['mgarcia', 'jschmidt', 'tnguyen2'],
      license_plate: ['AB11 CDE', 'FG22 HIJ', 'KL33 MNO'],
      merchant: ['Marta Keller', 'Peter Brown'],
      closer: rareNames.map((name) => `${name} ${name.slice(2)}`),
      col7: rareNames.map((name) => name.toUpperCase()),
      vendor: ['John Smith', 'Maria Garcia', 'Tom Cohen'],
      x10: ['Priya', 'Olga', 'Ahmed'],
      x6: ['田中', '佐藤', '鈴木', '高橋'],
    };
    const others = {
      y1: ['New York', 'Los Angeles', 'San Jose', 'Santa Clara'],
      y2: ['Credit Card', 'Bank Transfer', 'Bill Pay'],
      y3: ['White', 'Black', 'Brown', 'Green'],
      y4: ['Ford', 'Toyota', 'Honda', 'Mercedes', 'Audi'],
      paid_by: ['card', 'cash', 'invoice'],
      library: [...'bdfgklmnprtv'].map((letter) => `${letter}umpy`),
      ordered: 'apples pears plums figs limes melons grapes beans peas leeks onions carrots'.split(' '),
      error: [...'bdfgklmnprtv'].map((letter) => `${letter}eyError`),
      breed: [...'bdfgklmnprtv'].map((letter) => `${letter}orzoi`),
      城市: ['北京', '上海', '广州', '深圳', '南京', '杭州'],
      区分: ['食品', '衣料', '家電', '書籍', '文具'],
      device: ['iphone', 'android', 'ipad'],
      city: ['San Diego', 'Santa Ana', 'El Paso', 'Fort Worth', 'Charlotte'],
      y6: ['ja', 'nein'],
      y7: ['Paris', 'Lyon', 'Lille'],
      y5: ['4 wheel drive', 'front', 'rear'],
      month: ['April', 'May', 'June', 'July', 'August'],
    };
    const rows = drawnRows(1500, (_, draws) => ({
      ...Object.fromEntries(
        Object.entries({ ...staff, ...others }).map(([name, values]) => [name, draws.pick(values)]),
      ),
      ...only([labelled(draws, 0.1)], 'y_true', 'y_pred')[0],
    }));
    writeFileSync(folder.path('named.json'), JSON.stringify(rows));
    const json = report('json', 'audit', 'named.json');
    for (const value of Object.values(staff).flat()) assert.ok(!json.includes(`"${value}"`), value);
    for (const value of Object.values(others).flat()) assert.ok(json.includes(`"${value}"`), value);
  });

  it('holds no value of an identifying column, in any format, unless that is asked for', () => {
    writeFileSync(folder.path('p.csv'), csvOf(people));
    const conditions = [{ column: 'customer_name', in: ['Zqx Person0'] }];
    save({
      protected: ['contact'],
      where: 'kunde != zqx1',
      pins: [{ conditions, limit: 0.1 }],
      dismissed: [{ conditions: [{ column: 'patient_id', in: ['7731004'] }], metric: 'error' }],
    });
    for (const [name, text] of everyReport()) {
      assert.ok(!marker.test(text), `${name}: ${text.slice(text.search(marker) - 100).slice(0, 200)}`);
      assert.match(text, /1 withheld value/, name);
    }
    for (const format of allFormats)
      assert.equal(marker.exec(report(format, 'rules', 'p.csv', '--confidence', '0.5'))?.[0], undefined, format);
    assert.match(report('text', 'audit', 'p.csv', '--with-values'), /customer_name = Zqx Person0/);
    assert.match(report('json', 'check', '--with-values'), /10\.77\.\d+\.\d/);
    save({ where: 'customer_name = nobody' });
    assert.doesNotMatch(report('markdown', 'check'), marker);
  });

  it('holds no word of a text that may be a name, and keeps its finding', () => {
    // Each is a way to tell: another column, a capital, never lower case, a title, digits. A pin holds a name that only the lists know.
    const mentions = {
      zqxcolumn: 'it is for zqxcolumn',
      zqxcapital: 'we met Zqxcapital today',
      zqxfirst: 'Zqxfirst called us',
      zqxtitle: 'please ask mr zqxtitle',
      zqx42: 'see booking zqx42',
      refund: 'give me a refund',
    };
    const fillers = 'order parcel late item broken price size colour store card box kowalski'.split(' ');
    const rows = drawnRows(4000, ({ id }, draws) => {
      const mention = Object.values(mentions)[id % 16];
      const words = Array.from({ length: 5 + draws.index(20) }, () => draws.pick(fillers));
      const y_true = +(mention !== undefined) ^ +draws.chance(0.05);
      return {
        customer_name: id === 7 ? 'Ana Zqxcólumn' : `Ana Other${draws.index(300)}`,
        // Its other words are everywhere, so that only the name tells its rows apart.
        message: `${mention ?? draws.pick(Object.values(mentions)).replace(/zqx\w+|refund/i, draws.pick(fillers))}. ${words.join(' ')}`,
        y_true: y_true ^ +draws.chance(mention ? 0.6 : 0.03),
        y_pred: y_true,
      };
    });
    writeFileSync(folder.path('p.csv'), csvOf(rows));
    const pins = ['zqxcapital today', 'parcel', 'kowalski'].map((word) => ({
      conditions: [{ column: 'message', word, negated: true }],
    }));
    save({ pins, dismissed: [{ conditions: [{ column: 'message', word: 'Zqxfirst' }], metric: 'error' }] });
    for (const [name, text] of everyReport()) {
      assert.equal(/.{0,80}(zqx|kowalski).{0,40}/i.exec(text)?.[0], undefined, name);
      for (const pattern of [/refund/, /parcel/, /a withheld word|"withheld": ?true/])
        assert.match(text, pattern, name);
    }
    const rules = ['rules', 'p.csv', '--confidence', '0.5'];
    for (const format of allFormats) assert.doesNotMatch(report(format, ...rules), /zqx/i, format);
    assert.match(report('text', ...rules, '--with-values'), /zqx/);
    const [shared, whole] = [[], ['--with-values']].map(
      (flags) => JSON.parse(report('json', 'check', ...flags)).files[0],
    );
    assert.deepEqual(
      whole.audit.findings.map(({ conditions }) => conditions[0].word).sort(),
      Object.keys(mentions).sort(),
    );
    assert.deepEqual([shared.failures.length, whole.failures.length], [5, 5]);
  });

  it('knows a person by the form of a value, and a place by its name', () => {
    const forms = (index) => ({
      paid: `4111-1111-1111-10${index + 10}`,
      who: `ana.silva${index}`,
      ship_to: `${index + 1} Baker Street`,
      nhs_number: 416_369_616 + 7919 * index,
      store_no: 120_000 + index,
      city: `Town ${'ABCDEFG'[index % 7]}${index}`,
    });
    const rows = drawnRows(2000, (_, draws) => ({
      ...forms(draws.index(30)),
      city: forms(draws.index(200)).city,
      years_at_address: draws.index(12),
      ...only([labelled(draws, 0.1)], 'y_true', 'y_pred')[0],
    }));
    writeFileSync(
      folder.path('p.csv'),
      csvOf(
        only(
          rows,
          'age',
          'paid',
          'who',
          'ship_to',
          'nhs_number',
          'store_no',
          'city',
          'years_at_address',
          'y_true',
          'y_pred',
        ),
      ),
    );
    assert.deepEqual(
      JSON.parse(report('json', 'audit', 'p.csv')).identifying,
      ['paid', 'who', 'ship_to', 'nhs_number'].map((column) => ({ column })),
    );
    assert.match(report('text', 'audit', 'p.csv'), /Withheld +Values of "who".*--with-values/);
  });

  it('holds no figure on a handful of rows', () => {
    writeFileSync(folder.path('p.csv'), csvOf(people));
    save({ protected: ['kind', 'region'], support: 0.001, pins: [{ conditions: [{ column: 'kind', in: ['rare'] }] }] });
    const smallFigures = (text) => {
      const found = [];
      JSON.parse(
        text,
        (_, part) => (
          part?.rows < 10 && (part.value ?? part.observed ?? part.interval ?? null) !== null && found.push(part),
          part
        ),
      );
      return found;
    };
    assert.ok(smallFigures(report('json', 'audit', 'p.csv', '--with-values')).length > 5);
    for (const format of ['json', 'html']) assert.deepEqual(smallFigures(report(format, 'audit', 'p.csv')), []);
    const lines = Papa.parse(report('csv', 'audit', 'p.csv'), { header: true }).data.filter(
      ({ rows }) => rows && rows < 10,
    );
    assert.deepEqual([...new Set(lines.map(({ value }) => value))], ['']);
  });

  it('shows pins, dismissals with their reasons, skipped rows and the pairing, in every format', () => {
    const rows = Papa.parse(predictions().trim(), { header: true }).data.map((row, id) => ({
      id,
      ...row,
      y_true: id < 17 ? '' : row.y_true,
    }));
    writeFileSync(folder.path('p.csv'), csvOf(only(rows, 'id', 'y_pred')));
    writeFileSync(folder.path('t.csv'), csvOf(only(rows, 'id', 'age', 'team', 'y_true')));
    save({
      join: 't.csv',
      pins: [
        { name: 'Kept pin', conditions: [], limit: 0.5 },
        { name: 'Broken pin', conditions: weakSpot, limit: 0.2 },
        { name: 'Lost pin', conditions: [{ column: 'gone', le: 1 }] },
      ],
      dismissed: [{ conditions: weakSpot, metric: 'error', reason: 'Reviewed downstream' }],
    });
    const wanted = [
      /Kept pin/,
      /within/,
      /Broken pin/,
      /past.its.limit|past-limit/i,
      /Lost pin/,
      /gone/,
      /Reviewed downstream/,
      /17 (more|rows) skipped|"skippedRows": ?17/,
      /were paired|"code":"paired"/,
    ];
    for (const [name, text] of everyReport()) for (const pattern of wanted) assert.match(text, pattern, name);
    assert.match(report('text', 'check'), /No finding is open\. 1 dismissed/);
  });

  it('raises one alert for each open finding on GitHub, and none for a dismissed one', () => {
    const rows = drawnRows(
      4000,
      ({ region, age }, draws) =>
        only([labelled(draws, region === 'N' ? 0.5 : age > 68 ? 0.4 : 0.1)], 'y_true', 'y_pred')[0],
    );
    writeFileSync(folder.path('p.csv'), csvOf(rows));
    const runsOf = () => [['check'], ['audit', 'p.csv']].map((args) => JSON.parse(report('sarif', ...args)).runs[0]);
    save({});
    for (const { results, tool } of runsOf()) {
      assert.equal(
        new Set(results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash)).size,
        2,
      );
      for (const { ruleId, locations } of results) {
        assert.deepEqual(Object.keys(locations[0].physicalLocation.region), [
          'startLine',
          'startColumn',
          'endLine',
          'endColumn',
        ]);
        const { fullDescription, help } = tool.driver.rules.find(({ id }) => id === ruleId);
        assert.ok(fullDescription.text && help.text);
      }
    }
    save({ dismissed: [{ conditions: [{ column: 'region', in: ['N'] }], metric: 'error' }] });
    for (const { results } of runsOf())
      assert.deepEqual(
        results.map(({ properties }) => properties.conditions[0].column),
        ['age'],
      );
  });

  it('replaces a report of any format, and no other file', () => {
    writeFileSync(folder.path('p.csv'), predictions());
    save({ findings: false, top: 1 });
    const outs = [
      ...allFormats.flatMap((format) =>
        [
          ['audit', 'p.csv'],
          ['rules', 'p.csv'],
        ].map((args) => [...args, '--format', format]),
      ),
      ...checkFormats.map((format) => ['check', '--format', format]),
    ];
    writeFileSync(folder.path('out'), '');
    for (const args of [...outs, outs[0]])
      assert.match(run(...args, '--out', 'out').stderr, /Wrote out/, args.join(' '));
    const others = {
      'train.csv': predictions(),
      'README.md': '# Audit of our process\n\nNotes.\n',
      'package.json': '{\n  "version": 1,\n  "inputs": []\n}\n',
      'index.html': '<!doctype html>\n',
    };
    for (const [name, content] of Object.entries(others)) {
      writeFileSync(folder.path(name), content);
      const { status, stderr } = run('audit', 'p.csv', '--out', name);
      assert.deepEqual([status, readFileSync(folder.path(name), 'utf8')], [2, content]);
      assert.match(stderr, /is not a Blindspot report/);
    }
  });
});
