import { openFindings, type Audit, type FindingsSummary } from '../model/audit';
import { findingKinds } from '../model/fault';
import type { Finding } from '../model/subgroup';
import { counted, formatRows, formatShare, formatValue } from './numbers';
import { inSample, sampleNote } from './sample';
import { say } from './say';

export const nothingFoundTitle = 'Nothing found';

function describePower({ detectable, exactUpTo }: FindingsSummary, { metric, comparison, sample }: Audit): string {
  if (!detectable) return '';
  if (detectable.length === 0) return 'With so few rows, even a large effect could have gone unseen.';
  const sizes = detectable
    .map(({ rows, value }) => `${formatValue(value, metric)} in ${formatRows(rows)}`)
    .join(', or ');
  const reach = exactUpTo >= 2 ? 'one or two conditions select' : 'one condition selects';
  const figure = `${comparison ? 'A difference' : 'A value'} of ${sizes}, against ${formatValue(metric.ordinary, metric)} elsewhere`;
  return `${figure}${inSample({ sample })}, would probably have been found where ${reach} them.`;
}

function describeCoverage(
  { rowShare, lossShare, isCutShort, hasExpectation }: FindingsSummary,
  findings: readonly Finding[],
  audit: Audit,
): string {
  const { metric } = audit;
  const counts = hasExpectation ? countKinds(findings) : [counted(findings.length, 'finding')];
  const subject = `${[counts.slice(0, -1).join(', '), counts.at(-1)].filter(Boolean).join(' and ')} ${findings.length === 1 ? 'holds' : counts.length > 1 ? 'together hold' : 'hold'}`;
  const loss = lossShare === null ? '' : ` and ${formatShare(lossShare)} of all ${metric.excessOf}`;
  const verdict = hasExpectation && audit.findings.every(({ kind }) => kind !== 'fault') ? 'No fault found. ' : '';
  return `${verdict}${subject} ${formatShare(rowShare)} of the rows${loss}.${isCutShort ? ' Weaker ones may remain.' : ''}`;
}

/** Empty where the search for findings was complete. */
export function describeExtent({ budgetReached, exactUpTo, hasEveryPair, searchedRows }: FindingsSummary): string {
  const pairs =
    exactUpTo < 2 && hasEveryPair ? ', covered every pair of columns at their quartiles and commonest values,' : ',';
  return [
    budgetReached &&
      `The search for findings was complete up to ${counted(exactUpTo, 'condition')}${pairs} and was greedy beyond that.`,
    searchedRows && `Faults that do not show in the metric were looked for in a sample of ${formatRows(searchedRows)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** How much the open findings cover, or why there are none and what could have been seen; then how far the search went. */
export function summarySentence(summary: FindingsSummary, audit: Audit, hasTitle = false): string {
  const { findings, dismissed = [] } = audit;
  const open = openFindings(audit).filter(({ isMissing }) => !isMissing);
  const gaps = openFindings(audit).length - open.length;
  const nothing = `${hasTitle ? 'No' : `${nothingFoundTitle}: no`} subgroup ${audit.change ? 'got worse beyond chance and' : 'both beats chance and clears'} the effect floor.`;
  return [
    open.length > 0 && describeCoverage(summary, open, audit),
    gaps > 0 &&
      `${counted(gaps, open.length > 0 ? 'more finding' : 'finding')} ${gaps === 1 ? 'is' : 'are'} about missing predictions${findings.some(({ lacksTruth }) => lacksTruth) ? ' or truths' : ''}.`,
    findings.length > 0 && findings.length === dismissed.length && 'No finding is open.',
    dismissed.length > 0 && `${dismissed.length} dismissed.`,
    summary.obstacle
      ? [sampleNote(audit), say(summary.obstacle)].join(' ').trim()
      : findings.length === 0 && `${nothing} ${describePower(summary, audit)}`.trim(),
    describeExtent(summary),
  ]
    .filter(Boolean)
    .join(' ');
}

/** "1 fault", "2 hard groups" */
export function countKinds(findings: readonly Finding[]): string[] {
  const nouns = { fault: 'fault', unexplained: 'unexplained finding', hard: 'hard group' };
  return findingKinds.flatMap((kind) => {
    const { length } = findings.filter((finding) => finding.kind === kind);
    return length > 0 ? counted(length, nouns[kind]) : [];
  });
}
