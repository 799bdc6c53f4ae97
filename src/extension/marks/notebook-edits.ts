import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import * as vscode from 'vscode';
import { frameCode, freeName, savingCell } from '../../code-scan/inserted-code';
import type { PredictCall } from '../../code-scan/scan-block';
import { UserError } from '../../model/message';
import { auditOf } from '../../model/audit';
import { withForwardSlashes } from '../../project/paths';
import { oneLine } from '../plain-text';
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
export async function offerSelectingCode({ results, conditions, message, finding }: Mark, site: Site): Promise<void> {
  const audit = results.whole?.audit;
  const context = finding === undefined ? results.rules.state.result : audit && auditOf(audit.findings[finding], audit);
  if (!context) return;
  const { columnsToKeep, filterCell } = await import('../../report/filter-code');
  const { source } = site;
  const path = withForwardSlashes(relative(source.places?.folder ?? '', results.path));
  const scans = source.blocks.map(({ scan }) => scan);
  const { dialect, frame, setUp } = frameCode(site, scans, (own) => columnsToKeep(conditions, own, context).length > 0);
  const code = `# ${oneLine(message)}\n${filterCell(conditions, dialect, { ...context, frame }, setUp ?? path)}`;
  const cell = cellOf(source, site.document);
  if (cell) return insertCellAfter(cell, code);
  await vscode.env.clipboard.writeText(code);
  vscode.window.setStatusBarMessage('Copied the code that selects these rows', 4000);
}

/** The new cell names a file that does not exist yet, so running it overwrites nothing. */
export async function savePredictions(
  source: CodeSource,
  document: vscode.TextDocument,
  call: PredictCall,
): Promise<void> {
  const stem = freeName('predictions', (name) => existsSync(join(source.places?.folder ?? '', `${name}.csv`)));
  const cell = cellOf(source, document);
  const scans = source.blocks.map(({ scan }) => scan);
  if (cell) await insertCellAfter(cell, savingCell(call, scans, `${stem}.csv`));
}

export async function showSite({ source, document, range }: Site): Promise<void> {
  const { uri } = source.owner;
  const showsIt = ({ input }: vscode.Tab): boolean =>
    String((input as { uri?: vscode.Uri } | undefined)?.uri) === String(uri);
  const viewColumn =
    vscode.window.tabGroups.all.find(({ tabs }) => tabs.some(showsIt))?.viewColumn ?? vscode.ViewColumn.One;
  await vscode.commands.executeCommand('vscode.open', document.uri, { viewColumn, selection: range });
}
