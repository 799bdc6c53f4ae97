import * as vscode from 'vscode';
import { codeLanguageIds } from '../code-scan/code-blocks';
import { registerAuditTool } from './agent/audit-tool';
import { Commands, registerCommand } from './commands/commands';
import { columnHovers } from './marks/hovers';
import { Lenses } from './marks/lenses';
import { Marks } from './marks/marks';
import { OpenCode } from './marks/open-code';
import { registerQuickFixes } from './marks/quick-fixes';
import { markSettingsMistakes } from './marks/settings-mistakes';
import { Panels, panelViewType } from './panel/panels';
import { ResultsPanel } from './panel/results-panel';
import { DatabaseAccess } from './results/database-access';
import { ResultsStore } from './results/results-store';

/** Only wires things up. The engine, the settings schema, the parser and the reports load when first needed. */
export function activate(context: vscode.ExtensionContext): void {
  const workerPath = context.asAbsolutePath('dist/worker.js');
  const access = new DatabaseAccess(context);
  const store = new ResultsStore(workerPath, access.gatekeeper);
  const code = new OpenCode();
  const marks = new Marks(store, code);
  const panels = new Panels(
    store,
    (view, results) => new ResultsPanel(view, results, code, commands, context.extensionUri),
  );
  const commands: Commands = new Commands(panels, code, marks, context, access);
  context.subscriptions.push(
    code,
    marks,
    store,
    markSettingsMistakes(store),
    vscode.window.registerWebviewPanelSerializer(panelViewType, panels),
    vscode.languages.registerCodeLensProvider(codeLanguageIds, new Lenses(code, marks)),
    vscode.languages.registerHoverProvider(codeLanguageIds, columnHovers(code, marks)),
    registerQuickFixes(code, marks, commands),
    registerAuditTool(workerPath),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('blindspot') && marks.reconsider()),
    registerCommand('clearDiagnostics', () => marks.clear()),
    ...(['audit', 'auditDatabaseTable', 'explainRules', 'compareModels', 'auditSample', 'exportReport'] as const).map(
      (name) => registerCommand(name, commands[name].bind(commands)),
    ),
  );
}
