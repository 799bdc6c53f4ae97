import { openFindings, type Audit } from '../model/audit';
import { featureOf } from '../model/condition';
import { nodesUnder, type HierarchyNode } from '../model/hierarchy';
import { harmOfFigure } from '../model/metric';
import { describeConditions } from '../model/notation';
import { figureTitle, formatFigure } from './findings';
import { counted, formatRows, formatValue } from './numbers';
import { rareFigures } from './overall';
import { countKinds } from './summary';

/** For a lens. */
export function auditSummary(audit: Audit): string {
  const { metric, rows, comparison, summary, rareEvents, dismissed: dismissedFindings = [] } = audit;
  const open = openFindings(audit);
  const counts = summary?.hasExpectation ? countKinds(open).join(', ') : counted(open.length, 'finding');
  const count = open.length === 0 ? 'no findings' : counts;
  const dismissed = dismissedFindings.length > 0 ? ` (${dismissedFindings.length} dismissed)` : '';
  const value = formatFigure(metric.overall, audit) + (comparison ? ' against the baseline' : '');

  const overall = `${rareEvents ? rareFigures(rareEvents)[0].join(' ') : `${metric.title} ${value}`} on ${formatRows(rows)}`;
  return summary ? `${count}${dismissed} · ${overall}` : overall;
}

/** For a hover, as Markdown. */
export function columnSummary(
  column: string,
  fileName: string,
  audit: Audit,
  asMarkdown: (text: string) => string,
): string | undefined {
  const { metric, hierarchies, minRows } = audit;
  const badness = ({ value }: HierarchyNode): number => harmOfFigure(value ?? 0, audit);
  const nodes = hierarchies
    .filter(({ features }) => features.includes(column))
    .flatMap(({ root }) => nodesUnder(root))
    .filter(
      ({ conditions, value, defined }) => value !== null && defined >= minRows && featureOf(conditions[0]) === column,
    )
    .sort((a, b) => badness(b) - badness(a));
  if (nodes.length < 2) return undefined;
  const line = (name: string, { conditions, value, rows }: HierarchyNode): string =>
    `- ${name}: **${formatValue(value, metric)}** where ${asMarkdown(describeConditions(conditions))} (${formatRows(rows)})`;

  return [
    `**Blindspot** · ${asMarkdown(`${figureTitle(audit)} is ${formatValue(metric.overall, metric)} in ${fileName}`)}`,
    line('Worst', nodes[0]),
    line('Best', nodes[nodes.length - 1]),
  ].join('\n');
}
