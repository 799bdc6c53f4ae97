import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createEngine } from '../../src/worker/engine';
import { postgresTools, sparkTools } from '../support/conda';
import { quietHooks } from '../support/database-clients';
import { startPostgres, startSpark } from '../support/database-servers';

/** Filled in before the first test. Spark is a promise, since it starts while PostgreSQL is tested. */
export const servers = { postgres: undefined, spark: undefined };
export const folder = mkdtempSync(join(tmpdir(), 'blindspot-sql-'));

before(async function () {
  this.timeout(0);
  postgresTools();
  sparkTools();
  // No count may depend on the server's zone.
  servers.spark = startSpark({ 'spark.sql.session.timeZone': 'America/New_York' });
  servers.spark.catch(() => undefined);
  servers.postgres = await startPostgres();
  servers.postgres.run("ALTER DATABASE postgres SET timezone = 'America/New_York'");
});

after(async () => {
  await servers.postgres?.stop();
  await (await servers.spark)?.stop();
  rmSync(folder, { recursive: true, force: true });
});

/** An engine on this thread, with the stages that it has reported. */
export async function withEngine(work) {
  const stages = new Set();
  const engine = createEngine({ ...quietHooks, report: (progress) => stages.add(progress.stage) });
  try {
    return await work(engine, stages);
  } finally {
    await engine.disconnect();
  }
}
