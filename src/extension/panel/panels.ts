import * as vscode from 'vscode';
import type { Condition } from '../../model/condition';
import type { FileResults } from '../results/file-results';
import type { ResultsStore } from '../results/results-store';
import type { PanelPlace, ResultsPanel } from './results-panel';

export const panelViewType = 'blindspot.panel';

/** The open panels: one for each file. */
export class Panels implements vscode.WebviewPanelSerializer {
  private readonly byPath = new Map<string, ResultsPanel>();
  private lastActive?: ResultsPanel;

  constructor(
    private readonly store: ResultsStore,
    private readonly panelFor: (view: vscode.WebviewPanel, results: FileResults) => ResultsPanel,
  ) {
    store.settled.event((results) => results.isShown && results.refresh());
  }

  /** The results of the panel that has the focus. */
  get active(): FileResults | undefined {
    return this.lastActive?.view.active ? this.lastActive.results : undefined;
  }

  /** The results of the panel that had the focus last. */
  get recent(): FileResults | undefined {
    return (this.lastActive ?? [...this.byPath.values()].at(-1))?.results;
  }

  has(path: string): boolean {
    return this.byPath.has(path);
  }

  show(path: string, destination?: PanelPlace): FileResults {
    let panel = this.byPath.get(path);
    if (panel) panel.view.reveal();
    else panel = this.adopt(vscode.window.createWebviewPanel(panelViewType, '', this.columnForNewPanel()), path);
    if (destination) panel.goTo(destination);
    return panel.results;
  }

  async deserializeWebviewPanel(view: vscode.WebviewPanel, state: unknown): Promise<void> {
    const { fileId: path, scopes = [] } = (state ?? {}) as { fileId?: unknown; scopes?: Condition[][] };
    if (typeof path !== 'string' || this.byPath.has(path)) return void view.dispose();
    const { results } = this.adopt(view, path);
    results.scopes = scopes;
    await results.refresh();
  }

  /** With the other panels; else beside the code, if any is open. */
  private columnForNewPanel(): vscode.ViewColumn {
    const hasEditor = vscode.window.tabGroups.activeTabGroup.tabs.length > 0;
    return this.lastActive?.view.viewColumn ?? (hasEditor ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active);
  }

  private adopt(view: vscode.WebviewPanel, path: string): ResultsPanel {
    const hold = this.store.hold(path);
    const panel = this.panelFor(view, hold.results);
    hold.results.isShown = true;
    this.byPath.set(path, panel);
    this.lastActive = panel;
    view.onDidChangeViewState(() => {
      if (view.active) this.lastActive = panel;
    });
    view.onDidDispose(() => {
      this.byPath.delete(path);
      if (this.lastActive === panel) this.lastActive = undefined;
      const { isRunning } = hold.results;
      hold.results.isShown = false;
      // Nothing could cancel it now. Where the file is marked, the limits of a background audit decide anew.
      if (isRunning) {
        hold.results.forget();
        this.store.settled.fire(hold.results);
      }
      hold.dispose();
    });
    return panel;
  }
}
