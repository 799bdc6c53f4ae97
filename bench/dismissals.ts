import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { dismissalOf } from '../src/model/project';
import { inProcessGate } from '../test/support/gate';
import { hasReferenceData, referencePath } from '../test/support/reference-data';
import { Draws } from './draws';
import { expect, firstSeed } from './measure';

const runs = Number(process.env.BENCH_RUNS ?? 20);

/** As the editor saves them, and as the first release did. */
const forms = {
  editor: (dismissal) => dismissal,
  'by hand': ({ conditions, metric, divergence }) => ({ conditions, metric, divergence }),
};

export async function benchDismissals() {
  console.log(`Every finding dismissed, then 1% of the rows dropped: failures of the gate in ${runs} runs`);
  const folder = mkdtempSync(join(tmpdir(), 'blindspot-dismissals-'));
  const files = hasReferenceData
    ? readdirSync(referencePath('predictions')).map((name) => referencePath(`predictions/${name}`))
    : [join(import.meta.dirname, '../media/sample/loans.csv')];
  for (const file of files) {
    const whole = await inProcessGate(file);
    const saved = whole.audit.findings.map((finding) => dismissalOf(whole.audit, finding));
    const [header, ...lines] = readFileSync(file, 'utf8').trimEnd().split('\n');
    const failed = Object.fromEntries(Object.keys(forms).map((form) => [form, 0]));
    for (let run = 0; run < runs; run++) {
      const [draws, path] = [new Draws(firstSeed + run), join(folder, `${run} ${basename(file)}`)];
      writeFileSync(path, [header, ...lines.filter(() => !draws.chance(0.01))].join('\n'));
      const { failuresWith } = await inProcessGate(path);
      for (const [form, save] of Object.entries(forms)) {
        const failures = await failuresWith({ dismissed: saved.map(save) });
        failed[form] += +(failures.length > 0);
        if (process.env.BENCH_VERBOSE)
          for (const { message } of failures) console.log(`    ${run}, ${form}: ${message}`);
      }
    }
    const counts = Object.entries(failed).map(([form, count]) => `${form} ${count}`);
    console.log(`  ${basename(file)}, ${saved.length} dismissed: ${counts.join(', ')}`);
    expect(failed.editor <= 0.05 * runs, 'at most 5% as they are saved');
  }
  rmSync(folder, { recursive: true });
}
