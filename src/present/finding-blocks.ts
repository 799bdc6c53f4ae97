import { allFindings, auditOf, findsStrengths, isDismissed, viewOf, type Audit } from '../model/audit';
import type { Fault } from '../model/fault';
import { describeConditions } from '../model/notation';
import type { Finding } from '../model/subgroup';
import { heading, note, paragraph, type Block, type Item, type ItemBar, type Tone } from './blocks';
import { changeTitles, onsetSentence } from './change';
import { adviceOn, describeSaving, faultNotation, hardMeaning, kindTitles } from './faults';
import {
  alternativeLead,
  describeConfusion,
  describeEquivalents,
  describeExcess,
  describeMetric,
  describePocket,
  findingSentence,
  formatFigure,
  notationOf,
  opposedValues,
  pocketLead,
  selectionCaveat,
  shownGap,
} from './findings';
import { formatShare } from './numbers';
import { inSample } from './sample';
import { summarySentence } from './summary';

function faultBars(fault: Fault): ItemBar[] {
  const longest = Math.max(fault.predicted, fault.observed);
  if (fault.halves || Math.min(fault.predicted, fault.observed) < 0) return [];
  const format = faultNotation(fault);
  return (['predicted', 'observed'] as const).map((label) => ({
    label,
    length: fault[label] / longest,
    text: format(fault[label]),
  }));
}

/** Findings on the metric share one scale. A bar cannot show a negative value, so then there are none. */
function scaledBars(finding: Finding, all: readonly Finding[], audit: Audit): ItemBar[] {
  if (finding.fault) return faultBars(finding.fault);
  const values = all
    .filter(({ fault }) => !fault)
    .flatMap((each) => opposedValues(shownGap(each)))
    .map((value) => value ?? -1);
  const longest = Math.max(...values);
  if (Math.min(...values) < 0 || longest === 0) return [];
  const labels = finding.sides
    ? ['model', 'baseline']
    : finding.was
      ? ['now', 'before']
      : ['here', finding.apart ? 'outside all' : 'elsewhere'];
  const gap = shownGap(finding);
  return opposedValues(gap).map((value, side) => ({
    label: labels[side],
    length: (value ?? 0) / longest,
    text: notationOf(gap, audit).format(value),
  }));
}

function detailsOf(finding: Finding, audit: Audit): string[] {
  const { pocket, confusion, alternatives, lossShare, rows, fault } = finding;
  const gap = shownGap(finding);
  const change = audit.comparison ? `A change of ${formatFigure(gap.value, audit)}, with a ` : '';
  const loss = lossShare === null ? '' : ` and ${formatShare(lossShare)} of the ${audit.metric.excessOf}`;
  return [
    fault && describeSaving(fault, audit),
    `${fault ? describeMetric(finding, audit) : `${change}95% interval ${notationOf(gap, audit).bracket(gap.interval)}; ${describeExcess(finding, audit)}`}. Holds ${formatShare(rows / audit.rows)} of the rows${loss}.`,
    finding.onset && onsetSentence(finding.onset, audit),
    confusion && `${describeConfusion(confusion)}${inSample(audit)}.`,
    pocket && `${pocketLead} ${describeConditions(pocket.conditions)}: ${describePocket(pocket, audit)}.`,
    ...alternatives.map((other) => `${alternativeLead(other)}: ${describeConditions(other.conditions)}.`),
    ...describeEquivalents(finding, audit).map((text) => `${text}.`),
    adviceOn(finding, audit),
  ].filter((detail) => detail !== undefined);
}

function findingItems(findings: readonly Finding[], audit: Audit, tone: Tone | undefined): Item[] {
  return findings.map((finding, index) => {
    const isQuiet = finding.kind === 'hard';
    const [own, isAccepted] = [auditOf(finding, audit), findings === audit.findings && isDismissed(audit, index)];
    const alike = findings.filter((other) => viewOf(other) === viewOf(finding));
    const marks = [
      isAccepted && '(Dismissed) ',
      audit.summary?.hasExpectation && !isQuiet && `${kindTitles[finding.kind]}: `,
    ];
    return {
      kind: 'item',
      marker: `${index + 1}.`,
      text: marks.filter(Boolean).join('') + findingSentence(finding, audit),
      tone: isAccepted || isQuiet ? 'muted' : tone,
      bars: isQuiet ? [] : scaledBars(finding, alike, own),
      details: isQuiet ? [] : detailsOf(finding, own),
    };
  });
}

export function findingBlocks(audit: Audit): Block[] {
  const { findings, summary, comparison, change } = audit;
  if (!summary && findings.length === 0) return [];
  const isBetter = findsStrengths(audit);
  const { improvements = [] } = comparison ?? change ?? {};
  const title = comparison ? 'Worse than the baseline' : change ? changeTitles.worse : 'Findings';
  const items = findingItems(findings, audit, isBetter ? 'good' : 'bad');
  const hard = items.filter((_, index) => findings[index].kind === 'hard');
  const blocks = [
    heading(title),
    ...(summary ? [paragraph(summarySentence(summary, audit))] : []),
    ...items.slice(0, items.length - hard.length),
  ];
  if (hard.length > 0) blocks.push(heading(kindTitles.hard), note(hardMeaning), ...hard);
  if (improvements.length > 0)
    blocks.push(
      heading(change ? changeTitles.better : 'Better than the baseline'),
      ...findingItems(improvements, audit, 'good'),
    );
  if (change?.shifts.length)
    blocks.push(heading(changeTitles.shifts), ...findingItems(change.shifts, audit, undefined));
  if (allFindings(audit).length > 0) blocks.push(note(selectionCaveat));

  return blocks;
}
