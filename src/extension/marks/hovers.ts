import * as vscode from 'vscode';
import type { Audit } from '../../model/audit';
import { featureOf } from '../../model/condition';
import type { HierarchyNode } from '../../model/hierarchy';
import { formatRows, formatValue } from '../../model/number-format';
import { describeConditions } from '../../model/wording';
import { asMarkdown } from '../plain-text';
import type { Marks } from './marks';
import { rangeOfSpan } from './code-source';
import type { OpenCode } from './open-code';

const descendants = (node: HierarchyNode): HierarchyNode[] =>
  node.children.flatMap((child) => [child, ...descendants(child)]);

function columnSummary(column: string, fileName: string, audit: Audit): string | undefined {
  const { metric, hierarchies, minRows, comparison } = audit;
  const badness = ({ value }: HierarchyNode): number =>
    metric.worse === 'away' ? Math.abs(value ?? 0) : (value ?? 0) * (metric.worse === 'higher' ? 1 : -1);
  const nodes = hierarchies
    .filter(({ features }) => features.includes(column))
    .flatMap(({ root }) => descendants(root))
    .filter(
      ({ conditions, value, defined }) => value !== null && defined >= minRows && featureOf(conditions[0]) === column,
    )
    .sort((a, b) => badness(b) - badness(a));
  if (nodes.length < 2) return undefined;
  const line = (name: string, { conditions, value, rows }: HierarchyNode): string =>
    `- ${name}: **${formatValue(value, metric)}** where ${asMarkdown(describeConditions(conditions))} (${formatRows(rows)})`;
  const title = comparison ? `${metric.title} less the baseline's` : metric.title;
  return [
    `**Blindspot** · ${asMarkdown(`${title} is ${formatValue(metric.overall, metric)} in ${fileName}`)}`,
    line('Worst', nodes[0]),
    line('Best', nodes[nodes.length - 1]),
  ].join('\n');
}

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
            return (results?.whole && columnSummary(column, results.name, results.whole.audit)) ?? [];
          });
          const contents = summaries.map((summary) => new vscode.MarkdownString(summary));
          return contents.length > 0 ? new vscode.Hover(contents, rangeOfSpan(document, span)) : undefined;
        }
      }
      return undefined;
    },
  };
}
