import * as vscode from 'vscode';
import { featureOf, termsOf } from '../../model/condition';
import { describeTerm } from '../../model/notation';
import { oneLine } from '../plain-text';
import { rangeOfSpan, type CodeSource } from './code-source';
import type { Remark } from './remarks';

/** A file's marks share one hover, which lists every link of each. */
const mostLinks = 2;

/** To the first place that names each column. */
function columnLinks({ conditions }: Remark, { blocks }: CodeSource): vscode.DiagnosticRelatedInformation[] {
  const terms = new Map(termsOf(conditions).map((term) => [featureOf(term[0]), term]));
  return [...terms]
    .flatMap(([column, term]) => {
      const block = blocks.find(({ scan }) => scan.names.has(column));
      const span = block?.scan.names.get(column)?.[0];
      if (!block || !span) return [];
      const location = new vscode.Location(block.document.uri, rangeOfSpan(block.document, span));
      return { location, message: oneLine(describeTerm(term)) };
    })
    .slice(0, mostLinks);
}

export function diagnosticOf(remark: Remark, range: vscode.Range, source?: CodeSource): vscode.Diagnostic {
  const { Warning, Information } = vscode.DiagnosticSeverity;
  const diagnostic = new vscode.Diagnostic(range, oneLine(remark.message), remark.isWarning ? Warning : Information);
  diagnostic.source = 'Blindspot';
  if (remark.finding !== undefined) diagnostic.code = `finding ${remark.finding + 1}`;
  if (source && remark.isWarning) diagnostic.relatedInformation = columnLinks(remark, source);
  return diagnostic;
}
