import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { downloadAndUnzipVSCode, runTests } from '@vscode/test-electron';
import { quietSettings } from '../support/code-server';
import { bundleForHost, runInCodeServer } from '../support/host-run';
import { createWorkspace, projectRoot } from '../support/workspace';

const wanted = process.env.BLINDSPOT_EDITOR;
if (wanted && !['desktop', 'code-server'].includes(wanted))
  throw new Error('BLINDSPOT_EDITOR is desktop or code-server.');

/** Undefined where code-server is to be used. */
async function desktopExecutable() {
  if (wanted === 'code-server') return undefined;
  try {
    const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
    if (!hasDisplay) throw new Error('there is no display');
    return await downloadAndUnzipVSCode();
  } catch (error) {
    if (wanted === 'desktop') throw error;
    console.log(
      `Desktop VS Code cannot be used (${error.message || error.code}). Running the same suite in code-server.`,
    );
    return undefined;
  }
}

function runOnDesktop(vscodeExecutablePath, bundle, workspace) {
  const profile = join(dirname(workspace), 'profile');
  mkdirSync(join(profile, 'User'), { recursive: true });
  writeFileSync(join(profile, 'User/settings.json'), JSON.stringify(quietSettings));
  const launchArgs = [workspace, `--user-data-dir=${profile}`, '--disable-extensions'];
  return runTests({
    vscodeExecutablePath,
    extensionDevelopmentPath: projectRoot,
    extensionTestsPath: bundle,
    launchArgs,
  });
}

const bundle = bundleForHost(join(import.meta.dirname, 'suite.ts'), 'host-suite');
const executable = await desktopExecutable();
const workspace = createWorkspace();
try {
  process.exitCode = await (executable
    ? runOnDesktop(executable, bundle, workspace)
    : runInCodeServer(bundle, workspace));
} finally {
  rmSync(dirname(workspace), { recursive: true, force: true, maxRetries: 5 });
}
