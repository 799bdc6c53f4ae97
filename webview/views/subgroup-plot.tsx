import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import { describeConditions } from '../../src/model/notation';
import type { Subgroup } from '../../src/model/subgroup';
import { formatCount, formatGap, formatShare } from '../../src/present/numbers';
import { domainOf } from '../charts/bars';
import { Plot, shapePaths, Swatch, thinned, type Scale, type Shape } from '../charts/plot';
import { formatSize, largestSize } from '../state/figures';
import { usePanel } from '../state/panel-context';
import { isSameSubgroup } from '../state/terms';
import { showDetail } from '../state/view-state';
import { useCanOpen } from './subgroup-link';

export function SubgroupPlot({ audit, subgroups }: { audit: Audit; subgroups: Subgroup[] }): VNode {
  const { view, changeView } = usePanel();
  const canOpen = useCanOpen();
  const everything = [...audit.subgroups, ...audit.findings];
  const largestShare = largestSize(everything.map(({ rows }) => rows)) / audit.rows;
  const drawn = thinned(subgroups);
  const point =
    (x: Scale, y: Scale, shape: Shape, kind: string) =>
    ({ conditions, rows, divergence }: Subgroup) =>
      divergence !== null && (
        <path
          class={`point ${kind} ${isSameSubgroup(conditions, view.selected) ? 'selected' : ''}`}
          d={shapePaths[shape]}
          transform={`translate(${x(rows / audit.rows)} ${y(divergence)})`}
          onClick={() => canOpen(conditions) && changeView(showDetail(view.view, conditions))}
        >
          <title>{`${describeConditions(conditions)}\n${formatGap(divergence, audit.metric)}, ${formatSize(rows, audit.rows)}`}</title>
        </path>
      );
  return (
    <figure>
      <Plot
        description="Each subgroup's share of the rows against its divergence. The table below holds the same figures."
        height={180}
        x={{
          title: 'Share of rows (log scale)',
          isLog: true,
          domain: [
            (0.85 * audit.minRows) / audit.rows,
            Math.min(1, Math.max(largestShare * 1.25, (3 * audit.minRows) / audit.rows)),
          ],
          format: formatShare,
        }}
        y={{
          title: 'Divergence from all rows',
          domain: domainOf(everything.map(({ divergence }) => divergence)),
          format: (gap) => formatGap(gap, audit.metric),
        }}
      >
        {(x, y) => [drawn.map(point(x, y, 'circle', 'neutral')), audit.findings.map(point(x, y, 'diamond', 'warm'))]}
      </Plot>
      <figcaption class="legend">
        <span class="legend-item">
          <Swatch shape="circle" kind="neutral" /> ranked subgroup
          {drawn.length < subgroups.length &&
            ` (${formatCount(drawn.length)} of ${formatCount(subgroups.length)} drawn)`}
        </span>
        {audit.findings.length > 0 && (
          <span class="legend-item">
            <Swatch shape="diamond" kind="warm" /> finding
          </span>
        )}
      </figcaption>
    </figure>
  );
}
