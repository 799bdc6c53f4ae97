import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { dialectFor, freeVariable } from '../../../src/code-scan/inserted-code';
import { locateFiles, pathAsWritten } from '../../../src/code-scan/locate-file';
import { mainMention, pathMentions } from '../../../src/code-scan/path-mentions';
import { auditOf } from '../../../src/model/audit';
import { wrappedComment } from '../../../src/model/comments';
import { filterCode } from '../../../src/report/filter-code';
import { selectingCell } from '../../../src/report/selecting-cell';
import { withheldAudit } from '../../../src/report/withhold';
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
      const paths = {
        predictions: Object.keys(files)[0].split('/')[0],
        test: options.test,
        join: options.join,
        baseline: options.baselineFile,
      };
      const [file, test, joined, baselineFile] = Object.values(paths).map((path) => path && join(folder, path));
      const { result, counts } = await countsOf({ file, options: { ...options, test, join: joined, baselineFile } });
      for (const { conditions, count, ...more } of counts)
        for (const language of ['pandas', 'polars', 'r'] as const) {
          const cell = () =>
            selectingCell(conditions, result, { language, frame: 'found', spare: 'spare', paths, ...more });
          if (!languages.includes(language)) assert.throws(cell, /no(Read|Join)ingCode/, name);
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

  it('matches keys as the audit does, or is refused', async () => {
    const day = (id) => new Date(Date.UTC(2020, 0, 1 + id)).toISOString().slice(0, 10);
    const keyed = (left, right, languages?) => [
      {
        'p.csv': only(rows, 'id', 'y_true', 'y_pred').map((row) => ({ ...row, id: left(row.id) })),
        'x.csv': only(rows, 'id', 'age', 'region')
          .map((row) => ({ ...row, id: right(row.id) }))
          .reverse(),
      },
      { join: 'x.csv', on: 'id' },
      languages,
    ];
    const named = (id) => `U${id}`;
    const withGaps = (gap) => (id) => (id % 9 ? named(id) : gap);
    const cases = {
      halves: keyed(String, (id) => (id % 7 ? id : id + 0.5)),
      padded: keyed(named, (id) => `\u00a0U${id} `),
      decimals: keyed(String, (id) => `${id}.0`),
      grouped: keyed(
        (id) => id + 1000,
        (id) => `$${id + 1000}`,
      ),
      zeros: keyed(
        (id) => `00${id}`,
        (id) => `${id % 4 ? '00' : '000'}${id}`,
      ),
      long: keyed(
        (id) => `900719925474099${1000 + id}`,
        (id) => `900719925474099${1000 + id}`,
      ),
      gaps: keyed(withGaps(''), (id) => (id === 9 ? '' : named(id))),
      dates: keyed(day, (id) => `${day(id)} 00:00:00`),
      'day first': keyed(day, (id) => day(id).split('-').reverse().join('/')),
      zones: keyed(
        (id) => `${day(id)}T00:00:00Z`,
        (id) => `${day(id)}T09:00:00+09:00`,
        [],
      ),
      accents: keyed(
        (id) => `é${id}`,
        (id) => `e\u0301${id}`,
        [],
      ),
    };
    await assertCounts(cases, async (request) => {
      const result = await engine().audit(request);
      const { conditions, rows: count } = result.findings.find(({ isMissing }) => !isMissing);
      return { result, counts: [{ conditions, count }] };
    });
  });

  const old = rows.map((row) => ({ ...row, y_pred: row.id % 10 ? row.y_true : '' }));

  it("leaves out reference rows, and the gaps of a baseline's file", async () => {
    const compared = (baseline, own = rows) => [{ 'p.csv': own, 'old.csv': baseline }, { baselineFile: 'old.csv' }];
    const named = (some, padding) => some.map((row) => ({ ...row, id: `U${row.id}${padding}` }));
    const ageless = rows.map((row) => ({ ...row, age: row.id % 7 ? row.age : '' }));
    const cases = {
      'in the same order': compared(old),
      'in another order': compared(old.toReversed()),
      'by padded keys': compared(named(old, ' ').reverse(), named(rows, '')),
      'with a word for a gap': compared(old.map((row) => ({ ...row, y_pred: row.id % 10 ? row.y_true : '?' }))),
      'under another name': compared(old.map(({ id, y_pred }) => ({ id, prediction: y_pred }))),
      'a reference': [{ 'p.csv': ageless }, { referenceWhere: 'region = N and age < 40' }],
    };
    await assertCounts(cases, async (request) => {
      const result = await engine().audit(request);
      assert.ok(result.rows < rows.length);
      return {
        result,
        counts: [
          ...result.findings
            .filter(({ isMissing }) => !isMissing)
            .map(({ conditions, rows: count }) => ({ conditions, count })),
          { conditions: [], count: result.rows },
        ],
      };
    });
  });

  it("is refused where a baseline's gaps meet a further file, and a copied filter names them", async () => {
    const options = {
      baselineFile: save(csvOf(old), 'old.csv'),
      join: save(csvOf(only(rows, 'id', 'age', 'region')), 'x.csv'),
    };
    const audit = await engine().audit({ file: save(csvOf(only(rows, 'id', 'y_true', 'y_pred')), 'p.csv'), options });
    const plan = { language: 'pandas', frame: 'found', spare: 'spare', paths: {} } as const;
    assert.throws(() => selectingCell([], audit, plan), /noBaselineCode/);
    assert.match(filterCode([], 'pandas', audit), /^# Also leave out the rows .* baseline's file/);
  });

  it("shares neither a person whom the reference names nor the baseline's values", async () => {
    const file = save(csvOf(rows.map((row) => ({ ...row, email: `p${row.id % 500}@example.com` }))), 'p.csv');
    const named = await engine().audit({ file, options: { referenceWhere: 'email = p7@example.com and id < 600' } });
    assert.match(JSON.stringify(named.leftOut), /p7@/);
    assert.doesNotMatch(JSON.stringify(withheldAudit(named)), /p7@/);
    const compared = await engine().audit({ file, options: { baselineFile: save(csvOf(old), 'old.csv') } });
    assert.deepEqual(
      [compared, withheldAudit(compared)].map(({ baselineScope }) => baselineScope.scope.length),
      [1, 0],
    );
  });

  it('starts with a comment that stays one, whatever the values hold', () => {
    const gaps = [...' \u00a0\u3000\n\r\v\f\0\x1c\x85\u2028\u2029', '\r\n', '\\\n'];
    const commentsIn = (language) =>
      gaps.map((gap) => wrappedComment(language, `ran=1;${gap}${'x'.repeat(95)}${gap}ran=1 z`)).join('\n');
    for (const language of ['pandas', 'r', 'sql'])
      assert.equal(commentsIn(language).match(/ran=1/g).length, 2 * gaps.length);
    const query = JSON.stringify(`${commentsIn('sql')}\nSELECT 7`);
    assert.deepEqual(
      runNotebooks([
        [newFolder(), [`${commentsIn('pandas')}\n"ran" in dir()`]],
        [newFolder(), [`import duckdb\nduckdb.sql(${query}).fetchall()`]],
      ]),
      [false, [[7]]],
    );
    const script = save(`${commentsIn('r')}\ncat(exists("ran"))`, 'comment.R');
    assert.equal(execFileSync(rTools(), [script], { encoding: 'utf8' }), 'FALSE');
  });

  it('leaves reference rows out of a copied query', async () => {
    const file = save(csvOf(rows.map((row) => ({ ...row, age: row.id % 7 ? row.age : '' }))), 'p.csv');
    const audit = await engine().audit({ file, options: { referenceWhere: 'region = N and age < 40' } });
    const query = JSON.stringify(filterCode([], 'sql', { ...audit, frame: `'${file}'` }));
    assert.deepEqual(runNotebooks([[newFolder(), [`import duckdb\nduckdb.sql(${query})`]]]), [audit.rows]);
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
