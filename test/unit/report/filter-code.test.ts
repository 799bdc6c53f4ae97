import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import Papa from 'papaparse';
import { matchRows } from '../../../src/engine/table/match-rows';
import { readTable } from '../../../src/io/read-table';
import { filterCode } from '../../../src/report/filter-code';
import { pythonTools } from '../../support/conda';
import { scratchFolder } from '../cli/scratch-folder';
import { assertSelected, jobsFor, languages } from './run-filters';

const awkwardName = `it's "x"\\ \`y\`; --`;
const awkwardValue = `O'Neil "Jr"\\n, 東京`;
const cycles = {
  truth: ['1', '0', '', '1', '0', '0', '1'],
  split: ['test', 'train', 'test'],
  age: ['25', '24.5', '25.1', '', '60', '-3', '0.3', '1e-7'],
  hours: ['40', '?', '12', 'NaN', '41'],
  long: ['0.9999999999999999', '3.0000000000000004', '941.1234567890123', '-1.2654214710460525'],
  score: ['0.5', 'NaN', '0.7', '0.1'],
  [awkwardName]: [awkwardValue, 'plain', '', 'other', ' plain'],
  '^a.*$': ['1', '2'],
  region: ['NA', 'EU', 'APAC'],
  job: ['clerk', '?', 'chef', '', 'cook'],
  member: ['True', 'False', '', 'True', 'True'],
  owner: ['TRUE', 'FALSE', '?'],
  agreed: ['yes', 'no', 'no'],
  branch: ['1', '2', '3', '', '10', '2'],
  zip: ['02134', '10001', '00501'],
  opened: ['2024-01-31 23:00:00', '2024-02-04 00:00:00', '', '2024-02-29 13:30:00', '2023-12-25 00:00:01'],
  seen: ['2024-03-01T08:00:00Z', '2024-03-03T17:30:00Z', '?', '2024-04-01T00:00:00Z'],
  due: ['31/01/2024', '01/02/2024', '02/01/2024'],
  price: ['$1,200.50', '$15.00', '($30.25)', '', '$999.99'],
  rate: ['12.3%', '5%', '12.4%'],
  weight: ['1.234,5', '0,3', '12,75'],
  colour_red: ['1', '0', '0'],
  colour_blue: ['0', '1', '0'],
};
const rows = Array.from({ length: 120 }, (_, id) => [
  id,
  ...Object.values(cycles).map((cycle) => cycle[id % cycle.length]),
]);

const cases = [
  [{ column: 'age', le: 25 }],
  [{ column: 'age', gt: 0.3, le: 25.1 }],
  [{ column: 'age', gt: -3, le: 1e-7 }],
  [{ column: 'age', missing: true }],
  [{ column: 'age' }],
  [{ column: 'hours', gt: 12 }],
  [{ column: 'hours', missing: true }],
  ...cycles.long.map((value) => [{ column: 'long', le: Number(value) }]),
  [{ column: 'score', gt: 0.5 }],
  [{ column: awkwardName, in: [awkwardValue] }],
  [{ column: awkwardName, in: [' plain', 'plain'] }],
  [{ column: awkwardName, missing: true }],
  [{ column: '^a.*$', le: 1 }],
  [{ column: 'region', in: ['NA'] }],
  [{ column: 'region', in: ['APAC', 'EU'] }],
  [{ column: 'job', missing: true }],
  [{ column: 'member', in: ['False'] }],
  [{ column: 'member', missing: true }],
  [{ column: 'owner', in: ['TRUE'] }],
  [{ column: 'agreed', in: ['yes'] }],
  [{ column: 'branch', in: ['2'] }],
  [{ column: 'branch', in: ['1', '10'] }],
  [{ column: 'zip', in: ['00501', '02134'] }],
  [{ column: 'zip', in: ['10001'] }],
  [{ column: 'opened', gt: Date.UTC(2023, 11, 25, 0, 0, 1), le: Date.UTC(2024, 1, 4) }],
  [{ column: 'opened', part: 'weekday', in: ['Monday', 'Sunday'] }],
  [{ column: 'opened', part: 'month', in: ['February'] }],
  [{ column: 'opened', part: 'hour', in: ['0', '23'] }],
  [{ column: 'opened', missing: true }],
  [{ column: 'seen', le: Date.UTC(2024, 2, 3, 17, 30) }],
  [{ column: 'seen', part: 'hour', in: ['8', '9'] }],
  [{ column: 'due', gt: Date.UTC(2024, 0, 2), le: Date.UTC(2024, 0, 31) }],
  [{ column: 'price', gt: 15 }],
  [{ column: 'price', le: 0 }],
  [{ column: 'rate', le: 0.123 }],
  [{ column: 'weight', gt: 0.3, le: 100 }],
  ['colour_red', 'colour_blue'].map((column) => ({ column, in: ['0'], of: 'colour', label: 'colour = green' })),
  [
    { column: 'region', in: ['NA'] },
    { column: 'hours', le: 40 },
    { column: 'job', in: ['chef', 'clerk', 'cook'] },
  ],
  [{ column: 'hours', gt: -Number.MAX_VALUE, le: Number.MAX_VALUE }],
  [{ column: 'long', gt: 0.9999999999999999, le: 3.0000000000000004 }],
  [],
];

const parquetWriter = `
import pandas as pd
df = pd.read_csv("p.csv", keep_default_na=False, na_values=[""], dtype={"zip": str}, float_precision="round_trip")
df = df.astype({"member": "boolean", "branch": "Int64", "job": "category", "age": "float32"})
df["opened"] = pd.to_datetime(df["opened"])
df["score"] = df["score"].astype(float)
df["hours"] = pd.to_numeric(df["hours"], errors="coerce")
numbers = {"price": [1200.5, 15, -30.25, None], "rate": [0.123, 0.05, 0.124], "weight": [1234.5, 0.3, 12.75]}
for name in ["price", "rate", "weight"]: df[name] = pd.Series(numbers[name]).reindex(df.index % len(numbers[name])).to_numpy()
df["seen"] = pd.to_datetime(df["seen"], errors="coerce", utc=True).dt.tz_convert("Asia/Tokyo")
df.to_parquet("p.parquet")`;

describe('generated filters', () => {
  const folder = scratchFolder();

  for (const name of ['p.csv', 'p.parquet'])
    it(`select the counted rows of ${name} in pandas, polars, DuckDB and R`, async function () {
      this.timeout(900_000);
      writeFileSync(
        folder.path('p.csv'),
        Papa.unparse({ fields: ['id', ...Object.keys(cycles)], data: rows }, { newline: '\n' }),
      );
      if (name === 'p.parquet') execFileSync(pythonTools(), ['-c', parquetWriter], { cwd: folder.path() });
      const input = await readTable(folder.path(name), {}, () => {});
      // Each case alone, and again inside a scope with the rows that have no truth skipped.
      const scope = [{ column: 'split', in: ['test'] }, { column: 'truth' }];
      const jobs = cases.flatMap((conditions) => {
        assert.ok(matchRows(input.table, conditions).size > 0, `${JSON.stringify(conditions)} must match some row`);
        return [...jobsFor(input, conditions), ...jobsFor(input, conditions, languages, scope)];
      });
      assertSelected(jobs, folder.path());
    });

  it('keep a name with a line break inside the comment that says how to read the file', () => {
    const name = 'a\nb';
    const columns = [{ name, kind: 'category', stored: 'text', written: { codes: 'other' } }];
    const context = { columns, scope: [], inputs: [{ name: 'p\n.csv', format: 'csv' }] };
    for (const language of languages) {
      const [comment, next] = filterCode([{ column: name, in: ['3.10'] }], language, context).split('\n');
      assert.match(comment, /^(#|--) Read it with: .*p\\n\.csv.*a\\nb/);
      assert.match(next, /^(df|SELECT)/);
    }
  });

  it('are as plain as a person would write them on a clean file', () => {
    const columns = [
      { name: 'age', kind: 'number', stored: 'number' },
      { name: 'job', kind: 'category', stored: 'text' },
    ];
    const conditions = [
      { column: 'age', le: 25 },
      { column: 'job', in: ['a', 'b'] },
    ];
    const code = (dialect) => filterCode(conditions, dialect, { columns, scope: [], roles: {}, frame: 'out' });
    assert.equal(code('pandas'), 'out[(out["age"] <= 25) & out["job"].isin(["a", "b"])]');
    assert.equal(code('polars'), 'out.filter((pl.col("age") <= 25) & pl.col("job").is_in(["a", "b"]))');
    assert.equal(filterCode(conditions.slice(0, 1), 'pandas', { columns, scope: [] }), 'df[df["age"] <= 25]');
    assert.equal(code('sql'), `SELECT * FROM out\nWHERE "age" <= 25\n  AND "job" IN ('a', 'b')`);
    assert.equal(code('r'), 'out[which(out[["age"]] <= 25 & out[["job"]] %in% c("a", "b")), ]');
  });
});
