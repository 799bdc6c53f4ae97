import { readdir, stat } from 'node:fs/promises';
import * as vscode from 'vscode';
import { tableExtensions } from '../../sources/data-files';
import type { Files } from '../../sources/locate-file';

export const tablesGlob = `**/*.{${tableExtensions.join(',')}}`;
const mostSearchedTables = 20_000;

export const withForwardSlashes = (path: string): string => path.replaceAll('\\', '/');

export async function findTables(most: number): Promise<vscode.Uri[]> {
  return vscode.workspace.findFiles(tablesGlob, '**/{node_modules,site-packages,.*}/**', most);
}

/** The disk, as `locateFile` needs it. It watches nothing until it is first asked. */
export class WorkspaceFiles implements Files, vscode.Disposable {
  private found?: Promise<string[]>;
  private watcher?: vscode.FileSystemWatcher;

  /** `onChange` is called when a table may have come or gone. */
  constructor(private readonly onChange: () => void) {}

  exists(path: string): Promise<boolean> {
    this.watch();
    return stat(path).then(Boolean, () => false);
  }

  list(folder: string): Promise<string[]> {
    this.watch();
    return readdir(folder).catch(() => []);
  }

  /** A search that was cut short cannot tell that a name is unique, and so finds nothing. */
  tables(): Promise<string[]> {
    return (this.found ??= findTables(mostSearchedTables).then((uris) =>
      uris.length < mostSearchedTables ? uris.map(({ fsPath }) => withForwardSlashes(fsPath)) : [],
    ));
  }

  invalidate(): void {
    this.found = undefined;
    this.onChange();
  }

  dispose(): void {
    this.watcher?.dispose();
  }

  private watch(): void {
    if (this.watcher) return;
    this.watcher = vscode.workspace.createFileSystemWatcher(tablesGlob, false, true, false);
    this.watcher.onDidCreate(() => this.invalidate());
    this.watcher.onDidDelete(() => this.invalidate());
  }
}
