import { mean, sum } from 'd3-array';
import { findingSentence } from '../src/present/findings';
import { describeConditions } from '../src/model/notation';
import { auditTable, tableOfFile } from '../test/support/audit-table';
import { hasReferenceData, referencePath } from '../test/support/reference-data';
import { maskOf } from '../test/support/tables';
import { expect, firstSeed } from './measure';
import { powerCase, powerKinds } from './quality/power-tables';
import { noiseCase, noiseKinds } from './quality/noise-tables';
import { plantedCase, plantedSetCase, plantedTasks } from './quality/planted-tables';

const kinds = Object.keys(noiseKinds);
const noiseSuites = [kinds.slice(0, 4), ...kinds.slice(4).map((kind) => [kind])];
const tablesPerSuite = 300;
const mostAlarms = 24;
const plantedFiles = ['compas', 'adult', 'bank', 'intentions', 'housing-boosted'];
const casesPerFile = 12;

export function benchNoise() {
  console.log('Audits of noise that gave a finding');
  noiseSuites.forEach((suite, suiteIndex) => {
    const alarms = Object.fromEntries(suite.map((kind) => [kind, 0]));
    for (let index = 0; index < tablesPerSuite; index++) {
      const kind = suite[index % suite.length];
      const { table, options } = noiseCase(kind, firstSeed + 1000 * (suiteIndex + 1) + index);
      const audit = auditTable(table, { ...options, top: 1 });
      if (audit.findings.length + (audit.comparison?.improvements.length ?? 0) > 0) alarms[kind]++;
    }
    const total = sum(Object.values(alarms));
    console.log(`  ${total} of ${tablesPerSuite}: ${suite.map((kind) => `${kind} ${alarms[kind]}`).join(', ')}`);
    expect(total <= mostAlarms, `at most ${mostAlarms}`);
  });
}

function jaccard(left, right) {
  const count = (combine) => left.reduce((total, isInside, row) => total + combine(isInside, right[row]), 0);
  return count((a, b) => a & b) / count((a, b) => a | b);
}

function scorePlanted({ table, planted, options }) {
  const audit = auditTable(table, { ...options, top: 10 });
  const masksOf = (subgroups) => subgroups.map(({ conditions }) => maskOf(table, conditions));
  const [found, ranked] = [masksOf(audit.findings), masksOf(audit.subgroups)];
  const bestOverlaps = (masks) => planted.map(({ mask }) => Math.max(0, ...masks.map((other) => jaccard(mask, other))));
  // A finding is false where most of its rows are in no planted subgroup.
  const isFalse = (mask) =>
    mask.reduce(
      (balance, isInside, row) => balance + isInside * (planted.some((cause) => cause.mask[row]) ? -1 : 1),
      0,
    ) > 0;
  const overlaps = bestOverlaps(found);
  if (process.env.BENCH_VERBOSE && Math.min(...overlaps) < 0.9) {
    planted.forEach(({ conditions, mask }, index) =>
      console.log(
        `    planted ${describeConditions(conditions)}; ${mask.filter(Boolean).length} rows; ${overlaps[index].toFixed(2)}`,
      ),
    );
    for (const finding of audit.findings) console.log(`      ${findingSentence(finding, audit)}`);
  }
  return {
    overlaps,
    rankedOverlaps: bestOverlaps(ranked),
    findings: found.length,
    bounds: audit.findings.flatMap(({ conditions }) =>
      conditions.flatMap(({ gt, le }) => [gt, le].filter(Number.isFinite)),
    ),
    falseFindings: found.filter(isFalse).length,
  };
}

const digitsOf = (bound) => bound.toExponential().replace(/e.*|\D/g, '').length;

function reportPlanted(task, results, leastOverlap) {
  const all = (key) => results.flatMap((result) => result[key]);
  const [found, falseFindings, overlap] = [sum(all('findings')), sum(all('falseFindings')), mean(all('overlaps'))];
  console.log(
    `  ${task}: ${found} findings for ${all('overlaps').length} causes, ${falseFindings} false; ` +
      `overlap ${overlap.toFixed(3)}, against ${mean(all('rankedOverlaps')).toFixed(3)} for the best of the ranked top ten; ` +
      `${mean(all('bounds'), digitsOf)?.toFixed(2) ?? 'no'} digits a bound`,
  );
  expect(overlap >= leastOverlap, `an overlap of ${leastOverlap}`);
  expect(falseFindings <= 0.05 * found, 'at most 5% false');
}

export async function benchPlanted() {
  console.log('A planted set of values');
  const sets = Array.from({ length: 60 }, (_, index) => scorePlanted(plantedSetCase(firstSeed + index)));
  reportPlanted('error 0.3 against 0.1 on 12 of 1,500 values', sets, 0.6);
  if (!hasReferenceData)
    return console.log('Planted subgroups: skipped, as there is no reference data (set BLINDSPOT_DATA)');
  console.log(`Planted subgroups in the features of ${plantedFiles.join(', ')}`);
  for (const task of Object.keys(plantedTasks)) {
    const results = [];
    for (const [fileIndex, name] of plantedFiles.entries()) {
      const table = await tableOfFile(referencePath(`predictions/${name}.csv`));
      const features = { ...table, columns: table.columns.filter((column) => !/^(y_|split$)/.test(column.name)) };
      for (let index = 0; index < casesPerFile; index++)
        results.push(scorePlanted(plantedCase(features, task, firstSeed + 100 * fileIndex + index)));
    }
    reportPlanted(task, results, 0.95);
  }
}

/** Plants, in two conditions, each value that an audit of noise says it would have found. */
export function benchPower() {
  console.log('Effects that "Nothing found" says would probably have been found');
  for (const [kind, model] of Object.entries(powerKinds)) {
    const hits = [];
    for (let index = 0; index < 30; index++) {
      const tableWith = powerCase(model, firstSeed + index);
      const noise = auditTable(tableWith().table, { top: 1 });
      for (const { rows, value } of noise.findings.length === 0 ? noise.summary.detectable : []) {
        const { table, mask } = tableWith(rows, value / noise.metric.overall);
        const { findings } = auditTable(table, { top: 1 });
        hits.push(findings.some(({ conditions }) => jaccard(mask, maskOf(table, conditions)) > 0.3));
      }
    }
    console.log(`  ${kind}: ${sum(hits)} of ${hits.length}`);
    expect(mean(hits) >= 0.7, 'at least 70%');
  }
}
