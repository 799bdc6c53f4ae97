import type { Audit } from '../model/audit';
import { featureOf } from '../model/condition';
import type { MetricInfo } from '../model/metric';
import { formatCount, formatGap, formatNumber, formatRows, formatShare, formatValue } from '../model/number-format';
import type { Finding, Interval } from '../model/subgroup';
import { describeConditions } from '../model/wording';
import { heading, note, paragraph, type Bar, type Block, type Item, type Tone } from './blocks';
import { budgetNote } from './provenance-blocks';

const mostExtraDigits = 9;

/** Values that lie far from zero and close together need more digits to be told apart. */
function extraDigits({ metric, subgroups }: Audit): number {
  const widestGap = subgroups.at(0)?.divergence;
  if (metric.unit === 'share' || !metric.overall || !widestGap) return 0;
  return Math.min(mostExtraDigits, Math.max(0, Math.floor(Math.log10(Math.abs(metric.overall / widestGap)))));
}

/** In a comparison every value is a difference between the two models. */
export function formatFigure(value: number | null, audit: Audit): string {
  return audit.comparison ? formatGap(value, audit.metric) : formatValue(value, audit.metric, extraDigits(audit));
}

export function formatInterval(interval: Interval | null, audit: Audit): string {
  return interval ? interval.map((end) => formatFigure(end, audit)).join(' to ') : '';
}

function barsOf({ value, rest, sides }: Finding): [string, number | null][] {
  if (sides)
    return [
      ['model', sides.model],
      ['baseline', sides.baseline],
    ];
  return [
    ['here', value],
    ['elsewhere', rest.value],
  ];
}

/** All findings share one scale. A bar cannot show a negative value, so then there are none. */
function scaledBars(finding: Finding, all: readonly Finding[], metric: MetricInfo): Bar[] {
  const values = all.flatMap(barsOf).map(([, value]) => value ?? -1);
  const longest = Math.max(...values);
  if (Math.min(...values) < 0 || longest === 0) return [];
  return barsOf(finding).map(([label, value]) => ({
    label,
    length: (value ?? 0) / longest,
    text: formatValue(value, metric),
  }));
}

function impactOf({ interval, excess, lossShare, rows }: Finding, audit: Audit, isWorse: boolean): string {
  const { excessOf } = audit.metric;
  const size = excess >= 10 ? formatCount(excess) : formatNumber(excess, 2);
  const holds = lossShare === null ? '' : ` and ${formatShare(lossShare)} of the ${excessOf}`;
  const impact = `${isWorse ? 'Excess' : 'Saved'} ${excessOf}: ${size}.`;
  return `95% interval ${formatInterval(interval, audit)}. ${impact} Holds ${formatShare(rows / audit.rows)} of the rows${holds}.`;
}

function detailsOf(finding: Finding, audit: Audit, isWorse: boolean): string[] {
  const { pocket, confusion, alternatives, conditions } = finding;
  const used = new Set(conditions.map(featureOf));
  const equivalents = audit.roles.equivalents?.filter(({ feature }) => used.has(feature)) ?? [];
  return [
    impactOf(finding, audit, isWorse),
    confusion &&
      `Main mistake: ${confusion.truth} predicted as ${confusion.prediction} (${formatRows(confusion.rows)}).`,
    pocket &&
      `${isWorse ? 'Worse' : 'Better'} still: ${formatFigure(pocket.value, audit)} where ${describeConditions(pocket.conditions)}, against ${formatFigure(pocket.rest.value, audit)} in the rest of it; ${formatRows(pocket.rows)}.`,
    ...alternatives.map(
      (other) =>
        `${other.overlap === 1 ? 'The same rows' : 'Nearly the same rows'}: ${describeConditions(other.conditions)}${other.overlap === 1 ? '' : ` (${formatShare(other.overlap)} overlap)`}.`,
    ),
    ...equivalents.map(({ feature, columns }) => `${feature} splits the rows exactly as ${columns.join(', ')}.`),
  ].filter((detail) => detail !== undefined);
}

function findingItems(findings: readonly Finding[], audit: Audit, tone: Tone, dismissed: readonly number[]): Item[] {
  return findings.map((finding, index) => ({
    kind: 'item',
    marker: `${index + 1}.`,
    text: dismissed.includes(index) ? `(Dismissed) ${finding.sentence}` : finding.sentence,
    tone: dismissed.includes(index) ? 'muted' : tone,
    bars: scaledBars(finding, findings, audit.metric),
    details: detailsOf(finding, audit, tone === 'bad'),
  }));
}

export function findingBlocks(audit: Audit, dismissed: readonly number[]): Block[] {
  const { findings, summary, comparison, options } = audit;
  if (!summary) return [];
  const isBetter = options.direction === 'better';
  const improvements = comparison?.improvements ?? [];
  const title = comparison ? `${isBetter ? 'Better' : 'Worse'} than the baseline` : 'Findings';
  const blocks = [
    heading(title),
    paragraph(summary.sentence),
    ...findingItems(findings, audit, isBetter ? 'good' : 'bad', dismissed),
  ];
  if (improvements.length > 0)
    blocks.push(heading('Better than the baseline'), ...findingItems(improvements, audit, 'good', []));
  if (findings.length + improvements.length > 0)
    blocks.push(
      note(
        'Each finding beats chance after allowing for the whole search. It was picked for standing out, which flatters its value and its interval: expect a somewhat smaller gap on new data.',
      ),
    );
  if (audit.budgetReached) blocks.push(budgetNote('The search for findings', summary.exactUpTo));
  return blocks;
}
