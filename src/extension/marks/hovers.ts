import * as vscode from 'vscode';
import { columnSummary } from '../../present/marks';
import { asMarkdown } from '../plain-text';
import { rangeOfSpan } from './code-source';
import type { Marks } from './marks';
import type { OpenCode } from './open-code';

/** Over a column's name: its worst and best ranges in each audited file that this code names. */
export function columnHovers(code: OpenCode, marks: Marks): vscode.HoverProvider {
  return {
    provideHover(document, position) {
      const source = code.sourceOf(document);
      if (!source || source.sites.size === 0) return undefined;
      const offset = document.offsetAt(position);
      for (const { scan } of source.blocks.filter((block) => block.document === document)) {
        for (const [column, spans] of scan.names) {
          const span = spans.find(({ start, end }) => start <= offset && offset < end);
          if (!span) continue;
          const summaries = [...source.sites.keys()].flatMap((path) => {
            const results = marks.resultsOf(path);
            return (results?.whole && columnSummary(column, results.name, results.whole.audit, asMarkdown)) ?? [];
          });
          const contents = summaries.map((summary) => new vscode.MarkdownString(summary));
          return contents.length > 0 ? new vscode.Hover(contents, rangeOfSpan(document, span)) : undefined;
        }
      }
      return undefined;
    },
  };
}
