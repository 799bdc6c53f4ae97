import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { syntheticFile } from '../../../bench/synthetic';
import { Cancelled } from '../../../src/model/user-error';
import { auditReport } from '../../../src/present/json-reports';
import { EngineClient } from '../../../src/worker/client';
import { auditTable, tableOfFile } from '../../support/audit-table';
import { refusalIn } from '../../support/wording';

describe('the worker', () => {
  const client = new EngineClient(join(import.meta.dirname, '../../../dist/worker.js'));
  const folder = mkdtempSync(join(tmpdir(), 'blindspot-worker-'));
  let file;
  before(async () => (file = await syntheticFile({ rows: 5000, numeric: 16, categorical: 4, planted: 1 })));
  after(() => {
    client.release();
    rmSync(folder, { recursive: true });
  });

  async function stagesOf(request) {
    const stages = new Set();
    await client.call('audit', [request], { onProgress: ({ stage }) => stages.add(stage) });
    return stages;
  }

  it('sends the ranked list before the findings', async () => {
    let ranked;
    const audit = await client.call('audit', [{ file, options: {} }], { onRanked: (early) => (ranked = early) });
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
    assert.equal((await client.call('audit', [{ file: small, options: {} }])).rows, 90);
  });

  it('stops an endless search when cancelled, and still has its table', async () => {
    const controller = new AbortController();
    const options = { maxConditions: 'all', support: 0.001, top: 5000 };
    const onProgress = ({ stage }) => stage === 'ranking' && setTimeout(() => controller.abort(), 300);
    await assert.rejects(
      client.call('audit', [{ file, options }], { signal: controller.signal, onProgress }),
      Cancelled,
    );
    assert.ok(!(await stagesOf({ file, options: { findings: false } })).has('readingFile'));
  });

  it('gives on several threads what one thread gives', async () => {
    const options = { maxConditions: 4 };
    const shared = auditReport(await client.call('audit', [{ file, options }]));
    const alone = auditTable(await tableOfFile(file), options);
    assert.deepEqual(
      [shared.subgroups, shared.findings, shared.summary],
      [alone.subgroups, alone.findings, alone.summary],
    );
  });

  it('passes bad input on as such', async () => {
    const failure = (request) => client.call('audit', [request]).then(assert.fail, (error) => refusalIn(error).message);
    assert.match(await failure({ file: join(folder, 'none.csv'), options: {} }), /none\.csv/);
    assert.match(await failure({ file, options: { cuts: { cat0: [1] } } }), /"cat0", which is not a numeric feature/);
  });
});
