import assert from 'node:assert/strict';
import { openEditor } from './support/editor';
import { notebookJson, predictionsCsv, weakInEast, weakInSouth } from './support/predictions';

describe("the sample's notebook, in Restricted Mode and with no command run", () => {
  let editor;
  let page;
  before(async () => {
    const settings = { 'security.workspace.trust.startupPrompt': 'never', 'security.workspace.trust.banner': 'never' };
    editor = await openEditor({ restricted: true, settings, viewport: { width: 1500, height: 1400 } });
    ({ page } = editor);
    await page.getByText('Restricted Mode').first().waitFor();
    await editor.openFile('loans.ipynb');
  });
  after(() => editor?.close());
  afterEach(async function () {
    if (this.currentTest.state === 'failed') await editor.screenshot(`failed ${this.currentTest.title}`);
  });

  const lens = () => page.locator('.codelens-decoration a', { hasText: 'Blindspot' });
  const markedLine = () => page.locator('.view-line', { hasText: 'loans.to_csv' });

  const entries = () => page.locator('.action-widget .monaco-list-row', { hasText: /Finding|Insert/ });

  async function openQuickFixes() {
    await markedLine().getByText('"loans.csv"').click();
    await page.keyboard.press('ControlOrMeta+.');
    await entries().first().waitFor();
  }

  async function quickFix(choice) {
    await openQuickFixes();
    // The widget ignores the mouse until it has moved.
    const { x, y } = await entries().first().boundingBox();
    await page.mouse.move(x + 40, y + 8, { steps: 3 });
    await entries().first().click();
    await page.locator('.quick-input-title', { hasText: 'Finding' }).waitFor();
    await editor.screenshot('quick-fix-choices');
    await editor.pick(choice);
  }

  it('shows the squiggle, the lens and the Problems entry', async () => {
    await page.locator('.squiggly-warning').first().waitFor();
    assert.match(await lens().innerText(), /3 faults, \d hard groups? · Error rate/);
    await editor.palette('View: Toggle Problems');
    await page
      .locator('.markers-panel')
      .getByText(/The model over-predicts actual = 1 where .* A correction here would save/)
      .first()
      .waitFor();
    await page
      .locator('.markers-panel .monaco-list-row:has(.codicon-info)', { hasText: 'Hard rows' })
      .first()
      .waitFor();
    await editor.screenshot('notebook');
    await editor.palette('View: Toggle Problems');
  });

  it("gives a column's worst and best ranges on hover", async () => {
    await page.locator('.view-line').getByText('"income"').hover();
    await page
      .locator('.monaco-hover')
      .getByText(/Worst: \d+% where .*income/)
      .waitFor();
    await editor.screenshot('hover');
  });

  for (const theme of ['light', 'dark'])
    it(`has one quick fix for each finding, and few links in the hover, in the ${theme} theme`, async () => {
      await editor.setTheme(theme);
      await page.locator(`.monaco-workbench.${theme === 'light' ? 'vs' : 'vs-dark'}`).waitFor();
      await markedLine().getByText('"loans.csv"').hover();
      const hover = page.locator('.monaco-hover:visible', { hasText: 'finding 1' });
      await hover.waitFor();
      await editor.screenshot(`marks-hover-${theme}`);
      const links = (await hover.innerText()).match(/loans\.ipynb/g);
      assert.ok(links.length >= 3 && links.length <= 6, `${links.length} links`);
      await openQuickFixes();
      await editor.screenshot(`quick-fixes-${theme}`);
      const titles = await entries().allInnerTexts();
      assert.deepEqual(
        titles.map((title) => /\d+/.exec(title)[0]),
        ['1', '2', '3', '4', '5'],
      );
      await page.keyboard.press('Escape');
    });

  it('inserts a cell that selects the rows', async () => {
    await quickFix('Insert a cell that selects');
    await page.locator('.view-line', { hasText: /#\sThe\smodel\sover-predicts/ }).waitFor();
    await page.locator('.view-line', { hasText: /^#.{0,80}329\srows/ }).waitFor();
    await editor.screenshot('inserted-cell');
  });

  it('dismisses a finding', async () => {
    await quickFix('Dismiss');
    await lens().filter({ hasText: '1 dismissed' }).waitFor();
  });

  it('opens a finding beside the code, and jumps back', async () => {
    await quickFix('Open finding');
    const back = editor.panel.getByTitle('Show in code').first();
    await back.waitFor();
    await editor.screenshot('beside');
    await back.click();
    await page.locator('.monaco-editor.focused', { hasText: 'loans.to_csv' }).waitFor();
  });
});

describe('a notebook of several models, beside an agent', () => {
  let editor;
  let page;
  const cells = ['for name, model in models.items():\n    scored(model).to_csv(f"preds_{name}.csv")'];
  // Stands for a chat extension: it calls the tool, and shows what came back.
  const agent = {
    'agent/package.json': JSON.stringify({
      ...{ name: 'agent', publisher: 'test', version: '1.0.0', engines: { vscode: '^1.99.0' }, main: 'main.js' },
      contributes: { commands: [{ command: 'agent.call', title: 'Call the tool' }] },
    }),
    'agent/main.js': `const { commands, lm, window } = require('vscode');
      exports.activate = () => commands.registerCommand('agent.call', () => void lm
        .invokeTool('blindspot_audit', { input: { file: 'preds_forest.csv', baselineFile: 'preds_linear.csv' } })
        .then(({ content }) => JSON.parse(content[0].value).findings[0].subgroup, () => 'nothing')
        .then((text) => window.showInformationMessage('The agent got ' + text)));`,
  };
  before(async () => {
    const files = {
      ...agent,
      'models.ipynb': notebookJson(cells),
      'preds_forest.csv': predictionsCsv(weakInSouth),
      'preds_linear.csv': predictionsCsv(weakInEast),
      'preds_boosted.csv': predictionsCsv(() => false),
    };
    editor = await openEditor({ files });
    ({ page } = editor);
    const address = new URL(page.url());
    const extension = `vscode-remote://${address.host}${editor.workspace}/agent`;
    address.searchParams.set('payload', JSON.stringify([['extensionDevelopmentPath', extension]]));
    await page.goto(String(address));
    await editor.ready();
  });
  after(() => editor?.close());

  it("shows each model's lens within the cell", async () => {
    await editor.openFile('models.ipynb');
    const lenses = page.locator('.codelens-decoration a', { hasText: 'preds_' });
    await lenses.nth(2).waitFor();
    await editor.screenshot('loop-lenses');
    const { x, width } = await lenses.nth(2).boundingBox();
    assert.ok(x + width < page.viewportSize().width);
  });

  it('asks before the tool runs, and says where its result goes', async () => {
    for (const [button, got] of Object.entries({ Cancel: 'nothing', Yes: 'region = south' })) {
      await editor.palette('Call the tool');
      const dialog = page.locator('.monaco-dialog-box');
      await dialog
        .getByText(/read preds_forest.csv and preds_linear.csv. The result goes to your chat model/)
        .waitFor();
      await editor.screenshot('tool-confirmation');
      await dialog.getByRole('button', { name: button }).click();
      await page.locator('.notifications-toasts').getByText(`The agent got ${got}`).waitFor();
    }
  });
});
