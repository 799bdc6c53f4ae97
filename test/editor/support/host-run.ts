import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { launchChromium } from './chromium';
import { startCodeServer } from './code-server';
import { projectRoot } from './workspace';

const workbenchChatter = /^Creation of|builtin extensions|a socket|connection token|grace time|Service Worker/;

/** The extension host loads CommonJS, so a module that exports `run` is bundled first. Returns the bundle's path. */
export function bundleForHost(entry, name) {
  const outfile = join(projectRoot, 'build', `${name}.cjs`);
  buildSync({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: 'node',
    external: ['vscode', 'mocha'],
    sourcemap: 'inline',
  });
  return outfile;
}

/** Runs a bundle inside code-server's extension host, beside the built extension. Resolves to its exit code. */
export async function runInCodeServer(bundle, workspace, log = console.log) {
  const server = await startCodeServer();
  let browser;
  try {
    browser = await launchChromium();
    const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
    const remote = (path) => `vscode-remote://${new URL(server.url).host}${path}`;
    const payload = JSON.stringify([
      ['extensionDevelopmentPath', remote(projectRoot)],
      ['extensionTestsPath', remote(bundle)],
    ]);
    return await new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error('The extension host did not finish in 15 minutes.')), 15 * 60_000).unref();
      page.on('crash', () => reject(new Error('The browser crashed.')));
      Promise.all([
        page.exposeFunction('codeAutomationExit', resolve),
        page.exposeFunction(
          'codeAutomationLog',
          (_type, args) => workbenchChatter.test(args[0]) || log(args.join(' ')),
        ),
      ])
        .then(() => page.goto(`${server.url}/?${new URLSearchParams({ folder: workspace, payload })}`))
        .catch(reject);
    });
  } finally {
    await browser?.close();
    await server.stop();
  }
}
