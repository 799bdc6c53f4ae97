import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { drivePanel } from './panel-driver';
import { launchChromium } from './support/chromium';
import { createWorkspace, projectRoot } from './support/workspace';

describe('the panel as an HTML report', () => {
  let browser, folder;
  before(async () => {
    folder = createWorkspace();
    browser = await launchChromium();
  });
  after(async () => {
    await browser?.close();
    rmSync(dirname(folder), { recursive: true, force: true });
  });

  async function openReport(colorScheme, command, ...options) {
    const report = join(folder, `${command}-${colorScheme}.html`);
    const args = [
      join(projectRoot, 'dist/cli.js'),
      command,
      'loans.csv',
      ...options,
      '--format',
      'html',
      '--out',
      report,
    ];
    execFileSync(process.execPath, args, { cwd: folder, stdio: 'pipe' });
    const page = await browser.newPage({ colorScheme, viewport: { width: 800, height: 900 } });
    await page.goto(pathToFileURL(report).href);
    return drivePanel({ panel: page });
  }

  for (const scheme of ['light', 'dark']) {
    it(`explains its findings in a ${scheme} browser, with no control that needs the table`, async () => {
      const panel = await openReport(scheme, 'audit', '--protected', 'sex');
      const tabs = await panel.find('[role=tab]').allInnerTexts();
      assert.deepEqual(
        tabs.map((tab) => tab.replace(/\s*\d+$/, '')),
        ['Findings', 'Subgroups', 'Hierarchies', 'Named groups'],
      );
      assert.match(await panel.find('body').getAttribute('class'), new RegExp(scheme));
      for (const view of ['Subgroups', 'Hierarchies', 'Named groups', 'Findings']) {
        await panel.open(view);
        assert.deepEqual(await panel.violations(), [], view);
      }
      await panel.find('.sentence button', { hasText: 'freelance' }).click();
      await panel.press('pandas');
      await panel.shows('.detail pre', /freelance/);
      await panel.shows('.detail', /What each condition adds[^]*Confusion matrix[^]*Heat map/);
      assert.doesNotMatch(await panel.text('body'), /Audit inside|Dismiss|Export report|worst first/);
      assert.equal(await panel.find('vscode-dropdown, input[type=range]').count(), 0);
      assert.deepEqual(await panel.violations(), []);
    });
  }

  it('lists a dismissed finding apart', async () => {
    const conditions = [
      { column: 'employment', in: ['freelance'] },
      { column: 'amount', gt: 15_000 },
    ];
    const files = { 'loans.csv': { dismissed: [{ conditions, metric: 'error' }] } };
    writeFileSync(join(folder, 'blindspot.json'), JSON.stringify({ version: 1, files }));
    const panel = await openReport('light', 'audit');
    assert.doesNotMatch(await panel.text('.findings'), /freelance/);
    await panel.find('[data-section=dismissed] h2 button').click();
    await panel.shows('[data-section=dismissed] .finding', /freelance[^]*Dismissed/);
  });

  it('opens on the rules where it holds nothing else', async () => {
    const panel = await openReport('light', 'rules');
    await panel.shows('.rules-list', /the model predicts/);
    assert.deepEqual(await panel.find('[role=tab]').allInnerTexts(), ['Rules']);
  });
});
