import * as vscode from 'vscode';
import { listParts } from '../../io/parts';
import type { FileResults } from '../results/file-results';

/** Audits files that nobody asked about: one at a time, within the size setting, and without a word on failure. */
export class BackgroundAudits {
  /** The sizes, in bytes, of the files that were left for the user to start. */
  readonly tooLarge = new WeakMap<FileResults, number>();
  private readonly waiting = new Set<FileResults>();
  private isWorking = false;

  constructor(private readonly onChange: () => void) {}

  request(results: FileResults): void {
    this.waiting.add(results);
    if (!this.isWorking) void this.work();
  }

  withdraw(results: FileResults): void {
    this.waiting.delete(results);
  }

  private async work(): Promise<void> {
    this.isWorking = true;
    for (const results of this.waiting) {
      const bytes = (await listParts(results.path).catch(() => [])).reduce((sum, { size }) => sum + size, 0);
      if (this.waiting.delete(results) && !results.isShown) await this.audit(results, bytes);
    }
    this.isWorking = false;
  }

  private async audit(results: FileResults, bytes: number): Promise<void> {
    const settings = vscode.workspace.getConfiguration('blindspot.diagnostics', vscode.Uri.file(results.path));
    if (settings.get('enabled') && bytes <= settings.get('maxFileSizeMB', 0) * 1e6) {
      this.tooLarge.delete(results);
      await results.complete();
    } else {
      this.tooLarge.set(results, bytes);
      if (await results.isAuditCurrent()) await results.refresh();
      else results.forget();
    }
    this.onChange();
  }
}
