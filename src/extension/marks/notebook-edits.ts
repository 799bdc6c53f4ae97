import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { dialectFor, freeName, freeVariable } from '../../code-scan/inserted-code';
import { pathAsWritten } from '../../code-scan/locate-file';
import type { PredictCall } from '../../code-scan/predict-steps';
import { lastNeededBlock, savingCell } from '../../code-scan/saving-cell';
import { UserError } from '../../model/message';
import { auditOf, viewOf } from '../../model/audit';
import { withForwardSlashes } from '../../project/paths';
import { wrappedComment } from '../../model/comments';
import type { CodeSource, Site } from './code-source';
import type { Mark } from './marks';

function cellOf(source: CodeSource, document: vscode.TextDocument): vscode.NotebookCell | undefined {
  return source.notebook?.getCells().find((cell) => cell.document === document);
}

async function insertCellAfter({ notebook, index, document }: vscode.NotebookCell, code: string): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  const cell = new vscode.NotebookCellData(vscode.NotebookCellKind.Code, code, document.languageId);
  edit.set(notebook.uri, [vscode.NotebookEdit.insertCells(index + 1, [cell])]);
  if (!(await vscode.workspace.applyEdit(edit))) throw new UserError('notebookLocked');
  const editor = vscode.window.visibleNotebookEditors.find((visible) => visible.notebook === notebook);
  if (!editor) return;
  editor.selection = new vscode.NotebookRange(index + 1, index + 2);
  editor.revealRange(editor.selection);
}

/** Adds a cell that selects a mark's rows. A script has no safe place for one, so there it goes to the clipboard. */
export async function offerSelectingCode(mark: Mark, site: Site): Promise<void> {
  const { results, conditions, sentence, finding, part } = mark;
  const audit = results.whole?.audit;
  const found = finding === undefined ? undefined : audit?.findings[finding];
  const result = audit && found ? auditOf(found, audit) : results.rules.state.result;
  if (!result) throw new UserError('fixOutdated');
  const { selectingCell } = await import('../../report/selecting-cell');
  const { source } = site;
  const scans = source.blocks.map(({ scan }) => scan);
  const spell = (path: string, own = source.sites.get(path)): string =>
    own ? pathAsWritten(own.path, withForwardSlashes(path)) : withForwardSlashes(path);
  const { test, join: joined, baselineFile } = results.settings;
  const language = dialectFor(site, scans);
  const selecting = selectingCell(conditions, result, {
    language,
    frame: freeVariable('predictions', scans),
    spare: freeVariable('second_file', scans),
    paths: {
      predictions: spell(results.path, site),
      test: test && spell(test),
      join: joined && spell(joined),
      baseline: baselineFile && spell(baselineFile),
    },
    part,
    lacksPredictions: found && viewOf(found) === 'missing',
  });
  const code = `${wrappedComment(language, sentence)}\n${selecting}`;
  const cell = cellOf(source, site.document);
  if (cell) return insertCellAfter(cell, code);
  await vscode.env.clipboard.writeText(code);
  vscode.window.setStatusBarMessage('Copied the code that selects these rows', 4000);
}

/** The new cell names a file that does not exist yet, so running it overwrites nothing. */
export async function savePredictions(source: CodeSource, call: PredictCall, truth: string | undefined): Promise<void> {
  const stem = freeName('predictions', (name) => existsSync(join(source.places?.folder ?? '', `${name}.csv`)));
  const scans = source.blocks.map(({ scan }) => scan);
  const cell = cellOf(source, source.blocks[lastNeededBlock(call, scans, truth)].document);
  if (cell) await insertCellAfter(cell, savingCell(call, scans, `${stem}.csv`, truth));
}

export async function showSite({ source, document, range }: Site): Promise<void> {
  const { uri } = source.owner;
  const showsIt = ({ input }: vscode.Tab): boolean =>
    String((input as { uri?: vscode.Uri } | undefined)?.uri) === String(uri);
  const viewColumn =
    vscode.window.tabGroups.all.find(({ tabs }) => tabs.some(showsIt))?.viewColumn ?? vscode.ViewColumn.One;
  await vscode.commands.executeCommand('vscode.open', document.uri, { viewColumn, selection: range });
}
