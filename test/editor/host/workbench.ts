import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { notebookJson } from '../support/predictions';

export const execute = vscode.commands.executeCommand;
export const inWorkspace = (name) => vscode.Uri.file(join(vscode.workspace.workspaceFolders[0].uri.fsPath, name));

export function write(name, content) {
  const uri = inWorkspace(name);
  mkdirSync(dirname(uri.fsPath), { recursive: true });
  writeFileSync(uri.fsPath, content);
  return uri;
}

/** Resolves to the first truthy answer. */
export async function until(look) {
  for (const deadline = Date.now() + 45_000; Date.now() < deadline; await setTimeout(25)) {
    const answer = await look();
    if (answer) return answer;
  }
  throw new Error(
    `Never true: ${look}\nMarks: ${JSON.stringify(vscode.languages.getDiagnostics().flatMap(([uri]) => messagesOn(uri)))}`,
  );
}

export const marksOn = (uri) => vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'Blindspot');
export const messagesOn = (uri) => marksOn(uri).map(({ message }) => message);
export const markLike = (uri, pattern) => until(() => marksOn(uri).find(({ message }) => pattern.test(message)));
export const lensesOn = async (uri) =>
  (await execute('vscode.executeCodeLensProvider', uri)).map(({ command }) => command);
export const tabLabels = () => vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.map(({ label }) => label));

export async function openNotebook(name, cells) {
  const notebook = await vscode.workspace.openNotebookDocument(write(name, notebookJson(cells)));
  await vscode.window.showNotebookDocument(notebook);
  return notebook;
}

export async function openScript(name, code) {
  return (await vscode.window.showTextDocument(write(name, code), { preview: false })).document;
}

export async function replaceText(document, text) {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), text);
  await vscode.workspace.applyEdit(edit);
}

export const fixesAt = (uri, range) => execute('vscode.executeCodeActionProvider', uri, range);

/** `choice` answers the list that a mark's entry opens. */
export async function applyFix(uri, range, title, ...choice) {
  const { command } = await until(async () => (await fixesAt(uri, range)).find((fix) => title.test(fix.title)));
  await execute(command.command, ...command.arguments, ...choice);
}

export async function closeEverything() {
  await vscode.workspace.saveAll();
  await execute('workbench.action.closeAllEditors');
}
