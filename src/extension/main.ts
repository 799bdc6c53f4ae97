import * as vscode from 'vscode';
import { Commands, registerCommand } from './commands/commands';
import { Marks } from './marks/marks';
import { showSite } from './marks/notebook-edits';
import { OpenCode } from './marks/open-code';
import { registerMarks } from './marks/register-marks';
import type { PanelActions } from './panel/host-api';
import { Panels, panelViewType } from './panel/panels';
import { ResultsStore } from './results/results-store';

/** Only wires things up. The engine, the settings schema, the parser and the reports load when first needed. */
export function activate(context: vscode.ExtensionContext): void {
  const store = new ResultsStore(context.asAbsolutePath('dist/worker.js'));
  const code = new OpenCode();
  const marks = new Marks(store, code);
  const actions: PanelActions = {
    hasCode: ({ path }) => code.siteOf(path) !== undefined,
    async showInCode({ path }) {
      const site = code.siteOf(path);
      if (site) await showSite(site);
    },
    compareModels: ({ path }) => commands.compareModels(path),
    exportReport: ({ path }) => commands.exportReport(path),
  };
  const panels = new Panels(store, actions, context.extensionUri);
  const commands: Commands = new Commands(panels, code, marks, context);
  context.subscriptions.push(
    code,
    marks,
    store,
    code.changed.event(() => panels.codeChanged()),
    vscode.window.registerWebviewPanelSerializer(panelViewType, panels),
    registerMarks(code, marks, commands),
    ...(['audit', 'explainRules', 'compareModels', 'auditSample', 'exportReport'] as const).map((name) =>
      registerCommand(name, commands[name].bind(commands)),
    ),
  );
}
