import * as vscode from 'vscode';
import { codeLanguageIds } from '../../code-scan/code-blocks';
import { mainMention } from '../../code-scan/path-mentions';
import { CodeSource, type Site } from './code-source';
import { WorkspaceFiles } from './workspace-files';

type Owner = vscode.NotebookDocument | vscode.TextDocument;

/** Leaves out a diff's old side, cells (their notebook owns them) and installed libraries. */
function isUsersCode(owner: Owner): boolean {
  const { scheme, path } = owner.uri;
  if (!['file', 'untitled'].includes(scheme) || /\/(site|dist)-packages\//.test(path)) return false;
  return 'getCells' in owner || codeLanguageIds.includes(owner.languageId);
}

/** The open notebooks and scripts, kept up to date with their text and with the files that exist. */
export class OpenCode implements vscode.Disposable {
  readonly changed = new vscode.EventEmitter<void>();
  readonly files = new WorkspaceFiles(() => this.readAllAgain());
  private readonly byOwner = new Map<Owner, CodeSource>();
  private readonly listeners: vscode.Disposable[];

  constructor() {
    const { workspace, window } = vscode;
    this.listeners = [
      workspace.onDidOpenTextDocument((document) => this.add(document)),
      workspace.onDidOpenNotebookDocument((notebook) => this.add(notebook)),
      workspace.onDidCloseTextDocument((document) => this.remove(document)),
      workspace.onDidCloseNotebookDocument((notebook) => this.remove(notebook)),
      workspace.onDidChangeTextDocument(({ document }) => this.byOwner.get(document)?.readAgain()),
      workspace.onDidChangeNotebookDocument(({ notebook, contentChanges, cellChanges }) => {
        const isTouched = cellChanges.some(({ document, executionSummary }) => document ?? executionSummary);
        if (contentChanges.length > 0 || isTouched) this.byOwner.get(notebook)?.readAgain();
      }),
      workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('blindspot') && this.readAllAgain()),
      workspace.onDidChangeWorkspaceFolders(() => this.files.invalidate()),
      // A script may have written a file where the workspace's watcher does not look.
      window.onDidEndTerminalShellExecution(() => this.readAllAgain()),
      window.onDidChangeWindowState(({ focused }) => focused && this.readAllAgain()),
    ];
    for (const owner of [...workspace.textDocuments, ...workspace.notebookDocuments]) this.add(owner);
  }

  get sources(): CodeSource[] {
    return [...this.byOwner.values()];
  }

  sourceOf(document: vscode.TextDocument): CodeSource | undefined {
    return this.sources.find(({ blocks }) => blocks.some((block) => block.document === document));
  }

  /** Of all open code, the place that writes the file, or else one that reads it. */
  siteOf(path: string): Site | undefined {
    return mainMention(this.sources.flatMap(({ sites }) => sites.get(path) ?? []));
  }

  readAllAgain(): void {
    for (const source of this.sources) source.readAgain();
  }

  dispose(): void {
    vscode.Disposable.from(...this.listeners, ...this.sources, this.files, this.changed).dispose();
  }

  private add(owner: Owner): void {
    if (!isUsersCode(owner) || this.byOwner.has(owner)) return;
    this.byOwner.set(owner, new CodeSource(owner, this.files, () => this.changed.fire()));
  }

  private remove(owner: Owner): void {
    this.byOwner.get(owner)?.dispose();
    if (this.byOwner.delete(owner)) this.changed.fire();
  }
}
