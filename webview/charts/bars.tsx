import { extent } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import type { VNode } from 'preact';
import type { Interval } from '../../src/model/interval';

/** From the least to the greatest of the values, and always including zero, where bars start. */
export function domainOf(values: readonly (number | null | undefined)[]): Interval {
  const [low, high] = values.reduce<Interval>(
    ([least, most], value) => [Math.min(least, value ?? 0), Math.max(most, value ?? 0)],
    [0, 0],
  );
  return low === high ? [0, 1] : [low, high];
}

/** From the least to the greatest of the values, for marks that start at one of them. */
export function extentOf(values: readonly (number | null)[]): Interval {
  const [low = 0, high = 0] = extent(values, (value) => value);
  return [low, low === high ? low + 1 : high];
}

interface Props {
  value: number | null;
  /** Where it starts, if not at zero. */
  from?: number;
  interval?: Interval | null;
  domain: Interval;
  /** Its colour, as a class. */
  kind: string;
  /** Drawn as a dashed line. */
  reference?: number | null;
}

/** Only a picture: the figures always stand beside it as text. */
export function Bar({ value, from = 0, interval, domain, kind, reference }: Props): VNode {
  const scale = scaleLinear(domain, [0, 100]).clamp(true);
  const at = (position: number): string => `${scale(position)}%`;
  const upright = (position: number, reach: number, className: string): VNode => (
    <line class={className} x1={at(position)} x2={at(position)} y1={7 - reach} y2={7 + reach} />
  );
  return (
    <svg class="bar" aria-hidden="true">
      {value !== null && (
        <rect
          class={kind}
          x={at(Math.min(from, value))}
          width={`${Math.abs(scale(value) - scale(from))}%`}
          y="2"
          height="10"
        />
      )}
      {upright(from, 7, 'zero')}
      {typeof reference === 'number' && upright(reference, 12, 'reference')}
      {interval && <line class="whisker" x1={at(interval[0])} x2={at(interval[1])} y1="7" y2="7" />}
      {interval?.map((end) => upright(end, 3, 'whisker'))}
    </svg>
  );
}

export interface LabelledBar extends Omit<Props, 'domain'> {
  label: string;
  text: string;
  aside?: string;
}

export function BarRows({ bars, domain }: { bars: LabelledBar[]; domain: Interval }): VNode {
  const figures = bars.every(({ aside }) => !aside)
    ? 'lone-figures'
    : domain[1] - domain[0] >= 1000
      ? 'long-figures'
      : '';
  return (
    <div class={`bar-rows ${figures}`}>
      {bars.map(({ label, text, aside, ...bar }) => (
        <div>
          <span class="note">{label}</span>
          <Bar {...bar} domain={domain} />
          <span class="bar-value">
            <b>{text}</b> {aside && <span class="note">{aside}</span>}
          </span>
        </div>
      ))}
    </div>
  );
}
