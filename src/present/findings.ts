import { auditOf, findsStrengths, type Audit, type Comparison } from '../model/audit';
import { featureOf } from '../model/condition';
import type { Interval } from '../model/interval';
import { harmOf, harmOfFigure, type MetricInfo } from '../model/metric';
import { describeConditions } from '../model/notation';
import { measuredAlike, type Finding, type Gap } from '../model/subgroup';
import { allRowsOf, overallIn } from './extent';
import { describeOutturn, describeSaving, describeShape, kindTitles } from './faults';
import {
  counted,
  digitsApart,
  formatBracketed,
  formatCount,
  formatSteps,
  formatGap,
  formatNumber,
  formatRows,
  formatShare,
  formatValue,
  roundedStart,
} from './numbers';

import { inSample, valueInSample } from './sample';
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

export const formatInterval = (interval: Interval | null, audit: Audit, moreDigits = 0): string =>
  interval
    ? formatBracketed(
        interval,
        audit.metric,
        audit.comparison ? { isGap: true } : { extraDigits: extraDigits(audit) + moreDigits },
      )
    : '';

/** A value that is round already, as on an axis, with all its digits. */
export const formatTick = (value: number, { metric, comparison }: Audit): string =>
  (comparison ? formatGap : formatValue)(value, metric, mostExtraDigits);

const apartChoices = [0, 1, 2, 3, 4];

/** From the value of all rows to a subgroup's, by steps that add up as they are shown. */
export function formatPath(
  [from, to]: Interval,
  steps: readonly number[],
  audit: Audit,
): { from: string; steps: string[]; to: string } {
  const format = (value: number | null, digits: number): string => formatFigure(value, audit, digits);
  const digits = digitsApart([from, to], format, audit.comparison ? [0] : apartChoices);
  const extra = audit.comparison ? 0 : extraDigits(audit) + digits;
  const start = roundedStart([from, to], audit.metric, extra);
  return {
    from: Math.abs(from) < Math.abs(to) && start !== from ? formatTick(start, audit) : format(from, digits),
    steps: formatSteps([from, to], steps, audit.metric, extra),
    to: format(to, digits),
  };
}

/** Two signed values are compared by how far each lies from zero. */
const sizeNote = (metric: MetricInfo): string => (harmOf(-1, metric) === harmOf(1, metric) ? ' in size' : '');

export const figureTitle = ({ metric, comparison }: Audit): string =>
  comparison ? `${metric.title}${sizeNote(metric)}, model less baseline` : metric.title;

type Judged = Gap & Pick<Finding, 'apart' | 'was'>;

/** The one gap that a subgroup is shown by. A change is set against the reference's rows, and not against the other rows. */
export function shownGap(judged: Judged): Gap {
  const gap = judged.was ? { ...judged, rest: judged.was, alike: undefined } : (judged.apart ?? judged);
  return gap.sides ? gap : measuredAlike(gap);
}

/** The two values of a gap. */
export const opposedValues = ({ value, rest, sides }: Gap): (number | null)[] =>
  sides ? [sides.model, sides.baseline] : [value, rest.value];

/** For a gap's sentence and its bars alike, with the digits that tell its two values apart. */
export function notationOf(
  gap: Gap,
  audit: Audit,
): { format(value: number | null): string; bracket(interval: Interval | null): string } {
  const format = (value: number | null, digits: number): string =>
    gap.sides ? formatValue(value, audit.metric, digits) : formatFigure(value, audit, digits);
  const digits = digitsApart(opposedValues(gap), format, apartChoices);
  return { format: (value) => format(value, digits), bracket: (interval) => formatInterval(interval, audit, digits) };
}

/** Empty where neither side of the gap has lost an outlier. */
export function outlierNote({ alike, rows, value }: Gap, audit: Audit): string {
  const own = rows - (alike?.rows ?? rows);
  if (own > 0) return `outliers aside on both sides; ${formatFigure(value, audit)} with its ${counted(own, 'outlier')}`;
  return (alike?.leftOut ?? audit.metric.outliers) > 0 ? 'outliers aside' : '';
}

const inParentheses = (text: string): string => text && ` (${text})`;

/** A finding's sentence around its conditions, which the panel draws itself. `mark` follows those at once. */
export function findingPhrases(finding: Finding, audit: Audit): { before: string; mark: string; after: string } {
  const [{ apart, sides, fault, expected }, ownAudit] = [finding, auditOf(finding, audit)];
  if (fault) {
    const part = fault.isApart ? ` on the ${formatRows(fault.rows)} that no stronger finding holds,` : '';
    return {
      before: `${describeShape(fault, audit)} where `,
      mark: ':',
      after: `${part} ${describeOutturn(fault)}${fault.isOfSample ? inSample(audit) : ''}`,
    };
  }
  const [{ title }, gap] = [ownAudit.metric, shownGap(finding)];
  const { format } = notationOf(gap, ownAudit);
  const [own, other] = opposedValues(gap).map(format);
  if (finding.was) {
    const verb = finding.value > Number(finding.was.value) ? 'rose' : 'fell';
    return { before: `${title} ${verb} from ${other} to ${own} where `, mark: '', after: '' };
  }
  const others = sides ? 'for the baseline' : apart ? 'outside all findings' : 'elsewhere';
  const foreseen =
    expected === undefined
      ? ''
      : ` and ${format(expected)} on ${allRowsOf(audit)} with such predictions${inSample(audit)}`;
  const against = `against ${other} ${others}${valueInSample(ownAudit.metric)}${foreseen}${sides ? '' : inParentheses(outlierNote(apart ?? finding, ownAudit))}`;
  if (!apart || apart.rows === finding.rows)
    return { before: `${title} is ${own} where `, mark: ',', after: ` ${against}` };
  return {
    before: `${title} is ${format(opposedValues(measuredAlike(finding))[0])} where `,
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
  if (finding.fault) return `${sentence}. ${describeSaving(finding.fault, audit)}`;
  if (namesLabel(finding)) return `${sentence}. ${describeConfusion(finding.confusion)}${inSample(audit)}`;
  return finding.kind === 'hard' ? `${kindTitles.hard}, no fault: ${sentence}` : sentence;
}

/** With sets of labels, an error rate says little until the label is named. */
export const namesLabel = (finding: Finding): finding is Finding & Required<Pick<Finding, 'confusion'>> =>
  finding.confusion?.of !== undefined;

export function describeExcess(finding: Finding, audit: Audit): string {
  const { metric, comparison, change } = audit;
  const { value, rest, sides } = shownGap(finding);
  const excess = sides ? finding.excess : (finding.excessAlike ?? finding.excess);
  const amount = formatNumber(Number(excess.toPrecision(3)), excess < 10 ? 2 : 1);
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
export function describeMetric(finding: Finding, audit: Audit): string {
  const { value, rest } = measuredAlike(finding);
  return `${audit.metric.title} is ${formatFigure(value, audit)} here and ${formatFigure(rest.value, audit)} elsewhere${valueInSample(audit.metric)}${inParentheses(outlierNote(finding, audit))}`;
}

/** A value that stands apart from its finding's sentence, which for a fault gives other figures than the metric. */
export const describeValue = (
  { value, rows }: Pick<Gap, 'value' | 'rows'>,
  audit: Audit,
  verb: 'is' | 'is now' | 'was' = 'is',
): string =>
  `${figureTitle(audit)}${audit.comparison ? ',' : ''} ${verb} ${formatFigure(value, audit)}${valueInSample(audit.metric)} on ${formatRows(rows)}`;

export const pocketLead = 'More so where';

export function describePocket(pocket: Gap, audit: Audit): string {
  const { value, rest } = measuredAlike(pocket);
  return `${describeValue({ value, rows: pocket.rows }, audit)}, against ${formatFigure(rest.value, audit)} in the rest of it${inParentheses(outlierNote(pocket, audit))}`;
}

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

const overallVerdicts = (overall: string): Record<Comparison['verdict'], string> => ({
  worse: `the model is worse ${overall}`,
  better: `the model is better ${overall}`,
  same: `${overall}, no difference beyond chance`,
  unknown: 'chance cannot be judged',
});

export function describeDifference(
  { model, baseline, difference }: NonNullable<Comparison['ordinary']>,
  metric: MetricInfo,
): string {
  const values = `${formatValue(model, metric, 1)} against the baseline's ${formatValue(baseline, metric, 1)}`;
  const interval = difference.interval
    ? `, 95% interval ${formatBracketed(difference.interval, metric, { isGap: true })}`
    : '';
  return `${values} (${formatGap(difference.value, metric)}${sizeNote(metric)}${interval})`;
}

export function comparisonSentence(comparison: Comparison, audit: Audit): string {
  const [{ ordinary, verdict }, { metric }] = [comparison, audit];
  const steady = ordinary ? `, and without the outliers ${describeDifference(ordinary, metric)}` : '';
  return `${metric.title} is ${describeDifference(comparison, metric)}${valueInSample(metric)}${steady}: ${overallVerdicts(overallIn(audit))[verdict]}.`;
}
