import assert from 'node:assert/strict';
import { Draws } from '../../bench/draws';
import { runCli } from '../unit/cli/run-cli';
import { drivePanel, eventually } from './panel-driver';
import { agesTable } from './panel-tables';
import { openEditor } from './support/editor';

const seed = Number(process.env.BLINDSPOT_WALK ?? 1);
const metrics = { 'Error rate': 'error', Recall: 'recall', 'False-positive rate': 'fpr' };
const countIn = (text) => Number(/([\d,]+) rows?\b/.exec(text)[1].replaceAll(',', ''));

/** Whether the text's own figure, and not that of the other rows, is this share to the digits that it shows. */
function showsShare(text, share) {
  if (share === null) return text.includes('undefined');
  const own = text.replace(/^[^]*?(Here|difference)/, '');
  const [, minus, whole, digits = ''] = /([-−]?)(\d+)(?:\.(\d+))?(?=%| p)/.exec(own);
  return Math.abs(Number(`${minus && '-'}${whole}.${digits}0`) - 100 * share) <= 0.5001 * 10 ** -digits.length;
}

describe(`a random walk through the panel, with seed ${seed}`, function () {
  this.timeout(300_000);
  const draws = new Draws(seed);
  let editor, panel;
  /** What the user has asked for. A scope is kept as its wording, which the command line has to understand alike. */
  const asked = { metric: 'Error rate', scopes: [], isComparing: false, pins: 1 };

  before(async () => {
    // This pin has rows both inside and outside each subgroup that the walk may enter.
    const pins = [{ conditions: [{ column: 'hours', le: 40 }], metric: 'error' }];
    const settings = JSON.stringify({ version: 1, files: { 'ages.csv': { pins } } });
    editor = await openEditor({
      files: { 'ages.csv': agesTable(20_000), 'blindspot.json': settings },
      viewport: { width: 1700, height: 1000 },
    });
    panel = drivePanel(editor);
    await panel.audit('ages.csv');
  });
  after(() => editor?.close());

  const answers = new Map();
  function byCli(metric, subgroup = []) {
    const where = [...asked.scopes, ...subgroup].join(' and ');
    const flags = ['--metric', metrics[metric], ...(where ? ['--where', where] : [])];
    if (asked.isComparing) flags.push('--baseline', 'old_pred');
    if (!answers.has(flags.join())) {
      const quick = ['--no-settings', '--no-findings', '--max-conditions', '1', '--format', 'json'];
      const { stdout, stderr } = runCli(editor.workspace, ['audit', 'ages.csv', ...quick, ...flags]);
      assert.ok(stdout || /No row/.test(stderr), stderr);
      const { rows = 0, metric: { overall = null } = {}, comparison } = JSON.parse(stdout || '{}');
      answers.set(flags.join(), { rows, value: overall, ownValue: comparison ? comparison.model : overall });
    }
    return answers.get(flags.join());
  }

  function assertFigures(place, text, rows, value) {
    assert.equal(countIn(text), rows, `${place}: ${text}`);
    assert.ok(showsShare(text, value), `${place} lacks ${value}: ${text}`);
  }

  async function check(metric) {
    await panel.settled();
    const texts = (selector) => panel.find(selector).allInnerTexts();
    const [audited, overall, trail, [title], [figures], pins] = await Promise.all(
      ['.audited', '.overall strong', '.trail bdi', '.detail-title', '.detail .figures']
        .map(texts)
        .concat(
          panel
            .find('[data-section=pins] tbody tr')
            .evaluateAll((lines) =>
              lines.map((line) => ['.opener', '.note', 'b'].map((part) => line.querySelector(part).textContent)),
            ),
        ),
    );
    assert.equal(await panel.chosen('Metric'), metric);
    assert.deepEqual(trail.slice(1), asked.scopes);
    const all = byCli(metric);
    assertFigures('the header', `${audited} ${overall}`, all.rows, all.value);
    if (title) {
      const { rows, value } = byCli(metric, [title]);
      assertFigures(title, figures, rows, value);
    }
    if (await panel.role('tabpanel', /^Findings/).count()) assert.equal(pins.length, asked.pins);
    for (const [wording, note, figure] of pins) {
      const { rows, ownValue } = byCli(note.split(' · ')[0], [wording]);
      assertFigures(`the pin ${wording}`, `${note} ${figure}`, rows, ownValue);
    }
  }

  const otherMetric = () => draws.pick(Object.keys(metrics).filter((title) => title !== asked.metric));

  /** One of the first few of a list. Nothing where it is empty. */
  async function openSubgroup(view) {
    await panel.open(view);
    const openers = panel.find(view === 'Findings' ? '.findings .sentence button' : '.list tbody .opener');
    const count = Math.min(3, await openers.count());
    if (count === 0) return undefined;
    await openers.nth(draws.index(count)).click();
    await eventually(() => check(asked.metric));
    return panel.text('.detail-title');
  }

  const steps = {
    async metric() {
      await panel.choose('Metric', (asked.metric = otherMetric()));
    },
    async enter() {
      const title = (await openSubgroup('Findings')) ?? (await openSubgroup('Subgroups'));
      if (!title) return;
      await panel.press('Audit inside');
      asked.scopes.push(title);
    },
    async leave() {
      if (asked.scopes.length === 0) return;
      await openSubgroup('Subgroups');
      asked.scopes.length = draws.index(asked.scopes.length);
      await panel.find('.trail .link').nth(asked.scopes.length).click();
    },
    async compare() {
      await panel.open('Compare');
      await panel.press(asked.isComparing ? 'Stop comparing' : 'old_pred');
      asked.isComparing = !asked.isComparing;
      await panel.open('Findings');
    },
    async pin() {
      if (!(await openSubgroup('Subgroups'))) return;
      const isPinned = /Unpin/.test(await panel.text('.detail'));
      await panel.press(isPinned ? 'Unpin' : 'Pin');
      asked.pins += isPinned ? -1 : 1;
      await panel.open('Findings');
    },
    async cancel() {
      const wanted = otherMetric();
      await panel.cancelNextRun();
      await panel.choose('Metric', wanted);
      // Whichever metric the header names, the figures must be its own.
      const isCancelled = await eventually(async () => {
        await panel.settled();
        const hasBanner = (await panel.find('.banner', { hasText: 'Cancelled' }).count()) > 0;
        await check(hasBanner ? await panel.chosen('Metric') : wanted);
        return hasBanner;
      });
      if ((await panel.chosen('Metric')) !== wanted) await panel.choose('Metric', wanted);
      else if (isCancelled) await panel.press('Run again');
      await panel.find('.banner', { hasText: 'Cancelled' }).waitFor({ state: 'detached' });
      asked.metric = wanted;
    },
    async rules() {
      await panel.open('Rules');
      await eventually(async () => {
        for (const place of ['.audited', '.rules-overview > .note'])
          assert.equal(countIn(await panel.text(place)), byCli(asked.metric).rows);
      });
      await panel.open('Findings');
    },
    reload: () => editor.reload(),
  };

  // Each walk goes into a subgroup, takes every kind of step there in an order of its own, and comes out.
  const inSomeOrder = (names) =>
    names
      .map((name) => ({ name, place: draws.uniform() }))
      .sort((left, right) => left.place - right.place)
      .map(({ name }) => name);
  for (const more of [
    ['reload', 'rules'],
    ['enter', 'leave'],
  ]) {
    const walk = ['enter', ...inSomeOrder(['metric', 'compare', 'pin', 'cancel', ...more]), 'leave'];
    it(`agrees with the command line after each of: ${walk.join(', ')}`, async () => {
      for (const [index, step] of walk.entries()) {
        try {
          await steps[step]();
          await eventually(() => check(asked.metric));
        } catch (error) {
          await editor.screenshot('failed walk');
          throw new Error(`Step ${index + 1}, ${step}, in ${JSON.stringify(asked)}: ${error.message}`, {
            cause: error,
          });
        }
      }
    });
  }
});
