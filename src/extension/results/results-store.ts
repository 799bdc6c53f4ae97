import * as vscode from 'vscode';
import type { Gatekeeper } from '../../worker/client';
import { FileResults } from './file-results';
import { SettledWatch } from './settled-watch';

/** Files that nothing holds keep their results, in case their notebook is opened again, up to this many. */
const mostUnheld = 20;

interface Entry {
  results: FileResults;
  holders: number;
  watch?: SettledWatch;
}

/** The one store of results. A file is watched for as long as a panel or a mark holds it. */
export class ResultsStore implements vscode.Disposable {
  readonly changed = new vscode.EventEmitter<FileResults>();
  /** The file, or its settings, changed on disk and has come to rest; or its panel closed during a run. */
  readonly settled = new vscode.EventEmitter<FileResults>();
  private readonly entries = new Map<string, Entry>();

  constructor(
    private readonly workerPath: string,
    private readonly gatekeeper: Gatekeeper,
  ) {}

  get held(): FileResults[] {
    return [...this.entries.values()].flatMap(({ results, holders }) => (holders > 0 ? results : []));
  }

  hold(path: string): { results: FileResults } & vscode.Disposable {
    const entry = this.entries.get(path) ?? this.add(path);
    const { results } = entry;
    entry.holders++;
    entry.watch ??= new SettledWatch(
      () => results.watchedPaths,
      () => this.settled.fire(results),
    );
    return { results, dispose: () => this.letGo(entry) };
  }

  dispose(): void {
    for (const { results, watch } of this.entries.values()) {
      watch?.dispose();
      results.dispose();
    }
    this.entries.clear();
  }

  private add(path: string): Entry {
    const entry = { results: new FileResults(path, this.workerPath), holders: 0 };
    entry.results.engine.gatekeeper = this.gatekeeper;
    entry.results.changed.event(() => this.changed.fire(entry.results));
    this.entries.set(path, entry);
    return entry;
  }

  private letGo(entry: Entry): void {
    if (--entry.holders > 0) return;
    entry.watch?.dispose();
    entry.watch = undefined;
    if (entry.results.isRunning) entry.results.forget();
    this.changed.fire(entry.results);
    const unheld = [...this.entries.values()].filter(({ holders }) => holders === 0);
    for (const { results } of unheld.slice(0, -mostUnheld)) {
      results.dispose();
      this.entries.delete(results.path);
    }
  }
}
