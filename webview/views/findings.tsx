import type { VNode } from 'preact';
import { auditOf, type Audit } from '../../src/model/audit';
import { hardMeaning, kindTitles } from '../../src/present/faults';
import { describeValue, selectionCaveat } from '../../src/present/findings';
import { overallRemarks } from '../../src/present/overall';
import { nothingFoundTitle, summarySentence } from '../../src/present/summary';
import { Button, LinkButton } from '../controls/button';
import { Section } from '../controls/section';
import { usePanel } from '../state/panel-context';
import { contrastDomain } from './contrast-figures';
import { Dismissals, DismissedTag } from './dismissals';
import { EarlierFindings } from './earlier-findings';
import { FindingCard, FindingList } from './finding-list';
import { Pins } from './pins';
import { Placeholder } from './placeholder';

function WithoutFindings({ audit }: { audit: Audit }): VNode {
  const { state, isLive, changeView, changeSettings } = usePanel();
  const { summary, subgroups, options } = audit;
  const toRanked = subgroups.length > 0 && (
    <p class="note">
      The <LinkButton onClick={() => changeView({ view: 'subgroups' })}>ranked subgroups</LinkButton> show the most
      extreme groups, which chance alone may explain.
    </p>
  );
  if (summary) {
    return (
      <Placeholder title={nothingFoundTitle} text={summarySentence(summary, audit, true)}>
        {toRanked}
      </Placeholder>
    );
  }
  if (state.audit.status === 'running' && options.findings !== false) {
    return <Placeholder title="Testing subgroups against chance…">{toRanked}</Placeholder>;
  }
  const title = options.findings === false ? 'Findings were not looked for' : 'The search for findings was cancelled';
  return (
    <Placeholder title={title}>
      {toRanked}
      {isLive && options.findings === false && (
        <Button onClick={() => changeSettings({ findings: null })}>Look for findings</Button>
      )}
    </Placeholder>
  );
}

export function FindingsView({ audit }: { audit: Audit }): VNode {
  const { changes } = usePanel().state;
  const { findings, summary, dismissed = [] } = audit;
  const domain = contrastDomain(findings);
  const cardOf = (index: number): VNode => {
    const { status = 'same', before } = changes?.current[index] ?? {};

    return (
      <FindingCard finding={findings[index]} number={index + 1} audit={audit} domain={domain}>
        {status !== 'same' && (
          <p class="toolbar">
            <span class="tag attention">{status === 'new' ? 'New' : 'Changed'}</span>
            {status === 'changed' && before && (
              <span class="note">{describeValue(before, auditOf(before, audit), 'was')}</span>
            )}
          </p>
        )}
        <DismissedTag audit={audit} finding={index} />
      </FindingCard>
    );
  };
  const open = [...findings.keys()].filter((index) => !dismissed.includes(index));
  const [hard, pressing] = [true, false].map((isHard) =>
    open.filter((index) => (findings[index].kind === 'hard') === isHard),
  );

  return (
    <>
      {' '}
      {overallRemarks(audit).map((remark) => (
        <p class="inset remark">{remark}</p>
      ))}
      {findings.length === 0 ? (
        <WithoutFindings audit={audit} />
      ) : (
        <>
          <p>{summary && summarySentence(summary, audit, true)}</p>
          {pressing.length > 0 && <FindingList>{pressing.map(cardOf)}</FindingList>}
          {hard.length > 0 && (
            <Section id="hard" title={kindTitles.hard} aside={String(hard.length)} startsClosed>
              <p class="note">{hardMeaning}</p>
              <FindingList>{hard.map(cardOf)}</FindingList>
            </Section>
          )}
          <p class="note">{selectionCaveat}</p>
        </>
      )}
      <EarlierFindings audit={audit} />
      <Pins audit={audit} />
      <Dismissals audit={audit}>{dismissed.map(cardOf)}</Dismissals>
    </>
  );
}
