import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeConditions } from '../../src/model/notation';
import { openEditor } from './support/editor';
import { predictionsCsv, weakInEast, weakInSouth } from './support/predictions';

const lines = predictionsCsv(weakInSouth).trim().split('\n');
const columnsOf = (...kept) => lines.map((line) => kept.map((at) => line.split(',')[at]).join(',')).join('\n');
const pin = { conditions: [{ column: 'region', in: ['south'] }], metric: 'recall', limit: 0.9 };

const files = {
  'no-truth.csv': columnsOf(0, 1, 3),
  'truth.csv': columnsOf(2),
  'pinned.csv': predictionsCsv(weakInSouth),
  'blindspot.json': JSON.stringify({ version: 1, files: { 'pinned.csv': { pins: [pin] } } }),
  'live.csv': predictionsCsv(weakInSouth),
  'new.csv': predictionsCsv(weakInSouth),
  'old.csv': predictionsCsv(weakInEast),
  'unclear.csv': predictionsCsv(weakInSouth, { header: 'first,second' }),
  'empty.csv': '',
  'first/p.csv': predictionsCsv(weakInSouth),
  'second/p.csv': predictionsCsv(weakInEast),
  'second/train.py': 'df.to_csv("p.csv")',
  'second/blindspot.json': JSON.stringify({ version: 1, files: { 'p.csv': { metric: 'fpr' } } }),
};

describe('the packaged extension, by mouse and keyboard', () => {
  let editor;
  before(async () => (editor = await openEditor({ files })));
  after(() => editor?.close());
  afterEach(async function () {
    if (this.currentTest.state === 'failed') await editor.screenshot(`failed ${this.currentTest.title}`);
    await editor.page.keyboard.press('Escape');
    await editor.palette('View: Close All Editors');
    await editor.page.locator('.editor-group-container.empty').waitFor();
  });

  const saved = (name) => JSON.parse(readFileSync(join(editor.workspace, 'blindspot.json'), 'utf8')).files[name];
  const shows = (text) => editor.panel.getByText(text).filter({ visible: true }).first().waitFor();

  it('audits a file on a right-click, follows it, and comes back after a reload', async () => {
    await editor.rightClick('live.csv');
    await shows('south');
    writeFileSync(
      join(editor.workspace, 'live.csv'),
      predictionsCsv(({ region }) => region === 'west'),
    );
    await shows('west');
    await editor.screenshot('refreshed');
    await editor.reload();
    await shows('west');
  });

  it("audits from an editor's tab, and marks the header line", async () => {
    await editor.openFile('old.csv');
    await editor.chooseFromMenu(editor.page.getByRole('tab', { name: 'old.csv' }), 'Audit Predictions');
    await shows('east');
    await editor.page.locator('.squiggly-warning').first().waitFor();
    await editor.screenshot('header-line');
  });

  it('asks about unclear roles and saves the answer', async () => {
    await editor.rightClick('unclear.csv');
    await editor.page.locator('.quick-input-title', { hasText: 'unclear.csv' }).waitFor();
    await editor.screenshot('question');
    await editor.pick('second');
    await shows('south');
    assert.deepEqual(saved('unclear.csv'), { prediction: 'second' });
  });

  it('takes the truth from a second file, and names no flag', async () => {
    await editor.rightClick('no-truth.csv');
    await shows(/no truth.*“Second file”/);
    await editor.page.keyboard.press('Escape');
    await editor.panel.getByText('Change the settings').click();
    const field = editor.panel.getByRole('textbox', { name: 'Second file' });
    await field.fill('truth.csv');
    await field.press('Enter');
    await editor.panel.locator('.audited', { hasText: 'y_pred against y_true' }).waitFor();
    assert.deepEqual(saved('no-truth.csv'), { join: 'truth.csv' });
  });

  it('judges a pin on its own metric, as the gate does', async () => {
    await editor.rightClick('pinned.csv');
    await shows(/past its limit: Recall is 2\d.*against a limit of 90%/);
    await editor.palette('View: Focus Problems');
    await editor.page.locator('.markers-panel .monaco-list-row', { hasText: 'past its limit' }).waitFor();
    await editor.palette('View: Toggle Panel Visibility');
  });

  it('says in one message what is wrong with an empty file', async () => {
    await editor.rightClick('empty.csv');
    await shows(/empty\.csv.* is empty/);
    assert.doesNotMatch(await editor.panel.locator('body').innerText(), /\bat .*:\d+:\d+/);
  });

  it('compares two selected files, and exports the result', async () => {
    await editor.explorerItem('old.csv').click();
    // Opening the file resets the Explorer's selection, so that must be over first.
    await editor.page.locator('.view-line', { hasText: 'y_pred' }).waitFor();
    await editor.explorerItem('new.csv').click({ modifiers: ['ControlOrMeta'] });
    await editor.rightClick('new.csv', 'Compare Models');
    await editor.pick('new.csv');
    await shows(/baseline/i);
    await shows('south');
    assert.equal(saved('new.csv').baselineFile, 'old.csv');
    await editor.screenshot('compare');

    await editor.palette('Blindspot: Export Report');
    await editor.page.locator('.quick-input-title', { hasText: 'Export Report' }).waitFor();
    await editor.pick('Interactive HTML');
    await editor.page
      .locator('.quick-input-list', { hasText: 'loans.csv' })
      .or(editor.page.locator('.quick-input-list', { hasText: '..' }))
      .waitFor();
    await editor.page.locator('.quick-input-action').getByRole('button', { name: 'OK' }).click();
    await editor.page.getByText('Saved new-audit.html').first().waitFor();
    const html = readFileSync(join(editor.workspace, 'new-audit.html'), 'utf8');
    const { audit } = JSON.parse(/id="report">(.*?)<\/script>/s.exec(html)[1]);
    assert.ok(audit.comparison);
    assert.equal(describeConditions(audit.findings[0].conditions), 'region = south');
  });

  it('offers a file of other rows as a reference', async () => {
    const lines = readFileSync(join(editor.workspace, 'old.csv'), 'utf8').split('\n');
    writeFileSync(join(editor.workspace, 'old.csv'), lines.slice(0, -100).join('\n'));
    await editor.explorerItem('old.csv').click();
    await editor.page.locator('.view-line', { hasText: 'y_pred' }).waitFor();
    await editor.explorerItem('new.csv').click({ modifiers: ['ControlOrMeta'] });
    await editor.rightClick('new.csv', 'Compare Models');
    await editor.pick('new.csv');
    await editor.page.getByRole('button', { name: 'Use as Reference' }).click();
    await shows(/rose from [^]* where region = south/);
    assert.deepEqual([saved('new.csv').reference, saved('new.csv').baselineFile], ['old.csv', undefined]);
  });

  it('opens the sample from the palette, with its marks in view', async () => {
    await editor.palette('Blindspot: Audit Sample');
    await shows(/elsewhere/i);
    await editor.page.locator('.codelens-decoration a', { hasText: 'Blindspot' }).waitFor();
    await editor.screenshot('sample');
  });

  it('compares two columns', async () => {
    await editor.rightClick('loans.csv');
    await shows(/elsewhere/i);
    await editor.palette('Blindspot: Compare Models');
    await editor.page.locator('.quick-input-title', { hasText: 'Compare Models' }).waitFor();
    await editor.pick('predicted_v1');
    await shows(/baseline/i);
    assert.equal(saved('loans.csv').baseline, 'predicted_v1');
  });

  it("uses each folder's own files and blindspot.json in a multi-root workspace", async () => {
    const folders = ['first', 'second'].map((path) => ({ path }));
    writeFileSync(join(editor.workspace, 'both.code-workspace'), JSON.stringify({ folders }));
    await editor.openWorkspace('both.code-workspace');
    await editor.openFile('train.py');
    await editor.page.locator('.codelens-decoration a', { hasText: /1 finding · False.positive rate/ }).click();
    await shows('east');
  });
});
