import { readdir } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { isTableName, tableExtensions } from '../../code-scan/data-files';
import { isWritersPart, listParts, partitionedTableOf } from '../../io/parts';
import { UserError } from '../../model/message';
import { partName } from '../../model/part-names';
import { isReport } from '../../report/recognise';
import { findTables } from '../marks/workspace-files';
import { asLabel } from '../plain-text';

const mostListedFiles = 500;
const likelyName = /pred|scor|result|infer|eval|output/i;

/** One part of a table stands for its whole folder. */
export async function tablePathOf(uri: vscode.Uri): Promise<string> {
  if (uri.scheme !== 'file') {
    throw new UserError('notOnDisk', [basename(uri.path)]);
  }
  const table = await partitionedTableOf(uri.fsPath);
  // Beside other files the part stays the input, and the reader gathers only its like.
  if (table !== uri.fsPath) return (await listParts(table)).every(isWritersPart) ? table : uri.fsPath;
  // In a plain folder, data_1.csv is as likely a person's name for a table.
  const isPartName = (name: string): boolean => partName.test(name) && !name.startsWith('data_');
  if (!isPartName(basename(table))) return table;
  const folder = dirname(uri.fsPath);
  const neighbours = (await readdir(folder).catch(() => [])).filter((name) => !/^[._]/.test(name));
  return neighbours.length > 0 && neighbours.every(isPartName) ? folder : uri.fsPath;
}

/** The table in the focused tab, whichever kind of editor shows it. An exported report is none. */
export async function focusedTable(): Promise<string | undefined> {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input as { uri?: vscode.Uri } | undefined;
  if (!input?.uri || !isTableName(input.uri.path)) return undefined;
  return (await isReport(input.uri.fsPath).catch(() => false)) ? undefined : tablePathOf(input.uri);
}

export function tableItem(path: string): { path: string; label: string; description: string } {
  return { path, label: asLabel(basename(path)), description: asLabel(vscode.workspace.asRelativePath(path)) };
}

/** Lists the workspace's tables, likely predictions first. Undefined where the user backs out. */
export async function pickTable(title: string, except?: string): Promise<string | undefined> {
  const found = await findTables(mostListedFiles);
  const paths = [...new Set(await Promise.all(found.map(tablePathOf)))].filter((path) => path !== except).sort();
  if (paths.length === 0) return browse(title);
  const items = paths
    .map(tableItem)
    .sort((a, b) => Number(likelyName.test(b.description)) - Number(likelyName.test(a.description)));
  const elsewhere = { path: undefined, label: '$(folder-opened) Browse…', alwaysShow: true };
  const picked = await vscode.window.showQuickPick([...items, elsewhere], { title, matchOnDescription: true });
  return picked && (picked.path ?? browse(title));
}

async function browse(title: string): Promise<string | undefined> {
  const filters = { Tables: tableExtensions, 'All files': ['*'] };
  const [uri] = (await vscode.window.showOpenDialog({ title, filters })) ?? [];
  return uri && tablePathOf(uri);
}
