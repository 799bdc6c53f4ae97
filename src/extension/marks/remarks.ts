import { failsGate, isComparison, isDismissed, type Audit } from '../../model/audit';
import type { Condition } from '../../model/condition';
import type { ViewName } from '../../model/panel-api';
import { failingPins, openGroups } from '../../model/project';
import { isSuspect, type Rules } from '../../model/rules';
import { standaloneSentence } from '../../present/findings';
import { findingMessage } from '../../present/marks';
import { counted } from '../../present/numbers';
import { broadest, ruleSentence } from '../../present/rules';
import { asControl } from '../../present/say';
import { groupFailureSentence, pinFailureSentence } from '../../present/verdicts';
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
  /** It is about a pin or a protected group. */
  isAlert?: true;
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

/** What fails the gate and is no finding. The panel shows the same above every view. */
export function alertRemarks(audit: Audit): Remark[] {
  const alert = (sentence: string, view: ViewName, conditions: Condition[]): Remark => ({
    message: sentence,
    sentence,
    isWarning: true,
    isAlert: true,
    view,
    conditions,
  });
  return [
    ...failingPins(audit).map((result) =>
      alert(pinFailureSentence(result, asControl), 'findings', result.pin.conditions),
    ),
    ...openGroups(audit).map((group) => alert(groupFailureSentence(group, audit), 'groups', group.conditions)),
  ];
}

/** For a lens: "1 failing pin", and nothing where all is well. */
export function alertCounts(audit: Audit): string[] {
  const kinds = { 'failing pin': failingPins(audit), 'worse protected group': openGroups(audit) };
  return Object.entries(kinds).flatMap(([name, { length }]) => (length > 0 ? counted(length, name) : []));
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
