import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import type { Finding } from '../../src/model/subgroup';
import { comparisonSentence } from '../../src/present/findings';
import { formatValue } from '../../src/present/numbers';
import { describeExtent } from '../../src/present/summary';
import { BarRows, domainOf } from '../charts/bars';
import { Button, LinkButton } from '../controls/button';
import { Dropdown, namedChoices } from '../controls/dropdown';
import { Section } from '../controls/section';
import { usePanel } from '../state/panel-context';
import { contrastDomain } from './contrast-figures';
import { DismissedTag } from './dismissals';
import { FindingCard, FindingList } from './finding-list';
import { Placeholder } from './placeholder';

function ChooseBaseline({ audit: { roles, columns } }: { audit: Audit }): VNode {
  const { changeSettings, act } = usePanel();
  const { otherModels = [], truth, prediction } = roles;
  const likely = otherModels.slice(0, 6);
  const others = columns.map(({ name }) => name).filter((name) => ![truth, prediction, ...likely].includes(name));
  return (
    <Placeholder
      title="Compare with another model"
      text="See where this model is worse than a baseline, and where it is better, row by row. A weakness that both share does not count. Choose the baseline's predictions:"
    >
      <div class="toolbar">
        {likely.map((baseline, rank) => (
          <Button isPrimary={rank === 0} onClick={() => changeSettings({ baseline })}>
            {baseline}
          </Button>
        ))}
        <Dropdown<string | undefined>
          label="Baseline column"
          value={undefined}
          choices={[
            { value: undefined, label: likely.length > 0 ? 'Another column…' : 'A column…' },
            ...namedChoices(others),
          ]}
          onChange={(baseline) => changeSettings({ baseline })}
        />
        <Button onClick={() => act((host) => host.compareModels())}>Another file…</Button>
      </div>
    </Placeholder>
  );
}

export function CompareView({ audit }: { audit: Audit }): VNode {
  const { isLive, changeSettings, state } = usePanel();
  const { comparison, metric, roles, findings, summary } = audit;
  if (!comparison) return <ChooseBaseline audit={audit} />;
  const { model, baseline, improvements } = comparison;
  const domain = contrastDomain([...findings, ...improvements]);
  const pending =
    state.audit.status === 'running' ? 'Testing subgroups against chance…' : 'Findings were not looked for.';
  const list = (side: string, found: Finding[], firstNumber: number): VNode => (
    <Section id={side} title={`Where the model is ${side}`} aside={summary ? String(found.length) : undefined}>
      {found.length === 0 ? (
        <p class="note">{summary ? `No subgroup is ${side} beyond chance.` : pending}</p>
      ) : (
        <FindingList>
          {found.map((finding, index) => (
            <FindingCard finding={finding} number={firstNumber + index} audit={audit} domain={domain}>
              {found === findings && <DismissedTag audit={audit} finding={index} />}
            </FindingCard>
          ))}
        </FindingList>
      )}
    </Section>
  );
  return (
    <>
      <p>{comparisonSentence(comparison, metric)}</p>
      <BarRows
        domain={domainOf([model, baseline])}
        bars={[
          {
            label: 'Model',
            value: model,
            kind: { worse: 'warm', better: 'cool', same: 'neutral', unknown: 'neutral' }[comparison.verdict],
            text: formatValue(model, metric, 1),
            aside: roles.prediction ?? undefined,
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
      <p class="note">
        The other views now show the difference between the two.{' '}
        {isLive && (
          <LinkButton onClick={() => changeSettings({ baseline: null, baselineFile: null })}>Stop comparing</LinkButton>
        )}
      </p>
      {list('worse', findings, 1)}
      {list('better', improvements, findings.length + 1)}
      {summary?.budgetReached && <p class="note">{describeExtent(summary)}</p>}
    </>
  );
}
