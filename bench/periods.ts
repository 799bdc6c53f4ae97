import { sum } from 'd3-array';
import { takeRows } from '../src/engine/table/table';
import { describeConditions } from '../src/model/notation';
import { auditTable, tableOfFile } from '../test/support/audit-table';
import { hasReferenceData, referencePath } from '../test/support/reference-data';
import { allRows, categoryColumn, maskOf } from '../test/support/tables';
import { Draws } from './draws';
import { cliPath, expect, firstSeed, timeNode } from './measure';
import { generatedFeatures, periodCase, periodKinds, periodTasks, rareTasks } from './quality/period-tables';
import { syntheticFile } from './synthetic';

const tablesPerKind = Number(process.env.BENCH_TABLES ?? 120);
const rowCount = 16_000;
const publicTables = hasReferenceData ? ['adult', 'bank', 'housing-boosted'] : [];
const options = { referenceWhere: 'period = before', top: 1 };

const readPublic = (name) => tableOfFile(referencePath(`predictions/${name}.csv`));

/** Most of its rows got worse, and it holds at least half of those that did. It may be of one true class. */
function isHit(table, { conditions }, { mask }) {
  const found = maskOf(
    table,
    conditions.filter(({ column }) => column !== 'y_true'),
  );
  const shared = sum(found, (isInside, row) => isInside & mask[row]);
  return shared >= 0.7 * sum(found) && shared >= 0.5 * sum(mask);
}

export async function benchPeriods() {
  console.log(
    `Two periods of about ${rowCount / 2} rows: audits whose first finding is the change, or that have any finding`,
  );
  const sources = [generatedFeatures(new Draws(firstSeed), rowCount)];
  for (const name of publicTables) {
    const whole = await readPublic(name);
    const { columns, rowCount: rows } = takeRows(whole, allRows(Math.min(rowCount, whole.rowCount)));
    sources.push({ rowCount: rows, columns: columns.filter((column) => !/^(y_|split)/.test(column.name)) });
  }
  for (const [kind, { isReal, isRare, least = 0.9 }] of Object.entries(periodKinds)) {
    const tasks = Object.keys(isRare ? rareTasks : periodTasks);
    let [count, overall] = [0, 0];
    for (let index = 0; index < tablesPerKind; index++) {
      const task = tasks[Math.floor(index / sources.length) % tasks.length];
      const { table, changed } = periodCase(sources[index % sources.length], kind, task, firstSeed + index);
      const {
        findings: [first],
        change,
      } = auditTable(table, options);
      const counts = first !== undefined && (!isReal || isHit(table, first, changed));
      [count, overall] = [count + counts, overall + (change.verdict === 'worse')];
      if (process.env.BENCH_VERBOSE && counts !== Boolean(isReal))
        console.log(
          `    ${index} ${task}${isReal ? `, ${describeConditions(changed.conditions)}` : ''}: ${first?.sentence}`,
        );
    }
    console.log(`  ${kind}: ${count} of ${tablesPerKind}${isReal ? '' : `; worse overall in ${overall}`}`);
    if (!isReal) expect(overall <= 0.05 * tablesPerKind, 'worse overall in at most 5%');
    expect(
      isReal ? count >= least * tablesPerKind : count <= 0.05 * tablesPerKind,
      isReal ? `at least ${100 * least}%` : 'at most 5%',
    );
  }
  for (const name of publicTables) {
    const { columns, rowCount: rows } = await readPublic(name);
    const alarms = sum(allRows(tablesPerKind / 6), (run) => {
      const draws = new Draws(firstSeed + run);
      const period = categoryColumn(
        'period',
        Array.from({ length: rows }, () => draws.pick(['now', 'before'])),
      );
      return auditTable({ rowCount: rows, columns: [...columns, period] }, options).findings.length > 0;
    });
    console.log(`  the predictions of ${name}, halved at random: ${alarms} of ${tablesPerKind / 6}`);
  }
}

export async function benchPeriodSpeed() {
  const [file, reference] = [
    await syntheticFile({ rows: 1e6 }),
    await syntheticFile({ rows: 1e6, planted: 1, seed: 2 }),
  ];
  const [one, two] = [[], ['--reference', reference]].map((flags) =>
    timeNode([cliPath, 'audit', file, '--format', 'json', ...flags]),
  );
  console.log(
    `Two files of a million rows: ${two.seconds.toFixed(1)} s and ${two.megabytes.toFixed(0)} MB, ${(two.seconds / one.seconds).toFixed(2)}x one audit`,
  );
  expect(two.seconds <= 2.5 * one.seconds, 'at most 2.5x');
}
