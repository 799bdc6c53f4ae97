import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { dialectFor, freeVariable } from '../../../src/code-scan/inserted-code';
import { locateFiles, pathAsWritten } from '../../../src/code-scan/locate-file';
import { mainMention, pathMentions } from '../../../src/code-scan/path-mentions';
import { auditOf } from '../../../src/model/audit';
import { selectingCell } from '../../../src/report/selecting-cell';
import { pythonTools, rTools } from '../../support/conda';
import { csvOf, drawnRows, labelled, only } from '../../support/csv';
import { newFolder, save } from '../io/files';
import { engine, runNotebooks, scansOf } from './notebooks';

const rowsOf = (seed) =>
  drawnRows(1500, ({ region, age }, draws) => labelled(draws, region === 'S' && age > 40 ? 0.7 : 0.05), seed);
const columns = ['id', 'age', 'region', 'y_true', 'y_pred'];
const rows = only(rowsOf(1), ...columns);

const disk = {
  exists: async (path) => existsSync(path),
  list: async (folder) => readdirSync(folder),
  tables: async () => [],
};

describe('the cell that selects a finding, run by the real libraries', function () {
  this.timeout(900_000);
  before(pythonTools);

  const start =
    'import os\nfrom pathlib import Path\nimport pandas as pd\nimport polars as pl\ndf = pd.read_json("source.txt")';
  // The cells of a notebook. All of them have run by the time that the new one does.
  const notebooks = {
    'after pd.cut': ['df["age"] = pd.cut(df.age, [0, 40, 99])\ndf.to_csv("p.csv", index=False)'],
    'when a column is cut later': ['df.to_csv("p.csv")', 'df["age"] = pd.cut(df.age, [0, 40, 99])'],
    'when the frame is reused': ['df.to_csv("p.csv", index=False)', 'df = df.head(500)\npredictions = 1'],
    'after set_index': ['df = df.set_index("region")\ndf.to_csv("p.csv")'],
    'after set_index, in Parquet': ['df.set_index("region").to_parquet("p.parquet")'],
    'after a rename': ['df.to_csv("p.csv", header=["id", "years", "area", "y_true", "y_pred"], index=False)'],
    'with semicolons and decimal commas': ['df.assign(age=df.age + 0.5).to_csv("p.csv", sep=";", decimal=",")'],
    "in a function's own frame, under an odd name": [
      `def save(table):\n    table.to_csv("it's $& é.tsv", sep="\\t")\nsave(df)`,
    ],
    "when the path's variable is reused": [
      'os.mkdir("out")\npath = Path("out") / "p.csv"\ndf.to_csv(path)',
      'path = "x"',
    ],
    'from a loop': ['for name in ["rf", "lr"]:\n    df.to_csv(f"p_{name}.csv")\n    df = df.head(1200)'],
    'in a folder that only running tells': ['df.to_csv(os.environ.get("NO_SUCH", ".") + "/p.csv")'],
    'in polars': ['scored = pl.from_pandas(df)\nscored.write_csv("p.csv", separator=";")\nscored = scored.head(3)'],
  };
  const folders = {};
  before(() => {
    const jobs = Object.entries(notebooks).map(([name, cells]) => {
      save(JSON.stringify(rows), 'source.txt', (folders[name] = newFolder()));
      return [folders[name], [start, ...cells, '"ran"']];
    });
    assert.deepEqual(new Set(runNotebooks(jobs)), new Set(['ran']));
  });

  it('gives the count that it states, whatever became of the variables', async () => {
    const [jobs, stated] = [[], []];
    for (const [name, cells] of Object.entries(notebooks)) {
      const scans = scansOf([start, ...cells]);
      const mention = mainMention(pathMentions(scans));
      for (const file of await locateFiles(mention, { folder: folders[name] }, disk)) {
        const audit = await engine().audit({ file, options: {} });
        const [finding] = audit.findings;
        const cell = selectingCell(finding.conditions, audit, {
          language: dialectFor(mention, scans),
          frame: freeVariable('predictions', scans),
          spare: 'spare',
          paths: { predictions: pathAsWritten(mention.path, file) },
        });
        jobs.push([folders[name], [start, ...cells.map((code) => code.replace('os.mkdir("out")', '')), cell]]);
        stated.push([name, finding.rows]);
      }
    }
    assert.equal(stated.length, Object.keys(notebooks).length + 1);
    assert.deepEqual(
      runNotebooks(jobs).map((shown, index) => [stated[index][0], shown]),
      stated,
    );
  });

  /** Each case is the files, the audit's options, and the languages that have code for it. The first file is audited. */
  async function assertCounts(cases, countsOf) {
    const [python, wanted, inR] = [[], [], []];
    for (const [name, [files, options, languages = ['pandas', 'polars', 'r']]] of Object.entries(cases)) {
      const folder = newFolder();
      for (const [path, content] of Object.entries(files)) save(content && csvOf(content), path, folder);
      const paths = { predictions: Object.keys(files)[0].split('/')[0], test: options.test, join: options.join };
      const [file, test, joined] = Object.values(paths).map((path) => path && join(folder, path));
      const { result, counts } = await countsOf({ file, options: { ...options, test, join: joined } });
      for (const { conditions, count, ...more } of counts)
        for (const language of ['pandas', 'polars', 'r'] as const) {
          const cell = () =>
            selectingCell(conditions, result, { language, frame: 'found', spare: 'spare', paths, ...more });
          if (!languages.includes(language)) assert.throws(cell, /noReadingCode/);
          else if (language === 'r')
            inR.push({ name, count, code: `setwd("${folder}")\ncat(nrow({\n${cell()}\n}), "")` });
          else {
            python.push([folder, [cell()]]);
            wanted.push([name, language, count]);
          }
        }
    }
    assert.deepEqual(
      runNotebooks(python).map((shown, index) => wanted[index].with(2, shown)),
      wanted,
    );
    const script = save(inR.map(({ code }) => code).join('\n'), 'cells.R');
    const shown = execFileSync(rTools(), [script], { encoding: 'utf8' }).trim().split(' ');
    assert.deepEqual(
      inR.map(({ name }, index) => [name, Number(shown[index])]),
      inR.map(({ name, count }) => [name, count]),
    );
  }

  const withTest = { 'train.csv': rows, 'test.csv': only(rowsOf(2), ...columns).slice(300) };

  it('reads every file that the count rests on', async () => {
    const outputs = only(rows, 'id', 'y_pred');
    const features = only(rows, 'id', 'age', 'region', 'y_true');
    const partitions = [...'NESW'].flatMap((region) =>
      [20, 50].map((age) => [
        `out/region=${region}/age=${age}/part-0.csv`,
        only(
          rows.filter((row) => row.region === region && row.age > 40 === age > 40),
          'id',
          'y_true',
          'y_pred',
        ),
      ]),
    );
    const cases = {
      'a test file': [withTest, { test: 'test.csv' }],
      'its training rows': [withTest, { test: 'test.csv', rows: 'train' }],
      'both files': [withTest, { test: 'test.csv', rows: 'all' }],
      'a join by id': [
        { 'p.csv': outputs, 'x.csv': [...features.slice(100).reverse(), features[200]] },
        { join: 'x.csv' },
      ],
      'a key of two names': [
        { 'p.csv': outputs, 'x.csv': features.map(({ id, ...row }) => ({ case_id: id, ...row })).reverse() },
        { join: 'x.csv', on: 'id=case_id' },
      ],
      'a join by position': [
        { 'p.csv': only(rows, 'age', 'y_pred'), 'x.csv': only(rows, 'age', 'region', 'y_true') },
        { join: 'x.csv' },
      ],
      parts: [
        {
          'out/part-0.csv': rows.slice(0, 700),
          'out/part-1.csv': rows.slice(700),
          'out/part-2.csv': '',
          'out/_SUCCESS': '',
        },
        {},
      ],
      partitions: [Object.fromEntries(partitions), {}, ['pandas']],
    };
    await assertCounts(cases, async (request) => {
      const result = await engine().audit(request);
      const [{ conditions, rows: count }] = result.findings;
      return { result, counts: [{ conditions, count }] };
    });
  });

  it('counts the rows that have no prediction, where only the joined file has them', async () => {
    const answered = only(
      rows.filter(({ id, region }) => region !== 'N' || id % 5 === 0),
      'id',
      'region',
      'y_pred',
    );
    const files = { 'p.csv': answered, 'x.csv': only(rows, 'id', 'age', 'region', 'y_true') };
    await assertCounts({ gaps: [files, { join: 'x.csv' }] }, async (request) => {
      const audit = await engine().audit(request);
      const finding = audit.findings.find(({ isMissing }) => isMissing);
      const counts = [{ conditions: finding.conditions, count: finding.rows, lacksPredictions: true }];
      return { result: auditOf(finding, audit), counts };
    });
  });

  it("selects a rule's training rows or its test rows", async () => {
    const learned = (some) => some.map((row) => ({ ...row, y_pred: +(row.region === 'S') }));
    const cases = {
      'a split': [{ 'p.csv': learned(rows).map((row) => ({ ...row, split: row.id % 3 ? 'train' : 'test' })) }, {}],
      'a test file': [{ 'train.csv': learned(rows), 'test.csv': learned(withTest['test.csv']) }, { test: 'test.csv' }],
    };
    await assertCounts(cases, async (request) => {
      const result = await engine().rules(request);
      const [rule] = result.rules;
      const counts = ['train', 'test'].map((part) => ({ conditions: rule.conditions, count: rule[part].rows, part }));
      return { result, counts };
    });
  });
});
