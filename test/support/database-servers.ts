import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { postgresTools, sparkTools } from './conda';
import './exit-on-signals';

export const host = '127.0.0.1';

const nobody = { uid: 65534, gid: 65534 };

/** A port that this process has just opened and closed. */
export async function freePort() {
  const server = createServer().listen(0, host);
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Handles a socket by passing its bytes on to a server, and back. */
export const relayTo = (port) => (socket) => {
  const upstream = connect(port, host);
  for (const [from, to] of [
    [socket, upstream],
    [upstream, socket],
  ])
    from
      .on('error', () => undefined)
      .on('close', () => to.destroy())
      .pipe(to);
};

/** Handles a socket as a Thrift server does that does not know the user. */
export const sparkRefusal = (socket) =>
  socket.on('error', () => undefined).once('data', () => socket.end('\x03\0\0\0\x1aError validating the login'));

/** A certificate for the loopback address that signs itself. */
export function certificateIn(folder) {
  const [cert, key] = ['server.crt', 'server.key'].map((name) => join(folder, name));
  const subject = ['-subj', '/CN=blindspot-test', '-addext', `subjectAltName=IP:${host}`];
  const request = ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-days', '2', '-keyout', key, '-out', cert];
  execFileSync(join(postgresTools(), 'bin', 'openssl'), [...request, ...subject], { stdio: 'ignore' });
  return { cert, key };
}

/** Starts a server in a process group of its own, and waits until its log says `ready`. */
async function serve(folder, command, args, options, ready) {
  const log = join(folder, 'server.log');
  const output = openSync(log, 'w');
  const child = spawn(command, args, { ...options, cwd: folder, detached: true, stdio: ['ignore', output, output] });
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  const signal = (name) => isRunning() && process.kill(-child.pid, name);
  const kill = () => {
    signal('SIGKILL');
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  process.on('exit', kill);
  while (!ready.test(readFileSync(log, 'utf8'))) {
    if (!isRunning()) throw new Error(`${command} did not start:\n${readFileSync(log, 'utf8').slice(-3000)}`);
    await sleep(200);
  }
  child.unref();
  return async (name) => {
    child.ref();
    if (signal(name)) await once(child, 'exit');
    process.off('exit', kill);
    kill();
  };
}

/** `owner` needs no password, and `reader` needs `password`. It offers TLS with the certificate `cert`. */
export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), 'blindspot-postgres-'));
  const [prefix, user] = [postgresTools(), process.getuid() === 0 ? nobody : {}];
  const { cert, key } = certificateIn(folder);
  chmodSync(key, 0o600);
  if (user.uid) for (const path of [folder, key]) chownSync(path, user.uid, user.gid);
  const [data, port, password] = [join(folder, 'data'), await freePort(), "s3cret'pa55"];
  const setup = ['-D', data, '-U', 'owner', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync'];
  execFileSync(join(prefix, 'bin', 'initdb'), setup, { ...user, cwd: folder, stdio: 'pipe' });
  writeFileSync(join(data, 'pg_hba.conf'), `host all owner ${host}/32 trust\nhost all all ${host}/32 scram-sha-256\n`);
  const settings = {
    ...{ listen_addresses: host, port, unix_socket_directories: '', fsync: 'off' },
    ...{ ssl: 'on', ssl_cert_file: cert, ssl_key_file: key },
  };
  const args = ['-D', data, ...Object.entries(settings).flatMap(([name, value]) => ['-c', `${name}=${value}`])];
  const stop = await serve(folder, join(prefix, 'bin', 'postgres'), args, user, /ready to accept connections/);
  const run = (sql) =>
    execFileSync(
      join(prefix, 'bin', 'psql'),
      ['-h', host, '-p', String(port), '-U', 'owner', '-d', 'postgres', '-XAtq', '-v', 'ON_ERROR_STOP=1'],
      { input: sql, encoding: 'utf8', maxBuffer: Infinity },
    ).trim();
  run(`CREATE ROLE reader LOGIN PASSWORD '${password.replaceAll("'", "''")}' IN ROLE pg_read_all_data`);
  return { url: `postgresql://owner@${host}:${port}/postgres`, port, password, cert, run, stop: () => stop('SIGQUIT') };
}

export function sparkEnvironment() {
  const prefix = sparkTools();
  return {
    ...process.env,
    JAVA_HOME: join(prefix, 'lib', 'jvm'),
    SPARK_HOME: join(prefix, 'lib', 'python3.12', 'site-packages', 'pyspark'),
    PYSPARK_PYTHON: join(prefix, 'bin', 'python'),
    SPARK_SCALA_VERSION: '2.13',
    SPARK_LOCAL_IP: host,
  };
}

/** A Thrift server with two executors, each a process of its own. */
export async function startSpark(more = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'blindspot-spark-'));
  const [env, port] = [{ ...sparkEnvironment(), SPARK_WORKER_DIR: folder }, await freePort()];
  const settings = {
    'spark.ui.enabled': false,
    'spark.driver.host': host,
    'spark.local.dir': folder,
    'spark.sql.shuffle.partitions': 2,
    ...more,
  };
  const args = [
    ...['--master', 'local-cluster[2,1,1024]'],
    ...Object.entries(settings).flatMap(([name, value]) => ['--conf', `${name}=${value}`]),
    ...['--class', 'org.apache.spark.sql.hive.thriftserver.HiveThriftServer2', 'spark-internal'],
    ...['--hiveconf', `hive.server2.thrift.bind.host=${host}`, '--hiveconf', `hive.server2.thrift.port=${port}`],
  ];
  const command = join(env.SPARK_HOME, 'bin', 'spark-submit');
  const stop = await serve(folder, command, args, { env }, /Starting ThriftBinaryCLIService on port/);
  const log = () => readFileSync(join(folder, 'server.log'), 'utf8');
  return { url: `hive2://tester@${host}:${port}/default`, port, log, stop: () => stop('SIGKILL') };
}
