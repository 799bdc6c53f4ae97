import type { VNode } from 'preact';
import { allFindings, type Audit, type Comparison } from '../../src/model/audit';
import type { Change } from '../../src/model/change';
import { endComparison } from '../../src/model/panel-api';
import type { Finding } from '../../src/model/subgroup';
import { changeSentence, changeTitles, columnRemarks, describeShift, mixHeld } from '../../src/present/change';
import { comparisonSentence } from '../../src/present/findings';
import { formatValue } from '../../src/present/numbers';
import { describeExtent } from '../../src/present/summary';
import { BarRows, domainOf } from '../charts/bars';
import { ChangeSteps } from '../charts/change-steps';
import { LinkButton } from '../controls/button';
import { Section } from '../controls/section';
import { usePanel } from '../state/panel-context';
import { ChooseComparison } from './choose-comparison';
import { contrastDomain } from './contrast-figures';
import { DismissedTag } from './dismissals';
import { FindingCard, FindingList } from './finding-list';
import { SubgroupLink } from './subgroup-link';

function Side({ side, title, found, audit }: { side: string; title: string; found: Finding[]; audit: Audit }): VNode {
  const { status } = usePanel().state.audit;
  const all = allFindings(audit);
  const pending = status === 'running' ? 'Testing subgroups against chance…' : 'Findings were not looked for.';
  return (
    <Section id={side} title={title} aside={audit.summary ? String(found.length) : undefined}>
      {found.length === 0 ? (
        <p class="note">{audit.summary ? `No subgroup is ${side} beyond chance.` : pending}</p>
      ) : (
        <FindingList>
          {found.map((finding) => (
            <FindingCard finding={finding} number={all.indexOf(finding) + 1} audit={audit} domain={contrastDomain(all)}>
              <DismissedTag audit={audit} finding={all.indexOf(finding)} />
            </FindingCard>
          ))}
        </FindingList>
      )}
    </Section>
  );
}

function OtherViews({ show, audit }: { show: string; audit: Audit }): VNode {
  const { isLive, changeSettings } = usePanel();
  return (
    <p class="note">
      The other views show {show}.{' '}
      {isLive && <LinkButton onClick={() => changeSettings(endComparison(audit.roles))}>Stop comparing</LinkButton>}
    </p>
  );
}

function AgainstBaseline({ comparison, audit }: { comparison: Comparison; audit: Audit }): VNode {
  const { metric, roles, findings } = audit;
  const { model, baseline, improvements } = comparison;
  return (
    <>
      <p>{comparisonSentence(comparison, audit)}</p>
      <BarRows
        domain={domainOf([model, baseline])}
        bars={[
          {
            label: 'Model',
            value: model,
            kind: { worse: 'warm', better: 'cool', same: 'neutral', unknown: 'neutral' }[comparison.verdict],
            text: formatValue(model, metric, 1),
            aside: roles.model ?? roles.prediction ?? roles.outcome,
          },
          {
            label: 'Baseline',
            value: baseline,
            kind: 'neutral',
            text: formatValue(baseline, metric, 1),
            aside: roles.baseline,
          },
        ]}
      />
      <OtherViews audit={audit} show="the difference between the two" />
      <Side side="worse" title="Where the model is worse" found={findings} audit={audit} />
      <Side side="better" title="Where the model is better" found={improvements} audit={audit} />
    </>
  );
}

function AgainstReference({ change, audit }: { change: Change; audit: Audit }): VNode {
  const [shifts, remarks] = [[...change.moved, ...change.newValues], columnRemarks(change)];
  return (
    <>
      <p>{changeSentence(change, audit)}</p>
      <ChangeSteps change={change} audit={audit} />
      <OtherViews audit={audit} show="the audited rows alone" />
      {change.awaitsTruth ? (
        <Side side="different" title={changeTitles.shifts} found={change.shifts} audit={audit} />
      ) : (
        <>
          <Side side="worse" title={changeTitles.worse} found={audit.findings} audit={audit} />
          <Side side="better" title={changeTitles.better} found={change.improvements} audit={audit} />
        </>
      )}
      <Section id="mix" title={changeTitles.moved} aside={String(shifts.length + remarks.length)}>
        {shifts.length === 0 && <p class="note">{mixHeld}</p>}
        {shifts.map((shift) => (
          <p>
            <SubgroupLink conditions={shift.conditions} />
            <span class="note">: {describeShift(shift, audit)}</span>
          </p>
        ))}
        {remarks.map((remark) => (
          <p>{remark}</p>
        ))}
      </Section>
    </>
  );
}

export function CompareView({ audit }: { audit: Audit }): VNode {
  const { comparison, change, summary } = audit;
  if (!comparison && !change) return <ChooseComparison audit={audit} />;
  return (
    <>
      {comparison && <AgainstBaseline comparison={comparison} audit={audit} />}
      {change && <AgainstReference change={change} audit={audit} />}
      {summary?.budgetReached && <p class="note">{describeExtent(summary)}</p>}
    </>
  );
}
