import type { ComponentChildren, VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import { featureOf } from '../../src/model/condition';
import { formatRows } from '../../src/model/number-format';
import type { Finding, Interval } from '../../src/model/subgroup';
import { describeConditions } from '../../src/model/wording';
import { moveAmongItems } from '../controls/arrow-keys';
import { formatMeasure } from '../state/measures';
import { usePanel } from '../state/panel-context';
import { isSameSubgroup } from '../state/terms';
import { showDetail } from '../state/view-state';
import { ContrastFigures } from './contrast-figures';
import { SubgroupLink, useCanOpen, Wording } from './subgroup-link';

export function Sentence({ finding: { sentence, conditions, rows } }: { finding: Finding }): VNode {
  const wording = describeConditions(conditions);
  const start = sentence.indexOf(wording);
  if (start < 0) return <>{sentence}</>;
  // The figures below the sentence give the rows.
  const rest = sentence.slice(start + wording.length).replace(`; ${formatRows(rows)}`, '');
  const end = rest.startsWith(',') ? ',' : '';
  return (
    <>
      {sentence.slice(0, start)}
      <Wording conditions={conditions} end={end} />
      {rest.slice(end.length)}
    </>
  );
}

export function FindingRemarks({ finding, audit }: { finding: Finding; audit: Audit }): VNode {
  const { pocket, confusion, conditions } = finding;
  const equivalents = audit.roles.equivalents?.filter(({ feature }) =>
    conditions.some((each) => featureOf(each) === feature),
  );
  const added = pocket?.conditions.filter((own) => !conditions.some((shared) => isSameSubgroup([own], [shared])));
  return (
    <>
      {pocket && added && (
        <p>
          <span class="note">More so where </span>
          <SubgroupLink conditions={pocket.conditions}>
            <Wording conditions={added} />
          </SubgroupLink>
          <span class="note">
            : {formatMeasure(pocket.value, audit)} on {formatRows(pocket.rows)}
          </span>
        </p>
      )}
      {confusion && (
        <p class="note">
          Main mistake: <b>{confusion.truth}</b> predicted as <b>{confusion.prediction}</b>, on{' '}
          {formatRows(confusion.rows)}
        </p>
      )}
      {equivalents?.map(({ feature, columns }) => (
        <p class="note">
          {feature} splits the rows exactly as {columns.join(', ')} {columns.length === 1 ? 'does' : 'do'}
        </p>
      ))}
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
            <Sentence finding={finding} />
          </SubgroupLink>
        </p>
        <ContrastFigures contrast={finding} audit={audit} domain={domain} />
        <FindingRemarks finding={finding} audit={audit} />
        {wordings > 0 && (
          <p class="note">
            Nearly the same rows: <Wording conditions={finding.alternatives[0].conditions} />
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
