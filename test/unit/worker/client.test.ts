import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { syntheticFile } from '../../../bench/synthetic';
import { readInput } from '../../../src/io/read-input';
import { Cancelled } from '../../../src/model/message';
import { EngineClient } from '../../../src/worker/client';
import { createEngine } from '../../../src/worker/engine';
import { threadTeam } from '../../../src/worker/team';
import { refusalIn } from '../../support/wording';

describe('the worker', () => {
  const workerPath = join(import.meta.dirname, '../../../dist/worker.js');
  const client = new EngineClient(workerPath);
  const folder = mkdtempSync(join(tmpdir(), 'blindspot-worker-'));
  let file;
  before(async () => (file = await syntheticFile({ rows: 5000, numeric: 16, categorical: 4, planted: 1 })));
  after(() => {
    client.release();
    rmSync(folder, { recursive: true });
  });

  async function stagesOf(request, asked = client) {
    const stages = new Set();
    await asked.api({ onProgress: ({ stage }) => stages.add(stage) }).audit(request);
    return stages;
  }

  it('sends the ranked list before the findings', async () => {
    let ranked;
    const audit = await client.api({ onRanked: (early) => (ranked = early) }).audit({ file, options: {} });
    assert.deepEqual([ranked.summary, ranked.subgroups], [null, audit.subgroups]);
    assert.equal(audit.findings.length, 1);
  });

  it('reads a file again only when it has changed', async () => {
    const small = join(folder, 'small.csv');
    const write = (count) => writeFileSync(small, `x,y_true,y_pred\n${'1,0,0\n2,1,0\n3,1,1\n'.repeat(count)}`);
    write(20);
    assert.ok((await stagesOf({ file: small, options: {} })).has('readingFile'));
    assert.ok(!(await stagesOf({ file: small, options: { metric: 'fnr' } })).has('readingFile'));
    write(30);
    assert.equal((await client.api().audit({ file: small, options: {} })).rows, 90);
  });

  it('stops an endless search when cancelled, and still has its table', async () => {
    const controller = new AbortController();
    const options = { maxConditions: 'all', support: 0.001, top: 5000 };
    const onProgress = ({ stage }) => stage === 'ranking' && setTimeout(() => controller.abort(), 300);
    await assert.rejects(client.api({ signal: controller.signal, onProgress }).audit({ file, options }), Cancelled);
    assert.ok(!(await stagesOf({ file, options: { findings: false } })).has('readingFile'));
  });

  it('gives on several threads what one thread gives', async () => {
    const team = threadTeam(workerPath, 2);
    const helped = [];
    // This thread waits until another has taken a branch, or a short walk would be over before any had started.
    const patientTeam = {
      size: team.size,
      offer(task, walk) {
        const ticket = team.offer(task, walk);
        for (let waits = 0; waits < 6000 && Atomics.load(walk.nextBranch, 0) === 0; waits++)
          Atomics.wait(walk.nextBranch, 0, 0, 10);
        const result = (onWait) => {
          const entries = ticket.result(onWait);
          if (entries.length > 0) helped.push('count' in walk.settings ? 'top' : 'likely');
          return entries;
        };
        return { ...ticket, result };
      },
    };
    const request = { file, options: { maxConditions: 4 } };
    const shared = await createEngine({ report() {} }, patientTeam).audit(request);
    assert.deepEqual([...new Set(helped)].sort(), ['likely', 'top']);
    assert.deepEqual(shared, await createEngine({ report() {} }).audit(request));
    assert.deepEqual(shared, await client.api().audit(request));
  });

  it('reads a large file on several threads as on one', async () => {
    const large = await syntheticFile({ rows: 80_000, missing: 0.01 });
    const team = threadTeam(workerPath, 3);
    let digests = 0;
    const patientTeam = {
      size: team.size,
      offer(task, input) {
        const ticket = team.offer(task, input);
        for (let waits = 0; waits < 6000 && !ticket.isDone(); waits++)
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
        return { ...ticket, result: (onWait) => (digests++, ticket.result(onWait)) };
      },
    };
    assert.deepEqual(await readInput(large, {}, () => {}, patientTeam), await readInput(large, {}, () => {}));
    assert.ok(digests > 10);
  });

  it('frees its table once it is idle, but never during a call', async () => {
    const idle = new EngineClient(workerPath, () => 1);
    const request = { file, options: { findings: false } };
    idle.start();
    await Promise.all([stagesOf(request, idle), stagesOf(request, idle)]);
    await sleep(50);
    assert.ok((await stagesOf(request, idle)).has('readingFile'));
  });

  it('passes bad input on as such', async () => {
    const failure = (request) =>
      client
        .api()
        .audit(request)
        .then(assert.fail, (error) => refusalIn(error).message);
    assert.match(await failure({ file: join(folder, 'none.csv'), options: {} }), /none\.csv/);
    assert.match(await failure({ file, options: { cuts: { cat0: [1] } } }), /"cat0", which is not a numeric feature/);
  });
});
