import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import { formatRows } from '../../src/model/number-format';
import { Button, LinkButton } from '../controls/button';
import { Section } from '../controls/section';
import { formatMeasure } from '../state/measures';
import { usePanel } from '../state/panel-context';
import { contrastDomain } from './contrast-figures';
import { FindingCard, FindingList, Sentence } from './finding-list';
import { Message } from './message';
import { Pins } from './pins';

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
      <Message
        title="Nothing found"
        text={summary.sentence.replace(/^Nothing found: (.)/, (_, first) => first.toUpperCase())}
      >
        {toRanked}
      </Message>
    );
  }
  if (state.audit.status === 'running' && options.findings !== false) {
    return <Message title="Testing subgroups against chance…">{toRanked}</Message>;
  }
  return (
    <Message title="Findings were not looked for">
      {toRanked}
      {isLive && options.findings === false && (
        <Button onClick={() => changeSettings({ findings: null })}>Look for findings</Button>
      )}
    </Message>
  );
}

export function FindingsView({ audit }: { audit: Audit }): VNode {
  const { state, isLive, act } = usePanel();
  const { findings, summary } = audit;
  const { changes, dismissed } = state;
  const domain = contrastDomain(findings);
  const cardOf = (index: number): VNode => {
    const { status = 'same', before } = changes?.current[index] ?? {};
    const isDismissed = dismissed.includes(index);
    return (
      <FindingCard finding={findings[index]} number={index + 1} audit={audit} domain={domain}>
        {(status !== 'same' || isDismissed) && (
          <p class="toolbar">
            {status !== 'same' && <span class="tag attention">{status === 'new' ? 'New' : 'Changed'}</span>}
            {status === 'changed' && before && (
              <span class="note">
                was {formatMeasure(before.value, audit)} on {formatRows(before.rows)}
              </span>
            )}
            {isDismissed && <span class="tag">Dismissed</span>}
            {isDismissed && isLive && (
              <LinkButton onClick={() => act((host) => host.setDismissed(index, false))}>Restore</LinkButton>
            )}
          </p>
        )}
      </FindingCard>
    );
  };
  return (
    <>
      {findings.length === 0 ? (
        <WithoutFindings audit={audit} />
      ) : (
        <>
          <p>{summary?.sentence}</p>
          <FindingList>{[...findings.keys()].filter((index) => !dismissed.includes(index)).map(cardOf)}</FindingList>
          <p class="note">
            Each finding beats chance after allowing for the whole search. Ranges are 95% intervals; picking the worst
            subgroups flatters them, so expect somewhat smaller gaps on new data.
          </p>
        </>
      )}
      {changes && changes.gone.length > 0 && (
        <Section id="gone" title="Gone since the file changed" aside={String(changes.gone.length)}>
          {changes.gone.map((finding) => (
            <p>
              <span class="tag">Gone</span> <Sentence finding={finding} />
            </p>
          ))}
        </Section>
      )}
      <Pins audit={audit} />
      {dismissed.length > 0 && (
        <Section id="dismissed" title="Dismissed" aside={String(dismissed.length)} startsClosed>
          <FindingList>{dismissed.filter((index) => index < findings.length).map(cardOf)}</FindingList>
        </Section>
      )}
    </>
  );
}
