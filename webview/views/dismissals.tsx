import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import type { DismissalResult } from '../../src/model/project';
import { describeCovered, reasonOf } from '../../src/present/review-blocks';
import { LinkButton } from '../controls/button';
import { Section } from '../controls/section';
import { usePanel } from '../state/panel-context';
import { FindingList } from './finding-list';
import { Wording } from './subgroup-link';

export const dismissalCovering = ({ dismissals }: Audit, finding: number): DismissalResult | undefined =>
  dismissals?.find(({ findings }) => findings.includes(finding));

function Standing({ result }: { result: DismissalResult }): VNode {
  const { isLive, act } = usePanel();
  return (
    <p class="toolbar">
      <span class="tag">Dismissed</span>
      <span class="note">{reasonOf(result)}</span>
      {isLive && <LinkButton onClick={() => act((host) => host.restore(result.dismissal))}>Restore</LinkButton>}
    </p>
  );
}

export function DismissedTag({ audit, finding }: { audit: Audit; finding: number }): VNode | null {
  const result = dismissalCovering(audit, finding);
  return result ? <Standing result={result} /> : null;
}

/** The cards of the dismissed findings, and then the dismissals that cover none. */
export function Dismissals({ audit, children }: { audit: Audit; children: VNode[] }): VNode | null {
  const others = audit.dismissals?.filter(({ findings }) => findings.length === 0) ?? [];
  if (children.length + others.length === 0) return null;
  const aside = [children.length > 0 && children.length, others.length > 0 && `${others.length} without a finding`];
  return (
    <Section id="dismissed" title="Dismissed" aside={aside.filter(Boolean).join(', and ')} startsClosed>
      <FindingList>{children}</FindingList>
      {others.map((result) => (
        <div class="stack tight">
          <p>
            <Wording conditions={result.dismissal.conditions} />{' '}
            <span class="note">
              on {result.dismissal.metric}; it covers {describeCovered(result, audit)}
            </span>
          </p>
          <Standing result={result} />
        </div>
      ))}
    </Section>
  );
}
