import { readdir, stat } from 'node:fs/promises';
import * as vscode from 'vscode';
import { tableNameGlobs } from '../../code-scan/data-files';
import type { Files } from '../../code-scan/locate-file';
import { withForwardSlashes } from '../../project/paths';

export const tablesGlob = `**/{${tableNameGlobs.join(',')}}`;
const mostSearchedTables = 20_000;
const mostAwaited = 100;
const pollMs = 2000;

const isThere = (path: string): Promise<boolean> => stat(path).then(Boolean, () => false);

export async function findTables(most: number): Promise<vscode.Uri[]> {
  return vscode.workspace.findFiles(tablesGlob, '**/{node_modules,site-packages,.*}/**', most);
}

/** The disk, as `locateFiles` needs it. It watches nothing until it is first asked. */
export class WorkspaceFiles implements Files, vscode.Disposable {
  private found?: Promise<string[]>;
  private watcher?: vscode.FileSystemWatcher;
  /** The latest paths that code names and that do not exist yet. The editor's watcher can miss their arrival. */
  private awaited: string[] = [];
  private timer?: NodeJS.Timeout;

  /** `onChange` is called when a table may have come or gone. */
  constructor(private readonly onChange: () => void) {}

  async exists(path: string): Promise<boolean> {
    this.watch();
    if (await isThere(path)) return true;
    this.awaited = [path, ...this.awaited.filter((other) => other !== path)].slice(0, mostAwaited);
    return false;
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
    this.awaited = [];
    this.onChange();
  }

  dispose(): void {
    this.watcher?.dispose();
    clearInterval(this.timer);
  }

  private async poll(): Promise<void> {
    if ((await Promise.all(this.awaited.map(isThere))).includes(true)) this.invalidate();
  }

  private watch(): void {
    if (this.watcher) return;
    this.watcher = vscode.workspace.createFileSystemWatcher(tablesGlob, false, true, false);
    this.watcher.onDidCreate(() => this.invalidate());
    this.watcher.onDidDelete(() => this.invalidate());
    this.timer = setInterval(() => void this.poll(), pollMs).unref();
  }
}
