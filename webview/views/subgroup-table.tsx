import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import type { Subgroup } from '../../src/model/subgroup';
import { allRowsOf } from '../../src/present/extent';
import { figureTitle, formatFigure } from '../../src/present/findings';
import { formatCount, formatShare } from '../../src/present/numbers';
import { Bar, extentOf } from '../charts/bars';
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
}

export function SubgroupTable({ audit, subgroups }: Props): VNode {
  const { view, changeView } = usePanel();
  const sort = view.subgroupSort;
  const ranks = new Map(audit.subgroups.map((subgroup, index) => [subgroup, index + 1]));
  const sorted = sortedBy(
    subgroups,
    (each) => (sort.by === 'rank' ? (ranks.get(each) ?? null) : each[sort.by]),
    sort.descending,
  );
  const { shown, pager } = usePage(sorted, 50, 'subgroups', JSON.stringify([sort, subgroups.length]));
  const { overall } = audit.metric;
  const domain = extentOf([overall, ...audit.subgroups.map(({ value }) => value)]);
  const sorting = { sort, onSort: (subgroupSort: typeof sort) => changeView({ subgroupSort }) };
  return (
    <>
      <table class="table" aria-label="Ranked subgroups" onKeyDown={moveAmongItems}>
        <thead>
          <tr>
            <SortHeader {...sorting} by="rank" label="#" title="Rank" />
            <th scope="col">Subgroup</th>
            <SortHeader {...sorting} by="rows" label="Rows" />
            <SortHeader
              {...sorting}
              by="value"
              label="Value"
              title={`${figureTitle(audit)}. Its bar starts at the value of ${allRowsOf(audit)}.`}
            />
            <SortHeader
              {...sorting}
              by="t"
              label="t"
              title={`Welch's t against ${allRowsOf(audit)}, not corrected for the search`}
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
                <td class="figure" title={`${formatShare(rows / audit.rows)} of ${allRowsOf(audit)}`}>
                  {formatCount(rows)}
                </td>
                <td class="figure">
                  <span class="with-bar">
                    <Bar
                      from={overall ?? 0}
                      value={value}
                      domain={domain}
                      kind={toneOf(divergence, Math.abs(divergence ?? 0), audit)}
                    />
                    <span>{formatFigure(value, audit)}</span>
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
