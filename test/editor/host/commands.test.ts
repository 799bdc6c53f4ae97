import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { predictionsCsv, weakInEast, weakInSouth } from '../support/predictions';
import { closeEverything, execute, inWorkspace, markLike, marksOn, tabLabels, until, write } from './workbench';

describe('commands', () => {
  afterEach(closeEverything);

  it('audits a URI, marks its header line, and clears the marks on request', async () => {
    const uri = write('header/p.csv', predictionsCsv(weakInSouth));
    await execute('blindspot.audit', uri);
    await until(() => tabLabels().includes('Blindspot: p.csv'));
    const mark = await markLike(uri, /region = south/);
    assert.equal(mark.severity, vscode.DiagnosticSeverity.Warning);
    assert.deepEqual([mark.range.start.line, mark.range.end.character], [0, 'age,"region",y_true,y_pred'.length]);
    assert.ok(!existsSync(inWorkspace('blindspot.json').fsPath), 'an audit alone writes nothing');
    await execute('blindspot.clearDiagnostics');
    await until(() => marksOn(uri).length === 0);
    await execute('blindspot.audit', uri);
    await markLike(uri, /region = south/);
  });

  it('keeps one panel for each file', async () => {
    const [first, second] = ['a', 'b'].map((name) => write(`several/${name}.csv`, predictionsCsv(weakInSouth)));
    for (const uri of [first, second, first]) await execute('blindspot.audit', uri);
    await until(() => tabLabels().length >= 2);
    assert.deepEqual(tabLabels().sort(), ['Blindspot: a.csv', 'Blindspot: b.csv']);
  });

  it('takes a part file for its whole folder', async () => {
    const [part] = [0, 1].map((number) => write(`spark/scored/part-0000${number}.csv`, predictionsCsv(weakInSouth)));
    await execute('blindspot.audit', part);
    await markLike(inWorkspace('spark/scored'), /region = south.*1,200 rows/);
  });

  it('audits a file outside the workspace and follows it', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'blindspot-outside-'));
    const uri = vscode.Uri.file(join(folder, 'p.csv'));
    writeFileSync(uri.fsPath, predictionsCsv(weakInSouth));
    await execute('blindspot.audit', uri);
    await markLike(uri, /region = south/);
    writeFileSync(uri.fsPath, predictionsCsv(weakInEast));
    await markLike(uri, /region = east/);
    rmSync(folder, { recursive: true });
    await until(() => marksOn(uri).length === 0);
  });

  it('runs again when blindspot.json is edited, and recovers from a broken one', async () => {
    const uri = write('edited/p.csv', predictionsCsv(weakInSouth));
    const choose = (metric) =>
      write('blindspot.json', JSON.stringify({ version: 1, files: { 'edited/p.csv': { metric } } }));
    await execute('blindspot.audit', uri);
    await markLike(uri, /^Error rate/);
    choose('fpr');
    await markLike(uri, /^False.positive rate/);
    write('blindspot.json', '{ "version": ');
    await until(() => marksOn(uri).length === 0);
    choose('fnr');
    await markLike(uri, /^False.negative rate/);
  });

  it('marks a rule that the model learned and the truth does not follow', async () => {
    const rows = Array.from({ length: 3000 }, (_, row) => {
      const [size, colour] = ['abc'[row % 3], 'vwxyz'[row % 5]];
      const truth = size === 'a' ? 1 : 0;
      return `${size},${colour},${row % 17 === 0 ? 1 - truth : truth},${size === 'b' && colour === 'x' ? 1 : truth}`;
    });
    const uri = write('rules/p.csv', ['size,colour,y_true,y_pred', ...rows].join('\n'));
    await execute('blindspot.explainRules', uri);
    const mark = await markLike(uri, /^Unreal pattern.*colour = x/);
    assert.equal(mark.severity, vscode.DiagnosticSeverity.Information);
  });

  it('opens a copy of the sample, outside the workspace', async () => {
    const before = readdirSync(inWorkspace('.').fsPath);
    await execute('blindspot.auditSample');
    await until(() => tabLabels().includes('Blindspot: loans.csv'));
    const { notebook } = await until(() => vscode.window.visibleNotebookEditors[0]);
    assert.equal(vscode.workspace.getWorkspaceFolder(notebook.uri), undefined);
    await until(() => notebook.getCells().some(({ document }) => marksOn(document.uri).length > 0));
    assert.deepEqual(readdirSync(inWorkspace('.').fsPath), before);
    await closeEverything();
    await until(() =>
      vscode.languages.getDiagnostics().every(([uri]) => !uri.path.includes('/sample/') || marksOn(uri).length === 0),
    );
  });
});
