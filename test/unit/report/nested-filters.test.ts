import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { matchRows } from '../../../src/engine/table/match-rows';
import { summariseColumn } from '../../../src/engine/table/table';
import { filterCode } from '../../../src/report/filter-code';
import { selectingCell } from '../../../src/report/selecting-cell';
import { pythonTools } from '../../support/conda';
import { newFolder, readPath } from '../io/files';
import { assertSelected, jobsFor, languages } from './run-filters';

const odd = `it's "a".b\\ $[0]\n/~`;
const eitherWay = (condition) => [condition, { ...condition, negated: true }];
const lengths = (...bounds) => [{}, ...bounds].map((each) => ({ part: 'length', ...each }));
const list = (...items) => [...items.flatMap((contains) => eitherWay({ contains })), ...lengths({ le: 1 }, { gt: 1 })];

/** Each column is also asked for its missing rows. */
const conditions = Object.entries({
  tags: list('sql', "it's", odd, '退款', 'a, b', 'None', '\u200d😀'),
  labels: list('1', '100000'),
  tag: [...eitherWay({ contains: 'sql' }), ...lengths({ le: 1 }), { in: ['["sql"]', `["it's"]`] }],
  label: [{ contains: '1' }, { in: ['[0]'] }],
  kinds: [...list('a', "it's"), { in: ['["a"]', '["b","a"]'] }],
  codes: list('a'),
  'meta.areas': [...list('a'), { in: ['["b","a"]'] }],
  mixed: list('1', 'a', 'true'),
  'meta.language': [{ in: ['en'] }, { in: ['NA', '日本語'] }],
  'meta.tokens': [{ gt: 5, le: 40 }, { in: ['5', '120'] }, {}],
  'meta.heat': [{ le: 0.3 }, { in: ['0.7'] }],
  'meta.cached': [{ in: ['True'] }, { in: ['False'] }],
  'meta.day': [{ gt: Date.UTC(2024, 2, 10) }, { part: 'weekday', in: ['Sunday'] }],
  'meta.note': [...eitherWay({ word: 'not' }), ...lengths({ le: 4 })],
  'meta.topics': list('a'),
  'meta.user.tier': [{ in: ['paid'] }],
  [`meta.${odd}`]: [{ in: ['x'] }],
  'turns.role': list('system'),
  'turns.content': [...eitherWay({ word: 'not' }), { word: 'here why' }, ...lengths({ le: 32 })],
  'chat.from': list('gpt'),
  'chat.value': [...eitherWay({ word: 'refund' }), { word: 'here' }, ...lengths({ le: 26 })],
  'calls.name': [{ in: ['run'] }, ...eitherWay({ word: 'run' }), ...lengths({ le: 3 })],
  'calls.ms': [{ gt: 10 }],
  'headers.os': [{ in: ['mac'] }],
  'counts.7': [{ gt: 1 }],
  'judges.a.grade': [{ in: ['A'] }],
  'groups.a': list('x'),
}).flatMap(([column, own]) => [...own, { missing: true }].map((condition) => ({ column, ...condition })));

describe('filters on lists and nested fields', function () {
  this.timeout(900_000);
  const folder = newFolder();
  const open = (name) => readPath(join(folder, name));
  const contextOf = async (name) => {
    const { table, files } = await open(name);
    return { columns: table.columns.map(summariseColumn), inputs: files, scope: [] };
  };

  before(() => execFileSync(pythonTools(), [join(import.meta.dirname, 'write-nested.py')], { cwd: folder }));

  const [lists, objects, maps] = [
    'tags labels tag label',
    'meta turns chat calls kinds',
    'headers counts judges groups codes',
  ];
  /** By file, the columns that every language reads, and those that only Python does. */
  const files = {
    'log.jsonl': [`${lists} ${objects} mixed`],
    'log.parquet': [`${lists} ${objects} ${maps}`],
    'log.arrow': [`${lists} ${objects} ${maps}`],
    'json.csv': [`${lists} ${objects} mixed`],
    'json-gaps.csv': [`${lists} ${objects}`],
    'strings.parquet': [`${lists} ${objects}`],
    'python.csv': [`${lists} mixed`, objects],
    'python-gaps.csv': [lists, objects],
    'numpy.csv': [lists],
    'sets.csv': ['tags'],
  };
  for (const [name, [inAll, inPython = '']] of Object.entries(files))
    it(`select the counted rows of ${name}`, async () => {
      const input = await open(name);
      const jobs = (roots, own) =>
        conditions
          .filter(({ column }) => roots.split(' ').includes(column.split('.')[0]))
          .flatMap((condition) => {
            assert.ok('missing' in condition || matchRows(input.table, [condition]).size, JSON.stringify(condition));
            return jobsFor(input, [condition], own);
          });
      assertSelected([...jobs(inAll, languages), ...jobs(inPython, ['pandas', 'polars'])], folder);
    });

  const english = [{ column: 'meta.language', in: ['en'] }];

  it('are as plain as a person would write them', async () => {
    const context = await contextOf('log.parquet');
    const code = (language) => filterCode([...english, { column: 'tags', contains: 'sql' }], language, context);
    assert.deepEqual(
      languages.map((language) => code(language).replace(/\s+/g, ' ')),
      [
        'df[ (df["meta"].str["language"] == "en") & df["tags"].map(lambda items: "sql" in items, na_action="ignore").eq(True) ]',
        'df.filter( (pl.col("meta").struct["language"] == "en") & pl.col("tags").list.contains("sql") )',
        `SELECT * FROM predictions WHERE "meta"['language'] = 'en' AND LIST_CONTAINS("tags", 'sql')`,
        'df[which( df[["meta"]][["language"]] == "en" & sapply(df[["tags"]], \\(items) "sql" %in% items) ), ]',
      ],
    );
  });

  it('are only a comment where the language cannot parse the cells', async () => {
    for (const [name, unable] of Object.entries({ 'python.csv': ['sql', 'r'], 'numpy.csv': languages }))
      for (const language of unable)
        assert.match(filterCode(english, language, await contextOf(name)), /^(#|--) No filter: "meta" holds .*$/);
  });

  it('import what they use in a notebook', async () => {
    const { size } = matchRows((await open('python.csv')).table, english);
    for (const name of ['python.csv', 'json.csv'])
      for (const language of ['pandas', 'polars'] as const) {
        const cell = selectingCell(
          english,
          { ...(await contextOf(name)), notices: [] },
          { language, frame: 'df', spare: 'other', paths: {} },
        ).replace(/^df[[.]/m, 'rows = $&');
        assert.equal(Number(execFileSync(pythonTools(), ['-c', `${cell}\nprint(len(rows))`], { cwd: folder })), size);
      }
  });
});
