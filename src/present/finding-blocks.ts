import { findsStrengths, type Audit } from '../model/audit';
import type { MetricInfo } from '../model/metric';
import { describeConditions } from '../model/notation';
import type { Finding } from '../model/subgroup';
import { heading, note, paragraph, type Block, type Item, type ItemBar, type Tone } from './blocks';
import {
  alternativeLead,
  describeConfusion,
  describeEquivalents,
  describeExcess,
  describePocket,
  findingSentence,
  formatInterval,
  opposedValues,
  pocketLead,
  selectionCaveat,
  summarySentence,
} from './findings';
import { formatShare, formatValue } from './numbers';
import { budgetNote } from './provenance-blocks';

/** All findings share one scale. A bar cannot show a negative value, so then there are none. */
function scaledBars(finding: Finding, all: readonly Finding[], metric: MetricInfo): ItemBar[] {
  const values = all.flatMap((each) => opposedValues(each.apart ?? each)).map((value) => value ?? -1);
  const longest = Math.max(...values);
  if (Math.min(...values) < 0 || longest === 0) return [];
  const labels = finding.sides ? ['model', 'baseline'] : ['here', finding.apart ? 'outside all' : 'elsewhere'];
  return opposedValues(finding.apart ?? finding).map((value, side) => ({
    label: labels[side],
    length: (value ?? 0) / longest,
    text: formatValue(value, metric),
  }));
}

function detailsOf(finding: Finding, audit: Audit): string[] {
  const { pocket, confusion, alternatives, lossShare, rows } = finding;
  const loss = lossShare === null ? '' : ` and ${formatShare(lossShare)} of the ${audit.metric.excessOf}`;
  return [
    `95% interval ${formatInterval((finding.apart ?? finding).interval, audit)}; ${describeExcess(finding, audit)}. Holds ${formatShare(rows / audit.rows)} of the rows${loss}.`,
    confusion && `${describeConfusion(confusion)}.`,
    pocket && `${pocketLead} ${describeConditions(pocket.conditions)}: ${describePocket(pocket, audit)}.`,
    ...alternatives.map((other) => `${alternativeLead(other)}: ${describeConditions(other.conditions)}.`),
    ...describeEquivalents(finding, audit).map((text) => `${text}.`),
  ].filter((detail) => detail !== undefined);
}

function findingItems(findings: readonly Finding[], audit: Audit, tone: Tone, dismissed: readonly number[]): Item[] {
  return findings.map((finding, index) => ({
    kind: 'item',
    marker: `${index + 1}.`,
    text: `${dismissed.includes(index) ? '(Dismissed) ' : ''}${findingSentence(finding, audit)}`,
    tone: dismissed.includes(index) ? 'muted' : tone,
    bars: scaledBars(finding, findings, audit.metric),
    details: detailsOf(finding, audit),
  }));
}

export function findingBlocks(audit: Audit, dismissed: readonly number[]): Block[] {
  const { findings, summary, comparison } = audit;
  if (!summary) return [];
  const isBetter = findsStrengths(audit);
  const improvements = comparison?.improvements ?? [];
  const title = comparison ? 'Worse than the baseline' : 'Findings';
  const blocks = [
    heading(title),
    paragraph(summarySentence(summary, audit)),
    ...findingItems(findings, audit, isBetter ? 'good' : 'bad', dismissed),
  ];
  if (improvements.length > 0)
    blocks.push(heading('Better than the baseline'), ...findingItems(improvements, audit, 'good', []));
  if (findings.length + improvements.length > 0) blocks.push(note(selectionCaveat));
  if (audit.budgetReached) blocks.push(budgetNote('The search for findings', summary.exactUpTo));
  return blocks;
}
