import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatCount, formatShare } from '../../src/present/numbers';
import { drivePanel, eventually } from './panel-driver';
import { agesTable, sitesTable } from './panel-tables';
import { openEditor } from './support/editor';

const cellsOf = (table) =>
  table
    .replaceAll('"', '')
    .trim()
    .split('\n')
    .map((line) => line.split(','));
const tableFrom = (lines) => `${lines.join('\n')}\n`;

const ages = agesTable(20_000);
const [header, ...lines] = cellsOf(ages);
const people = lines.map((cells) => Object.fromEntries(header.map((name, at) => [name, cells[at]])));
const errorRate = (rows) => rows.filter((row) => row.y_true !== row.y_pred).length / rows.length;

const sites = cellsOf(sitesTable({ A: 0.6 }));
const keyed = tableFrom(sites.map((cells, row) => [row === 0 ? 'id' : `k${row}`, ...cells]));
const typed = tableFrom(
  sites.map((cells, row) => [
    ...cells,
    ...(row === 0
      ? ['order_date', 'split', 'y_score']
      : [40_000 + (row % 900), row % 3 ? 'test' : 'train', cells[3] * 0.6 + (row % 7) / 20]),
  ]),
);
const entries = {
  'train.csv': { test: 'held-out.csv' },
  'keyed.csv': { baselineFile: 'keyed-old.csv', on: 'id' },
};

describe('scopes and choices in the panel', function () {
  this.timeout(300_000);
  let editor, panel;

  before(async () => {
    editor = await openEditor({
      files: {
        'ages.csv': ages,
        'blindspot.json': JSON.stringify({ version: 1, files: entries }, null, 2),
        'held-out.csv': tableFrom([header, ...lines.slice(0, 1000)]),
        'keyed-old.csv': keyed,
        'keyed.csv': keyed,
        'sites.csv': tableFrom(sites),
        'train.csv': tableFrom([header, ...lines.slice(1000, 4000)]),
        'typed.csv': typed,
      },
      settings: { 'workbench.reduceMotion': 'on', 'files.autoSave': 'off' },
    });
    panel = drivePanel(editor);
    await panel.openNotebook();
  });
  afterEach(async function () {
    if (this.currentTest.state === 'failed') await editor.screenshot(`failed ${this.currentTest.title}`);
  });
  after(() => editor?.close());

  const inWorkspace = (name) => join(editor.workspace, name);
  const settingsText = () => readFileSync(inWorkspace('blindspot.json'), 'utf8');
  const saved = (file) => JSON.parse(settingsText()).files[file] ?? {};
  const auditsRows = (rows) => panel.shows('.audited', new RegExp(`on ${formatCount(rows.length)} rows`));
  const offered = (label) => panel.role('combobox', label).locator('vscode-option').allTextContents();
  async function openFinding(text) {
    await panel.find('.findings .sentence button', { hasText: text }).first().click();
    await panel.settled();
  }
  function editEntry(file, change) {
    const content = JSON.parse(settingsText());
    change((content.files[file] ??= {}));
    writeFileSync(inWorkspace('blindspot.json'), JSON.stringify(content, null, 2));
  }

  describe('inside a subgroup', () => {
    const young = people.filter(({ age }) => age <= 22);
    const worst = young.filter(({ age, region }) => age === '22' && region === 'north');

    before(async () => {
      editEntry(
        'ages.csv',
        (entry) => (entry.pins = [{ conditions: [{ column: 'shift', in: ['day'] }], limit: 0.25 }]),
      );
      await panel.audit('ages.csv');
      await openFinding('age ≤ 22');
      await panel.press('Audit inside');
      await auditsRows(young);
    });

    it('measures pins and mines rules on its rows alone', async () => {
      const pinned = young.filter(({ shift }) => shift === 'day');
      await panel.shows('[data-section=pins] tbody', new RegExp(`${formatCount(pinned.length)} rows`));
      assert.ok(errorRate(pinned) > 0.25, 'past the limit, which is about all rows');
      assert.equal(await panel.find('.banner.gate').count(), 0);
      await editor.screenshot('pins inside');
      await panel.open('Rules');
      await panel.shows('.rules-overview', new RegExp(`Mined on all ${formatCount(young.length)} rows`));
      await auditsRows(young);
      await panel.open('Findings');
    });

    it('pins a single value with both of its bounds', async () => {
      await openFinding('age = 22');
      await panel.press('Pin');
      await panel.shows('.detail', /Unpin/);
      const onAge = saved('ages.csv').pins[1].conditions.filter(({ column }) => column === 'age');
      assert.deepEqual(onAge, [{ column: 'age', gt: 21, le: 22, label: 'age = 22' }]);
    });

    it('leads back through nested scopes, and leaves no subgroup open over other rows', async () => {
      await panel.press('Audit inside');
      await auditsRows(worst);
      await panel.shows('.trail', /^All rows\s*age ≤ 22\s*(age = 22 and region = north|region = north and age = 22)/);
      assert.deepEqual([await panel.violations(), await panel.overflowing()], [[], []]);
      await editor.screenshot('breadcrumbs');
      await panel.find('.trail .link', { hasText: 'age ≤ 22' }).click();
      await auditsRows(young);
      await openFinding('age = 22');
      await panel.press('Leave this subgroup');
      await auditsRows(people);
      assert.equal(await panel.find('.detail').count(), 0);
      await panel.shows('[data-section=pins]', new RegExp(`within[^]*${formatCount(worst.length)} rows`));
    });
  });

  describe('choices', () => {
    it('runs a metric that is picked again after a cancel, and never names it over other figures', async () => {
      const figures = {
        'Error rate': errorRate(people),
        Recall: 1 - errorRate(people.filter((row) => row.y_true === '1')),
      };
      const showsOwnFigure = async () =>
        assert.equal(await panel.text('.overall strong'), formatShare(figures[await panel.chosen('Metric')], 3));
      // A cancel can lose the race with the first figures of the run, so each try starts another.
      const wanted = await eventually(async () => {
        const other = (await panel.chosen('Metric')) === 'Recall' ? 'Error rate' : 'Recall';
        await panel.cancelNextRun();
        await panel.choose('Metric', other);
        await eventually(() => assert.equal(saved('ages.csv').metric, other === 'Recall' ? 'recall' : 'error'));
        await panel.settled();
        assert.notEqual(await panel.chosen('Metric'), other);
        return other;
      });
      await panel.shows('.banner', /Cancelled[^]*Undo my last choice/);
      await showsOwnFigure();
      await editor.screenshot('cancelled');
      await panel.choose('Metric', wanted);
      await panel.shows('.findings', new RegExp(`${wanted} is`));
      await showsOwnFigure();
    });

    it('offers only baselines that can be one, and keeps the controls and an undo where a choice fails', async () => {
      await panel.open('Compare');
      await panel.shows('.message', /old_pred/);
      assert.doesNotMatch(await panel.find('.list').textContent(), /region|shift|hours/);
      await panel.type('Reference rows', 'region = west');
      await panel.shows('[role=alert]', /no value "west"/);
      assert.ok((await offered('Metric')).includes('Precision'));
      await editor.screenshot('failed choice');
      await panel.press('Columns and settings');
      await panel.shows('[data-section=features]', /region/);
      assert.deepEqual((await offered('Weight')).slice(1), ['none', 'age', 'hours', 'old_pred']);
      await panel.press('Back to the results');
      await panel.press('Undo my last choice');
      await panel.shows('.list', /Compare with other rows/);
      assert.equal(saved('ages.csv').referenceWhere, undefined);
    });

    it('says which rows a figure is of, where the test rows have a file of their own', async () => {
      await panel.audit('train.csv');
      await panel.shows('header', /on 1,000 test rows[^]*over all test rows/);
      await panel.open('Rules');
      await panel.shows('.rules-overview', /3,000 training and 1,000 test rows/);
      await panel.shows('header', /^(?![^]*%)[^]*on 4,000 rows/);
    });

    it('drops the key column with the file that it paired', async () => {
      await panel.audit('keyed.csv');
      await panel.open('Compare');
      await panel.press('Stop comparing');
      await panel.shows('.message', /Compare with another model/);
      assert.deepEqual(saved('keyed.csv'), {});
    });

    it('reads dates as numbers again, and does without a score or a split', async () => {
      await panel.audit('typed.csv');
      await panel.shows('.audited', /on 2,000 test rows/);
      await panel.press('Columns and settings');
      await panel.shows('[data-section=features]', /order_date\s+date/);
      await panel.press('read as numbers');
      await panel.shows('[data-section=features]', /order_date\s+number · read as dates · read as categories/);
      await panel.find('[data-section=features]').scrollIntoViewIfNeeded();
      await editor.screenshot('read as numbers');
      await panel.choose('Split', 'none');
      await panel.shows('.audited', /on 3,000 rows/);
      const hasAuc = async () => (await offered('Metric')).some((title) => title.includes('AUC'));
      assert.ok(await hasAuc());
      await panel.choose('Score', 'none');
      await eventually(async () => assert.ok(!(await hasAuc())));
      assert.deepEqual(saved('typed.csv'), { numeric: ['order_date'], split: 'none', score: 'none' });
    });

    it('drops a saved metric that a new task makes impossible', async () => {
      await panel.choose('Metric', 'Recall');
      await eventually(() => assert.equal(saved('typed.csv').metric, 'recall'));
      await panel.settled();
      await panel.choose('Task', 'regression');
      await eventually(() =>
        assert.deepEqual([saved('typed.csv').task, saved('typed.csv').metric], ['regression', undefined]),
      );
      await panel.settled();
      assert.equal(await panel.find('.banner.problem').count(), 0);
    });
  });

  describe('beside blindspot.json', () => {
    const problems = () => editor.page.locator('.markers-panel');
    before(() => panel.audit('sites.csv'));

    it('keeps the reason of a restored dismissal, and gives it back to the next', async () => {
      await openFinding('site = A');
      await panel.press('Dismiss');
      await panel.shows('.detail', /Restore/);
      editEntry('sites.csv', (entry) => (entry.dismissed[0].reason = 'closes in May'));
      await panel.press('Restore');
      await panel.shows('.detail', /^(?![^]*Restore)/);
      assert.deepEqual(
        [saved('sites.csv').dismissed, saved('sites.csv').restored[0].reason],
        [undefined, 'closes in May'],
      );
      await panel.press('Dismiss');
      await eventually(() => assert.equal(saved('sites.csv').dismissed[0].reason, 'closes in May'));
      await panel.press('Restore');
      await panel.press('Back');
    });

    it('marks a mistake on its line, until it is mended', async () => {
      const sound = settingsText();
      await editor.palette('View: Focus Problems');
      for (const [key, value, cause] of [
        ['metrc', 'fpr', /Did you mean "metric"/],
        ['truth', 'label', /no column "label"/],
      ]) {
        editEntry('sites.csv', (entry) => (entry[key] = value));
        const line = settingsText().split(`"${key}": "${value}"`)[0].split('\n').length;
        await problems()
          .locator('.monaco-list-row', { hasText: cause })
          .filter({ hasText: `Ln ${line},` })
          .waitFor();
        await editor.screenshot('settings mistake');
        writeFileSync(inWorkspace('blindspot.json'), sound);
        await problems().getByText(cause).waitFor({ state: 'detached' });
      }
      await editor.palette('View: Toggle Panel Visibility');
    });

    it('saves a choice together with edits that were not saved yet', async () => {
      const tab = editor.page.getByRole('tab', { name: /^blindspot\.json/ });
      await editor.palette('View: Focus First Editor Group');
      await editor.openFile('blindspot.json');
      await editor.page.locator('.view-line', { hasText: '"version"' }).click();
      await editor.page.keyboard.press('End');
      await editor.page.keyboard.insertText(' "_note": "typed",');
      await tab.and(editor.page.locator('.dirty')).waitFor();
      await panel.choose('Metric', 'Recall');
      await panel.shows('.findings', /Recall is/);
      assert.deepEqual([JSON.parse(settingsText())._note, saved('sites.csv').metric], ['typed', 'recall']);
      await tab.and(editor.page.locator(':not(.dirty)')).waitFor();
    });
  });

  describe('files that are written', () => {
    it('does not call a finding gone because its column is', async () => {
      writeFileSync(inWorkspace('sites.csv'), tableFrom(sites.map((cells) => cells.slice(1))));
      await panel.shows('[data-section=gone]', /^(?![^]*Gone)[^]*Cannot be checked[^]*site = A/);
      await editor.screenshot('column dropped');
    });

    async function exportCsv(name) {
      await editor.palette('Blindspot: Export Report');
      await editor.page.locator('.quick-input-title', { hasText: 'Export Report' }).waitFor();
      await editor.pick('CSV');
      const path = editor.page.locator('.quick-input-widget input[type=text]');
      await eventually(async () => assert.equal(await path.inputValue(), inWorkspace(name)));
    }
    const confirm = () => editor.page.locator('.quick-input-action').getByRole('button', { name: 'OK' }).click();

    it('exports what the panel shows, though an earlier report has the focus', async () => {
      await exportCsv('sites-audit.csv');
      await confirm();
      await editor.page.getByRole('button', { name: 'Open', exact: true }).click();
      await editor.page.locator('.view-line', { hasText: 'kind,rank' }).click();
      await exportCsv('sites-audit.csv');
      await editor.page.keyboard.press('Escape');
    });

    it("saves the sample's report in the workspace", async () => {
      await editor.palette('Blindspot: Audit Sample');
      await panel.shows('.findings', /freelance/);
      await exportCsv('loans-audit.csv');
      await confirm();
      await eventually(() => assert.ok(existsSync(inWorkspace('loans-audit.csv'))));
    });
  });
});
