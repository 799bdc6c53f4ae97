import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import type { Timeline } from '../../src/model/change';
import { formatDate } from '../../src/model/notation';
import { figureTitle, formatFigure, formatTick } from '../../src/present/findings';
import { formatRows } from '../../src/present/numbers';
import { domainOf } from './bars';
import { Plot, shapePaths, Swatch, type Scale, type Shape } from './plot';

const day = 86_400_000;

export function TimelinePlot({ timeline, audit }: { timeline: Timeline; audit: Audit }): VNode {
  const { column, inside, rest, onset } = timeline;
  const times = [...new Set([...inside, ...rest].map(({ time }) => time))].sort((left, right) => left - right);
  const [first, last] = [times[0], Math.max(times[times.length - 1], onset?.time ?? -Infinity)];
  const label = (time: number): string =>
    last - first > 3 * day ? formatDate(time).slice(0, 10) : formatDate(time).slice(5, 16);
  const format = (value: number | null): string => formatFigure(value, audit);
  const series = (points: Timeline['inside'], shape: Shape, kind: string, x: Scale, y: Scale): VNode => {
    const clamped = y.copy().clamp(true);
    return (
      <g>
        <polyline
          class={`trend ${kind}`}
          points={points.map(({ time, value }) => `${x(time)},${y(Number(value))}`).join(' ')}
        />
        {points.map(({ time, value, interval, rows }) => (
          <g transform={`translate(${x(time)} 0)`}>
            {interval && <line class={`trend ${kind}`} y1={clamped(interval[0])} y2={clamped(interval[1])} />}
            <path class={`point ${kind}`} d={shapePaths[shape]} transform={`translate(0 ${y(Number(value))})`}>
              <title>{`From ${formatDate(time)}: ${format(value)}; ${formatRows(rows)}`}</title>
            </path>
          </g>
        ))}
      </g>
    );
  };
  return (
    <figure>
      <Plot
        description={`${figureTitle(audit)} over ${column}, in this subgroup and on the other rows`}
        height={200}
        x={{ title: column, domain: [first - (last - first) / 40, last], format: label, stops: times }}
        y={{
          title: figureTitle(audit),
          domain: domainOf([...inside, ...rest].map(({ value }) => value)),
          format: (tick) => formatTick(tick, audit),
        }}
      >
        {(x, y) => (
          <>
            {onset && (
              <line class="reference" x1={x(onset.time)} x2={x(onset.time)} y1={y.range()[0]} y2={y.range()[1]} />
            )}
            {series(rest, 'circle', 'neutral', x, y)}
            {series(inside, 'diamond', 'warm', x, y)}
          </>
        )}
      </Plot>
      <figcaption class="legend">
        <span class="legend-item">
          <Swatch shape="diamond" kind="warm" /> this subgroup
        </span>
        <span class="legend-item">
          <Swatch shape="circle" kind="neutral" /> other rows
        </span>
        <span>
          Each point is the span that starts there, with a 95% interval.{onset && ' The dashed line is the onset.'}
        </span>
      </figcaption>
    </figure>
  );
}
