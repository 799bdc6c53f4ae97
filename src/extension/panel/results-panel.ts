import { createBirpc, type BirpcReturn } from 'birpc';
import * as vscode from 'vscode';
import type { HostApi, PageApi, PanelState } from '../../model/panel-api';
import type { Commands } from '../commands/commands';
import type { OpenCode } from '../marks/open-code';
import type { FileResults } from '../results/file-results';
import { hostApi, rejectingWithFailure } from './host-api';
import { pageHtml } from './page-html';

export type PanelPlace = Omit<NonNullable<PanelState['reveal']>, 'serial'>;

/** Joins one webview to one file's results, until the webview is closed. */
export class ResultsPanel {
  private readonly page: BirpcReturn<PageApi, HostApi>;
  private reveal?: PanelState['reveal'];
  private sentHasCode = false;
  private pendingUpdate?: NodeJS.Timeout;

  constructor(
    readonly view: vscode.WebviewPanel,
    readonly results: FileResults,
    private readonly code: OpenCode,
    commands: Commands,
    extensionUri: vscode.Uri,
  ) {
    const { webview } = view;
    const bundleFolder = vscode.Uri.joinPath(extensionUri, 'dist');
    const listeners = [
      results.changed.event(() => this.update()),
      code.changed.event(() => this.hasCode !== this.sentHasCode && this.update()),
      results.progressed.event(({ what, progress }) => view.visible && this.page.progress(what, progress)),
      view.onDidChangeViewState(() => {
        // A hidden page is destroyed. The next one restores its own place, and must not be sent to an old one.
        if (!view.visible) this.reveal = undefined;
      }),
    ];
    this.page = createBirpc<PageApi, HostApi>(
      hostApi(results, code, commands, () => this.state()),
      {
        post: (message) => void webview.postMessage(message).then(undefined, () => undefined),
        on: (listener) => void listeners.push(webview.onDidReceiveMessage(listener)),
        resolver: (_name, method) => rejectingWithFailure(method),
        eventNames: ['update', 'progress'],
        timeout: -1,
      },
    );
    view.onDidDispose(() => {
      clearTimeout(this.pendingUpdate);
      vscode.Disposable.from(...listeners).dispose();
    });
    this.entitle();
    view.iconPath = vscode.Uri.joinPath(extensionUri, 'media', 'icon.png');
    webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [bundleFolder] };
    webview.html = pageHtml(webview, bundleFolder);
  }

  goTo(destination: PanelPlace): void {
    // By the clock, because a page that was restored after a reload remembers the serials of the window before.
    this.reveal = { ...destination, serial: Math.max(Date.now(), (this.reveal?.serial ?? 0) + 1) };
    this.update();
  }

  private get hasCode(): boolean {
    return this.code.siteOf(this.results.path) !== undefined;
  }

  /** A table's name may come with its settings. */
  private entitle(): void {
    this.view.title = `Blindspot: ${this.results.name}`;
  }

  /** A state is large, so changes that come together are sent as one. */
  private update(): void {
    this.pendingUpdate ??= setTimeout(() => {
      this.pendingUpdate = undefined;
      this.entitle();
      if (this.view.visible) void this.page.update(this.state());
    }, 5);
  }

  private state(): PanelState {
    const { path, name, settings, scopes, columns, runs, earlier, undoable } = this.results;
    const audit = runs.audit.state;
    this.sentHasCode = this.hasCode;
    return {
      file: { id: path, name },
      settings,
      scopes,
      columns,
      candidates: earlier.whole?.candidates,
      // A panel always audits, so before the first run has started there is nothing for the user to start.
      audit: {
        ...audit,
        status: audit.status === 'idle' ? 'running' : audit.status,
        result: audit.result?.audit,
      },
      lastWorking: audit.result ? undefined : earlier.whole?.audit,
      rules: runs.rules.state,
      changes: audit.result?.changes,
      hidden: audit.result?.hidden,
      undoable,
      hasCode: this.sentHasCode,
      reveal: this.reveal,
    };
  }
}
