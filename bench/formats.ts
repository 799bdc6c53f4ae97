import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createReadStream, createWriteStream, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import Papa from 'papaparse';
import { readTable } from '../src/io/read-table';
import { pythonTools } from '../test/support/conda';
import { syntheticFile } from './synthetic';

const rows = 300_000;
const repeats = 3;
const convert = `
import sys, polars as pl
frame, folder = pl.read_csv(sys.argv[1], infer_schema_length=None), sys.argv[2]
if len(sys.argv) > 3:
    frame.to_pandas().to_excel(f"{folder}/table.xlsx", index=False)
else:
    frame.to_pandas().to_parquet(f"{folder}/pandas.parquet")
    frame.to_pandas().to_feather(f"{folder}/pandas.feather")
    frame.write_parquet(f"{folder}/polars.parquet")
    frame.write_ndjson(f"{folder}/table.jsonl")
`;

async function cpuTime(work) {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return user + system;
}

const barePass = (csv) =>
  new Promise((complete) => Papa.parse(createReadStream(csv, 'utf8'), { chunk() {}, complete }));

function cellsOf({ columns }) {
  return columns.map((column) => (column.kind === 'category' ? [column.levels, column.codes] : column.values));
}

/** The two are timed in turn, so that a busy machine slows both alike. */
async function measure(label, file, csv) {
  const read = (path) => readTable(path, {}, () => {});
  assert.deepEqual(
    cellsOf((await read(file)).table),
    cellsOf((await read(csv)).table),
    `${label} differs from its CSV`,
  );
  let [bare, typed] = [Infinity, Infinity];
  for (let repeat = 0; repeat < repeats; repeat++) {
    bare = Math.min(bare, await cpuTime(() => barePass(csv)));
    typed = Math.min(typed, await cpuTime(() => read(file)));
  }
  console.log(`  ${label.padEnd(28)} ${(typed / bare).toFixed(1).padStart(5)} x a bare pass`);
}

export async function benchFormats() {
  console.log("Reading each format, against a bare papaparse pass over the same table's CSV");
  const folder = mkdtempSync(join(tmpdir(), 'blindspot-formats-'));
  try {
    const [tall, small] = [await syntheticFile({ rows }), await syntheticFile({ rows: 10_000 })];
    const wide = await syntheticFile({ rows: 50_000, numeric: 160, categorical: 40 });
    execFileSync(pythonTools(), ['-c', convert, tall, folder]);
    execFileSync(pythonTools(), ['-c', convert, small, folder, 'xlsx']);
    await pipeline(createReadStream(tall), createGzip({ level: 1 }), createWriteStream(join(folder, 'table.csv.gz')));

    await measure(`CSV, ${rows} x 20`, tall, tall);
    await measure('CSV, 50000 x 200', wide, wide);
    for (const name of ['table.csv.gz', 'pandas.parquet', 'polars.parquet', 'pandas.feather', 'table.jsonl'])
      await measure(name, join(folder, name), tall);
    await measure('table.xlsx, 10000 rows', join(folder, 'table.xlsx'), small);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
