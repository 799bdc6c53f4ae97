import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import Papa from 'papaparse';
import { matchRows } from '../../../src/engine/table/match-rows';
import { summariseColumn } from '../../../src/engine/table/table';
import { filterCode } from '../../../src/report/filter-code';
import { pythonTools } from '../../support/conda';
import { newFolder, read, readPath, save, times } from '../io/files';
import { assertSelected, jobsFor, languages } from './run-filters';

const english = ['Not good', 'NOT, good!', 'cannot do', 'not_good', 'not2', 'is “not”\ngood', 'not😀good', '', null];
/** By column, its cells and the words to look for in them. */
const texts = {
  plain: [english, ['not', 'not good']],
  accents: [
    [...english, 'Café noir', 'CAFÉ', 'cafés', 'énot', 'noté', 'not é good', 'ΟΔΟΣ μου', 'οδος', 'οδοσα', 'STRAẞE'],
    ['not', 'not good', 'café', 'café noir', 'οδος', 'straße'],
  ],
  turkish: [
    ['İyi gün', 'iyi', 'IYI', 'ıyı', 'İYİ', 'ılık su', 'ILIK', null],
    ['iyi', 'İyi', 'İyi gün', 'ıyı', 'ılık'],
  ],
  marks: [
    ['यह कम है', 'कमी है', 'कम, है', 'किम', 'म', 'नहीं।', 'كَتَبَ لا', 'لا شيء', 'لاَ', 'كتب', 'x\u{e0100}', 'x', ''],
    ['कम', 'कम है', 'म', 'नहीं', 'لا', 'كَتَبَ', 'x'],
  ],
  chinese: [
    [...english, '用not查询', 'not不good', 'not・good', '退款。', '用SQL查询', '用sql查询', '退.款"\\u0e00\'\n(a'],
    ['not', 'not good', '退款', 'SQL查询', '退.款', '退.款"\\u0e00\'\n(A'],
  ],
  disputed: [
    [...english, 'not²', 'not‿good', 'Ⓐnot', 'می\u200cخواهم', '👩\u200dnot', '𝐀not', '❤️not'],
    ['not', 'not good', 'می'],
  ],
  mixed: [
    [...english, 'énot', 'ไม่not', 'ไม่ดี', 'not้', 'कमी', 'कम中', 'İyi中', 'iyi', 'not中good', 'noté', '𠮷not'],
    ['not', 'not good', 'ไม่', 'कम', 'iyi', 'İyi中'],
  ],
  gaps: [
    ['null pointer', 'NULL', 'None', 'none left', 'N/A', ' ', '', null, ' padded ', 'NaN'],
    ['null', 'none'],
  ],
  lines: [['a\r\nb', 'a\nb', 'a\rb', 'a\r\nb\r\nc', 'ab\n', 'e\u0301 b'], ['a b']],
  region: [['NA', 'EU', 'EU west', ''], ['na']],
  zip: [['02134', '10001', null], ['02134']],
};

/** Each column twice: as categories, and as free text, in which no cell repeats. */
const rows = times(240, (id) => {
  const cells = Object.entries(texts).flatMap(([name, [cycle]]) => {
    const cell = cycle[id % cycle.length];
    const isKept = id < cycle.length || !cell;
    return [
      [name, cell],
      [`${name} text`, isKept ? cell : `${id} ${cell}`],
    ];
  });
  return { id, ...Object.fromEntries(cells) };
});

const conditions = Object.entries(texts).flatMap(([name, [, words]]) =>
  [name, `${name} text`].flatMap((column) => [
    ...words.flatMap((word) => [
      { column, word },
      { column, word, negated: true },
    ]),
    ...[{}, { le: 5 }, { gt: 3.5, le: 8 }, { gt: 7 }].map((bounds) => ({ column, part: 'length', ...bounds })),
    { column, missing: true },
  ]),
);

const writer = `
import json, pandas as pd
df = pd.DataFrame([json.loads(line) for line in open("p.jsonl")])
df.astype({"plain": "category", "accents": "category"}).to_parquet("p.parquet")`;

describe('filters on words and lengths', function () {
  this.timeout(900_000);
  const folder = newFolder();

  before(() => {
    save(Papa.unparse(rows, { newline: '\n' }), 'p.csv', folder);
    save(rows.map((row) => `${JSON.stringify(row)}\n`).join(''), 'p.jsonl', folder);
    execFileSync(pythonTools(), ['-c', writer], { cwd: folder });
  });

  for (const name of ['p.csv', 'p.jsonl', 'p.parquet'])
    it(`select the counted rows of ${name} in every language and script`, async () => {
      const input = await readPath(join(folder, name));
      const unmet = conditions.filter((each) => 'word' in each && matchRows(input.table, [each]).size === 0);
      assert.deepEqual(unmet, []);
      // R's read.csv drops the CR of a CR LF.
      const isAltered = ({ column, part }) => name === 'p.csv' && column.startsWith('lines') && part;
      assertSelected(
        conditions.flatMap((each) => jobsFor(input, [each], isAltered(each) ? languages.slice(0, 3) : languages)),
        folder,
      );
    });

  it('are as plain as the column allows', async () => {
    const { table } = await read('q,r\nnot “so” 😀,café\nso,thé\n');
    const context = { columns: table.columns.map(summariseColumn), scope: [] };
    const code = (column) => languages.map((language) => filterCode([{ column, word: 'not' }], language, context));
    assert.deepEqual(code('q'), [
      String.raw`df[df["q"].str.contains(r"\bnot\b", case=False, na=False)]`,
      String.raw`df.filter(pl.col("q").str.contains(r"(?i)\bnot\b"))`,
      `SELECT * FROM predictions\nWHERE REGEXP_MATCHES("q", '\\bnot\\b', 'i')`,
      String.raw`df[which(grepl("\\bnot\\b", df[["q"]], ignore.case = TRUE, perl = TRUE)), ]`,
    ]);
    assert.equal(code('r')[1], code('q')[1].replace('"q"', '"r"'));
  });
});
