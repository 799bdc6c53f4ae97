import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import * as vscode from 'vscode';
import { Draws } from '../../../bench/draws';
import { predictionsCsv, weakInEast, weakInSouth } from '../support/predictions';
import { inWorkspace, tabLabels, until, write } from './workbench';

async function call(input, token?) {
  const { content } = await vscode.lm.invokeTool('blindspot_audit', { input, toolInvocationToken: undefined }, token);
  return JSON.parse(content[0].value);
}

const subgroups = (findings) => findings.map(({ subgroup }) => subgroup);
const saveSettings = (files) => write('agent/blindspot.json', JSON.stringify({ version: 1, files }));

describe("the agents' tool", () => {
  afterEach(() => rmSync(inWorkspace('agent').fsPath, { recursive: true, force: true }));

  it('gives findings with their kinds, figures and filters, and opens nothing', async () => {
    const { status, rows, value, findings } = await call({ file: 'loans.csv', baseline: '', join: null });
    assert.deepEqual([status, rows, value.toFixed(3)], ['done', 8000, '0.159']);
    const [first] = findings;
    assert.deepEqual([first.rank, first.kind, first.rows, first.failsGate], [1, 'fault', 329, true]);
    assert.ok(first.predicted > 0.8 && first.observed < 0.1);
    assert.match(first.filter, /df\["employment"\] == "freelance".*df\["amount"\] > 15000/s);
    assert.deepEqual([findings.at(-1).kind, findings.at(-1).failsGate], ['hard', false]);
    assert.deepEqual(tabLabels(), []);
  });

  it('reads a file as it is now, and checks a fix on the same rows or on others', async () => {
    const file = write('agent/p.csv', predictionsCsv(weakInSouth)).fsPath;
    assert.deepEqual(subgroups((await call({ file })).findings), ['region = south']);
    write('agent/old.csv', predictionsCsv(weakInSouth));
    write('agent/p.csv', predictionsCsv(weakInEast));
    assert.match((await call({ file, language: 'sql' })).findings[0].filter, /^SELECT.*'east'/s);
    for (const option of ['baselineFile', 'reference']) {
      const { findings, comparison } = await call({ file, [option]: 'agent/old.csv' });
      assert.deepEqual([findings, comparison.improvements].map(subgroups), [['region = east'], ['region = south']]);
      assert.ok(findings[0][option === 'reference' ? 'reference' : 'baseline'] < 0.1);
    }
    write('agent/short.csv', predictionsCsv(weakInSouth).split('\n').slice(0, 2001).join('\n'));
    assert.match((await call({ file, baselineFile: 'agent/short.csv' })).error, /use the input "reference"/);
  });

  it('asks a question that its input answers', async () => {
    const lines = predictionsCsv(weakInSouth, { header: 'y_true,pred_a' }).trim().split('\n');
    const wider = lines.map((line, row) => `${line},${row ? line.split(',')[row % 7 ? 2 : 3] : 'pred_b'}`);
    const file = write('agent/p.csv', wider.join('\n')).fsPath;
    const { status, input, choices } = await call({ file });
    assert.deepEqual([status, input], ['question', 'prediction']);
    assert.deepEqual(choices.map(({ value }) => value).sort(), ['pred_a', 'pred_b']);
    assert.equal((await call({ file, [input]: 'pred_a' })).findings[0].rows, 600);
    assert.match((await call({ file, treshold: 0.5 })).error, /treshold/);
    assert.match((await call({ file: 'agent/none.csv' })).error, /^There is no file agent\/none.csv/);
  });

  it("applies blindspot.json, but not the panel's last comparison", async () => {
    const file = write('agent/p.csv', predictionsCsv(weakInSouth)).fsPath;
    const pins = [{ conditions: [{ column: 'region', in: ['south'] }], limit: 0.2 }];
    saveSettings({ 'p.csv': { metric: 'fpr', baselineFile: 'p.csv', on: 'age', direction: 'better', pins } });
    const told = await call({ file });
    assert.deepEqual([told.metric, told.comparison, subgroups(told.findings)], ['fpr', undefined, ['region = south']]);
    assert.match(told.pins[0], /past its limit/);
    const other = await call({ file, metric: 'recall' });
    assert.deepEqual([other.metric, other.pins], ['recall', told.pins]);
  });

  it('refuses every way to a file outside the workspace', async () => {
    const outside = join(mkdtempSync(join(tmpdir(), 'blindspot-outside-')), 'p.csv');
    writeFileSync(outside, predictionsCsv(weakInSouth));
    const [file] = ['p.csv', 'joined.csv', 'parts/part-0.csv'].map(
      (name) => write(`agent/${name}`, predictionsCsv(weakInSouth)).fsPath,
    );
    for (const link of ['link.csv', 'parts/part-1.csv']) symlinkSync(outside, inWorkspace(`agent/${link}`).fsPath);
    saveSettings({ 'joined.csv': { join: outside } });
    const inputs = [
      ...[outside, `${outside}.none`, relative(inWorkspace('.').fsPath, outside)].map((path) => ({ file: path })),
      ...['link.csv', 'parts', 'joined.csv'].map((name) => ({ file: `agent/${name}` })),
      ...['baselineFile', 'reference', 'join', 'test'].map((option) => ({ file, [option]: outside })),
    ];
    for (const input of inputs) assert.match((await call(input)).error, /outside the workspace/, JSON.stringify(input));
    rmSync(dirname(outside), { recursive: true });
  });

  it('ends its thread when it is cancelled', async () => {
    // With no work budget, the search of so much noise would outlast the test.
    const draws = new Draws(1);
    const names = [...Array.from({ length: 150 }, (_, column) => `x${column}`), 'y_true', 'y_pred'];
    const lines = Array.from({ length: 5000 }, () => names.map(() => draws.index(2)));
    const file = write('agent/p.csv', [names, ...lines].join('\n')).fsPath;
    saveSettings({ 'p.csv': { maxConditions: 'all', support: 0.005 } });
    const threads = () => process.report.getReport().workers.map(({ header }) => header.threadId);
    const earlier = threads();
    const isWorking = () => threads().some((id) => !earlier.includes(id));
    const source = new vscode.CancellationTokenSource();
    const calling = call({ file }, source.token);
    await until(isWorking);
    source.cancel();
    await assert.rejects(calling, /Cancel/);
    await until(() => !isWorking());
  });
});
