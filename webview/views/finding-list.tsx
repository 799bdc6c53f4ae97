import type { ComponentChildren, VNode } from 'preact';
import { auditOf, type Audit } from '../../src/model/audit';
import type { Interval } from '../../src/model/interval';
import type { Finding } from '../../src/model/subgroup';
import { onsetSentence } from '../../src/present/change';
import { adviceOn, describeSaving, kindTitles } from '../../src/present/faults';
import {
  alternativeLead,
  describeConfusion,
  describeEquivalents,
  describePocket,
  findingPhrases,
  pocketLead,
} from '../../src/present/findings';
import { inSample } from '../../src/present/sample';
import { moveAmongItems } from '../controls/arrow-keys';
import { usePanel } from '../state/panel-context';
import { isSameSubgroup } from '../state/terms';
import { showDetail } from '../state/view-state';
import { ContrastFigures } from './contrast-figures';
import { SubgroupLink, useCanOpen, Wording } from './subgroup-link';

/** Without its rows, which the figures below it give. */
export function Sentence({ finding, audit }: { finding: Finding; audit: Audit }): VNode {
  const { before, mark, after } = findingPhrases(finding, audit);
  return (
    <>
      {before}
      <Wording conditions={finding.conditions} end={mark} />
      {after}
    </>
  );
}

export function FindingRemarks({ finding, audit }: { finding: Finding; audit: Audit }): VNode {
  const { pocket, confusion, conditions } = finding;

  const added = pocket?.conditions.filter((own) => !conditions.some((shared) => isSameSubgroup([own], [shared])));
  return (
    <>
      {pocket && added && (
        <p>
          <span class="note">{pocketLead} </span>
          <SubgroupLink conditions={pocket.conditions}>
            <Wording conditions={added} />
          </SubgroupLink>
          <span class="note">: {describePocket(pocket, auditOf(finding, audit))}</span>
        </p>
      )}
      {confusion && <p class="note">{describeConfusion(confusion) + inSample(audit)}</p>}
      {describeEquivalents(finding, audit).map((text) => (
        <p class="note">{text}</p>
      ))}
    </>
  );
}

/** What fixing it would gain, and what to do next. */
export function Advice({ finding, audit }: { finding: Finding; audit: Audit }): VNode {
  const advice = adviceOn(finding, audit);
  return (
    <>
      {finding.fault && <p>{describeSaving(finding.fault, audit)}</p>}
      {advice && <p class="note">{advice}</p>}
    </>
  );
}

interface CardProps {
  finding: Finding;
  number: number;
  audit: Audit;
  domain: Interval;
  /** Tags and actions on the finding's standing. */
  children?: ComponentChildren;
}

export function FindingCard({ finding, number, audit, domain, children }: CardProps): VNode {
  const { view, changeView } = usePanel();
  const canOpen = useCanOpen()(finding.conditions);
  const { length: wordings } = finding.alternatives;
  const openUnlessBusy = (event: MouseEvent): void => {
    const isOnControl = (event.target as Element).closest('button') !== null;
    if (canOpen && !isOnControl && getSelection()?.isCollapsed !== false)
      changeView(showDetail(view.view, finding.conditions));
  };
  return (
    <li
      class={`finding ${isSameSubgroup(view.selected, finding.conditions) ? 'selected' : ''}`}
      onClick={openUnlessBusy}
    >
      <span class="rank">{number}</span>
      <div class="stack tight">
        <p class="sentence">
          <SubgroupLink conditions={finding.conditions}>
            {audit.summary?.hasExpectation && finding.kind !== 'hard' && (
              <span class={`tag kind ${finding.kind === 'fault' ? 'attention' : ''}`}>{kindTitles[finding.kind]}</span>
            )}
            <Sentence finding={finding} audit={audit} />
          </SubgroupLink>
        </p>
        <ContrastFigures contrast={finding} audit={audit} domain={domain} />
        <Advice finding={finding} audit={audit} />
        {finding.onset && <p>{onsetSentence(finding.onset, audit)}</p>}
        <FindingRemarks finding={finding} audit={audit} />{' '}
        {wordings > 0 && (
          <p class="note">
            {alternativeLead(finding.alternatives[0])}: <Wording conditions={finding.alternatives[0].conditions} />
            {wordings > 1 && ` (and ${wordings - 1} more)`}
          </p>
        )}
        {children}
      </div>
    </li>
  );
}

export function FindingList({ children }: { children: ComponentChildren }): VNode {
  return (
    <ol class="findings" onKeyDown={moveAmongItems}>
      {children}
    </ol>
  );
}
