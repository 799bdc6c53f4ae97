import * as vscode from 'vscode';
import { describeConditions } from '../../model/notation';
import { asLabel } from '../plain-text';
import { rangeOfSpan } from './code-source';
import type { Mark, Marks } from './marks';
import type { OpenCode } from './open-code';

const longestWording = 60;

/** A mark, in a form that survives being a command's argument. */
export interface MarkReference {
  path: string;
  message: string;
}

function action(title: string, command: string, args: unknown[], diagnostic?: vscode.Diagnostic): vscode.CodeAction {
  const fix = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
  fix.command = { title, command: `blindspot.${command}`, arguments: args };
  fix.diagnostics = diagnostic && [diagnostic];
  return fix;
}

// A file's marks share one range, so each title says which subgroup it is about.
function fixesFor({ results, message, conditions, site, finding, diagnostic }: Mark): vscode.CodeAction[] {
  const letters = [...describeConditions(conditions)];
  const wording = asLabel(letters.slice(0, longestWording).join('') + (letters.length > longestWording ? '…' : ''));
  const reference: MarkReference = { path: results.path, message };
  const fix = (title: string, command: string): vscode.CodeAction =>
    action(`${title}: ${wording}`, command, [reference], diagnostic);
  return [
    fix(finding === undefined ? 'Open rule' : 'Open finding', 'openMark'),
    ...(site
      ? [fix(site.source.notebook ? 'Insert a cell that selects' : 'Copy code that selects', 'selectRows')]
      : []),
    ...(finding === undefined ? [] : [fix('Dismiss', 'dismissMark')]),
  ];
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

export function quickFixes(code: OpenCode, marks: Marks): vscode.CodeActionProvider {
  return {
    provideCodeActions(document, range) {
      const address = document.uri.toString();
      const here = marks.all.filter(
        ({ uri, diagnostic }) => uri.toString() === address && diagnostic.range.intersection(range),
      );
      return [...here.flatMap(fixesFor), ...savingActions(code, document, range)];
    },
  };
}
