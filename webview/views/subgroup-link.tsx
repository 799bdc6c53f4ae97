import type { ComponentChildren, VNode } from 'preact';
import { termsOf, type Condition } from '../../src/model/condition';
import { describeTerm } from '../../src/model/notation';
import { allRowsOf } from '../../src/present/extent';
import { usePanel } from '../state/panel-context';
import { isSameSubgroup } from '../state/terms';
import { showDetail } from '../state/view-state';

/**
 * Each term is isolated, so that right-to-left text in one cannot reorder the others.
 * `end` is punctuation that must not wrap away from the last.
 */
export function Wording({ conditions, end = '' }: { conditions: readonly Condition[]; end?: string }): VNode {
  const audit = usePanel().state.audit.result;
  if (conditions.length === 0) return <span class="term">{(audit ? allRowsOf(audit) : 'all rows') + end}</span>;
  return (
    <>
      {termsOf(conditions).map((term, index, terms) => (
        <>
          {index > 0 && <span class="joiner"> and </span>}
          <bdi class="term" dir="ltr">
            {describeTerm(term)}
            {end && index === terms.length - 1 && <span class="joiner">{end}</span>}
          </bdi>
        </>
      ))}
    </>
  );
}

/** A report can show the details only of what it has worked out beforehand. */
export function useCanOpen(): (conditions: Condition[]) => boolean {
  const { isLive, connection } = usePanel();
  return (conditions) => isLive || connection.details.some((detail) => isSameSubgroup(detail.conditions, conditions));
}

export function SubgroupLink({
  conditions,
  children,
}: {
  conditions: Condition[];
  children?: ComponentChildren;
}): VNode {
  const { view, changeView } = usePanel();
  const content = children ?? <Wording conditions={conditions} />;
  if (!useCanOpen()(conditions)) return <span>{content}</span>;
  return (
    <button type="button" class="opener" data-item onClick={() => changeView(showDetail(view.view, conditions))}>
      {content}
    </button>
  );
}
