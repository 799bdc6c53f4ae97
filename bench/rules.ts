import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { resolveDataset } from '../src/engine/roles/resolve';
import { binTarget } from '../src/engine/rules/binned-target';
import { buildItems } from '../src/engine/rules/items';
import { mineBins } from '../src/engine/rules/mine-bins';
import type { ItemTree } from '../src/engine/search/space';
import type { Codes } from '../src/engine/table/table';
import { readInput } from '../src/io/read-input';
import { withDefaults } from '../src/model/options/option';
import { miningOptions } from '../src/model/options/table';
import { peers } from '../test/support/conda';
import { hasReferenceData, referencePath } from '../test/support/reference-data';
import { allRows } from '../test/support/tables';
import { cliPath, expect, median, secondsOf } from './measure';
import { syntheticFile } from './synthetic';

const repeats = 3;
const silent = (): void => {};

/** As the R script measures. */
function cpuSecondsOf(run: () => unknown): number {
  const start = process.cpuUsage();
  run();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

const repeated = <Result>(run: () => Result, length = repeats): Result[] => Array.from({ length }, run);

/** A CSV whose cells are item numbers, so that both miners name a rule alike. */
function binnedTable(trees: readonly ItemTree[], binOfRow: Codes): string {
  let count = 0;
  const firstItems = trees.map(({ parents }) => (count += parents.length) - parents.length);
  const lines = Array.from(binOfRow, (bin, row) => {
    const items = trees.map(({ codes, itemOfCode }) => itemOfCode[codes[row]]);
    return `${items.map((item, tree) => (item < 0 ? '' : firstItems[tree] + item))},${bin}`;
  });
  return `${trees.map((_, tree) => `c${tree}`)},target\n${lines.join('\n')}\n`;
}

async function againstArules(name: string, file: string, folder: string): Promise<void> {
  const dataset = resolveDataset(await readInput(file, {}, silent), {}, 'rules');
  const { bins, support, confidence } = withDefaults(miningOptions, {});
  const rows = allRows(dataset.table.rowCount);
  const leastRows = Math.ceil(support * rows.length);
  const { trees } = buildItems(dataset.features, rows, { bins, maxCorrelation: 1, leastRows }, silent);
  const { predicted } = binTarget(dataset, rows, bins);
  const limits = { leastRows, confidence, maxLength: Infinity, budget: Infinity, capacity: Infinity };
  const mine = () => mineBins(trees, predicted, rows, limits, silent).rules;

  const table = join(folder, 'binned.csv');
  writeFileSync(table, binnedTable(trees, predicted.binOfRow));
  const command = [join(import.meta.dirname, 'peers/rules.R'), table, String(leastRows), String(confidence)];
  const runs = repeated(() =>
    execFileSync(join(peers(), 'bin/Rscript'), command, { encoding: 'utf8', maxBuffer: 2 ** 28 })
      .trim()
      .split('\n'),
  );
  const theirRules = runs[0].slice(1).map((line) => line.replace(/c\d+=/g, ''));
  const ourRules = mine().map(({ items, bin }) => `${items} ${bin}`);
  assert.deepEqual(ourRules.sort(), theirRules.sort(), `The rules of ${name} differ from those of arules.`);

  const theirs = median(runs.map(([seconds]) => Number(seconds)));
  // The first runs are charged for the compiler's threads as well.
  const ours = median(repeated(() => cpuSecondsOf(mine), 21));
  const times = `${(ours * 1000).toFixed(0)} ms against ${(theirs * 1000).toFixed(0)} ms`;
  console.log(
    `${name}: the same ${ourRules.length} rules, ${(theirs / ours).toFixed(1)}x as fast as arules (${times})`,
  );
  expect(theirs >= 5 * ours, '5x');
}

async function againstAudit(task: 'classification' | 'regression'): Promise<void> {
  const file = await syntheticFile({ rows: 1_000_000, task });
  const run = (command: string) =>
    secondsOf(() => execFileSync(process.execPath, [cliPath, command, file], { stdio: ['ignore', 'ignore', 'pipe'] }));
  const pairs = repeated(() => [run('rules'), run('audit')]);
  const [rules, audit] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
  const times = `${rules.toFixed(1)} s against ${audit.toFixed(1)} s`;
  console.log(`A million rows, ${task}: rules take ${(rules / audit).toFixed(2)}x the time of the audit (${times})`);
  expect(rules <= 2 * audit, 'twice the audit');
}

export async function benchRules(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'blindspot-rules-'));
  try {
    await againstArules(
      'Generated, 50,000 x 14',
      await syntheticFile({ rows: 50_000, numeric: 7, categorical: 7 }),
      folder,
    );
    for (const name of hasReferenceData ? ['housing-underfit', 'adult', 'bank'] : [])
      await againstArules(name, referencePath(`predictions/${name}.csv`), folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
  await againstAudit('classification');
  await againstAudit('regression');
}
