import type { VNode } from 'preact';
import type { CalibrationCurves } from '../../src/model/fault';
import type { Interval } from '../../src/model/interval';
import { unitOfSubject } from '../../src/present/faults';
import { formatRows, formatValue } from '../../src/present/numbers';
import { Plot, shapePaths, Swatch, type Scale, type Shape } from './plot';

/** Points on the dashed diagonal were predicted rightly. */
export function CalibrationPlot({ curves, name }: { curves: CalibrationCurves; name: string }): VNode {
  const { inside, rest } = curves;
  const format = (value: number): string => formatValue(value, unitOfSubject(curves));
  const formatTick = (tick: number): string => formatValue(tick, unitOfSubject(curves), 9);
  const values = [...inside, ...rest].flatMap(({ predicted, observed }) => [predicted, observed]);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const margin = 0.05 * (most - least || Math.abs(most) || 1);
  const domain: Interval = [least < 0 ? least - margin : Math.max(0, least - margin), most + margin];
  const clamp = (value: number): number => Math.max(domain[0], Math.min(domain[1], value));
  const series = (points: typeof inside, shape: Shape, kind: string, x: Scale, y: Scale): VNode => (
    <g>
      <polyline
        class={`trend ${kind}`}
        points={points.map(({ predicted, observed }) => `${x(predicted)},${y(observed)}`).join(' ')}
      />
      {points.map(({ predicted, observed, interval, rows }) => (
        <g transform={`translate(${x(predicted)} 0)`}>
          {interval && <line class={`trend ${kind}`} y1={y(clamp(interval[0]))} y2={y(clamp(interval[1]))} />}
          <path class={`point ${kind}`} d={shapePaths[shape]} transform={`translate(0 ${y(observed)})`}>
            <title>{`Predicted ${format(predicted)}, observed ${format(observed)}; ${formatRows(rows)}`}</title>
          </path>
        </g>
      ))}
    </g>
  );
  return (
    <figure>
      <Plot
        description={`Predicted against observed ${name}, in this subgroup and on the other rows`}
        height={220}
        x={{ title: 'Predicted', domain, format: formatTick }}
        y={{ title: `Observed ${name}`, domain, format: formatTick }}
      >
        {(x, y) => (
          <>
            <line class="reference" x1={x(domain[0])} y1={y(domain[0])} x2={x(domain[1])} y2={y(domain[1])} />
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
        <span>Each point is a range of predictions, with a 95% interval. On the dashed line they were right.</span>
      </figcaption>
    </figure>
  );
}
