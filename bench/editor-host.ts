// The part of bench/editor.ts that runs on the extension host's own thread.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { closeEverything, execute, inWorkspace, marksOn, openNotebook, until } from '../test/editor/host/workbench';

const report = (name, milliseconds) => console.log(`figure ${JSON.stringify({ [name]: milliseconds })}`);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Milliseconds that this thread has run (Linux), which other processes on a busy machine do not add to. */
const threadTime = () => Number(readFileSync('/proc/thread-self/schedstat', 'utf8').split(' ')[0]) / 1e6;

async function longestHold(work) {
  let last = threadTime();
  let longest = 0;
  const timer = setInterval(() => {
    const now = threadTime();
    longest = Math.max(longest, now - last);
    last = now;
  }, 1);
  await work();
  await setTimeout(200);
  clearInterval(timer);
  return longest;
}

function cellCode(index) {
  const line = (step) => `frame_${index}["c${step}"] = np.log(frame_${index}["age"] + ${step}).clip(0, limit_${index})`;
  return Array.from({ length: 12 }, (_, step) => line(step)).join('\n');
}

/** The median time until the marks have caught up, with the workbench's own share. */
async function keystrokes(document, check) {
  await setTimeout(2000);
  const costs = [];
  for (let count = 0; count < 11; count++) {
    const start = threadTime();
    const edit = new vscode.WorkspaceEdit();
    edit.insert(document.uri, new vscode.Position(0, 0), '\n');
    await vscode.workspace.applyEdit(edit);
    await setTimeout(800);
    costs.push(threadTime() - start);
    check(document.lineCount - 1);
  }
  return median(costs);
}

export async function run() {
  const extension = vscode.extensions.getExtension('blindspot.blindspot');
  await setTimeout(3000);
  assert.ok(!extension.isActive);
  let workers = 0;
  process.on('worker', () => workers++);
  const start = threadTime();
  await extension.activate();
  report('activation', threadTime() - start);
  await setTimeout(500);
  assert.equal(workers, 0, 'the engine is not loaded');

  for (const [name, title] of [
    ['table.csv', 'the first audit'],
    ['large.csv', 'an audit of a million rows'],
  ]) {
    report(`longest hold during ${title}`, await longestHold(() => execute('blindspot.audit', inWorkspace(name))));
    assert.ok(workers > 0 && marksOn(inWorkspace(name)).length > 0, `${name} was audited`);
  }
  await execute('workbench.action.closeAllEditors');

  const cells = ['df.to_csv("table.csv")', ...Array.from({ length: 299 }, (_, index) => cellCode(index))];
  const { document } = (await openNotebook('long.ipynb', cells)).cellAt(0);
  await until(() => marksOn(document.uri)[0]);
  const marked = await keystrokes(document, (line) => assert.equal(marksOn(document.uri)[0].range.start.line, line));
  await vscode.workspace.getConfiguration('blindspot.diagnostics').update('enabled', false);
  const unmarked = await keystrokes(document, () => assert.deepEqual(marksOn(document.uri), []));
  report('a keystroke in a 300-cell notebook, all work on the thread', marked);
  report('the same with marks turned off', unmarked);
  await closeEverything();
}
