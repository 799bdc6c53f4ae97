import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { condaEnvironment } from '../../support/conda';
import '../../support/exit-on-signals';

export const quietSettings = {
  'workbench.startupEditor': 'none',
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'git.enabled': false,
};

/** Serves the real workbench from a fresh profile. The version is pinned because the test hooks are internals. */
export async function startCodeServer({ vsix = undefined, settings = {}, restricted = false } = {}) {
  const prefix = condaEnvironment('code-server-4.114.0', ['code-server=4.114.0']);
  const profile = mkdtempSync(join(tmpdir(), 'blindspot-profile-'));
  mkdirSync(join(profile, 'data/User'), { recursive: true });
  writeFileSync(join(profile, 'data/User/settings.json'), JSON.stringify({ ...quietSettings, ...settings }));
  // The `code-server` wrapper would take the Node on PATH, not its own.
  const node = join(prefix, 'bin/node');
  const common = [
    join(prefix, 'share/code-server/out/node/entry.js'),
    ...['--config', join(profile, 'config.yaml')],
    ...['--user-data-dir', join(profile, 'data')],
    ...['--extensions-dir', join(profile, 'extensions')],
  ];
  const env = { ...process.env, NODE_OPTIONS: '', EXTENSIONS_GALLERY: '{}', XDG_DATA_HOME: join(profile, 'xdg') };
  if (vsix) execFileSync(node, [...common, '--install-extension', vsix], { env });

  const off = [
    'telemetry',
    'update-check',
    'getting-started-override',
    'proxy',
    ...(restricted ? [] : ['workspace-trust']),
  ];
  const flags = [
    '--bind-addr=127.0.0.1:0',
    '--auth=none',
    '--ignore-last-opened',
    ...off.map((name) => `--disable-${name}`),
  ];
  const server = spawn(node, [...common, ...flags], { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const exited = once(server, 'exit');
  const kill = () => server.exitCode === null && server.signalCode === null && process.kill(-server.pid, 'SIGKILL');
  process.once('exit', kill);

  let log = '';
  const url = await new Promise((resolve, reject) => {
    const read = (chunk) => {
      log += chunk;
      const [, address] = /listening on (http:\/\/[\d.:]+)/.exec(log) ?? [];
      if (address) resolve(address);
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    exited.then(() => reject(new Error(`code-server stopped:\n${log}`)));
  });
  return {
    url,
    profile,
    async stop() {
      process.off('exit', kill);
      kill();
      await exited;
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
