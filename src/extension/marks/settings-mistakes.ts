import * as vscode from 'vscode';
import { asControl, sayFailure } from '../../present/say';
import { oneLine } from '../plain-text';
import type { FileResults } from '../results/file-results';
import type { ResultsStore } from '../results/results-store';

interface Mark {
  path: string;
  diagnostic: vscode.Diagnostic;
}

async function marksOf({ path: file, saved, whole, audit, rules }: FileResults): Promise<Mark[]> {
  const { mistakesIn } = await import('../../project/settings-mistakes');
  const settings = vscode.workspace.getConfiguration('blindspot.diagnostics', vscode.Uri.file(file));
  if (!settings.get('enabled')) return [];
  const failures = { audit: whole ? undefined : audit.state.failure, rules: rules.state.failure };
  return (await mistakesIn(saved.path, file, failures)).map(({ path, line, cause, stopsRun }) => {
    const { Error, Warning } = vscode.DiagnosticSeverity;
    const range = new vscode.Range(line - 1, 0, line - 1, Number.MAX_SAFE_INTEGER);
    const diagnostic = new vscode.Diagnostic(range, oneLine(sayFailure(cause, asControl)), stopsRun ? Error : Warning);
    diagnostic.source = 'Blindspot';
    return { path, diagnostic };
  });
}

/** Marks what is wrong in `blindspot.json`. A background audit has no other way to say why its marks are gone. */
export function markSettingsMistakes(store: ResultsStore): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('Blindspot settings');
  let edition = 0;
  const listener = store.changed.event(async () => {
    const own = ++edition;
    const marks = (await Promise.all(store.held.map(marksOf))).flat();
    if (own !== edition) return;
    // Every file that it lists fails on the same mistake.
    const distinct = new Map(marks.map((mark) => [JSON.stringify(mark), mark]));
    collection.clear();
    collection.set([...distinct.values()].map(({ path, diagnostic }) => [vscode.Uri.file(path), [diagnostic]]));
  });
  return vscode.Disposable.from(listener, { dispose: () => edition++ }, collection);
}
