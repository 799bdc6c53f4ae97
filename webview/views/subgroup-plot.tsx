import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import { describeConditions } from '../../src/model/notation';
import type { Subgroup } from '../../src/model/subgroup';
import { allRowsOf } from '../../src/present/extent';
import { figureTitle, formatFigure, formatTick } from '../../src/present/findings';
import { formatCount, formatShare } from '../../src/present/numbers';
import { extentOf } from '../charts/bars';
import { Plot, shapePaths, Swatch, thinned, type Scale, type Shape } from '../charts/plot';
import { formatSize, largestSize } from '../state/figures';
import { usePanel } from '../state/panel-context';
import { isSameSubgroup } from '../state/terms';
import { showDetail } from '../state/view-state';
import { useCanOpen } from './subgroup-link';

export function SubgroupPlot({ audit, subgroups }: { audit: Audit; subgroups: Subgroup[] }): VNode {
  const { view, changeView } = usePanel();
  const canOpen = useCanOpen();
  const { overall } = audit.metric;
  // A finding about missing predictions has another metric.
  const findings = audit.findings.filter(({ isMissing }) => !isMissing);
  const everything = [...audit.subgroups, ...findings];
  const largestShare = largestSize(everything.map(({ rows }) => rows)) / audit.rows;
  const leastRows = Math.min(audit.minRows, ...findings.map(({ rows }) => rows));
  const drawn = thinned(subgroups);
  const point =
    (x: Scale, y: Scale, shape: Shape, kind: string) =>
    ({ conditions, rows, value }: Subgroup) =>
      value !== null && (
        <path
          class={`point ${kind} ${isSameSubgroup(conditions, view.selected) ? 'selected' : ''}`}
          d={shapePaths[shape]}
          transform={`translate(${x(rows / audit.rows)} ${y(value)})`}
          onClick={() => canOpen(conditions) && changeView(showDetail(view.view, conditions))}
        >
          <title>{`${describeConditions(conditions)}\n${formatFigure(value, audit)}, ${formatSize(rows, audit.rows)}`}</title>
        </path>
      );
  return (
    <figure>
      <Plot
        description="Each subgroup's share of the rows against its value. The table below holds the same figures."
        height={180}
        x={{
          title: 'Share of rows (log scale)',
          isLog: true,
          domain: [
            (0.85 * leastRows) / audit.rows,
            Math.min(1, Math.max(largestShare * 1.25, (3 * audit.minRows) / audit.rows)),
          ],
          format: formatShare,
        }}
        y={{
          title: figureTitle(audit),
          domain: extentOf([overall, ...everything.map(({ value }) => value)]),
          format: (tick) => formatTick(tick, audit),
        }}
      >
        {(x, y) => [
          overall !== null && (
            <line class="reference" x1={x.range()[0]} x2={x.range()[1]} y1={y(overall)} y2={y(overall)} />
          ),
          drawn.map(point(x, y, 'circle', 'neutral')),
          findings.map(point(x, y, 'diamond', 'warm')),
        ]}
      </Plot>
      <figcaption class="legend">
        <span class="legend-item">
          <Swatch shape="circle" kind="neutral" /> ranked subgroup
          {drawn.length < subgroups.length &&
            ` (${formatCount(drawn.length)} of ${formatCount(subgroups.length)} drawn)`}
        </span>
        {findings.length > 0 && (
          <span class="legend-item">
            <Swatch shape="diamond" kind="warm" /> finding
          </span>
        )}
        <span>The dashed line is the value of {allRowsOf(audit)}.</span>
      </figcaption>
    </figure>
  );
}
