import { formatCount, formatNumber, formatRows, formatShare } from '../../model/number-format';
import type { Rules } from '../../model/rules';
import type { Mined } from './mine-bins';

/** Settings at which a rule was seen. `support` is there only if it must change. */
export interface Remedy {
  readonly support?: number;
  readonly confidence?: number;
}

const mostNamedColumns = 5;

export function coverageSummary(
  { rules, coverage, covering }: Pick<Rules, 'rules' | 'coverage' | 'covering'>,
  hasSplit: boolean,
): string {
  const count = rules.length === 1 ? '1 rule covers' : `${formatCount(rules.length)} rules cover`;
  const whole = `${count} ${formatShare(coverage)} of the ${hasSplit ? 'training ' : ''}rows.`;
  if (covering.length === rules.length) return whole;
  const share = Math.min(
    coverage,
    Number(covering.reduce((total, { addedShare }) => total + addedShare, 0).toFixed(12)),
  );
  const short = covering.length === 1 ? 'One of them covers' : `${covering.length} of them cover`;
  return `${whole} ${short} ${formatShare(share)}.`;
}

export function noRuleSummary(confidence: number, leastRows: number, remedy: Remedy | undefined): string {
  const none = `No rule reaches a confidence of ${formatShare(confidence, 3)} with at least ${formatRows(leastRows)}.`;
  if (!remedy) return `${none} No condition on these features makes any prediction more likely.`;
  const flags = Object.entries(remedy).map(([option, value]) => `--${option} ${value}`);
  return `${none} There would be some with ${flags.join(' ')}.`;
}

export function droppedNotices(dropped: Rules['dropped']): string[] {
  if (dropped.length === 0) return [];
  const named = dropped
    .slice(0, mostNamedColumns)
    .map(
      ({ column, correlatedWith, correlation }) => `${column} (${formatNumber(correlation, 2)} with ${correlatedWith})`,
    );
  const more = dropped.length > named.length ? `, and ${formatCount(dropped.length - named.length)} more` : '';
  return [`Left out as correlated with an earlier feature: ${named.join(', ')}${more}. --max-correlation 1 keeps all.`];
}

export function limitNotices(what: string, { budgetReached, isFull, exactUpTo }: Mined): string[] {
  if (!budgetReached) return [];
  const cause = isFull ? 'There are too many rules to keep' : 'The work budget was reached';
  const conditions = exactUpTo === 1 ? '1 condition' : `${exactUpTo} conditions`;
  const extent = exactUpTo === 0 ? 'is not complete' : `is complete up to ${conditions}, and has only some longer ones`;
  const remedy = isFull ? 'Raise --support or --confidence' : 'Give --max-conditions to lift the budget';
  return [`${cause}: the search for ${what} ${extent}. ${remedy}, or name fewer features with --columns.`];
}
