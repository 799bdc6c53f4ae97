import type { VNode } from 'preact';
import type { Audit, Contribution } from '../../src/model/audit';
import { formatGap } from '../../src/present/numbers';
import { Bar, domainOf } from '../charts/bars';
import { toneOf } from '../charts/tone';
import { moveAmongItems } from '../controls/arrow-keys';
import { usePage } from '../controls/pager';
import { sortedBy } from '../controls/sort-header';
import { usePanel } from '../state/panel-context';
import { auditKey, useRemote } from '../state/use-remote';
import { Loaded } from './placeholder';
import { SubgroupLink } from './subgroup-link';

function ContributionTable({ contributions, audit }: { contributions: Contribution[]; audit: Audit }): VNode {
  const { shown, pager } = usePage(
    sortedBy(contributions, ({ value }) => Math.abs(value), true),
    15,
    'conditions',
  );
  const domain = domainOf(contributions.map(({ value }) => value));
  return (
    <>
      <table class="table" aria-label="Global contributions" onKeyDown={moveAmongItems}>
        <tbody>
          {shown.map(({ conditions, value }) => (
            <tr>
              <td>
                <SubgroupLink conditions={conditions} />
              </td>
              <td class="bar-cell">
                <Bar value={value} domain={domain} kind={toneOf(value, Math.abs(value), audit)} />
              </td>
              <td class="figure">{formatGap(value, audit.metric)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {pager}
    </>
  );
}

export function Contributions({ audit }: { audit: Audit }): VNode {
  const { host } = usePanel().connection;
  const remote = useRemote(auditKey(audit), async () => audit.contributions ?? host?.contributions());
  return (
    <>
      <p class="note">How much each condition moves the metric, averaged over every subgroup that it is part of.</p>
      <Loaded remote={remote}>
        {(contributions) => <ContributionTable contributions={contributions} audit={audit} />}
      </Loaded>
    </>
  );
}
