import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import type { Subgroup } from '../../src/model/subgroup';
import { figureTitle, formatFigure } from '../../src/present/findings';
import { formatCount, formatGap, formatShare } from '../../src/present/numbers';
import { Bar, domainOf } from '../charts/bars';
import { toneOf } from '../charts/tone';
import { moveAmongItems } from '../controls/arrow-keys';
import { usePage } from '../controls/pager';
import { sortedBy, SortHeader } from '../controls/sort-header';
import { usePanel } from '../state/panel-context';
import { isSameSubgroup } from '../state/terms';
import { SubgroupLink } from './subgroup-link';

interface Props {
  audit: Audit;
  /** Some of the audit's ranked subgroups. */
  subgroups: Subgroup[];
  pageSize: number;
}

export function SubgroupTable({ audit, subgroups, pageSize }: Props): VNode {
  const { view, changeView } = usePanel();
  const sort = view.subgroupSort;
  const ranks = new Map(audit.subgroups.map((subgroup, index) => [subgroup, index + 1]));
  const sorted = sortedBy(
    subgroups,
    (each) => (sort.by === 'rank' ? (ranks.get(each) ?? null) : each[sort.by]),
    sort.descending,
  );
  const { shown, pager } = usePage(sorted, pageSize, 'subgroups', JSON.stringify([sort, subgroups.length]));
  const domain = domainOf(audit.subgroups.map(({ divergence }) => divergence));
  const sorting = { sort, onSort: (subgroupSort: typeof sort) => changeView({ subgroupSort }) };
  return (
    <>
      <table class="table" aria-label="Ranked subgroups" onKeyDown={moveAmongItems}>
        <thead>
          <tr>
            <SortHeader {...sorting} by="rank" label="#" title="Rank" />
            <th scope="col">Subgroup</th>
            <SortHeader {...sorting} by="rows" label="Rows" />
            <SortHeader {...sorting} by="value" label="Value" title={figureTitle(audit)} />
            <SortHeader {...sorting} by="divergence" label="Divergence" title="The value less that of all rows" />
            <SortHeader
              {...sorting}
              by="t"
              label="t"
              title="Welch's t against all rows, not corrected for the search"
              class="optional"
            />
          </tr>
        </thead>
        <tbody>
          {shown.map((subgroup) => {
            const { conditions, rows, value, divergence, t } = subgroup;
            return (
              <tr class={isSameSubgroup(conditions, view.selected) ? 'selected' : ''}>
                <td class="figure note">{ranks.get(subgroup)}</td>
                <td>
                  <SubgroupLink conditions={conditions} />
                </td>
                <td class="figure" title={`${formatShare(rows / audit.rows)} of all rows`}>
                  {formatCount(rows)}
                </td>
                <td class="figure">{formatFigure(value, audit)}</td>
                <td class="figure">
                  <span class="with-bar">
                    <Bar
                      value={divergence}
                      domain={domain}
                      kind={toneOf(divergence, Math.abs(divergence ?? 0), audit)}
                    />
                    <span>{formatGap(divergence, audit.metric)}</span>
                  </span>
                </td>
                <td class="figure optional">{t === null ? 'undefined' : t.toFixed(1)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {pager}
    </>
  );
}
