import type { FindingsSummary } from '../../model/audit';
import { formatCount, formatNumber, formatRows, formatShare, formatValue } from '../../model/number-format';
import type { Contrast } from '../../model/subgroup';
import { describeConditions } from '../../model/wording';
import type { Study } from '../audit/study';
import { hasSpread } from '../measures/likelihood';

/** With as many digits as it takes to tell the two apart. */
function formatBoth({ outcome: { metric } }: Study, first: number | null, second: number | null): [string, string] {
  let digits = 0;
  while (digits < 4 && formatValue(first, metric, digits) === formatValue(second, metric, digits)) digits++;
  return [formatValue(first, metric, digits), formatValue(second, metric, digits)];
}

export function findingSentence(study: Study, { conditions, value, rest, sides, rows }: Contrast): string {
  const [own, other] = sides ? formatBoth(study, sides.model, sides.baseline) : formatBoth(study, value, rest.value);
  const against = sides
    ? `${other} for the baseline`
    : `${other} elsewhere${study.extremes.ordinaryRows ? ' (outliers aside)' : ''}`;
  return `${study.outcome.metric.title} is ${own} where ${describeConditions(conditions)}, against ${against}; ${formatRows(rows)}`;
}

/** Why findings cannot be looked for, if so. */
export function obstacleSentence({ axes, all, outcome, minRows }: Study, minDefined: number): string | undefined {
  const { metric, kind } = outcome;
  if (all.defined === 0) return `${metric.title} is undefined on every row, so there is nothing to compare.`;
  if (axes.length === 0) return 'There are no feature columns, so there are no subgroups to look at.';
  if (!hasSpread(all)) {
    if (kind === 'paired' && all.sum === 0)
      return 'The two models do equally well on every row, so no subgroup differs.';
    return `${metric.title} is ${formatValue(all.sum / all.defined, metric)} on every row, so no subgroup differs.`;
  }
  if (all.rows > minRows && all.defined > minDefined) return undefined;
  return all.rows <= minRows
    ? `With ${formatRows(all.rows)} there is too little data: a subgroup needs ${formatCount(minRows)}, and other rows to compare with.`
    : `${metric.title} is defined on only ${formatRows(all.defined)}: a finding needs ${formatCount(minDefined)}, and others to compare with.`;
}

export function nothingFoundSentence(
  { outcome: { metric, sides }, extremes: { ordinary } }: Study,
  detectable: FindingsSummary['detectable'],
): string {
  const verdict = 'Nothing found: no subgroup both beats chance and clears the effect floor.';
  if (detectable.length === 0) return `${verdict} With so few rows, even a large effect could have gone unseen.`;
  const sizes = detectable
    .map(({ rows, value }) => `${formatValue(value, metric)} in ${formatRows(rows)}`)
    .join(', or ');
  const subject = sides ? 'A difference' : 'A value';
  return `${verdict} ${subject} of ${sizes}, against ${formatValue(ordinary.sum / ordinary.defined, metric)} elsewhere, would probably have been found.`;
}

export function coverageSentence(
  { outcome }: Study,
  count: number,
  { rowShare, lossShare }: Pick<FindingsSummary, 'rowShare' | 'lossShare'>,
  isCutShort: boolean,
): string {
  const subject = count === 1 ? '1 finding holds' : `${count} findings hold`;
  const loss = lossShare === null ? '' : ` and ${formatShare(lossShare)} of all ${outcome.metric.excessOf}`;
  return `${subject} ${formatShare(rowShare)} of the rows${loss}.${isCutShort ? ' Weaker ones may remain.' : ''}`;
}

export function repeatsSentence(inflation: number): string {
  if (inflation === 1) return '';
  return ` Rows are repeated, so the chance test counted ${formatNumber(inflation, 2)} of them as one; the intervals do not.`;
}
