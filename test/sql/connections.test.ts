import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createServer as createTlsServer } from 'node:tls';
import { sampleFolder } from '../editor/support/workspace';
import { certificateIn, freePort, host, relayTo, sparkRefusal } from '../support/database-servers';
import { cliPath } from '../unit/cli/run-cli';
import { folder, servers } from './servers';

/** It does not block, since some of the servers are on this thread. */
function start(args, env = {}, cwd = folder) {
  const child = spawn(process.execPath, [cliPath, ...args], {
    cwd,
    env: { ...process.env, BLINDSPOT_PASSWORD: '', PGPASSWORD: '', ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (output[name] += text));
  return Object.assign(
    once(child, 'close').then(([status, signal]) => ({ status, signal, ...output })),
    { child },
  );
}

async function assertRefused(running, pattern) {
  const { status, stdout, stderr } = await running;
  assert.match(stderr, pattern);
  assert.deepEqual([status, stdout, stderr.trim().split('\n').length], [2, '', 1]);
  return stderr;
}

async function until(holds) {
  while (!holds()) await sleep(100);
}

/** Listens on loopback while `work` runs. */
async function serving(server, work) {
  await once(server.listen(0, host), 'listening');
  return work(server.address().port).finally(() => server.close());
}

describe('connections to PostgreSQL', () => {
  const slow = ['--sql', 'SELECT * FROM "Scores" WHERE pg_sleep(600) IS NOT NULL'];
  const sleeping = "FROM pg_stat_activity WHERE wait_event = 'PgSleep'";
  const isSleeping = () => servers.postgres.run(`SELECT COUNT(*) ${sleeping}`) !== '0';
  const asReader = () => servers.postgres.url.replace('owner', 'reader');
  const audit = (url, more = ['--table', 'Scores'], env = {}) => start(['audit', url, ...more], env);

  before(() =>
    servers.postgres.run(
      `CREATE SEQUENCE counter; CREATE TABLE "Scores" AS SELECT 'r' || i % 3 AS region, i % 2 AS y_true, (i + (i % 11 = 0 OR i % 15 < 1)::int) % 2 AS y_pred FROM generate_series(1, 3000) AS i`,
    ),
  );

  it('takes a password from the environment, and shows it nowhere', async () => {
    const { password } = servers.postgres;
    const { status, stdout, stderr } = await audit(asReader(), ['--table', 'Scores', '--format', 'html'], {
      PGPASSWORD: password,
    });
    assert.deepEqual([status, (stdout + stderr).includes('s3cret')], [0, false]);
    assert.doesNotMatch(
      await assertRefused(audit(asReader(), undefined, { BLINDSPOT_PASSWORD: 'wr0ng' }), /refused the login/),
      /wr0ng/,
    );
    await assertRefused(audit(asReader()), /No password was given/);
    assert.doesNotMatch(
      await assertRefused(audit(asReader().replace('@', `:${password}@`)), /URL holds a password/),
      /s3cret/,
    );
  });

  it("keeps a query's texts out of a report", async () => {
    const sql = ['--sql', `SELECT * FROM "Scores" WHERE current_user <> 'ana@example.org'`];
    const quotes = async (...more) => (await audit(servers.postgres.url, [...sql, ...more])).stdout.includes('ana@');
    assert.deepEqual(
      [
        await quotes('--format', 'json'),
        await quotes('--format', 'html'),
        await quotes('--format', 'json', '--with-values'),
      ],
      [false, false, true],
    );
  });

  it('verifies TLS', async () => {
    const { url, cert } = servers.postgres;
    await assertRefused(audit(`${url}?sslmode=require`), /verified TLS.*self.signed/);
    assert.equal((await audit(`${url}?sslrootcert=${cert}`)).status, 0);
    await assertRefused(audit(`${url.replace(host, 'localhost')}?sslrootcert=${cert}`), /verified TLS/);
  });

  it('only reads', async () => {
    const { url, run } = servers.postgres;
    await assertRefused(audit(url, ['--sql', 'SELECT nextval(\'counter\'), * FROM "Scores"']), /read-only/);
    await assertRefused(
      audit(url, ['--sql', 'SELECT 1) AS t; COMMIT; DROP TABLE "Scores"; SELECT * FROM (SELECT 1']),
      /could not run the query/,
    );
    await assertRefused(audit(url, ['--table', 'x"; DROP TABLE "Scores"; --']), /no such table/);
    assert.equal(run('SELECT COUNT(*) FROM "Scores"'), '3000');
  });

  it('says that nothing listens, or that nothing answers', async () => {
    await assertRefused(
      audit(`postgresql://owner@${host}:${await freePort()}/postgres`),
      /Cannot connect.*ECONNREFUSED/,
    );
    await serving(
      createServer((socket) => socket.resume()),
      (port) =>
        assertRefused(
          audit(`postgresql://owner@${host}:${port}/postgres`, ['--table', 'x', '--timeout', '1']),
          /login .* timed out/,
        ),
    );
  });

  it('stops the query on the server at a time-out and on an interrupt', async () => {
    await assertRefused(audit(servers.postgres.url, [...slow, '--timeout', '3']), /query .* timed out after 3 seconds/);
    await until(() => !isSleeping());
    const running = audit(servers.postgres.url, slow);
    await until(isSleeping);
    running.child.kill('SIGINT');
    const { signal, stdout } = await running;
    assert.deepEqual([signal, stdout], ['SIGINT', '']);
    await until(() => !isSleeping());
  });

  it('gives no result where the connection drops', async () => {
    const running = audit(servers.postgres.url, slow);
    await until(isSleeping);
    servers.postgres.run(`SELECT pg_terminate_backend(pid) ${sleeping}`);
    await assertRefused(running, /connection .* was lost/);
  });

  it('gates an entry of blindspot.json, and connects only once the server is agreed to', async () => {
    const project = mkdtempSync(join(folder, 'project-'));
    let connections = 0;
    await serving(
      createServer(relayTo(servers.postgres.port)).on('connection', () => connections++),
      async (port) => {
        const url = `postgresql://reader@${host}:${port}/postgres`;
        const run = (...args) => start(args, { BLINDSPOT_PASSWORD: servers.postgres.password }, project);
        writeFileSync(
          join(project, 'blindspot.json'),
          JSON.stringify({ version: 1, files: { [url]: { table: 'Scores' } } }),
        );
        for (const agreed of [[], ['--connect', `${host}:${port + 1}`]]) {
          const { status, stderr } = await run('check', ...agreed);
          assert.deepEqual([status, stderr.includes(`--connect ${host}:${port}`), connections], [2, true, 0]);
        }
        assert.equal((await run('check', '--connect', `${host}:${port}`, '--format', 'sarif')).status, 1);
        assert.equal((await run('dismiss', url, '--table', 'Scores', '--all')).status, 0);
        assert.equal((await run('check', '--connect', host)).status, 0);
        const saved = readFileSync(join(project, 'blindspot.json'), 'utf8');
        assert.deepEqual([Object.keys(JSON.parse(saved).files), saved.includes('s3cret')], [[url], false]);
      },
    );
  });
});

describe('the drivers', () => {
  it('are not loaded for a file', () => {
    const bundle = join(folder, 'bundle');
    const isDriver = (path) => path.endsWith('.js') && /TCLIService|SCRAM-SHA-256/.test(readFileSync(path, 'utf8'));
    cpSync(dirname(cliPath), bundle, { recursive: true, filter: (path) => !isDriver(path) });
    assert.equal(readdirSync(bundle).length, readdirSync(dirname(cliPath)).length - 2);
    const args = [join(bundle, 'cli.js'), 'audit', join(sampleFolder, 'loans.csv'), '--no-settings'];
    assert.match(execFileSync(process.execPath, args, { encoding: 'utf8', stdio: 'pipe' }), /Fault/);
  });
});

describe('connections to Spark', () => {
  let spark;
  before(async () => (spark = await servers.spark));
  const slow = ['--sql', 'SELECT id AS y_true FROM RANGE(0, 1000000000000000, 1, 2) WHERE XXHASH64(id) % 2 = 0'];

  it('verifies TLS, and says that a table is missing', async () => {
    const { cert, key } = certificateIn(folder);
    await serving(
      createTlsServer({ cert: readFileSync(cert), key: readFileSync(key) }, relayTo(spark.port)),
      async (port) => {
        const url = `hive2://tester@${host}:${port}/default`;
        await assertRefused(start(['audit', `${url}?ssl=true`, '--table', 'absent']), /verified TLS.*self.signed/);
        await assertRefused(
          start(['audit', `${url}?sslrootcert=${cert}`, '--table', 'absent']),
          /no such table.*absent/,
        );
      },
    );
  });

  it('says that a login is refused, or that the connection dropped', async () => {
    await serving(createServer(sparkRefusal), (port) =>
      assertRefused(
        start(['audit', `hive2://tester@${host}:${port}/default`, '--table', 't']),
        /refused the login: Error validating/,
      ),
    );
    const dropping = createServer((socket) => {
      relayTo(spark.port)(socket);
      socket.on('data', (bytes) => bytes.includes('DESCRIBE') && socket.destroy());
    });
    await serving(dropping, (port) =>
      assertRefused(
        start(['audit', `hive2://tester@${host}:${port}/default`, '--table', 't']),
        /connection .* was lost/,
      ),
    );
  });

  it('stops the query on the server on an interrupt', async () => {
    const before = spark.log().length;
    const hasLogged = (pattern) => () => pattern.test(spark.log().slice(before));
    const running = start(['audit', spark.url, ...slow]);
    await until(hasLogged(/COUNT\(\*\)[^]*Starting task/));
    running.child.kill('SIGINT');
    assert.equal((await running).signal, 'SIGINT');
    await until(hasLogged(/TaskKilled/));
  });
});
