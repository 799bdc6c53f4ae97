import { failsGate, isComparison, isDismissed } from '../../model/audit';
import type { Condition } from '../../model/condition';
import type { ViewName } from '../../model/panel-api';
import { isSuspect, type Rules } from '../../model/rules';
import { standaloneSentence } from '../../present/findings';
import { broadest, ruleSentence } from '../../present/rules';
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

export function findingRemarks({ audit }: Audited, most: number): Remark[] {
  const { findings } = audit;
  return [...findings.keys()]
    .filter((finding) => !isDismissed(audit, finding))
    .slice(0, most)
    .map((finding) => ({
      message: standaloneSentence(findings[finding], audit),
      isWarning: failsGate(findings[finding], audit),
      view: isComparison(audit) ? 'compare' : 'findings',
      conditions: findings[finding].conditions,
      finding,
    }));
}

export function ruleRemarks(mined: Rules): Remark[] {
  return broadest(mined.rules.filter(isSuspect), mostRules).map((rule) => ({
    message: ruleSentence(rule, mined),
    isWarning: false,
    view: 'rules',
    conditions: rule.conditions,
  }));
}
