import { scaleLinear, scaleLog, type ScaleContinuousNumeric } from 'd3-scale';
import type { ComponentChildren, VNode } from 'preact';
import type { Interval } from '../../src/model/interval';
import { useWidth } from './use-width';

export type Scale = ScaleContinuousNumeric<number, number>;

export interface Axis {
  title: string;
  domain: Interval;
  format(value: number): string;
  isLog?: boolean;
  /** The only values that can be ticks. Their labels are wide. */
  stops?: readonly number[];
}

interface Props {
  /** What the picture shows, for those who cannot see it. */
  description: string;
  height: number;
  x: Axis;
  y: Axis;
  children(x: Scale, y: Scale): ComponentChildren;
}

const margin = { top: 24, right: 24, bottom: 34 };
const digitWidth = 6.5;

function ticksOf(scale: Scale, { isLog, stops, format }: Axis, count: number): number[] {
  if (stops) {
    const step = Math.ceil(stops.length / Math.max(1, count - 1));
    const fits = (stop: number): boolean =>
      scale(stop) + (digitWidth * format(stop).length) / 2 <= scale.range()[1] + margin.right;
    return stops.filter((stop, index) => index % step === 0 && fits(stop));
  }
  const ticks = scale.ticks(count);
  if (!isLog || ticks.length <= count) return ticks;
  const round = ticks.filter((tick) => /^[125]e/.test(tick.toExponential()));
  return round.length >= 2 ? round : ticks.filter((_, index) => index % 2 === 0);
}

/** Axes and a grid around marks that the caller draws. */
export function Plot({ description, height, x, y, children }: Props): VNode {
  const [element, width] = useWidth();
  const floor = height - margin.bottom;
  const yScale = scaleLinear(y.domain, [floor, margin.top]).nice(4);
  const yTicks = yScale.ticks(4);
  const left = 12 + digitWidth * Math.max(...yTicks.map((tick) => y.format(tick).length));
  const right = width - margin.right;
  const xScale = (x.isLog ? scaleLog : scaleLinear)(x.domain, [left, right]) as Scale;
  return (
    <div ref={element} class="plot">
      <svg role="img" aria-label={description} width={width} height={height}>
        <text y="11">{y.title}</text>
        <text x={right} y={height - 3} text-anchor="end">
          {x.title}
        </text>
        {yTicks.map((tick) => (
          <g transform={`translate(0 ${yScale(tick)})`}>
            <line class={tick === 0 ? 'zero' : 'grid'} x1={left} x2={right} />
            <text x={left - 6} dy="0.32em" text-anchor="end">
              {y.format(tick)}
            </text>
          </g>
        ))}
        {ticksOf(xScale, x, Math.max(2, Math.floor(width / 90))).map((tick) => (
          <g transform={`translate(${xScale(tick)} ${floor})`}>
            <line class="zero" y2="4" />
            <text y="16" text-anchor="middle">
              {x.format(tick)}
            </text>
          </g>
        ))}
        {width > 0 && children(xScale, yScale)}
      </svg>
    </div>
  );
}

const mostPoints = 1500;

/** An even sample, where there are more points than a plot can tell apart or a page can draw quickly. */
export function thinned<Point>(points: readonly Point[]): Point[] {
  const stride = Math.ceil(points.length / mostPoints);
  return points.filter((_, index) => index % stride === 0);
}

export type Shape = 'circle' | 'diamond' | 'square' | 'triangle';

export const shapePaths: Record<Shape, string> = {
  circle: 'M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0',
  diamond: 'M0-5.5 5.5 0 0 5.5-5.5 0Z',
  square: 'M-3.5-3.5h7v7h-7Z',
  triangle: 'M0-5 5 4H-5Z',
};

export function Swatch({ shape, kind }: { shape: Shape; kind: string }): VNode {
  return (
    <svg class="swatch" viewBox="-6 -6 12 12" aria-hidden="true">
      <path class={`point ${kind}`} d={shapePaths[shape]} />
    </svg>
  );
}
