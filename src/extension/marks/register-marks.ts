import * as vscode from 'vscode';
import { codeLanguageIds } from '../../code-scan/code-blocks';
import type { PredictCall } from '../../code-scan/scan-block';
import { UserError } from '../../model/user-error';
import { registerCommand, type Commands } from '../commands/commands';
import { dismiss } from '../results/choices';
import { columnHovers } from './hovers';
import { Lenses } from './lenses';
import type { Mark, Marks } from './marks';
import { offerSelectingCode, savePredictions } from './notebook-edits';
import type { OpenCode } from './open-code';
import { quickFixes, type MarkReference } from './quick-fixes';
import { tablesGlob } from './workspace-files';

/** The providers and the commands behind the marks in code. */
export function registerMarks(code: OpenCode, marks: Marks, commands: Commands): vscode.Disposable {
  const { languages, workspace } = vscode;
  const markCommand = (name: string, run: (mark: Mark) => Promise<void> | undefined): vscode.Disposable =>
    registerCommand(name, ({ path, message }: MarkReference) => {
      const mark = marks.all.find((candidate) => candidate.results.path === path && candidate.message === message);
      if (!mark) throw new UserError('fixOutdated');
      return run(mark);
    });
  return vscode.Disposable.from(
    languages.registerCodeLensProvider(codeLanguageIds, new Lenses(code, marks)),
    languages.registerHoverProvider(codeLanguageIds, columnHovers(code, marks)),
    languages.registerCodeActionsProvider([...codeLanguageIds, { pattern: tablesGlob }], quickFixes(code, marks), {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
    workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('blindspot') && marks.reconsider()),
    registerCommand('clearDiagnostics', () => marks.clear()),
    markCommand('openMark', ({ results, view, conditions }) => commands.reveal(results.path, view, conditions)),
    markCommand('selectRows', (mark) => mark.site && offerSelectingCode(mark, mark.site)),
    markCommand('dismissMark', ({ results, finding, conditions }) =>
      results.whole && finding !== undefined ? dismiss(results, results.whole.audit, finding, conditions) : undefined,
    ),
    registerCommand('savePredictions', (address: string, call: PredictCall) => {
      const document = workspace.textDocuments.find(({ uri }) => uri.toString() === address);
      const source = document && code.sourceOf(document);
      return source && savePredictions(source, document, call);
    }),
  );
}
