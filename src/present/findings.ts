import { auditOf, findsStrengths, type Audit, type Comparison } from '../model/audit';
import { featureOf } from '../model/condition';
import type { Interval } from '../model/interval';
import { harmOf, harmOfFigure, type MetricInfo } from '../model/metric';
import { describeConditions } from '../model/notation';
import type { Finding, Gap } from '../model/subgroup';
import { describeOutturn, describeSaving, describeShape, kindTitles } from './faults';
import { formatApart, formatCount, formatGap, formatNumber, formatRows, formatShare, formatValue } from './numbers';

import { describeSize } from './units';

const mostExtraDigits = 9;

/** Values that lie far from zero and close together need more digits to be told apart. */
function extraDigits({ metric, subgroups }: Audit): number {
  const widestGap = subgroups.at(0)?.divergence;
  if (metric.unit === 'share' || !metric.overall || !widestGap) return 0;
  return Math.min(mostExtraDigits, Math.max(0, Math.floor(Math.log10(Math.abs(metric.overall / widestGap)))));
}

/** In a comparison every value is a difference between the two models, so it carries a sign. */
export function formatFigure(value: number | null, audit: Audit, moreDigits = 0): string {
  return audit.comparison
    ? formatGap(value, audit.metric)
    : formatValue(value, audit.metric, extraDigits(audit) + moreDigits);
}

export function formatInterval(interval: Interval | null, audit: Audit): string {
  return interval ? formatApart(interval, (end, digits) => formatFigure(end, audit, digits), [0, 1]).join(' to ') : '';
}

/** Two signed values are compared by how far each lies from zero. */
const sizeNote = (metric: MetricInfo): string => (harmOf(-1, metric) === harmOf(1, metric) ? ' in size' : '');

export const figureTitle = ({ metric, comparison }: Audit): string =>
  comparison ? `${metric.title}${sizeNote(metric)}, model less baseline` : metric.title;

/** The two values that a subgroup is shown by. */
export function opposedValues({ value, rest, sides, was }: Gap & Pick<Finding, 'was'>): (number | null)[] {
  return sides ? [sides.model, sides.baseline] : [value, (was ?? rest).value];
}

/** A finding's sentence around its conditions, which the panel draws itself. `mark` follows those at once. */
export function findingPhrases(finding: Finding, audit: Audit): { before: string; mark: string; after: string } {
  const [{ apart, sides, fault, expected }, { metric }] = [finding, auditOf(finding, audit)];
  if (fault) {
    const part = fault.isApart ? ` on the ${formatRows(fault.rows)} that no stronger finding holds,` : '';
    return { before: `${describeShape(fault, audit)} where `, mark: ':', after: `${part} ${describeOutturn(fault)}` };
  }
  const format = (value: number | null, digits?: number): string => formatValue(value, metric, digits);
  const [own, other] = formatApart(
    opposedValues(apart ?? finding),
    format,
    finding.was ? [1, 2, 3, 4] : [0, 1, 2, 3, 4],
  );
  if (finding.was) {
    const verb = finding.value > Number(finding.was.value) ? 'rose' : 'fell';
    return { before: `${metric.title} ${verb} from ${other} to ${own} where `, mark: '', after: '' };
  }
  const others = sides ? 'for the baseline' : apart ? 'outside all findings' : 'elsewhere';
  const foreseen = expected === undefined ? '' : ` and ${format(expected)} on all rows with such predictions`;
  const against = `against ${other} ${others}${metric.outliers > 0 && !sides ? ' (outliers aside)' : ''}${foreseen}`;
  if (!apart || apart.rows === finding.rows)
    return { before: `${metric.title} is ${own} where `, mark: ',', after: ` ${against}` };
  const before = `${metric.title} is ${format(opposedValues(finding)[0])} where `;
  return {
    before,
    mark: ';',
    after: ` apart from stronger findings it is ${own} on ${formatRows(apart.rows)}, ${against}`,
  };
}

/** Stands alone: "Error rate is 41% where age ≤ 25, against 12% elsewhere; 412 rows". */
export function findingSentence(finding: Finding, audit: Audit): string {
  const { before, mark, after } = findingPhrases(finding, audit);
  return `${before}${describeConditions(finding.conditions)}${mark}${after}; ${describeSize(finding, auditOf(finding, audit))}${finding.was ? `, and ${formatCount(finding.was.rows)} in the reference` : ''}`;
}

/** For a mark or an alert, which has no heading above it and no details below. */
export function standaloneSentence(finding: Finding, audit: Audit): string {
  const sentence = findingSentence(finding, audit);
  if (finding.fault) return `${sentence}. ${describeSaving(finding.fault)}`;
  if (namesLabel(finding)) return `${sentence}. ${describeConfusion(finding.confusion)}`;
  return finding.kind === 'hard' ? `${kindTitles.hard}, no fault: ${sentence}` : sentence;
}

/** With sets of labels, an error rate says little until the label is named. */
export const namesLabel = (finding: Finding): finding is Finding & Required<Pick<Finding, 'confusion'>> =>
  finding.confusion?.of !== undefined;

export function describeExcess(finding: Finding, audit: Audit): string {
  const { metric, comparison, change } = audit;
  const amount = finding.excess >= 10 ? formatCount(finding.excess) : formatNumber(finding.excess, 2);
  const { value, rest } = finding.apart ?? finding;
  if (finding.was && (metric.isRough || finding.lossShare === null))
    return `a change of ${formatGap(finding.value - Number(finding.was.value), metric)}`;
  if (metric.isRough) return `${formatGap(Number(value) - Number(rest.value), metric)} beside the other rows`;
  // For a benefit, such as selections, the worse side is a shortfall.
  if (finding.lossShare === null && harmOfFigure(-1, audit) > 0)
    return `a total gap of ${amount} in ${metric.excessOf}`;
  const isGain = findsStrengths(audit) || (comparison ?? change)?.improvements.includes(finding);
  return isGain ? `${amount} ${metric.excessOf} saved` : `${amount} excess ${metric.excessOf}`;
}

/** For a fault, whose sentence is about the predictions. */
export const describeMetric = ({ value, rest }: Finding, audit: Audit): string =>
  `${audit.metric.title} is ${formatFigure(value, audit)} here and ${formatFigure(rest.value, audit)} elsewhere`;

export const pocketLead = 'More so where';

export const describePocket = ({ value, rows, rest }: Gap, audit: Audit): string =>
  `${formatFigure(value, audit)} on ${formatRows(rows)}, against ${formatFigure(rest.value, audit)} in the rest of it`;

/** To follow a finding's standalone sentence; empty where it has no pocket. */
export function pocketSentence(finding: Finding, audit: Audit): string {
  const { pocket, fault } = finding;
  return pocket
    ? `${fault ? '' : '.'} ${pocketLead} ${describeConditions(pocket.conditions)}: ${describePocket(pocket, auditOf(finding, audit))}.`
    : '';
}

export function describeConfusion({ truth, prediction, rows, of }: NonNullable<Finding['confusion']>): string {
  if (of === undefined) return `Main mistake: ${truth} predicted as ${prediction} (${formatRows(rows)})`;
  const share = `${rows === of ? 'all' : `${formatCount(rows)} of the`} ${formatRows(of)}`;
  return `Main mistake: ${truth === null ? `${prediction} is added on ${share} that lack it` : `${truth} is missed on ${share} that have it`}`;
}

export const alternativeLead = ({ overlap }: Finding['alternatives'][number]): string =>
  overlap === 1 ? 'The same rows' : `Nearly the same rows (${formatShare(overlap)} overlap)`;

/** For each of the finding's features that other columns repeat. */
export function describeEquivalents({ conditions }: Finding, { roles: { equivalents = [] } }: Audit): string[] {
  return equivalents
    .filter(({ feature }) => conditions.some((condition) => featureOf(condition) === feature))
    .map(
      ({ feature, columns }) =>
        `${feature} splits the rows exactly as ${columns.join(', ')} ${columns.length === 1 ? 'does' : 'do'}`,
    );
}

export const selectionCaveat =
  'Each finding beats chance after allowing for the whole search. It was picked for standing out, which flatters its value and its 95% interval: expect a somewhat smaller gap on new data.';

const overallVerdicts = {
  worse: 'the model is worse overall',
  better: 'the model is better overall',
  same: 'overall, no difference beyond chance',
  unknown: 'chance cannot be judged',
};

export function describeDifference(
  { model, baseline, difference }: NonNullable<Comparison['ordinary']>,
  metric: MetricInfo,
): string {
  const values = `${formatValue(model, metric, 1)} against the baseline's ${formatValue(baseline, metric, 1)}`;
  const interval = difference.interval
    ? `; 95% interval ${difference.interval.map((end) => formatGap(end, metric)).join(' to ')}`
    : '';
  return `${values} (${formatGap(difference.value, metric)}${sizeNote(metric)}${interval})`;
}

export function comparisonSentence(comparison: Comparison, metric: MetricInfo): string {
  const { ordinary, verdict } = comparison;
  const steady = ordinary ? `, and without the outliers ${describeDifference(ordinary, metric)}` : '';
  return `${metric.title} is ${describeDifference(comparison, metric)}${steady}: ${overallVerdicts[verdict]}.`;
}
