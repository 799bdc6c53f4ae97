import type { Condition } from '../../model/condition';
import { formatRows, formatShare } from '../../model/number-format';
import type { ViewName } from '../../model/panel-api';
import type { Rule, Rules } from '../../model/rules';
import { describeConditions } from '../../model/wording';
import type { Audited } from '../results/audited';

/** One thing to say about a file, wherever it comes to be marked. */
export interface Remark {
  /** Stands alone in the Problems panel. */
  message: string;
  isWarning: boolean;
  view: ViewName;
  conditions: Condition[];
  /** Index into the audit's findings. A rule has none. */
  finding?: number;
}

const mostRules = 3;

export function openFindings({ audit, dismissed }: Audited): number[] {
  return [...audit.findings.keys()].filter((index) => !dismissed.some(({ finding }) => finding === index));
}

export function findingRemarks(audited: Audited, most: number): Remark[] {
  const { findings, options, comparison } = audited.audit;
  return openFindings(audited)
    .slice(0, most)
    .map((finding) => ({
      message: findings[finding].sentence,
      isWarning: options.direction !== 'better',
      view: comparison ? 'compare' : 'findings',
      conditions: findings[finding].conditions,
      finding,
    }));
}

function ruleMessage(rule: Rule, { target }: Rules): string {
  const { prediction, truth } = rule.train.confidence;
  const verdict = rule.cause === 'shifted' ? 'Unreal pattern' : 'Incorrectly learned rule';
  const share = (value: number | null): string => formatShare(value ?? 0);
  const claim = `where ${describeConditions(rule.conditions)}, the model predicts ${target.bins[rule.bin].label}`;
  return `${verdict}: ${claim} for ${share(prediction)} of ${formatRows(rule.rows)}; it is true for ${share(truth)}`;
}

/** Rules of the covering set come first, because they overlap least. */
export function ruleRemarks(mined: Rules): Remark[] {
  const covering = new Set(mined.covering.map(({ rule }) => mined.rules[rule]));
  return mined.rules
    .filter(({ cause, learned }) => cause === 'shifted' || learned === 'incorrectly')
    .sort((a, b) => Number(covering.has(b)) - Number(covering.has(a)) || b.rows - a.rows)
    .slice(0, mostRules)
    .map((rule) => ({
      message: ruleMessage(rule, mined),
      isWarning: false,
      view: 'rules',
      conditions: rule.conditions,
    }));
}
