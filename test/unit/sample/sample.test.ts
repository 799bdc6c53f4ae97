import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sampleFiles, sampleFolder, weakSpots } from '../../../bench/make-sample';
import { dismissalOf } from '../../../src/model/project';
import { createEngine } from '../../../src/worker/engine';
import { inProcessGate } from '../../support/gate';

describe('the sample', () => {
  it('is what its generator writes', () => {
    for (const [name, text] of Object.entries(sampleFiles())) {
      const committed = readFileSync(join(sampleFolder, name), 'utf8').replaceAll('\r\n', '\n');
      assert.ok(committed === text, `${name} is stale: run "npx tsx bench/make-sample.ts".`);
    }
  });

  const engine = createEngine({ report() {} });
  const file = join(sampleFolder, 'loans.csv');

  it('shows its three faults beside hard rows, and nothing else, with no options', async () => {
    const request = { file, options: {} };
    const { findings } = await engine.audit(request);
    assert.match(findings.map(({ kind }) => kind).join(), /^fault,fault,fault(,hard)+$/);
    const found = findings.slice(0, 3).map(({ conditions }) => conditions);
    for (const overlaps of await engine.overlaps(request, weakSpots, found)) assert.ok(Math.max(...overlaps) > 0.95);
  });

  it('keeps its hard rows open when a fault that they touch is dismissed', async () => {
    const { audit, reviewWith } = await inProcessGate(file);
    const reviewed = await reviewWith({ dismissed: [dismissalOf(audit, audit.findings[0])] });
    assert.deepEqual(reviewed.dismissed, [0]);
  });

  it('is worse than the older model in one of them', async () => {
    const { findings } = await engine.audit({ file, options: { baseline: 'predicted_v1' } });
    assert.deepEqual(
      findings.map(({ conditions }) => conditions),
      [weakSpots[0]],
    );
  });

  it('has a rule that the truth does not follow', async () => {
    const { rules } = await engine.rules({ file, options: {} });
    assert.ok(
      rules.some(
        ({ pattern, conditions }) => pattern === 'unreal' && conditions.some((each) => each.in?.[0] === 'freelance'),
      ),
    );
  });
});
