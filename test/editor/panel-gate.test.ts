import assert from 'node:assert/strict';
import { runCli } from '../unit/cli/run-cli';
import { drivePanel, eventually } from './panel-driver';
import { maskedTable, shopsTable } from './panel-tables';
import { openEditor } from './support/editor';

describe('the gate in the panel', () => {
  let editor, panel;
  before(async () => {
    editor = await openEditor({ files: { 'shops.csv': shopsTable, 'masked.csv': maskedTable } });
    panel = drivePanel(editor);
  });
  after(() => editor?.close());

  const gate = () => runCli(editor.workspace, ['check']).status;
  async function dismissFirst() {
    await panel.find('.sentence button').first().click();
    await panel.press('Dismiss');
    await panel.shows('.detail', /Restore/);
  }

  it('shows an outage and lost truths, which fail until both are dismissed', async () => {
    await panel.audit('shops.csv');
    await panel.shows('.findings', /30 < day ≤ 33[^]*no y_true[^]*region = north/);
    for (const theme of ['light', 'dark']) {
      await editor.setTheme(theme);
      await editor.screenshot(`outage and lost truths ${theme}`);
    }
    await dismissFirst();
    assert.equal(gate(), 1);
    await dismissFirst();
    assert.equal(gate(), 0);
  });

  it('shows what fails only without the wild rows, and dismisses that too', async () => {
    await panel.audit('masked.csv');
    await dismissFirst();
    await panel.shows('.banner.gate', /Without \d+ rows with a wild value: .*site = A/);
    await editor.screenshot('hidden by wild values');
    assert.equal(gate(), 1);
    await panel.find('.banner.gate button').click();
    await panel.find('.banner.gate').waitFor({ state: 'detached' });
    await eventually(() => assert.equal(gate(), 0));
  });
});
