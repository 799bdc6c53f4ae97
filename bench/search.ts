import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { rankSubgroups } from '../src/engine/explain/ranked-list';
import { termOf } from '../src/engine/features/clause';
import { itemsOf } from '../src/engine/search/forest';
import { studyTable, tableOfFile } from '../test/support/audit-table';
import { peers } from '../test/support/conda';
import { hasReferenceData, referencePath } from '../test/support/reference-data';
import { maskOf } from '../test/support/tables';
import { expect, medianSeconds } from './measure';

const categorical = { intentions: ['OperatingSystems', 'Browser', 'Region', 'TrafficType'] };
const settings = { published: true, support: 0.01, top: 20 };

async function ownSearch(name, maxConditions, repeats) {
  const table = await tableOfFile(referencePath(`predictions/${name}.csv`));
  const { study, trees } = studyTable(table, { ...settings, maxConditions, categorical: categorical[name] });
  let ranking;
  const seconds = medianSeconds(repeats, () => (ranking = rankSubgroups(study, trees, () => {})));
  return { study, trees, seconds, best: ranking.subgroups[0].value };
}

function conditionsCsv({ study, trees }) {
  const masks = itemsOf(study, trees, 'hierarchical', 1).clauses.map((clause) =>
    maskOf(study.dataset.table, termOf(clause)),
  );
  const header = [...masks.map((_, item) => `item${item}`), 'error'];
  const lines = Array.from(study.measure.statistic.outcomes, (error, row) =>
    [...masks.map((mask) => mask[row]), error].join(),
  );
  return [header.join(), ...lines].join('\n');
}

function peerSeconds(program, script, args, best) {
  const output = execFileSync(
    join(peers(), 'bin', program),
    [join(import.meta.dirname, 'peers', script), ...args.map(String)],
    { encoding: 'utf8' },
  );
  const [seconds, theirBest] = output.trim().split(' ').map(Number);
  assert.ok(Math.abs(theirBest - best) < 1e-9, `${script} found ${theirBest}, not ${best}`);
  return seconds;
}

export async function benchSearch() {
  if (!hasReferenceData) return console.log('Search: skipped, as there is no reference data (set BLINDSPOT_DATA)');
  console.log(
    'Search on one core, bitsets included: top 20, support 0.01, 4 conditions; all agree on the best subgroup',
  );
  const folder = mkdtempSync(join(tmpdir(), 'blindspot-bench-'));
  const ratios = [];
  for (const name of ['adult', 'bank', 'wine', 'intentions']) {
    const own = await ownSearch(name, 4, 21);
    const file = join(folder, `${name}.csv`);
    writeFileSync(file, conditionsCsv(own));
    const [{ minRows }, all] = [own.study.settings, own.study.measure.tally];
    const arules = peerSeconds('Rscript', 'search.R', [file, (minRows - 0.5) / all.rows, own.best - 1e-6], own.best);
    const pysubgroup = peerSeconds('python', 'search.py', [file, minRows], own.best);
    const beside = (seconds) => `${(1000 * seconds).toFixed(0)} ms (${(seconds / own.seconds).toFixed(0)}x)`;
    console.log(
      `  ${name}: ${(1000 * own.seconds).toFixed(1)} ms; arules ${beside(arules)}; pysubgroup ${beside(pysubgroup)}`,
    );
    ratios.push(arules / own.seconds);
  }
  rmSync(folder, { recursive: true });
  const geometricMean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
  console.log(`  geometric mean against arules: ${geometricMean.toFixed(0)}x`);
  expect(geometricMean >= 200 && Math.min(...ratios) >= 50, '200x as a geometric mean, and 50x on each');
  console.log(`  intentions with no length limit: ${(await ownSearch('intentions', 'all', 3)).seconds.toFixed(2)} s`);
}
