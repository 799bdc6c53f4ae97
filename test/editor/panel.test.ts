import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { syntheticFile } from '../../bench/synthetic';
import { formatCount, formatShare } from '../../src/present/numbers';
import { drivePanel, eventually } from './panel-driver';
import {
  awkwardTable,
  fiveConditions,
  gapsTable,
  judgedLog,
  markupName,
  markupValue,
  monthsTable,
  reviewsTable,
  sitesTable,
  twoModelsTable,
  visitsTable,
  wildTable,
} from './panel-tables';
import { openEditor } from './support/editor';
import { sampleFolder } from './support/workspace';

// The expected figures are counted here, from the sample's text.
const [header, ...lines] = readFileSync(join(sampleFolder, 'loans.csv'), 'utf8').trim().split('\n');
const loans = lines.map((line) => Object.fromEntries(line.split(',').map((cell, at) => [header.split(',')[at], cell])));
const errorRate = (rows) => rows.filter(({ actual, predicted }) => actual !== predicted).length / rows.length;
const freelancers = loans.filter(({ employment }) => employment === 'freelance');
const numberIn = (text) => Number(/[\d,.]+/.exec(text)[0].replaceAll(',', ''));
const sumOf = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

function rowsWhere(wording) {
  const tests = wording.split(' and ').map((term) => {
    const [, column, sign, value] = /^(\w+) ([=>≤]) (.+)$/.exec(term.trim());
    if (sign === '=') return (loan) => loan[column] === value;
    return (loan) => loan[column] !== '' && Number(loan[column]) > numberIn(value) === (sign === '>');
  });
  return loans.filter((loan) => tests.every((test) => test(loan)));
}

describe('the panel in the editor', function () {
  this.timeout(300_000);
  let editor, panel;
  const faults = [];

  before(async () => {
    editor = await openEditor({
      files: {
        'awkward.csv': awkwardTable,
        'empty.csv': '',
        'gaps.csv': gapsTable,
        'judged.jsonl': judgedLog,
        'months.csv': monthsTable,
        'long.csv': { copy: await syntheticFile({ rows: 400_000, numeric: 1, categorical: 1, planted: 1 }) },
        'reviews.csv': reviewsTable,
        'sites.csv': sitesTable({}),
        'two-models.csv': twoModelsTable,
        'visits.csv': visitsTable,
        'wild.csv': wildTable,
      },
      settings: { 'workbench.reduceMotion': 'on' },
    });
    panel = drivePanel(editor);
    await panel.openNotebook();
    editor.page.on('pageerror', ({ stack }) => stack?.includes('webview.js') && faults.push(stack));
    editor.page.on('console', (message) => {
      const isOurs = message.location().url.includes('webview.js');
      if (isOurs && message.type() === 'error') faults.push(message.text());
    });
  });
  afterEach(async function () {
    if (this.currentTest.state === 'failed') await editor.screenshot(`failed ${this.currentTest.title}`);
    assert.deepEqual(faults.splice(0), [], 'the page threw, or broke its content security policy');
  });
  after(() => editor?.close());

  const saved = () => readFileSync(join(editor.workspace, 'blindspot.json'), 'utf8');
  const isFocused = (locator) => locator.evaluate((element) => element === document.activeElement);
  async function showList(view) {
    await panel.open(view);
    if (await panel.find('.detail').count()) await panel.press('Back');
  }
  async function openFreelancers() {
    await showList('Findings');
    await panel.find('.sentence button', { hasText: 'freelance' }).first().click();
    await panel.settled();
    return rowsWhere(await panel.text('.detail-title'));
  }
  const showsRows = (rows) => panel.shows('.detail .facts', new RegExp(`^${formatCount(rows.length)} rows`));

  describe('on the sample', () => {
    before(() => panel.audit('loans.csv'));

    it('opens on what was audited, the overall metric and the findings', async () => {
      await panel.shows('.audited', /^predicted against actual on 8,000 rows/);
      assert.equal(await panel.text('.overall strong'), formatShare(errorRate(loans), 3));
      await panel.shows('.findings', /freelance/);
      assert.equal(await panel.find('.finding').first().locator('.bar rect').count(), 2);
      assert.match(await panel.text('.list'), /flatters/);
      assert.equal(await panel.role('button', 'Export report').count(), 1);
    });

    it('folds hard rows away, and draws a fault against what was predicted', async () => {
      assert.equal(await panel.find('.finding .tag.kind', { hasText: 'Fault' }).count(), 3);
      assert.equal(await panel.find('.finding').count(), 3);
      await panel.find('[data-section=hard] h2 button').click();
      await panel.shows('[data-section=hard] .finding', /credit_score[^]*Here[^]*Expected[^]*Outside all/);
      await editor.screenshot('hard-rows');
      await panel.find('[data-section=hard] h2 button').click();

      const rows = await openFreelancers();
      const [predicted, observed] = ['probability', 'actual'].map((name) =>
        formatShare(sumOf(rows.map((loan) => Number(loan[name]))) / rows.length),
      );
      await panel.shows(
        '.detail .figures',
        new RegExp(`Predicted\\s+${predicted}\\s+Observed\\s+${observed}[^]*would save[^]*Check`),
      );
      const titles = await panel.find('[data-section=calibration] .point.warm title').allTextContents();
      assert.equal(sumOf(titles.map((title) => numberIn(title.split(';')[1]))), rows.length);
      await editor.screenshot('fault-detail');
      await panel.press('Back');
    });

    it('goes through the findings with the keyboard alone', async () => {
      const sentences = panel.find('.sentence button');
      await sentences.first().focus();
      await editor.page.keyboard.press('ArrowDown');
      await editor.page.keyboard.press('Enter');
      await panel.shows('.detail-bar', /Finding 2 of/);
      await editor.page.keyboard.press('Escape');
      await eventually(async () => assert.ok(await isFocused(sentences.nth(1))));
    });

    it('explains a finding with figures that add up', async () => {
      const rows = await openFreelancers();
      await showsRows(rows);
      const shapley = (await panel.find('.conditions .share').allInnerTexts()).map(parseFloat);
      const ends = await panel.find('.conditions .end b').allInnerTexts();
      assert.deepEqual(ends, [formatShare(errorRate(loans)), formatShare(errorRate(rows))]);
      assert.equal(parseFloat(ends[0]) + sumOf(shapley), parseFloat(ends[1]));
      assert.deepEqual(
        await panel.find('.lattice-node b').allInnerTexts(),
        [loans, freelancers, rowsWhere('amount > 15,000'), rows].map((some) => formatShare(errorRate(some))),
      );
      assert.equal(await panel.find('.lattice-node').count(), 2 ** shapley.length);
      const counts = await panel.find('.matrices table').first().locator('small').allInnerTexts();
      assert.equal(sumOf(counts.map(numberIn)), rows.length);
      assert.ok((await panel.find('.heat .inside').count()) > 0);
      await panel.choose('Columns of the heat map', 'sex');
      await panel.shows('.heat', /sex\s+amount\s+[FM]\s+[FM]\s/);
      const [number, truth, prediction] = await panel.find('.rows tbody tr').first().locator('td').allInnerTexts();
      assert.deepEqual([truth, prediction], [loans[number - 1].actual, loans[number - 1].predicted]);
      assert.notEqual(truth, prediction);
      await panel.find('.rows').evaluate((grid) => grid.scrollBy(10_000, 0));
      await panel.shows('.rows tbody tr', new RegExp(`\\s${loans[number - 1].state}\\s`));
    });

    it('recounts when a bound moves or a condition goes, and copies the filter', async () => {
      const rows = await openFreelancers();
      const wording = await panel.text('.detail-title');
      const slider = panel.role('slider', 'Lower bound of amount');
      await slider.press('ArrowLeft');
      await slider.press('ArrowLeft');
      const moved = numberIn(await slider.getAttribute('aria-valuetext'));
      const widened = rowsWhere(wording.replace(/amount > [\d,]+/, `amount > ${moved}`));
      assert.ok(widened.length > rows.length);
      await showsRows(widened);
      await panel.press('SQL');
      await panel.shows('.detail pre', new RegExp(`"amount" > ${moved}`));
      assert.equal(await editor.page.evaluate(() => navigator.clipboard.readText()), await panel.text('.detail pre'));
      await panel.find('.conditions tr', { hasText: 'amount' }).locator('vscode-button').click();
      await showsRows(rowsWhere(wording.replace(/amount > [\d,]+/, 'amount > 0')));
      await panel.press('Undo my changes');
      await showsRows(rows);
    });

    it('takes typed bounds, and drags both on one scale', async () => {
      const rows = await openFreelancers();
      const between = (lower, upper) => freelancers.filter(({ amount }) => +amount > lower && +amount <= upper);
      await panel.type('Upper bound of amount', '21,234');
      await panel.shows('.detail-title', /15,000 < amount ≤ 21,234/);
      await showsRows(between(15_000, 21_234));
      for (const [typed, refusal] of [
        ['30000', /must lie below/],
        ['many', /Enter a value such as \d/],
      ]) {
        await panel.type('Lower bound of amount', typed);
        await panel.shows('.bounds [role=alert]', refusal);
      }
      await panel.type('Lower bound of amount', '');
      await showsRows(between(0, 21_234));
      assert.equal(await panel.find('.bounds [role=alert]').count(), 0);

      const tick = panel.find('.scale > span').nth(1);
      await tick.scrollIntoViewIfNeeded();
      const [track, { x }, label] = [
        await panel.find('.range-slider').boundingBox(),
        await tick.boundingBox(),
        await tick.textContent(),
      ];
      await editor.page.mouse.move(track.x + 7, track.y + 10);
      await editor.page.mouse.down();
      await editor.page.mouse.move(x, track.y + 10, { steps: 4 });
      await editor.page.mouse.up();
      const field = panel.role('textbox', 'Lower bound of amount');
      await eventually(async () => assert.notEqual(await field.inputValue(), ''));
      await panel.settled();
      const dragged = numberIn(await field.inputValue());
      assert.ok(Math.abs(dragged - numberIn(label)) <= 1000, `${dragged} at the tick of ${label}`);
      await showsRows(between(dragged, 21_234));

      await panel.role('slider', 'Lower bound of amount').press('End');
      await panel.shows('.detail-title', /21,000 < amount ≤ 21,234/);
      await panel.role('slider', 'Upper bound of amount').press('End');
      await showsRows(between(21_000, Infinity));
      await panel.type('Lower bound of amount', '');
      await panel.shows('.detail-title', /^(?![^]*amount)[^]*freelance/);
      await panel.press('Undo my changes');
      await showsRows(rows);
    });

    it('brings the rows into view at a click, also where they were folded away', async () => {
      await openFreelancers();
      await panel.find('[data-section=rows] h2 button').click();
      await panel.press('Show rows');
      await eventually(async () => {
        assert.ok(await isFocused(panel.find('.rows')));
        const { top, bottom, height } = await panel
          .find('.rows')
          .evaluate((grid) => ({ ...grid.getBoundingClientRect().toJSON(), height: innerHeight }));
        assert.ok(top > 0 && bottom <= height);
      });
    });

    it('gives a ranked subgroup one gap, with bracketed intervals', async () => {
      await showList('Subgroups');
      assert.doesNotMatch(await panel.text('.list'), /pts/);
      await panel.role('table', 'Ranked subgroups').locator('.opener').first().click();
      const rows = new Set(rowsWhere(await panel.text('.detail-title')));
      const [here, elsewhere] = [[...rows], loans.filter((loan) => !rows.has(loan))].map(
        (some) => `${formatShare(errorRate(some))} \\[[\\d.]+%, [\\d.]+%\\]`,
      );
      await panel.shows('.detail .bar-rows', new RegExp(`Here\\s+${here}\\s+Elsewhere\\s+${elsewhere}`));
      await panel.settled();
      assert.equal((await panel.text('.detail')).match(/pts/g).length, await panel.find('.conditions .share').count());
    });

    it('pins, dismisses and audits inside a finding', async () => {
      const rows = await openFreelancers();
      await panel.press('Pin');
      await panel.press('Dismiss');
      await panel.shows('.detail', /Unpin[^]*Restore/);
      await panel.press('Back');
      await panel.shows('[data-section=pins]', new RegExp(`freelance[^]*${formatShare(errorRate(rows), 3)}`));
      assert.doesNotMatch(await panel.text('.findings'), /freelance/);
      await panel.find('[data-section=dismissed] h2 button').click();
      await panel.press('Restore');
      await panel.find('[data-section=dismissed]').waitFor({ state: 'detached' });
      await openFreelancers();
      await panel.press('Audit inside');
      await panel.shows('.audited', new RegExp(`on ${formatCount(rows.length)} rows`));
      await panel.press('All rows');
      await panel.shows('.audited', /on 8,000 rows/);
    });

    it('sorts, searches and filters the ranked subgroups', async () => {
      await showList('Subgroups');
      await panel.shows('.list', /Not corrected for the search/);
      const column = (at) =>
        panel.role('table', 'Ranked subgroups').locator(`tbody td:nth-child(${at})`).allInnerTexts();
      const wordings = await column(2);
      await panel.role('button', 'Rows').click();
      const sizes = (await column(3)).map(numberIn);
      assert.deepEqual(
        sizes,
        sizes.toSorted((left, right) => right - left),
      );
      await panel.role('button', '#').click();
      const lists = (pattern) =>
        eventually(async () =>
          assert.deepEqual(
            await column(2),
            wordings.filter((each) => pattern.test(each)),
          ),
        );
      await panel.choose('Filter by column', 'age');
      await lists(/\bage\b/);
      await panel.press('Show all');
      await panel.role('textbox', 'Search subgroups').fill('SCORE');
      await lists(/score/);
      await panel.press('Show all');
      await panel.find('[data-section=contributions] h2 button').click();
      await panel.shows('[data-section=contributions]', /employment = freelance/);
    });

    it('links the trees and the subgroups both ways', async () => {
      await openFreelancers();
      await showList('Hierarchies');
      await panel.shows('[data-section="tree purpose"] h2', /path segments|shared prefixes/);
      const node = panel.role('tree', 'employment').locator('.lit');
      assert.match(await node.innerText(), new RegExp(`freelance\\s+${formatCount(freelancers.length)} rows`));
      const root = panel.role('tree', 'amount').getByRole('treeitem').first();
      await root.press('ArrowLeft');
      await eventually(async () => assert.equal(await panel.role('tree', 'amount').getByRole('treeitem').count(), 1));
      await node.click();
      const others = loans.filter((loan) => !freelancers.includes(loan));
      await panel.shows(
        '.picked-node',
        new RegExp(
          `Here\\s+${formatShare(errorRate(freelancers))} .*\\s+Elsewhere\\s+${formatShare(errorRate(others))}`,
        ),
      );
      assert.deepEqual(await panel.find('.node-finding .opener').allInnerTexts(), [
        'employment = freelance and amount > 15,000',
      ]);
      assert.deepEqual(await panel.violations(), []);
      await panel.press('Show in Subgroups');
      await panel.shows('.chip', /employment = freelance/);
      const wordings = await panel.role('table', 'Ranked subgroups').locator('.opener').allInnerTexts();
      assert.ok(wordings.length > 0 && wordings.every((each) => each.includes('freelance')));
      await panel.find('.chip vscode-button').click();
    });

    it('leads from a tree node to the findings that cut through it, and to its own details', async () => {
      await showList('Hierarchies');
      await panel.role('tree', 'employment').getByText('retired').click();
      await panel.shows('.picked-node', /retired[^]*No finding uses it/);
      await panel.role('tree', 'credit_score').getByText('≤ 683', { exact: true }).click();
      await panel.find('.node-finding .opener', { hasText: '570 < credit_score' }).click();
      await panel.shows('.detail-bar', /Finding 4 of/);
      await panel.press('Back');
      await panel.press('Open its details');
      await showsRows(rowsWhere('credit_score ≤ 683'));
      await showList('Subgroups');
      await panel.press('Show all');
    });

    it('mines the rules when their view opens, and lists a class on a click', async () => {
      await panel.open('Rules');
      await panel.shows('.rules-list', /If .* the model predicts/s);
      const cell = panel.find('[data-class=real-correctly]');
      const count = numberIn(await cell.locator('strong').innerText());
      await cell.click();
      await eventually(async () =>
        assert.equal(await panel.find('.rule-marks', { hasText: 'Real, correctly' }).count(), Math.min(15, count)),
      );
      await panel.find('.rules-list .opener').first().click();
      await panel.shows('.rules-list .inset', /Confidence on the truth/);
    });

    it('names groups and compares models from their empty states', async () => {
      await showList('Named groups');
      await panel.choose('Add a protected column', 'sex');
      await panel.shows(
        '.groups',
        new RegExp(`sex = F\\s+${formatCount(loans.filter(({ sex }) => sex === 'F').length)}`),
      );
      await showList('Compare');
      await panel.press('predicted_v1');
      await panel.shows('[data-section=worse]', /freelance/);
      const baseline = errorRate(loans.map(({ actual, predicted_v1 }) => ({ actual, predicted: predicted_v1 })));
      assert.ok((await panel.text('.bar-rows')).includes(formatShare(baseline, 3)));
      assert.deepEqual(await panel.violations(), []);
      await panel.press('Stop comparing');
      await panel.shows('.message', /Compare with another model/);
    });

    it('fits named groups and a lattice of five conditions into 400 pixels', async () => {
      const viewport = editor.page.viewportSize();
      const clipped = (selector) =>
        panel.find(selector).evaluateAll((elements) =>
          elements
            .filter((each) => {
              const { left, right } = each.getBoundingClientRect();
              return left < 0 || right > innerWidth || each.scrollWidth > each.clientWidth + 1;
            })
            .map((each) => each.textContent),
        );
      await panel.resize(400);
      await showList('Named groups');
      await panel.find('.groups').waitFor();
      assert.deepEqual([await clipped('.groups td'), await panel.overflowing()], [[], []]);
      const name = await panel.find('.groups .term').first().boundingBox();
      assert.ok(name.height < 25, 'a short name takes one line');
      await showList('Findings');
      await panel.openPinned('loans.csv', fiveConditions);
      await eventually(async () => assert.equal(await panel.find('.lattice-node').count(), 32));
      assert.deepEqual([await clipped('.lattice-node'), await panel.overflowing()], [[], []]);
      await panel.find('[data-section=lattice]').scrollIntoViewIfNeeded();
      await editor.screenshot('narrow lattice');
      await editor.page.setViewportSize(viewport);
    });

    for (const theme of ['light', 'high-contrast', 'high-contrast-light', 'dark']) {
      it(`has no serious accessibility violation in the ${theme} theme`, async () => {
        await editor.setTheme(theme);
        const found = [];
        const check = async (place) => found.push(...(await panel.violations()).map((each) => `${place}: ${each}`));
        for (const view of ['Findings', 'Subgroups', 'Hierarchies', 'Rules', 'Compare', 'Named groups']) {
          await showList(view);
          await check(view);
        }
        await openFreelancers();
        await check('details');
        await panel.press('Columns and settings');
        await check('settings');
        await panel.press('Back to the results');
        assert.deepEqual(found, []);
      });
    }

    it('reruns for another metric or other features, and saves the choice', async () => {
      await showList('Findings');
      await panel.choose('Metric', 'False-positive rate');
      await panel.shows(
        '.overall strong',
        new RegExp(formatShare(errorRate(loans.filter(({ actual }) => actual === '0')), 3)),
      );
      await panel.open('Subgroups');
      await panel.role('table', 'Ranked subgroups').locator('.opener').first().click();
      await panel.find('.heat').waitFor();
      await panel.settled();
      const counts = await panel.find('.heat td small:last-child').allInnerTexts();
      assert.equal(sumOf(counts.map(numberIn)), loans.filter(({ actual }) => actual === '0').length);
      await showList('Findings');
      await panel.press('Columns and settings');
      await panel.shows('[data-section=features]', /loan_id\s+set aside/);
      await panel.type('Support', '7');
      await panel.shows('.number-field [role=alert]', /Enter a share/);
      await panel.type('Support', '2%');
      await eventually(() => assert.match(saved(), /"support": 0.02/));
      await panel.role('checkbox', 'employment').click();
      await panel.shows('[data-section=features]', /employment\s+set aside/);
      await panel.press('Back to the results');
      await panel.settled();
      assert.doesNotMatch(await panel.text('.findings'), /freelance/);
      assert.match(saved(), /"metric": "fpr"/);
    });

    it('keeps its place behind another file and through a window reload', async () => {
      await showList('Subgroups');
      await panel.role('table', 'Ranked subgroups').locator('.opener').nth(2).click();
      await panel.shows('.detail-bar', /Subgroup 3 of/);
      await panel.audit('sites.csv');
      await editor.page
        .getByRole('tab', { name: /loans\.csv/ })
        .last()
        .click();
      await panel.shows('.detail-bar', /Subgroup 3 of/);
      await editor.reload();
      await panel.shows('.detail-bar', /Subgroup 3 of/);
    });
  });

  it('says that noise holds nothing, then marks findings as the file changes', async () => {
    await panel.audit('sites.csv');
    await panel.shows('.message', /Nothing found\s+\S+/);
    const rewrite = (weak) => writeFileSync(join(editor.workspace, 'sites.csv'), sitesTable(weak));
    rewrite({ A: 0.6 });
    await panel.shows('.finding', /site = A[^]*New/);
    rewrite({ A: 0.9 });
    await panel.shows('.finding', /site = A[^]*Changed\s+Error rate was \d+%/);
    rewrite({ D: 0.6 });
    await panel.shows('[data-section=gone]', /site = A/);
    await panel.shows('.finding', /site = D[^]*New/);
  });

  it('says which rows belong together, and sets the unit, the weights, the interval and the reference group', async () => {
    await panel.audit('visits.csv');
    await panel.shows('.audited', /weighted by sample_weight/);
    await panel.shows('.list', /come from 200 patients \(patient_id\)/);
    await panel.shows('.finding', /shift = night[^]*rows \(\d+%\), \d+ patients/);
    await editor.screenshot('units');

    await showList('Named groups');
    await panel.choose('Add a protected column', 'sex');
    await panel.shows('.groups', /sex = M\s+[\d,]+\s+\d+ patients[^]*reference/);
    await panel.choose('Reference group', 'Against sex = F');
    await panel.shows('[data-section="groups sex"]', /set against sex = F\./);
    await editor.screenshot('reference group');

    await panel.press('Columns and settings');
    await panel.choose('Lower bound', 'least');
    await panel.choose('Upper bound', 'most');
    await panel.choose('Weight', 'none');
    await panel.choose('Unit', 'none');
    await eventually(() => {
      const { lower, upper, weight, unit, referenceGroup } = JSON.parse(saved()).files['visits.csv'];
      assert.deepEqual([lower, upper, weight, unit, referenceGroup], ['least', 'most', 'none', ['none'], 'sex=F']);
    });
    assert.deepEqual(await panel.violations(), []);
    await editor.screenshot('unit settings');
    await panel.press('Back to the results');
    await panel.choose('Metric', 'Interval coverage');
    await showList('Findings');
    await panel.shows('.finding', /^\s*1\s+Interval coverage is \d+% where shift = night/);
    assert.doesNotMatch(await panel.text('.list'), /patients/);
  });

  it('shows where predictions are missing, and holds each pin to its own limit and metric', async () => {
    await panel.audit('gaps.csv');
    await panel.shows(
      '.finding',
      /no usable y_pred is 100% where (shift = night and site = H|site = H and shift = night)/,
    );
    await panel.find('.sentence button').first().click();
    await panel.press('pandas');
    await panel.shows('.detail pre', /^(?![^]*y_pred)[^]*"H"/);
    await editor.screenshot('missing predictions');
    await panel.press('Back');
    const pinSiteA = async () => {
      await panel.find('.sentence button', { hasText: 'site = A' }).click();
      await panel.press('Pin');
      await panel.shows('.detail', /Unpin/);
      await panel.press('Back');
    };
    await panel.choose('Metric', 'False-positive rate');
    await panel.shows('.findings', /False-positive rate is/);
    await pinSiteA();
    await panel.type('Limit of site = A', '10');
    const broken = /"site = A" is past its limit: False-positive rate is 4\d\.\d%, against a limit of 10%/;
    await panel.shows('.banner.gate', broken);
    await panel.choose('Metric', 'Recall');
    await panel.shows('.findings', /Recall is/);
    await panel.shows('.banner.gate', broken);
    await pinSiteA();
    await panel.shows('[data-section=pins]', /False-positive rate[^]*past its limit[^]*Recall[^]*at least/);
    assert.deepEqual([await panel.violations(), await panel.overflowing()], [[], []]);
    await editor.screenshot('pins');
    await panel.find('[data-section=pins] vscode-button').first().click();
    await panel.find('.banner.gate').waitFor({ state: 'detached' });
    await panel.shows('[data-section=pins]', /^(?![^]*False-positive)[^]*Recall/);

    const path = join(editor.workspace, 'blindspot.json');
    const saved = JSON.parse(readFileSync(path, 'utf8'));
    saved.files['gaps.csv'].pins.push({ conditions: [{ column: 'gone', le: 1 }], limit: 0.2 });
    writeFileSync(path, JSON.stringify(saved));
    await panel.shows('[data-section=pins]', /cannot be judged\s+There is no column "gone"/);
  });

  it('offers the earlier month of a date column, and shows what changed and when', async () => {
    await panel.audit('months.csv');
    await panel.open('Compare');
    await editor.screenshot('choose a comparison');
    await panel.press('date ≤ 2024-11-30');
    await panel.shows(
      '.list',
      /from a change of mix[^]*the model got worse[^]*rose from [^]* where site = A[^]*shift = night: from 1\d% to 3\d%/,
    );
    await panel.shows('.steps', /Reference[^]*Mix\s+\+[^]*Performance\s+\+[^]*Now/);
    const [before, mix, performance, now] = (await panel.find('.steps b').allInnerTexts()).map(parseFloat);
    assert.equal((before + mix + performance).toFixed(1), now.toFixed(1));
    const [risen, former] = await panel.find('.finding').first().locator('.bar-value b').allInnerTexts();
    assert.equal(await panel.text('.sentence'), `Error rate rose from ${former} to ${risen} where site = A`);
    assert.deepEqual([await panel.violations(), await panel.overflowing()], [[], []]);
    await editor.screenshot('change');
    await panel.find('.sentence button').first().click();
    await panel.shows('[data-section=timeline]', /changed around 2024-12-12/);
    assert.deepEqual([await panel.violations(), await panel.overflowing()], [[], []]);
    await editor.screenshot('timeline');
    await panel.press('Back');
    await panel.press('Stop comparing');
    await panel.type('Reference rows', 'site = Z');
    await panel.shows('[role=alert]', /no value "Z"/);
    await panel.press('Stop comparing');
    await panel.shows('.list', /Compare with other rows/);
  });

  it('measures both sides of a gap without their wild rows', async () => {
    const cells = wildTable
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => JSON.parse(`[${line}]`));
    const errors = cells
      .map(([site, , truth, said]) => ({ site, size: Math.abs(truth - said) }))
      .filter(({ size }) => size < 1000);
    const [here, elsewhere] = [true, false].map((isInside) => {
      const sizes = errors.filter(({ site }) => (site === 'A') === isInside).map(({ size }) => size);
      return (sumOf(sizes) / sizes.length).toFixed(2);
    });
    await panel.audit('wild.csv');
    await panel.shows(
      '.sentence',
      new RegExp(`is ${here} where site = A, against ${elsewhere} elsewhere.*with its 1 outlier`),
    );
    await panel.find('.sentence button').first().click();
    await panel.shows(
      '.detail .figures',
      new RegExp(`outliers aside[^]*Here\\s+${here} [^]*Elsewhere\\s+${elsewhere} `),
    );
  });

  it('finds a word, and marks it in the rows and in the whole text of one', async () => {
    await panel.audit('reviews.csv');
    await panel.find('.sentence button').first().click();
    await panel.shows('.detail-title', /^review contains "refund"$/);
    await panel.find('.row-texts').scrollIntoViewIfNeeded();
    assert.deepEqual([...new Set(await panel.find('.rows tbody mark').allInnerTexts())], ['REFUND']);
    assert.equal(await panel.find('.rows tbody mark').count(), 14);
    const first = await panel.text('.row-texts dd');
    assert.ok(first.length > 150 && reviewsTable.includes(`"${first}"`));
    await panel.find('.rows tbody tr').nth(3).click();
    await eventually(async () => assert.notEqual(await panel.text('.row-texts dd'), first));
    assert.deepEqual([await panel.violations(), await panel.overflowing()], [[], []]);
    await editor.screenshot('text-rows');
    await panel.open('Hierarchies');
    await panel.find('text=review (words)').first().waitFor();
    await editor.screenshot('text-trees');
  });

  it("compares a log's two models unasked, and then audits either alone", async () => {
    await panel.audit('judged.jsonl');
    await showList('Compare');
    await panel.shows('[data-section=worse]', /tags contains sql/);
    await editor.screenshot('log');
    await panel.press('Stop comparing');
    await panel.shows('.message', /Compare with another model/);
    await showList('Findings');
    await panel.shows('.finding', /tags contains sql/);
    await panel.press('Columns and settings');
    await panel.choose('Model', 'model-a');
    await eventually(() => assert.equal(JSON.parse(saved()).files['judged.jsonl'].model, 'model-a'));
    await panel.press('Back to the results');
    await panel.shows('.list', /Nothing found/);
  });

  it('asks inside the view which column is the prediction', async () => {
    await panel.audit('two-models.csv');
    await panel.shows('.message', /Which/);
    await editor.page.keyboard.press('Escape');
    await panel.press('pred_boost');
    await panel.shows('.audited', /^pred_boost against y_true on 600 rows/);
  });

  it('names the cause where a file cannot be audited', async () => {
    await panel.audit('empty.csv');
    await panel.shows('[role=alert]', /could not finish[^]*empty/);
    assert.deepEqual(await panel.violations(), []);
  });

  it('keeps markup as text, and long names and many columns inside the layout', async () => {
    await panel.audit('awkward.csv');
    await panel.shows('.finding', /Main mistake/);
    assert.ok((await panel.text('.sentence')).includes(`${markupName} = ${markupValue}`));
    const holds = async (place) => {
      await panel.settled();
      assert.deepEqual(await panel.overflowing(), [], place);
      assert.equal(await panel.find('#root img').count(), 0, place);
    };
    for (const view of ['Subgroups', 'Hierarchies', 'Compare', 'Named groups', 'Findings']) {
      await panel.open(view);
      await holds(view);
    }
    await panel.find('.sentence button').first().click();
    await holds('details');
    await panel.press('Columns and settings');
    await holds('settings');
  });

  it('cancels a run, and reaches the last of many rows with few in the page', async () => {
    await panel.audit('long.csv');
    await panel.press('Columns and settings');
    // A cancel can lose the race with a quick run, so each try starts another.
    let floor = 1.2;
    await eventually(async () => {
      await panel.type('Effect floor', (floor += 0.01).toFixed(2));
      await panel.find('.progress .link').dispatchEvent('click', {}, { timeout: 3000 });
      await panel.press('Back to the results');
      await panel.settled();
      if ((await panel.find('.banner', { hasText: 'Cancelled' }).count()) > 0) return;
      await panel.press('Columns and settings');
      assert.fail('the run was not cancelled');
    });
    await panel.press('Run again');
    await panel.find('.banner').waitFor({ state: 'detached' });
    await panel.settled();
    await panel.find('.sentence button').first().click();
    await panel.showAllRows();
    await panel.shows('[data-section=rows] [role=status]', /^1–14 of 400,000 rows/);
    await panel.find('.rows').press('End');
    await panel.shows('[data-section=rows] [role=status]', /^399,987–400,000 of/);
    await panel.shows('.rows tbody tr:last-child td', /^\d+$/);
    await panel.find('.rows').press('ArrowUp');
    await panel.shows('[data-section=rows] [role=status]', /^399,986–399,999 of/);
    assert.equal(await panel.find('.rows tbody tr').count(), 14);
  });
});
