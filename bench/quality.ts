import { describeConditions } from '../src/model/notation';
import { auditTable, tableOfFile } from '../test/support/audit-table';
import { hasReferenceData, referencePath } from '../test/support/reference-data';
import { maskOf } from '../test/support/tables';
import { expect } from './measure';
import { noiseCase, noiseKinds } from './quality/noise-tables';
import { plantedCase, plantedTasks } from './quality/planted-tables';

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
      const { table, options } = noiseCase(kind, 1000 * (suiteIndex + 1) + index);
      const audit = auditTable(table, { ...options, top: 1 });
      if (audit.findings.length + (audit.comparison?.improvements.length ?? 0) > 0) alarms[kind]++;
    }
    const total = Object.values(alarms).reduce((sum, count) => sum + count);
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
    for (const { sentence } of audit.findings) console.log(`      ${sentence}`);
  }
  return {
    overlaps,
    rankedOverlaps: bestOverlaps(ranked),
    findings: found.length,
    falseFindings: found.filter(isFalse).length,
  };
}

export async function benchPlanted() {
  if (!hasReferenceData)
    return console.log('Planted subgroups: skipped, as there is no reference data (set BLINDSPOT_DATA)');
  console.log(`Planted subgroups in the features of ${plantedFiles.join(', ')}`);
  for (const task of Object.keys(plantedTasks)) {
    const results = [];
    for (const [fileIndex, name] of plantedFiles.entries()) {
      const table = await tableOfFile(referencePath(`predictions/${name}.csv`));
      const features = { ...table, columns: table.columns.filter((column) => !/^(y_|split$)/.test(column.name)) };
      const firstSeed = Number(process.env.BENCH_SEED ?? 0) + 100 * fileIndex;
      for (let index = 0; index < casesPerFile; index++)
        results.push(scorePlanted(plantedCase(features, task, firstSeed + index)));
    }
    const total = (key) => results.flatMap((result) => result[key]).reduce((sum, value) => sum + value);
    const causes = 2 * results.length;
    const overlap = total('overlaps') / causes;
    console.log(
      `  ${task}: ${total('findings')} findings for ${causes} causes, ${total('falseFindings')} false; ` +
        `overlap ${overlap.toFixed(3)}, against ${(total('rankedOverlaps') / causes).toFixed(3)} for the best of the ranked top ten`,
    );
    expect(overlap >= 0.92, 'an overlap of 0.92');
    expect(total('falseFindings') <= 0.05 * total('findings'), 'at most 5% false');
  }
}
