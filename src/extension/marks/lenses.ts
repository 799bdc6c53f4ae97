import * as vscode from 'vscode';
import { auditSummary, findingCount } from '../../present/marks';
import { formatNumber } from '../../present/numbers';
import { asLabel } from '../plain-text';
import type { FileResults } from '../results/file-results';
import type { Marks } from './marks';
import type { OpenCode } from './open-code';
import { alertCounts } from './remarks';

/** One lens for each file that a notebook or script names, once the file is known to hold predictions. */
export class Lenses implements vscode.CodeLensProvider {
  readonly onDidChangeCodeLenses: vscode.Event<void>;
  private shown = '';

  constructor(
    private readonly code: OpenCode,
    private readonly marks: Marks,
  ) {
    const changed = new vscode.EventEmitter<void>();
    this.onDidChangeCodeLenses = changed.event;
    // Each event makes the workbench ask again for every visible cell, so it is sent only for a real change.
    marks.changed.event(() => {
      const shown = JSON.stringify(this.lenses().map(({ document, lens }) => [document.uri.toString(), lens]));
      if (shown !== this.shown) changed.fire();
      this.shown = shown;
    });
  }

  provideCodeLenses(document: vscode.TextDocument): vscode.CodeLens[] {
    return this.lenses().flatMap((entry) => (entry.document === document ? entry.lens : []));
  }

  private lenses(): { document: vscode.TextDocument; lens: vscode.CodeLens }[] {
    return this.code.sources.flatMap(({ sites }) =>
      [...sites].flatMap(([path, { document, range, label }]) => {
        const results = this.marks.resultsOf(path);
        const text = results && this.textOf(results);
        if (!text) return [];
        // Several lenses share one line, which does not wrap.
        const brief = results.whole && label ? findingCount(results.whole.audit, results.whole.changes) : text;
        const alerts = results.whole ? alertCounts(results.whole.audit) : [];
        const command = {
          title: asLabel(`${label ?? 'Blindspot'}: ${[...alerts, brief].join(' · ')}`),
          tooltip: label ? `Blindspot: ${text}` : 'Open the audit',
          command: 'blindspot.audit',
          arguments: [vscode.Uri.file(path)],
        };
        return { document, lens: new vscode.CodeLens(range, command) };
      }),
    );
  }

  private textOf(results: FileResults): string | undefined {
    if (results.whole) return auditSummary(results.whole.audit, results.whole.changes);
    const bytes = this.marks.background.tooLarge.get(results);
    return bytes === undefined ? undefined : `audit ${results.name} (${formatNumber(bytes / 1e6, 2)} MB)`;
  }
}
