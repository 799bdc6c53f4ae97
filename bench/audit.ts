import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { matchRows } from '../src/engine/table/match-rows';
import { tableOfFile } from '../test/support/audit-table';
import { pythonTools } from '../test/support/conda';
import { hasReferenceData, referencePath } from '../test/support/reference-data';
import { barePassSeconds, cliPath, expect, medianSeconds, timeNode } from './measure';
import { plantedSubgroups, syntheticFile } from './synthetic';

const timeAudit = (file, flags = [], settings = {}) =>
  timeNode([cliPath, 'audit', file, '--format', 'json', ...flags], settings);

function auditBesideBarePass(title, file, repeats = 3) {
  const run = timeAudit(file, [], { repeats });
  const ratio = run.seconds / barePassSeconds(file, repeats);
  const audit = JSON.parse(run.output);
  console.log(
    `  ${title}: ${run.seconds.toFixed(2)} s, ${ratio.toFixed(1)}x a bare pass, ${run.megabytes.toFixed(0)} MB; ` +
      `${audit.findings.length} findings; exact to ${audit.exactUpTo} (findings ${audit.summary.exactUpTo})`,
  );
  return { ...run, ratio, audit };
}

async function benchWide() {
  const spec = { rows: 50_000, numeric: 160, categorical: 40, planted: 3 };
  const file = await syntheticFile(spec);
  const { ratio, audit } = auditBesideBarePass('50,000 x 200', file);
  const table = await tableOfFile(file);
  const planted = matchRows(
    table,
    plantedSubgroups(spec).find((conditions) => conditions.length === 3),
  );
  const overlap = Math.max(0, ...audit.findings.map(({ conditions }) => planted.jaccard(matchRows(table, conditions))));
  console.log(`    overlap with the planted 3-condition subgroup: ${overlap.toFixed(2)}`);
  expect(ratio <= 5 && overlap > 0.9, '5x a bare pass, with the subgroup found');
}

/** How many times as fast as pandas with a tree an audit of `seconds` is. */
function leadOverTree(file, seconds, repeats) {
  const args = [join(import.meta.dirname, 'peers/tree.py'), file];
  const python = pythonTools();
  const theirs = medianSeconds(repeats, () => execFileSync(python, args));
  console.log(`    pandas with a tree: ${theirs.toFixed(2)} s, ${(theirs / seconds).toFixed(1)}x the audit's time`);
  return theirs / seconds;
}

export async function benchAudit() {
  console.log('The default audit through the CLI, whole process');
  if (hasReferenceData) {
    const adult = referencePath('predictions/adult.csv');
    expect(leadOverTree(adult, auditBesideBarePass('adult', adult, 7).seconds, 7) >= 2, 'twice as fast as the tree');
  }
  const tall = await syntheticFile({ rows: 1e6 });
  const million = auditBesideBarePass('1 million x 20', tall);
  expect(leadOverTree(tall, million.seconds, 3) >= 5, '5 times as fast as the tree');
  expect(million.ratio <= 2.5, '2.5x a bare pass');
  const tenMillion = auditBesideBarePass('10 million x 20', await syntheticFile({ rows: 1e7 }), 1);
  const [time, memory] = [tenMillion.seconds / million.seconds, tenMillion.megabytes / million.megabytes];
  console.log(`    ${time.toFixed(1)}x the time and ${memory.toFixed(1)}x the memory at 1 million`);
  expect(time <= 11 && memory <= 11, '11x the time and the memory at 1 million');
  await benchWide();
}

export async function benchShapes() {
  console.log('The default audit of 300,000 x 20 in awkward shapes');
  const shapes = {
    'two causes': {},
    'no signal': { planted: 0 },
    regression: { task: 'regression' },
    'regression, no signal': { task: 'regression', planted: 0 },
    'correlated columns': { correlation: 0.95 },
    '100,000 distinct values': { distinct: 100_000 },
    'rare errors': { errorRate: 0.001 },
    'a tenth missing': { missing: 0.1 },
  };
  for (const [title, spec] of Object.entries(shapes))
    auditBesideBarePass(title, await syntheticFile({ rows: 300_000, ...spec }), 1);
}

export async function benchCores() {
  if (process.platform !== 'linux' || availableParallelism() < 2)
    return console.log('Cores: skipped, as it needs Linux and two cores');
  const file = await syntheticFile({ rows: 50_000, numeric: 20, categorical: 5, planted: 0 });
  const on = (cores, length) =>
    timeAudit(file, ['--max-conditions', length, '--no-findings'], { prefix: ['taskset', '--cpu-list', cores] });
  const [one, two] = [on('0', '4'), on('0,1', '4')];
  assert.equal(two.output, one.output);
  // A run to one condition does everything but the search.
  const [searchOnOne, searchOnTwo] = [one.seconds - on('0', '1').seconds, two.seconds - on('0,1', '1').seconds];
  console.log(
    `A search of ${searchOnOne.toFixed(1)} s on one core is ${(searchOnOne / searchOnTwo).toFixed(2)}x as fast on two ` +
      `(whole process ${(one.seconds / two.seconds).toFixed(2)}x), with the same bytes`,
  );
  expect(searchOnOne >= 1.7 * searchOnTwo, '1.7x');
}

export async function benchFeatures() {
  console.log('Features on 300,000 x 20, as a ratio to the default audit');
  const file = await syntheticFile({ rows: 300_000 });
  const plain = timeAudit(file).seconds;
  const features = [
    '--metric fpr',
    '--metric log-loss',
    '--metric calibration',
    '--metric exposure',
    '--metric auc',
    '--metric f1',
    '--weight num1',
    '--unit num0',
    '--outcome num1',
    '--direction better',
    '--protected cat0,cat1',
    '--contributions',
    '--redundancy 0.01',
    '--where num0>40',
    '--format html',
  ].map((flags) => flags.split(' '));
  for (const flags of features) {
    console.log(`  ${flags.join(' ')}: ${(timeAudit(file, flags, { repeats: 1 }).seconds / plain).toFixed(1)}x`);
  }
}
