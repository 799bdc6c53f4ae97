import { findsStrengths, type Audit, type Comparison, type FindingsSummary } from '../model/audit';
import { featureOf } from '../model/condition';
import { harmOf, type MetricInfo } from '../model/metric';
import { describeConditions } from '../model/notation';
import type { Finding, Gap, Interval } from '../model/subgroup';
import { formatApart, formatCount, formatGap, formatNumber, formatRows, formatShare, formatValue } from './numbers';
import { say } from './say';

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

export const figureTitle = ({ metric, comparison }: Audit): string =>
  comparison ? `${metric.title}, model less baseline` : metric.title;

/** The two values that a subgroup is shown by. */
export function opposedValues({ value, rest, sides }: Gap): (number | null)[] {
  return sides ? [sides.model, sides.baseline] : [value, rest.value];
}

/** A finding's sentence around its conditions, which the panel draws itself. `mark` follows those at once. */
export function findingPhrases(finding: Finding, { metric }: Audit): { before: string; mark: string; after: string } {
  const { apart, sides } = finding;
  const format = (value: number | null, digits?: number): string => formatValue(value, metric, digits);
  const [own, other] = formatApart(opposedValues(apart ?? finding), format, [0, 1, 2, 3, 4]);
  const others = sides ? 'for the baseline' : apart ? 'outside all findings' : 'elsewhere';
  const against = `against ${other} ${others}${metric.outliers > 0 && !sides ? ' (outliers aside)' : ''}`;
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
  return `${before}${describeConditions(finding.conditions)}${mark}${after}; ${formatRows(finding.rows)}`;
}

export function describeExcess(finding: Finding, audit: Audit): string {
  const { metric, comparison } = audit;
  const amount = finding.excess >= 10 ? formatCount(finding.excess) : formatNumber(finding.excess, 2);
  // For a benefit, such as selections, the worse side is a shortfall.
  if (finding.lossShare === null && harmOf(-1, metric) > 0) return `a gap of ${amount} in ${metric.excessOf}`;
  const isGain = findsStrengths(audit) || comparison?.improvements.includes(finding);
  return isGain ? `${amount} ${metric.excessOf} saved` : `${amount} excess ${metric.excessOf}`;
}

export const pocketLead = 'More so where';

export const describePocket = ({ value, rows, rest }: Gap, audit: Audit): string =>
  `${formatFigure(value, audit)} on ${formatRows(rows)}, against ${formatFigure(rest.value, audit)} in the rest of it`;

export const describeConfusion = ({ truth, prediction, rows }: NonNullable<Finding['confusion']>): string =>
  `Main mistake: ${truth} predicted as ${prediction} (${formatRows(rows)})`;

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

export const nothingFoundTitle = 'Nothing found';

function describePower({ detectable }: FindingsSummary, { metric, comparison }: Audit): string {
  if (detectable.length === 0) return 'With so few rows, even a large effect could have gone unseen.';
  const sizes = detectable
    .map(({ rows, value }) => `${formatValue(value, metric)} in ${formatRows(rows)}`)
    .join(', or ');
  return `${comparison ? 'A difference' : 'A value'} of ${sizes}, against ${formatValue(metric.ordinary, metric)} elsewhere, would probably have been found.`;
}

function describeCoverage({ rowShare, lossShare, isCutShort }: FindingsSummary, { metric, findings }: Audit): string {
  const subject = findings.length === 1 ? '1 finding holds' : `${findings.length} findings hold`;
  const loss = lossShare === null ? '' : ` and ${formatShare(lossShare)} of all ${metric.excessOf}`;
  return `${subject} ${formatShare(rowShare)} of the rows${loss}.${isCutShort ? ' Weaker ones may remain.' : ''}`;
}

/** How much the findings cover, or why there are none and what could have been seen. */
export function summarySentence(summary: FindingsSummary, audit: Audit, hasTitle = false): string {
  const { obstacle, designEffect = 1 } = summary;
  if (obstacle) return say(obstacle);
  const nothing = `${hasTitle ? 'No' : `${nothingFoundTitle}: no`} subgroup both beats chance and clears the effect floor.`;
  const repeats = ` Rows are repeated, so the chance test counted ${formatNumber(designEffect, 2)} of them as one; the intervals do not.`;
  const verdict =
    audit.findings.length > 0 ? describeCoverage(summary, audit) : `${nothing} ${describePower(summary, audit)}`;
  return verdict + (designEffect === 1 ? '' : repeats);
}

export const selectionCaveat =
  'Each finding beats chance after allowing for the whole search. It was picked for standing out, which flatters its value and its 95% interval: expect a somewhat smaller gap on new data.';

const overallVerdicts = {
  worse: 'the model is worse overall',
  better: 'the model is better overall',
  same: 'overall, no difference beyond chance',
};

export function comparisonSentence({ model, baseline, difference, verdict }: Comparison, metric: MetricInfo): string {
  const values = `${formatValue(model, metric, 1)} against the baseline's ${formatValue(baseline, metric, 1)}`;
  const interval = difference.interval
    ? `; 95% interval ${difference.interval.map((end) => formatGap(end, metric)).join(' to ')}`
    : '';
  return `${metric.title} is ${values} (${formatGap(difference.value, metric)}${interval}): ${overallVerdicts[verdict]}.`;
}
