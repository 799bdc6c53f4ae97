import { realpath } from 'node:fs/promises';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import * as vscode from 'vscode';
import { listParts, partitionedTableOf } from '../../io/parts';
import { UserError } from '../../model/message';
import { exists } from '../../project/paths';

const workspaceFolders = (): string[] => (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);

function holds(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

export const workspaceFolderOf = (path: string): string | undefined =>
  workspaceFolders().find((folder) => holds(folder, path));

/** Nothing outside the workspace is looked at, so the answer does not even tell whether such a file exists. */
export async function resolveInWorkspace(given: string): Promise<string> {
  const candidates = [...new Set(workspaceFolders().map((folder) => resolve(folder, given)))].filter(workspaceFolderOf);
  if (candidates.length === 0) throw new UserError('outsideWorkspace', [given]);
  const areThere = await Promise.all(candidates.map(exists));
  const found = candidates.filter((_, index) => areThere[index]);
  if (found.length === 0) throw new UserError('noFile', [given]);
  if (found.length > 1) throw new UserError('inSeveralFolders', [given, found]);
  return found[0];
}

/** Also refuses a link that leads out of the workspace, be it the path or one of a folder's parts. */
export async function checkInWorkspace(path: string): Promise<void> {
  const refusal = new UserError('outsideWorkspace', [path]);
  if (!workspaceFolderOf(path)) throw refusal;
  const realPathOf = (own: string): Promise<string> => realpath(own).catch(() => own);
  const folders = await Promise.all(workspaceFolders().map(realPathOf));
  const check = async (own: string): Promise<void> => {
    const real = await realPathOf(own);
    if (!folders.some((folder) => holds(folder, real))) throw refusal;
  };
  const table = await partitionedTableOf(path);
  await check(table);
  await Promise.all((await listParts(table)).map((part) => check(part.path)));
}
