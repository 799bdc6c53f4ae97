import assert from 'node:assert/strict';
import { openEditor } from './support/editor';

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

  async function quickFix(title) {
    await markedLine().getByText('"loans.csv"').click();
    await page.keyboard.press('ControlOrMeta+.');
    const row = page.locator('.action-widget .monaco-list-row', { hasText: title }).first();
    await row.waitFor();
    await editor.screenshot('quick-fixes');
    // The widget ignores the mouse until it has moved.
    const { x, y } = await row.boundingBox();
    await page.mouse.move(x + 40, y + 8, { steps: 3 });
    await row.click();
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

  it('inserts a cell that selects the rows', async () => {
    await quickFix('Insert a cell that selects');
    await page.locator('.view-line', { hasText: /#\sThe\smodel\sover-predicts/ }).waitFor();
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
