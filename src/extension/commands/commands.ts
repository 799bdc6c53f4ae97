import * as vscode from 'vscode';
import type { Condition } from '../../model/condition';
import { isAddress } from '../../model/database';
import { hasCode, toFailure, UserError } from '../../model/message';
import type { ViewName, Work } from '../../model/panel-api';
import { asControl, sayFailure } from '../../present/say';
import type { Marks } from '../marks/marks';
import type { OpenCode } from '../marks/open-code';
import type { Panels } from '../panel/panels';
import { asNotification } from '../plain-text';
import type { DatabaseAccess } from '../results/database-access';
import type { FileResults } from '../results/file-results';
import { askQuestions } from './ask-questions';
import { focusedTable, pickTable, tablePathOf } from './choose-file';
import { chooseBaseline, chooseBaselineFile, offerReference, orderModels, setBaselineFile } from './compare-models';
import { openSample } from './open-sample';

/** Where a command was invoked: menus pass a URI and the whole selection, the palette passes nothing. */
type Target = vscode.Uri | string | undefined;

function showFailure(error: unknown): void {
  const failure = toFailure(error);
  if (failure.kind !== 'cancelled') void vscode.window.showErrorMessage(asNotification(sayFailure(failure, asControl)));
}

/** Registers `blindspot.<name>`. A failure becomes one message, with no stack trace. */
export function registerCommand<Args extends unknown[]>(
  name: string,
  run: (...args: Args) => Promise<void> | void,
): vscode.Disposable {
  return vscode.commands.registerCommand(`blindspot.${name}`, async (...args: Args) => {
    try {
      await run(...args);
    } catch (error) {
      showFailure(error);
    }
  });
}

/** The commands that open a panel. Each resolves when its result is there, or when it has a question for the user. */
export class Commands {
  constructor(
    private readonly panels: Panels,
    private readonly code: OpenCode,
    private readonly marks: Marks,
    private readonly context: vscode.ExtensionContext,
    private readonly access: DatabaseAccess,
  ) {}

  async audit(target?: Target): Promise<void> {
    const path = await this.choose(target, 'Audit Predictions');
    if (path !== undefined) await this.open(path, 'audit', 'findings');
  }

  async auditDatabaseTable(): Promise<void> {
    if (!vscode.workspace.isTrusted) throw new UserError('notAsked', ['a database', true]);
    const { chooseDatabaseTable } = await import('./choose-database-table');
    const chosen = await chooseDatabaseTable();
    if (!chosen || !(await this.access.ask(chosen.key, chosen.choice, chosen.isTyped))) return;
    const results = this.panels.show(chosen.key, { view: 'findings' });
    results.saved.typed = chosen.choice;
    await this.readAnew(results, 'audit');
    if (chosen.isTyped && results.whole) await results.saved.update(() => ({}));
  }

  /** For the panel's button. A table says nothing of when it changed, so it is read again. */
  async runOnTable(results: FileResults, what: Work): Promise<void> {
    // Rules are first mined when their tab opens, on the rows that are there.
    if (results.runs[what].state.status === 'idle' && what === 'rules') return results.refresh(what);
    if (await this.access.ask(results.path, await results.saved.load())) await this.readAnew(results, what);
  }

  async explainRules(target?: Target): Promise<void> {
    const path = await this.choose(target ?? this.panels.active?.path, 'Explain Learned Rules');
    if (path !== undefined) await this.open(path, 'rules', 'rules');
  }

  async auditSample(): Promise<void> {
    // Not kept: the sample's marks go with its notebook, and never linger among the project's problems.
    const results = this.panels.show(await openSample(this.context), { view: 'findings' });
    this.marks.restore(results);
    await results.complete('audit');
  }

  /** Shows a subgroup of the whole file, for a lens or a quick fix. */
  async reveal(path: string, view: ViewName, conditions?: Condition[]): Promise<void> {
    const results = this.panels.show(path);
    results.scopes = [];
    await results.complete('audit');
    if (results.isShown) this.panels.show(path, { view, conditions });
  }

  async compareModels(target?: Target, selection?: unknown): Promise<void> {
    if (Array.isArray(selection) && selection.length === 2) return this.compareFiles(selection as vscode.Uri[]);
    const path = await this.choose(target ?? this.panels.active?.path, 'Compare Models');
    if (path === undefined) return;
    const results = this.panels.show(path);
    await results.refresh('audit');
    if (await chooseBaseline(results)) await this.open(path, 'audit', 'compare');
  }

  /** For the panel, where the user has already said that the baseline is a file. */
  async compareWithFile(path: string): Promise<void> {
    if (await chooseBaselineFile(this.panels.show(path))) await this.open(path, 'audit', 'compare');
  }

  async exportReport(target?: Target): Promise<void> {
    const focused = await focusedTable();
    // It saves what a panel shows, so a table that is merely open counts only where there is no panel.
    const shown = focused !== undefined && this.panels.has(focused) ? focused : this.panels.recent?.path;
    const path = await this.choose(target ?? shown, 'Export Report');
    if (path === undefined) return;
    const results = this.panels.show(path);
    await results.complete();
    const { saveReport } = await import('./export-report');
    await saveReport(results, this.context, this.code.siteOf(path));
  }

  private async compareFiles(uris: vscode.Uri[]): Promise<void> {
    const ordered = await orderModels(await Promise.all(uris.map(tablePathOf)));
    if (!ordered) return;
    const [path, baselineFile] = ordered;
    await setBaselineFile(this.panels.show(path), baselineFile);
    await this.open(path, 'audit', 'compare');
  }

  private async choose(target: Target, title: string): Promise<string | undefined> {
    if (typeof target === 'string') return isAddress(target) ? target : vscode.Uri.file(target).fsPath;
    if (target instanceof vscode.Uri) return tablePathOf(target);
    return (await focusedTable()) ?? pickTable(title);
  }

  private async readAnew(results: FileResults, what: Work): Promise<void> {
    const isRefused = (): boolean =>
      results.isShown && hasCode(results.runs[what].state.failure?.message, 'loginRefused');
    do {
      await results.forgetTable();
      await results.complete(what);
    } while (isRefused() && (await this.access.askForPassword(results.path)));
    askQuestions(results, what).catch(showFailure);
  }

  private async open(path: string, what: Work, view: ViewName): Promise<void> {
    const results = this.panels.show(path, { view });
    if (!isAddress(path)) this.marks.keep(results);
    await results.complete(what);
    askQuestions(results, what).catch(showFailure);
    if (view === 'compare') offerReference(results).catch(showFailure);
  }
}
