import { cp, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { isTableName } from '../../code-scan/data-files';

export const sampleFolder = ({ globalStorageUri }: vscode.ExtensionContext): string =>
  vscode.Uri.file(join(globalStorageUri.fsPath, 'sample')).fsPath;

/** Opens the notebook of a copy in the extension's own storage, keeping earlier edits. Returns the predictions' path. */
export async function openSample(context: vscode.ExtensionContext): Promise<string> {
  const folder = sampleFolder(context);
  const source = join(context.extensionPath, 'media', 'sample');
  await cp(source, folder, { recursive: true, force: false });
  const names = await readdir(source);
  const [notebook] = names.filter((name) => name.endsWith('.ipynb'));
  const [predictions] = names.filter(isTableName);
  // `openNotebookDocument` would keep it, and so its marks, alive for minutes after its tab is closed.
  const uri = vscode.Uri.file(join(folder, notebook));
  const place = { viewColumn: vscode.ViewColumn.One, preview: false };
  await vscode.commands.executeCommand('vscode.openWith', uri, 'jupyter-notebook', place);
  const document = vscode.workspace.notebookDocuments.find((open) => open.uri.fsPath === uri.fsPath);
  if (document) {
    // The last cell writes the file, so that is where the marks appear.
    const selections = [new vscode.NotebookRange(document.cellCount - 1, document.cellCount)];
    const editor = await vscode.window.showNotebookDocument(document, { ...place, selections });
    editor.revealRange(selections[0], vscode.NotebookEditorRevealType.InCenter);
  }
  return vscode.Uri.file(join(folder, predictions)).fsPath;
}
