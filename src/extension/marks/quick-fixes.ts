import * as vscode from 'vscode';
import { codeLanguageIds } from '../../code-scan/code-blocks';
import type { PredictCall } from '../../code-scan/scan-block';
import { UserError } from '../../model/message';
import { describeConditions } from '../../model/notation';
import { registerCommand, type Commands } from '../commands/commands';
import { asLabel } from '../plain-text';
import { dismiss } from '../results/choices';
import { rangeOfSpan } from './code-source';
import type { Mark, Marks } from './marks';
import { offerSelectingCode, savePredictions } from './notebook-edits';
import type { OpenCode } from './open-code';
import { tablesGlob } from './workspace-files';

const longestWording = 60;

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
    fixes.set(site.source.notebook ? 'Insert a cell that selects' : 'Copy code that selects', () =>
      offerSelectingCode(mark, site),
    );
  if (whole && finding !== undefined)
    fixes.set('Dismiss', () => dismiss(results, whole.audit, whole.audit.findings[finding]));
  return fixes;
}

// A file's marks share one range, so each title says which subgroup it is about.
function markActions(mark: Mark, commands: Commands): vscode.CodeAction[] {
  const letters = [...describeConditions(mark.conditions)];
  const wording = asLabel(letters.slice(0, longestWording).join('') + (letters.length > longestWording ? '…' : ''));
  // A mark would not survive being a command's argument, so its path and message stand for it.
  return [...fixesFor(mark, commands).keys()].map((name) =>
    action(`${name}: ${wording}`, 'fixMark', [mark.results.path, mark.message, name], mark.diagnostic),
  );
}

function savingActions(code: OpenCode, document: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
  const source = code.sourceOf(document);
  if (!source?.notebook || source.writesTable) return [];
  const scan = source.blocks.find((block) => block.document === document)?.scan;
  const call = scan?.predictions.find((span) => {
    const { start, end } = rangeOfSpan(document, span);
    return start.line <= range.end.line && range.start.line <= end.line;
  });
  if (!call || scan?.language !== 'python') return [];
  return [
    action('Insert a cell that saves these predictions for Blindspot', 'savePredictions', [
      document.uri.toString(),
      call,
    ]),
  ];
}

export function registerQuickFixes(code: OpenCode, marks: Marks, commands: Commands): vscode.Disposable {
  const provider: vscode.CodeActionProvider = {
    provideCodeActions(document, range) {
      const address = document.uri.toString();
      const here = marks.all.filter(
        ({ uri, diagnostic }) => uri.toString() === address && diagnostic.range.intersection(range),
      );
      return [...here.flatMap((mark) => markActions(mark, commands)), ...savingActions(code, document, range)];
    },
  };
  return vscode.Disposable.from(
    vscode.languages.registerCodeActionsProvider([...codeLanguageIds, { pattern: tablesGlob }], provider, {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
    registerCommand('fixMark', (path: string, message: string, name: string) => {
      const mark = marks.all.find((candidate) => candidate.results.path === path && candidate.message === message);
      const fix = mark && fixesFor(mark, commands).get(name);
      if (!fix) throw new UserError('fixOutdated');
      return fix();
    }),
    registerCommand('savePredictions', (address: string, call: PredictCall) => {
      const document = vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === address);
      const source = document && code.sourceOf(document);
      return source && savePredictions(source, document, call);
    }),
  );
}
