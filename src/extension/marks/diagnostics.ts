import * as vscode from 'vscode';
import { featureOf, termsOf } from '../../model/condition';
import { describeTerm } from '../../model/notation';
import { oneLine } from '../plain-text';
import { rangeOfSpan, type CodeSource } from './code-source';
import type { Remark } from './remarks';

const mostLinksForColumn = 3;

function columnLinks({ conditions }: Remark, { blocks }: CodeSource): vscode.DiagnosticRelatedInformation[] {
  return termsOf(conditions).flatMap((term) =>
    blocks
      .flatMap(({ document, scan }) => (scan.names.get(featureOf(term[0])) ?? []).map((span) => ({ document, span })))
      .slice(0, mostLinksForColumn)
      .map(({ document, span }) => ({
        location: new vscode.Location(document.uri, rangeOfSpan(document, span)),
        message: oneLine(describeTerm(term)),
      })),
  );
}

export function diagnosticOf(remark: Remark, range: vscode.Range, source?: CodeSource): vscode.Diagnostic {
  const { Warning, Information } = vscode.DiagnosticSeverity;
  const diagnostic = new vscode.Diagnostic(range, oneLine(remark.message), remark.isWarning ? Warning : Information);
  diagnostic.source = 'Blindspot';
  diagnostic.relatedInformation = source && columnLinks(remark, source);
  return diagnostic;
}
