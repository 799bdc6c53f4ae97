import * as vscode from 'vscode';
import { codeLanguageIds } from '../../code-scan/code-blocks';
import type { PredictCall } from '../../code-scan/predict-steps';
import { tracePrediction } from '../../code-scan/trace-prediction';
import { UserError } from '../../model/message';
import { dismissalOf } from '../../model/project';
import { briefConditions } from '../../present/marks';
import { registerCommand, type Commands } from '../commands/commands';
import { asLabel } from '../plain-text';
import { dismiss } from '../results/choices';
import { rangeOfSpan, type CodeSource } from './code-source';
import type { Mark, Marks } from './marks';
import { offerSelectingCode, savePredictions } from './notebook-edits';
import type { OpenCode } from './open-code';
import { tablesGlob } from './workspace-files';

function action(title: string, command: string, args: unknown[], diagnostic?: vscode.Diagnostic): vscode.CodeAction {
  const fix = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
  fix.command = { title, command: `blindspot.${command}`, arguments: args };
  fix.diagnostics = diagnostic && [diagnostic];
  return fix;
}

/** What can be done about a mark, by name. */
function fixesFor(mark: Mark, commands: Commands): Map<string, () => Promise<void>> {
  const { results, view, conditions, site, finding } = mark;
  const { path, whole } = results;
  const fixes = new Map<string, () => Promise<void>>();
  fixes.set(finding === undefined ? 'Open rule' : 'Open finding', () => commands.reveal(path, view, conditions));
  if (site)
    fixes.set(site.source.notebook ? 'Insert a cell that selects its rows' : 'Copy code that selects its rows', () =>
      offerSelectingCode(mark, site),
    );
  if (whole && finding !== undefined)
    fixes.set('Dismiss', () => dismiss(results, dismissalOf(whole.audit, whole.audit.findings[finding])));
  return fixes;
}

// A file's marks share one range, so each title says which subgroup it is about.
function titleOf({ finding, conditions, site }: Mark): string {
  const name = finding === undefined ? 'Rule' : `Finding ${finding + 1}`;
  return asLabel(`${name}${site?.label ? ` in ${site.label}` : ''}: ${briefConditions(conditions)}`);
}

/** Asks what to do, unless `name` says so. A mark would not survive being a command's argument, so its path and message stand for it. */
async function fixMark(marks: Marks, commands: Commands, path: string, message: string, name?: string): Promise<void> {
  const current = (): Mark => {
    const mark = marks.all.find((candidate) => candidate.results.path === path && candidate.message === message);
    if (!mark) throw new UserError('fixOutdated');
    return mark;
  };
  const names = [...fixesFor(current(), commands).keys()];
  const chosen = name ?? (await vscode.window.showQuickPick(names, { title: titleOf(current()) }));
  // The audit may have run again while the list was open.
  if (chosen !== undefined) await fixesFor(current(), commands).get(chosen)?.();
}

function predictCallsIn({ blocks }: CodeSource, document: vscode.TextDocument): PredictCall[] {
  const steps = blocks.find((block) => block.document === document)?.scan.predicting ?? [];
  return steps.filter((step) => step.kind === 'predict');
}

/** One for each likely truth, which its title names, and one that leaves the truth to the user. */
function savingActions(code: OpenCode, document: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
  const source = code.sourceOf(document);
  if (!source?.notebook || source.writesTable) return [];
  const call = predictCallsIn(source, document).find((span) => {
    const { start, end } = rangeOfSpan(document, span);
    return start.line <= range.end.line && range.start.line <= end.line;
  });
  if (!call) return [];
  const { truths } = tracePrediction(
    call,
    source.blocks.map(({ scan }) => scan),
  );
  return [...truths, undefined].map((truth) => {
    const ending = truth === undefined ? 'a truth that you fill in' : `${asLabel(truth)} as the truth`;
    const args = [document.uri.toString(), call.start, call.code, ...(truth === undefined ? [] : [truth])];
    return action(`Insert a cell that saves these predictions for Blindspot, with ${ending}`, 'savePredictions', args);
  });
}

export function registerQuickFixes(code: OpenCode, marks: Marks, commands: Commands): vscode.Disposable {
  const provider: vscode.CodeActionProvider = {
    provideCodeActions(document, range) {
      const address = document.uri.toString();
      const here = marks.all.filter(
        ({ uri, diagnostic, isAlert }) =>
          !isAlert && uri.toString() === address && diagnostic.range.intersection(range),
      );
      const entries = here.map((mark) =>
        action(titleOf(mark), 'fixMark', [mark.results.path, mark.message], mark.diagnostic),
      );
      return [...entries, ...savingActions(code, document, range)];
    },
  };
  return vscode.Disposable.from(
    vscode.languages.registerCodeActionsProvider([...codeLanguageIds, { pattern: tablesGlob }], provider, {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
    registerCommand('fixMark', (path: string, message: string, name?: string) =>
      fixMark(marks, commands, path, message, name),
    ),
    registerCommand('savePredictions', (address: string, start: number, written: string, truth?: string) => {
      const document = vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === address);
      const source = document && code.sourceOf(document);
      const call =
        source && predictCallsIn(source, document).find((each) => each.start === start && each.code === written);
      if (!source || !call) throw new UserError('fixOutdated');
      return savePredictions(source, call, truth);
    }),
  );
}
