// What the extension costs in the real workbench.
import { execSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { openEditor } from '../test/editor/support/editor';
import { bundleForHost, runInCodeServer } from '../test/editor/support/host-run';
import { createWorkspace, projectRoot, sampleFolder } from '../test/editor/support/workspace';
import { referencePath } from '../test/support/reference-data';
import { syntheticFile } from './synthetic';

const adult = referencePath('predictions/adult.csv');
const table = existsSync(adult) ? adult : join(sampleFolder, 'loans.csv');
const tableName = existsSync(adult) ? 'adult.csv' : 'the sample';

async function insideTheHost() {
  const large = await syntheticFile({ rows: 1e6 });
  const workspace = createWorkspace({ 'table.csv': { copy: table }, 'large.csv': { copy: large } });
  const figures = {};
  const read = (line) =>
    line.startsWith('figure ') ? Object.assign(figures, JSON.parse(line.slice('figure '.length))) : console.error(line);
  try {
    const code = await runInCodeServer(
      bundleForHost(join(import.meta.dirname, 'editor-host.ts'), 'host-bench'),
      workspace,
      read,
    );
    if (code !== 0)
      throw new Error(`The measurements inside the extension host failed after ${JSON.stringify(figures)}.`);
  } finally {
    rmSync(dirname(workspace), { recursive: true });
  }
  return figures;
}

/** From the click on the menu item. The first also activates the extension and starts the webview's service worker. */
async function rightClickToFindings() {
  const names = ['first', 'second', 'third'];
  const editor = await openEditor({ files: Object.fromEntries(names.map((name) => [`${name}.csv`, { copy: table }])) });
  const figures = {};
  try {
    for (const name of names) {
      await editor.page.waitForTimeout(2000);
      await editor.rightClick(`${name}.csv`);
      const start = performance.now();
      const finding = editor.panel.locator('.finding').first();
      // Playwright's own waiting looks only every half second.
      while (!(await finding.isVisible())) {
        if (performance.now() - start > 60_000) throw new Error('No finding came on screen.');
        await editor.page.waitForTimeout(20);
      }
      figures[`right-click to findings on ${tableName}, ${name} file`] = performance.now() - start;
      await editor.palette('View: Close All Editors');
    }
  } finally {
    await editor.close();
  }
  return figures;
}

export async function benchEditor() {
  console.log('\nEditor');
  execSync('npm run package', { cwd: projectRoot });
  for (const measure of [insideTheHost, rightClickToFindings]) {
    for (const [name, milliseconds] of Object.entries(await measure()))
      console.log(`${milliseconds.toFixed(1).padStart(8)} ms  ${name}`);
  }
}
