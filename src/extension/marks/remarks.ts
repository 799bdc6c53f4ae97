import { failsGate, isComparison, isDismissed } from '../../model/audit';
import type { Condition } from '../../model/condition';
import type { ViewName } from '../../model/panel-api';
import { isSuspect, type Rules } from '../../model/rules';
import { standaloneSentence } from '../../present/findings';
import { findingMessage } from '../../present/marks';
import { broadest, ruleSentence } from '../../present/rules';
import type { Audited } from '../results/audited';

/** One thing to say about a file, wherever it comes to be marked. */
export interface Remark {
  /** Stands alone in the Problems panel. */
  message: string;
  /** The message without what is new in it. */
  sentence: string;
  isWarning: boolean;
  view: ViewName;
  conditions: Condition[];
  /** Index into the audit's findings. A rule has none. */
  finding?: number;
  /** For a rule: the rows that its sentence counts. */
  part?: 'train' | 'test';
}

const mostRules = 3;

export function findingRemarks({ audit, changes }: Audited, most: number): Remark[] {
  const { findings } = audit;
  return [...findings.keys()]
    .filter((finding) => !isDismissed(audit, finding))
    .slice(0, most)
    .map((finding) => ({
      message: findingMessage(findings[finding], audit, changes?.current[finding]),
      sentence: standaloneSentence(findings[finding], audit),
      isWarning: failsGate(findings[finding], audit),
      view: isComparison(audit) ? 'compare' : 'findings',
      conditions: findings[finding].conditions,
      finding,
    }));
}

export function ruleRemarks(mined: Rules): Remark[] {
  return broadest(mined.rules.filter(isSuspect), mostRules).map((rule) => ({
    message: ruleSentence(rule, mined),
    sentence: ruleSentence(rule, mined),
    part: rule.unrealOn === 'test' ? 'test' : 'train',
    isWarning: false,
    view: 'rules',
    conditions: rule.conditions,
  }));
}
