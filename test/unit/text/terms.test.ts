import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Draws } from '../../../bench/draws';
import { wordSource } from '../../../bench/quality/text-tables';
import { runAudit } from '../../../src/engine/audit';
import { explainSubgroup } from '../../../src/engine/explain/explain';
import { rowPage } from '../../../src/engine/explain/rows';
import { identifyingFor } from '../../../src/engine/roles/columns/personal-words';
import { resolveDataset } from '../../../src/engine/roles/resolve';
import { mineRules } from '../../../src/engine/rules/mine';
import { talliedTerms } from '../../../src/engine/search/term-tallies';
import { splitSample } from '../../../src/engine/search/trees/histogram';
import { lexiconOf } from '../../../src/engine/table/lexicon';
import { RowSet } from '../../../src/engine/table/row-set';
import { takeColumn } from '../../../src/engine/table/table';
import { holdsCode, termColumns } from '../../../src/engine/table/terms';
import { parseWhere } from '../../../src/engine/table/where';
import { textLimits } from '../../../src/model/limits';
import { describeConditions } from '../../../src/model/notation';
import { conditionSchema } from '../../../src/model/options/schemas';
import { wordPattern } from '../../../src/model/words';
import { withheldAudit } from '../../../src/report/withhold';
import { auditTable, studyTable } from '../../support/audit-table';
import { wordings } from '../../support/generated';
import { categoryColumn, maskOf, tableOf } from '../../support/tables';
import { refusalOf } from '../roles/fixtures';

const textColumn = (name, cells) => ({
  kind: 'text',
  name,
  rowCount: cells.length,
  textAt: (row) => cells[row] ?? null,
});
const listColumn = (name, lists) => ({
  ...categoryColumn(
    name,
    lists.map((list) => list && JSON.stringify(list)),
  ),
  isList: true,
});

/** `errorRate(words, tags, row)` says how often a row is wrong. */
function log(errorRate, { rows = 3000, seed = 1 } = {}) {
  const draws = new Draws(seed);
  const word = wordSource(draws, 800);
  const extras = ['not', 'good', 'not good', 'Refund!', 'sorry'];
  const texts = Array.from({ length: rows }, () =>
    Array.from({ length: 8 + draws.index(25) }, () => (draws.chance(0.03) ? draws.pick(extras) : word())).join(' '),
  );
  const lists = texts.map(() => ['sql', 'json', 'legal', 'two words'].filter(() => draws.chance(0.3)));
  const y_true = texts.map(() => +draws.chance(0.5));
  const y_pred = y_true.map((truth, row) => (draws.chance(errorRate(texts[row], lists[row], row)) ? 1 - truth : truth));
  const { columns } = tableOf({ y_true, y_pred });
  return {
    texts,
    lists,
    table: { rowCount: rows, columns: [textColumn('prompt', texts), listColumn('tags', lists), ...columns] },
  };
}

describe('the lexicon', () => {
  const pieces = [
    'not',
    'NOT',
    'good',
    'knot',
    'not_',
    "don't",
    'ΟΔΟΣ',
    'οδος',
    'İyi',
    'iyi',
    'किताब',
    'Straße',
    '退款',
    '我要退款',
    'ขอบคุณ',
    '42',
    '😀',
    ' ',
    ', ',
    '\n',
  ];
  const texts = fc.array(
    fc.option(fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((some) => some.join(''))),
    { minLength: 30, maxLength: 60 },
  );

  it('gives each term the rows that its pattern matches, also in some rows of a column', () => {
    let terms = 0;
    fc.assert(
      fc.property(texts, fc.boolean(), (cells, isText) => {
        const whole = isText ? textColumn('t', cells) : categoryColumn('t', cells);
        const rows = Uint32Array.from(cells.keys()).filter((row) => row % 3 > 0);
        const column = takeColumn(whole, rows);
        const lexicon = lexiconOf(column);
        termColumns(column, lexicon.terms).forEach(({ codes }, term) => {
          const pattern = wordPattern(lexicon.terms[term]);
          assert.deepEqual(
            Array.from(codes, (code) => +(code === holdsCode)),
            Array.from(rows, (row) => +pattern.test(cells[row] ?? '')),
            lexicon.terms[term],
          );
          terms++;
        });
      }),
      { seed: 3, numRuns: 60 },
    );
    assert.ok(terms > 300);
  });

  it('tallies each term as its rows do, on any rows and for both tails', () => {
    const outcome = fc.constantFrom(0, 1, -2, 0.5, NaN);
    const rows = fc.array(fc.tuple(outcome, fc.nat(9)), { minLength: 60, maxLength: 60 });
    let terms = 0;
    fc.assert(
      fc.property(texts, fc.boolean(), rows, (cells, isText, drawn) => {
        const column = isText ? textColumn('t', cells) : categoryColumn('t', cells);
        const holders = termColumns(column, lexiconOf(column).terms);
        for (const sign of [1, -1, 2]) {
          const outcomes = Float64Array.from(cells, (_, row) => sign * drawn[row][0]);
          for (const tenths of [10, 8, 3]) {
            const set = RowSet.where(cells.length, (row) => drawn[row][1] < tenths);
            const expected = holders
              .map(({ codes }, number) => ({
                number,
                tally: set.and(RowSet.where(cells.length, (row) => codes[row] === holdsCode)).tally(outcomes),
              }))
              .filter(({ tally }) => tally.rows > 0 && tally.rows < set.size);
            // As JSON, which knows no -0.
            assert.equal(JSON.stringify(talliedTerms(column, splitSample(set, outcomes))), JSON.stringify(expected));
            terms += expected.length;
          }
        }
      }),
      { seed: 4, numRuns: 30 },
    );
    assert.ok(terms > 300);
  });

  it('holds every word and phrase that enough texts hold, and no other', () => {
    const { texts: cells } = log(() => 0, { rows: 400 });
    const counts = new Map();
    for (const cell of cells) {
      const words = cell.toLowerCase().match(/\w+/g);
      for (const term of new Set([...words, ...words.slice(1).map((word, at) => `${words[at]} ${word}`)]))
        counts.set(term, (counts.get(term) ?? 0) + 1);
    }
    const isOwn = (term) => !term.includes(' ') || term.split(' ').every((word) => counts.get(word) > counts.get(term));
    const expected = [...counts.keys()].filter((term) => counts.get(term) >= 10 && isOwn(term));
    assert.deepEqual(lexiconOf(textColumn('t', cells)).terms.toSorted(), expected.sort());
  });

  it('holds no word of one repeated text, and no mark of an emoji', () => {
    const cells = Array.from({ length: 300 }, (_, row) =>
      row % 5 ? `case c${row} was \u2764\ufe0f fine` : 'my secret diagnosis',
    );
    assert.deepEqual(lexiconOf(textColumn('t', cells)).terms.toSorted(), ['case', 'fine', 'was']);
  });

  it('holds no part of an address or a long number', () => {
    const cells = Array.from({ length: 300 }, (_, row) =>
      row % 5
        ? `write to support about case ${row % 3} c${row}`
        : `thanks c${row}, Hana_Tanaka@support.jp, 07700 900583 or 555 0134`,
    );
    const { terms } = lexiconOf(textColumn('t', cells));
    assert.deepEqual(
      terms.filter((term) => /hana|jp|\d{5}|555 /.test(term)),
      [],
    );
    assert.ok(['support', 'thanks', '2'].every((term) => terms.includes(term)));
  });

  it('refuses a vocabulary past its limit, and names the way out', () => {
    const { vocabulary } = textLimits;
    textLimits.vocabulary = 100;
    try {
      assert.match(
        refusalOf(() => auditTable(log(() => 0.1).table)).message,
        /"prompt" holds more than 100 different words.*--ignore/,
      );
    } finally {
      textLimits.vocabulary = vocabulary;
    }
  });
});

describe('findings in texts and lists', () => {
  const planted = {
    'prompt contains "refund"': (text) => text.includes('Refund'),
    'prompt contains "not good"': (text) => text.includes('not good'),
    'prompt lacks "w0"': (text) => !/\bw0\b/.test(text),
    'tags contains "two words"': (_, tags) => tags.includes('two words'),
    'tags contains json and tags lacks sql': (_, tags) => tags.includes('json') && !tags.includes('sql'),
    'length of tags > 2': (_, tags) => tags.length > 2,
    'prompt contains "sorry" and tags contains legal': (text, tags) => text.includes('sorry') && tags.includes('legal'),
  };
  for (const [wording, holds] of Object.entries(planted))
    it(`finds ${wording}, which reads back and can be stored`, () => {
      const { table, texts, lists } = log((text, tags) => (holds(text, tags) ? 0.7 : 0.05));
      const [{ conditions, rows }, ...others] = auditTable(table).findings;
      assert.deepEqual([describeConditions(conditions).split(' and ').sort().join(' and '), others], [wording, []]);
      const expected = texts.map((text, row) => +holds(text, lists[row]));
      assert.equal(rows, expected.filter(Boolean).length);
      for (const read of [parseWhere(wording, table), conditions.map((condition) => conditionSchema.parse(condition))])
        assert.deepEqual([...maskOf(table, read)], expected);
    });

  it('finds two common words that matter only together', () => {
    for (const seed of [1, 2, 3]) {
      const { texts, table } = log((_, tags, row) => (row % 30 === 0 ? 0.55 : 0.1), { seed });
      const cells = texts.map(
        (text, row) => `${row % 30 < 14 ? 'parcel' : ''} ${text} ${(row + 14) % 30 < 15 ? 'late' : ''}`,
      );
      const { findings } = auditTable({ ...table, columns: table.columns.with(0, textColumn('prompt', cells)) });
      assert.deepEqual(findings[0].conditions.map(({ word }) => word).sort(), ['late', 'parcel']);
    }
  });

  it('finds long texts', () => {
    const { table } = log((text) => (text.length > 100 ? 0.6 : 0.05));
    assert.deepEqual(wordings(auditTable(table).findings), ['length of prompt > 100']);
  });
  it('finds nothing in noise', () => {
    const alarms = [1, 2, 3, 4, 5, 6].filter(
      (seed) => auditTable(log(() => 0.2, { seed, rows: 1500 }).table).findings.length > 0,
    );
    assert.deepEqual(alarms, []);
  });

  const { table, texts } = log((text) => (text.includes('Refund') ? 0.7 : 0.05));
  const refund = [{ column: 'prompt', word: 'REFUND' }];

  it('takes a missing cell for neither holding nor lacking', () => {
    const small = {
      rowCount: 3,
      columns: [textColumn('t', ['a b', null, 'b 😀']), listColumn('l', [['a'], [], null])],
    };
    const filters = [
      't contains a',
      't does not contain a',
      'length of t = 3',
      'l lacks a',
      'length of l < 1',
      'l is not missing',
      '0 < length of l ≤ 1',
    ];
    assert.deepEqual(
      filters.map((filter) => maskOf(small, parseWhere(filter, small)).join('')),
      ['100', '001', '101', '010', '010', '110', '100'],
    );
    assert.match(refusalOf(() => maskOf(table, parseWhere('prompt contains c++', table))).message, /starts and ends/);
    assert.match(refusalOf(() => maskOf(table, parseWhere('y_true contains 1', table))).message, /does not hold text/);
  });
  it('audits a cohort, and draws a tree of words and one of items', () => {
    const audit = auditTable(table, { where: 'tags contains sql' });
    assert.deepEqual(wordings(audit.findings), ['prompt contains "refund"']);
    const [words] = audit.hierarchies;
    assert.deepEqual([words.name, words.root.children[0].label], ['prompt (words)', 'refund']);
    assert.deepEqual(audit.hierarchies.map(({ name }) => name).sort(), [
      'prompt (length)',
      'prompt (words)',
      'tags (items)',
      'tags (length)',
    ]);
  });
  it('explains a word, with a heat map of it', () => {
    const { study, trees } = studyTable(table);
    const { subgroup, heatMap, stops } = explainSubgroup(study, trees, [
      ...refund,
      { column: 'tags', part: 'length', le: 1 },
    ]);
    assert.deepEqual(heatMap.x.bins.map(({ label }) => label).sort(), ['REFUND', 'no REFUND']);
    assert.equal(
      heatMap.cells.flat().reduce((sum, { inside }) => sum + inside, 0),
      subgroup.rows,
    );
    assert.deepEqual(stops, [{ column: 'tags', values: [0, 1, 2, 3, 4] }]);
  });
  it('shows a very long text around its word', () => {
    const long = {
      ...table,
      columns: table.columns.with(
        0,
        textColumn(
          'prompt',
          texts.map((text) => `${'pad '.repeat(900)}${text}`),
        ),
      ),
    };
    const { dataset, measure } = studyTable(long).study;
    const row = texts.findIndex((text) => text.includes('Refund'));
    const cell = rowPage(dataset, measure, Uint32Array.of(row), { offset: 0, limit: 1 }, refund).rows[0].cells[2];
    assert.ok(cell.startsWith('…') && cell.includes('Refund') && cell.length < 2100);
  });
  it('mines a rule on a word', () => {
    const y_pred = texts.map((text) => +text.includes('Refund'));
    const ruled = { ...table, columns: [table.columns[0], ...tableOf({ y_true: y_pred, y_pred }).columns] };
    const { rules } = mineRules(resolveDataset({ table: ruled, files: [], notices: [] }, {}, 'rules'), {}, () => {});
    assert.ok(wordings(rules).includes('prompt contains "refund"'), wordings(rules).join('; '));
  });
  it('keeps every prompt out of a report, though few are repeated', () => {
    const prompts = texts.map((_, row) => `please tell Ada Lovelace about case ${'abcdefgh'[row % 8]}`);
    const wrong = log((_text, _tags, row) => (row % 8 === 0 ? 0.8 : 0.05)).table;
    const repeated = { ...wrong, columns: wrong.columns.with(0, categoryColumn('prompt', prompts)) };
    const { study, trees, about } = studyTable(repeated);
    const audit = runAudit(about, study, trees, { report: () => {} });
    assert.match(JSON.stringify(audit), /Lovelace about/);
    assert.doesNotMatch(JSON.stringify(withheldAudit(audit)), /Lovelace about/);
  });
  it('shows an ordinary word, and no name of two of them or in a script with no spaces', () => {
    const sentences = [
      'Translate the bill for me',
      'the gates are shut, and so is the bill',
      'my bill was wrong at the gates',
      ...Array(9).fill('a bill and some gates'),
      'write to Bill Gates in SQL',
      '山田さんに返金してください',
      'i spoke to vorlanek about kubectl',
      "see adeyemo's note",
      'यह अस्मिता का है',
      'and then brezquin said the customer service is down',
    ];
    const prompts = texts.map((_, row) => `${sentences[row % sentences.length]} ${row}`);
    const names = categoryColumn(
      'full_name',
      texts.map((_, row) => ['山田太郎', '鈴木一郎', '佐藤花子'][row % 3]),
    );
    const own = { ...table, columns: [...table.columns.with(0, categoryColumn('prompt', prompts)), names] };
    const asked = [
      'translate',
      'bill',
      'gates',
      'in sql',
      '返金',
      'kubectl',
      'service',
      'bill gates',
      '山田さん',
      'absent',
      'vorlanek',
      'brezquin',
      'adeyemo',
      'अस्मिता',
    ];
    const identifying = identifyingFor(
      asked.map((word) => ({ column: 'prompt', word })),
      [resolveDataset({ table: own, files: [], notices: [] }, {}, 'any')],
      own,
    );
    assert.deepEqual(identifying.find(({ column }) => column === 'prompt').words, asked.slice(0, 7).sort());
  });
  it('names the longest of the words that stand in the same rows', () => {
    const draws = new Draws(3);
    const isHit = texts.map(() => draws.chance(0.1));
    const prompts = texts.map((text, row) => (isHit[row] ? `${text} i do need a voucher` : text));
    const own = tableOf({ y_true: isHit.map(() => 1), y_pred: isHit.map((hit) => +!draws.chance(hit ? 0.6 : 0.05)) });
    const { findings } = auditTable({ ...own, columns: [textColumn('prompt', prompts), ...own.columns] });
    assert.deepEqual(findings[0].conditions, [{ column: 'prompt', word: 'voucher' }]);
  });
  it('withholds items that are addresses, names or sentences', () => {
    const kinds = {
      cc: (name) => `${name}@corp.com`,
      participants: (name) => `Ann ${name.toUpperCase()}son`,
      turns: (name) => `tell me all about ${name} now`,
    };
    for (const [name, spell] of Object.entries(kinds)) {
      const { table: own, lists } = log((_, tags) => (tags.includes('legal') ? 0.7 : 0.05));
      const items = listColumn(
        name,
        lists.map((tags) => tags.map((tag) => spell(tag.replace(' ', '')))),
      );
      const audit = auditTable({ ...own, columns: own.columns.with(1, items) });
      assert.deepEqual(
        [audit.findings[0].conditions[0].contains, withheldAudit(audit).findings[0].conditions[0].withheld],
        [spell('legal'), true],
      );
    }
  });
  it('groups a protected list by its cells, and has no terms with --published', () => {
    const { table: own } = log((_, tags) => (tags.join() === 'legal' ? 0.7 : 0.05));
    assert.match(JSON.stringify(auditTable(own, { protected: ['tags'] }).groups), /"verdict":"worse"/);
    assert.doesNotMatch(JSON.stringify(auditTable(own, { protected: ['tags'] }).groups), /length/);
    assert.deepEqual(auditTable(own, { published: true }).roles.features, []);
  });
  it("takes no words from people's names", () => {
    const draws = new Draws(2);
    const names = texts.map((_, row) =>
      `${draws.pick(['Ada', 'Alan', 'Grace'])} ${wordSource(draws, 9)()}son${row}`.replace(/ w|\d/g, (part) =>
        part === ' w' ? ' W' : 'abcdefghij'[part],
      ),
    );
    const named = { ...table, columns: [...table.columns, textColumn('who', names)] };
    assert.deepEqual(auditTable(named).roles.features, ['prompt', 'tags']);
  });
});
