import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { group, mean, sum } from 'd3-array';
import { auditTable, tableOfFile } from '../test/support/audit-table';
import { learners } from '../test/support/conda';
import { hasReferenceData, referencePath } from '../test/support/reference-data';
import { maskOf } from '../test/support/tables';
import { realisedShare } from './faults/realised';
import { expect, firstSeed } from './measure';

const generatedTables = ['events', 'prices', 'many classes', 'rare events', 'counts'];
const publicTables = ['adult', 'bank', 'housing-boosted', 'daegu'];
const repeats = Number(process.env.BENCH_REPEATS ?? 3);
const isSparse = ({ table }) => table === 'rare events' || table === 'counts';

/** Training takes minutes, so its files are kept until a script or a seed changes. */
function trainedCases() {
  const paths = hasReferenceData ? publicTables.map((name) => referencePath(`predictions/${name}.csv`)) : [];
  const scripts = ['train.py', 'tables.py'].map((name) => join(import.meta.dirname, 'faults', name));
  const settings = [String(firstSeed + 1000), String(repeats), ...generatedTables, ...paths];
  const hash = createHash('sha256').update([...settings, ...scripts.map((path) => readFileSync(path, 'utf8'))].join());
  const folder = join(tmpdir(), `blindspot-faults-${hash.digest('hex').slice(0, 10)}`);
  const index = join(folder, 'cases.json');
  mkdirSync(folder, { recursive: true });
  const env = { ...process.env, OMP_NUM_THREADS: '1' };
  if (!existsSync(index))
    writeFileSync(index, execFileSync(learners(), ['-B', scripts[0], folder, ...settings], { env }));
  return JSON.parse(readFileSync(index, 'utf8'));
}

function auditOf(table, { task }) {
  return auditTable(table, { top: 1, ...(task === 'counts' && { task: 'regression' }) });
}

async function scoreFault(planted) {
  const [table, fresh, key] = await Promise.all(
    ['', ' fresh', ' key'].map((end) => tableOfFile(`${planted.stem}${end}.csv`)),
  );
  const [plantedRows, harmedRows, added, peer] = key.columns.map(({ values }) => values);
  const isHit = (mask, inside = harmedRows) => {
    const sumIn = (term) => sum(inside, (isInside, row) => isInside * term(row));
    return (
      sumIn((row) => mask[row]) >= 0.7 * sum(mask) &&
      sumIn((row) => mask[row] * added[row]) >= sumIn((row) => added[row]) / 3
    );
  };
  const { findings } = auditOf(table, planted);
  const faults = findings.filter(({ kind }) => kind === 'fault');
  const masks = faults.map(({ conditions }) => maskOf(table, conditions));
  const hits = masks.map((mask) => isHit(mask));
  if (process.env.BENCH_VERBOSE && !hits[0]) {
    console.log(
      `    ${planted.stem}: ${sum(harmedRows)} rows, ${sum(added).toFixed(0)} nats; found at ${hits.indexOf(true)}`,
    );
    for (const { sentence } of findings.slice(0, 3)) console.log(`      ${sentence}`);
  }
  // The saving of a model that is off overall is measured from its recalibration, which this does not repeat.
  const promises = faults.flatMap((finding, index) =>
    finding.fault.recalibrated === undefined ? realisedShare(table, fresh, finding, faults.slice(0, index)) : [],
  );
  if (process.env.BENCH_VERBOSE && promises.some((share) => share < -2))
    console.log(`    ${planted.stem}: saved`, promises);
  return {
    ...{ ...planted, promises, isFirst: hits[0] === true, isFound: hits.includes(true), isPeers: isHit(peer) },
    ...{ isPlantedFirst: masks.length > 0 && isHit(masks[0], plantedRows), isPlantedPeers: isHit(peer, plantedRows) },
  };
}

function reportFaults(name, results) {
  const count = (key) => sum(results, (result) => result[key]);
  console.log(
    `  ${name}: first in ${count('isFirst')} of ${results.length}, found in ${count('isFound')}; the tree ${count('isPeers')}. ` +
      `By the planted rows alone: ${count('isPlantedFirst')}; the tree ${count('isPlantedPeers')}`,
  );
  return count('isFirst') / results.length;
}

export async function benchFaults() {
  const cases = trainedCases();
  console.log(
    `Trained models with one fault each; ${sum(cases, ({ isSlight }) => isSlight)} that added under 30 nats are left out`,
  );
  const results = [];
  for (const planted of cases.filter(({ fault }) => fault)) results.push(await scoreFault(planted));
  for (const key of ['table', 'learner', 'fault'])
    for (const [name, some] of group(results, (result) => result[key])) reportFaults(name, some);
  expect(
    reportFaults(
      'all but rare events and counts',
      results.filter((each) => !isSparse(each)),
    ) >= 0.95,
    'first in 95%',
  );
  expect(reportFaults('rare events and counts', results.filter(isSparse)) >= 0.9, 'first in 90%');

  const promises = results.flatMap((result) => result.promises);
  const firsts = results.flatMap((result) => result.promises.slice(0, 1));
  console.log(
    `  On fresh rows, ${promises.length} corrections saved ${mean(promises).toFixed(2)} of what was promised; ` +
      `those of first faults ${mean(firsts).toFixed(2)}`,
  );
  expect(mean(promises) >= 0.7, 'at least 0.7');
}

export async function benchSound() {
  console.log('Trained models whose truth is drawn from their own output: audits that fail the gate');
  const cases = trainedCases().filter(({ noise }) => noise);
  const failed = [];
  for (const sound of cases) {
    const alarm = auditOf(await tableOfFile(`${sound.stem}.csv`), sound).findings.find(({ kind }) => kind !== 'hard');
    if (alarm) failed.push(sound);
    if (alarm && process.env.BENCH_VERBOSE) console.log(`    ${sound.stem}: ${alarm.sentence}`);
  }
  for (const [noise, some] of group(cases, (sound) => sound.noise)) {
    const { length } = some.filter((sound) => failed.includes(sound));
    console.log(`  ${noise}: ${length} of ${some.length}`);
    expect(length <= 0.05 * some.length, 'at most 5%');
  }
}
