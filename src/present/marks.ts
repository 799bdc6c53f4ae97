import { auditOf, isDismissed, openFindings, type Audit } from '../model/audit';
import { featureOf, isRange, termsOf, type Condition } from '../model/condition';
import { nodesUnder, type HierarchyNode } from '../model/hierarchy';
import { harmOfFigure } from '../model/metric';
import { describeConditions, describeTerm } from '../model/notation';
import type { FindingChanges } from '../model/panel-api';
import type { Finding } from '../model/subgroup';
import { describeValue, figureTitle, formatFigure, standaloneSentence } from './findings';
import { counted, formatRows, formatValue } from './numbers';
import { rareFigures } from './overall';
import { countKinds } from './summary';

const longestWording = 60;

/** For a menu. It ends after a whole condition, or else after a whole word, since a number that is cut is another number. */
export function briefConditions(conditions: readonly Condition[]): string {
  const terms = termsOf(conditions).map(describeTerm);
  const shown = terms.filter(
    (_, index) => index === 0 || terms.slice(0, index + 1).join(' and ').length <= longestWording,
  );
  const wording = shown.join(' and ');
  const more = shown.length < terms.length ? ` and ${terms.length - shown.length} more` : '';
  const end = isRange(conditions[0]) ? -1 : wording.lastIndexOf(' ', longestWording);
  return (wording.length > longestWording && end > 0 ? `${wording.slice(0, end)} …` : wording) + more;
}

/** For a mark: a finding's sentence, after how it has changed since the file was last written. */
export function findingMessage(finding: Finding, audit: Audit, change?: FindingChanges['current'][number]): string {
  const sentence = standaloneSentence(finding, audit);
  if (change?.status === 'new') return `New: ${sentence}`;
  if (change?.status !== 'changed' || !change.before) return sentence;
  const { before } = change;
  const own = auditOf(before, audit);
  return `Changed (${describeValue(before, own, 'was')}): ${sentence}`;
}

/** "2 findings (1 new, 1 dismissed)" */
export function findingCount(audit: Audit, changes?: FindingChanges, byKind = false): string {
  const open = openFindings(audit);
  const counts = byKind ? countKinds(open).join(', ') : counted(open.length, 'finding');
  const news = changes?.current.filter(({ status }, index) => status === 'new' && !isDismissed(audit, index));
  const asides = Object.entries({ new: news, gone: changes?.gone, dismissed: audit.dismissed })
    .flatMap(([word, some]) => (some?.length ? `${some.length} ${word}` : []))
    .join(', ');
  return `${open.length === 0 ? 'no findings' : counts}${asides && ` (${asides})`}`;
}

/** For a lens. */
export function auditSummary(audit: Audit, changes?: FindingChanges): string {
  const { metric, rows, comparison, summary, rareEvents } = audit;
  const value = formatFigure(metric.overall, audit) + (comparison ? ' against the baseline' : '');

  const overall = `${rareEvents ? rareFigures(rareEvents, audit)[0].join(' ') : `${metric.title} ${value}`} on ${formatRows(rows)}`;
  return summary ? `${findingCount(audit, changes, summary.hasExpectation)} · ${overall}` : overall;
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
