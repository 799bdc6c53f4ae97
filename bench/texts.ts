import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeConditions } from '../src/model/notation';
import { auditTable, tableOfFile } from '../test/support/audit-table';
import { maskOf } from '../test/support/tables';
import { cliPath, expect, firstSeed, timeNode } from './measure';
import { causes, textLog, verdicts } from './quality/text-tables';

const runs = Number(process.env.BENCH_RUNS ?? 12);
const kinds = Object.values(verdicts);

async function withLog(spec, use) {
  const folder = mkdtempSync(join(tmpdir(), 'blindspot-texts-'));
  const [{ text, mask }, file] = [textLog(spec), join(folder, 'log.jsonl')];
  writeFileSync(file, text);
  try {
    return await use(file, mask);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const findingsOf = (spec) =>
  withLog(spec, async (file, mask) => {
    const table = await tableOfFile(file);
    const { findings } = auditTable(table, { top: 1 });
    const first = findings.length > 0 ? maskOf(table, findings[0].conditions) : [];
    const count = (combine) => mask.reduce((total, isInside, row) => total + combine(isInside, first[row] ?? 0), 0);
    return {
      wordings: findings.map(({ conditions }) => describeConditions(conditions)),
      overlap: count((a, b) => a & b) / count((a, b) => a | b),
    };
  });

export async function benchTexts() {
  console.log('A planted cause is the first finding, with an overlap of 0.9');
  let hits = 0;
  for (const [title, cause] of Object.entries(causes)) {
    const before = hits;
    for (let run = 0; run < runs; run++) {
      const { wordings, overlap } = await findingsOf({
        seed: firstSeed + run,
        rows: 4000,
        verdict: kinds[run % kinds.length],
        cause,
      });
      if (overlap >= 0.9) hits++;
      else if (process.env.BENCH_VERBOSE) console.log(`    ${title} ${run}: ${wordings.join('; ')}`);
    }
    console.log(`  ${title}: ${hits - before} of ${runs}`);
  }
  expect(hits >= 0.9 * runs * Object.keys(causes).length, 'at least 90%');

  console.log('Audits of 20,000 distinct words and no cause that gave a finding');
  let alarms = 0;
  const shapes = [{ rows: 3000, length: 60 }, { rows: 3000, length: 120, isEven: true }, { rows: 12_000, length: 40, isEven: true }]; // prettier-ignore
  for (const shape of shapes) {
    const before = alarms;
    for (let run = 0; run < 3 * runs; run++) {
      const { wordings } = await findingsOf({
        ...shape,
        seed: firstSeed + 500 + run,
        vocabulary: 20_000,
        verdict: kinds[run % kinds.length],
      });
      alarms += +(wordings.length > 0);
      if (process.env.BENCH_VERBOSE && wordings.length > 0) console.log(`    ${run}: ${wordings.join('; ')}`);
    }
    console.log(
      `  ${shape.rows} texts of ${shape.length} ${shape.isEven ? 'equally common ' : ''}words: ${alarms - before} of ${3 * runs}`,
    );
  }
  expect(alarms <= 0.05 * 3 * runs * shapes.length, 'at most 5%');
}

const barePass = `
  const counts = new Map();
  require('readline').createInterface({ input: require('fs').createReadStream(process.argv[1]) }).on('line', (line) => {
    for (const word of JSON.parse(line).prompt.toLowerCase().split(/\\W+/)) counts.set(word, (counts.get(word) ?? 0) + 1);
  });`;

export async function benchTextSpeed() {
  console.log('100,000 texts of 100 words through the CLI, beside a bare pass that splits and counts them');
  for (const [title, verdict] of Object.entries(verdicts))
    await withLog(
      { seed: firstSeed, rows: 100_000, length: 100, vocabulary: 20_000, verdict, cause: causes.word },
      (file) => {
        const { seconds, megabytes, output } = timeNode([cliPath, 'audit', file, '--format', 'json']);
        const ratio = seconds / timeNode(['--eval', barePass, file]).seconds;
        const found = describeConditions(JSON.parse(output).findings[0]?.conditions ?? []);
        console.log(`  ${title}: ${seconds.toFixed(1)} s, ${ratio.toFixed(1)}x, ${megabytes.toFixed(0)} MB; ${found}`);
        expect(
          ratio <= 3 && megabytes < 1000 && found === 'prompt contains "refund"',
          '3x and 1 GB, with the word found',
        );
      },
    );
}
