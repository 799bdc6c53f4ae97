import * as vscode from 'vscode';
import type { Audit } from '../../model/audit';
import type { FileResults } from '../results/file-results';
import type { ResultsStore } from '../results/results-store';
import { BackgroundAudits } from './background-audits';
import type { Site } from './code-source';
import { diagnosticOf } from './diagnostics';
import { headerRange } from './header-line';
import type { OpenCode } from './open-code';
import { alertRemarks, findingRemarks, ruleRemarks, type Remark } from './remarks';

export interface Mark extends Remark {
  results: FileResults;
  uri: vscode.Uri;
  diagnostic: vscode.Diagnostic;
  /** Absent on a header line. */
  site?: Site;
}

/** Keeps the diagnostics in step with the open code and the store, and holds the files that they are about. */
export class Marks implements vscode.Disposable {
  readonly changed = new vscode.EventEmitter<void>();
  readonly background = new BackgroundAudits(() => this.publishSoon());
  all: Mark[] = [];
  private readonly collection = vscode.languages.createDiagnosticCollection('Blindspot');
  private readonly holds = new Map<string, ReturnType<ResultsStore['hold']>>();
  /** Files that the user audited by hand. They stay marked where no code names them. */
  private readonly asked = new Set<string>();
  private readonly headers = new WeakMap<Audit, Promise<vscode.Range>>();
  /** Results that were cleared. A newer one is marked again. */
  private readonly cleared = new WeakSet<object>();
  private timer?: NodeJS.Timeout;
  private edition = 0;

  constructor(
    private readonly store: ResultsStore,
    private readonly code: OpenCode,
  ) {
    code.changed.event(() => this.holdWanted());
    store.changed.event(() => this.publishSoon());
    store.settled.event((results) => {
      if (this.holds.has(results.path)) this.background.request(results);
      code.readAllAgain();
    });
  }

  /** The results of a marked file. */
  resultsOf(path: string): FileResults | undefined {
    return this.holds.get(path)?.results;
  }

  /** Undoes `clear` for one file. */
  restore({ whole, rules }: FileResults): void {
    for (const result of [whole?.audit, rules.state.result]) if (result) this.cleared.delete(result);
    this.publishSoon();
  }

  keep(results: FileResults): void {
    this.restore(results);
    this.asked.add(results.path);
    this.holdWanted();
  }

  clear(): void {
    for (const { results } of this.holds.values()) {
      for (const result of [results.whole?.audit, results.rules.state.result]) if (result) this.cleared.add(result);
    }
    this.asked.clear();
    this.holdWanted();
  }

  /** For when the settings have changed which files may be audited. */
  reconsider(): void {
    for (const { results } of this.holds.values()) this.background.request(results);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.edition++;
    vscode.Disposable.from(this.collection, this.changed, ...this.holds.values()).dispose();
  }

  private holdWanted(): void {
    const wanted = new Set([...this.asked, ...this.code.sources.flatMap(({ sites }) => [...sites.keys()])]);
    for (const [path, hold] of this.holds) {
      if (wanted.has(path)) continue;
      this.background.withdraw(hold.results);
      this.holds.delete(path);
      hold.dispose();
    }
    for (const path of wanted) {
      if (this.holds.has(path)) continue;
      const hold = this.store.hold(path);
      this.holds.set(path, hold);
      this.background.request(hold.results);
    }
    this.publishSoon();
  }

  private publishSoon(): void {
    this.timer ??= setTimeout(() => void this.publish(), 10);
  }

  private async publish(): Promise<void> {
    this.timer = undefined;
    const edition = ++this.edition;
    const marks = (await Promise.all([...this.holds.values()].map(({ results }) => this.marksOf(results)))).flat();
    if (edition !== this.edition) return;
    this.collection.set([
      ...this.all.map(({ uri }): [vscode.Uri, undefined] => [uri, undefined]),
      ...marks.map(({ uri, diagnostic }): [vscode.Uri, vscode.Diagnostic[]] => [uri, [diagnostic]]),
    ]);
    this.all = marks;
    this.changed.fire();
  }

  private async marksOf(results: FileResults): Promise<Mark[]> {
    const { whole, path } = results;
    const mined = results.rules.state.result;
    const site = this.code.siteOf(path);
    const settings = vscode.workspace.getConfiguration(
      'blindspot.diagnostics',
      site?.source.owner.uri ?? vscode.Uri.file(path),
    );
    if (!whole || !settings.get('enabled')) return [];
    const remarks = [
      ...(this.cleared.has(whole.audit)
        ? []
        : [...alertRemarks(whole.audit), ...findingRemarks(whole, settings.get('maxFindings', 0))]),
      ...(!mined || this.cleared.has(mined) ? [] : ruleRemarks(mined)),
    ];
    const uri = site?.document.uri ?? vscode.Uri.file(path);
    const range = site?.range ?? (await this.headerOf(path, whole.audit));
    return remarks
      .map((remark) => (site?.label ? { ...remark, message: `${site.label}: ${remark.message}` } : remark))
      .map((remark) => ({ ...remark, results, uri, site, diagnostic: diagnosticOf(remark, range, site?.source) }));
  }

  private headerOf(path: string, audit: Audit): Promise<vscode.Range> {
    const range = this.headers.get(audit) ?? headerRange(path, audit);
    this.headers.set(audit, range);
    return range;
  }
}
