import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import { formatGap } from '../../src/model/number-format';

const steps = 4;

/** A class of the orange-to-blue scale, which `reach` fills. Orange is the worse side, or else the higher one. */
export function toneOf(divergence: number | null, reach: number, { metric }: Audit): string {
  if (divergence === null) return 'tone undefined';
  const step = reach === 0 ? 0 : Math.min(steps, Math.round((steps * Math.abs(divergence)) / reach));
  return `tone ${divergence > 0 === (metric.worse !== 'lower') ? 'warm' : 'cool'} step-${step}`;
}

export function ToneLegend({ reach, audit }: { reach: number; audit: Audit }): VNode {
  const { metric, roles } = audit;
  const isNeutral = metric.worse === 'away' || roles.task === 'outcome';
  const [below, above] = isNeutral
    ? ['lower', 'higher']
    : metric.worse === 'higher'
      ? ['better', 'worse']
      : ['worse', 'better'];
  const gaps = Array.from({ length: 2 * steps + 1 }, (_, index) => ((index - steps) / steps) * reach);
  return (
    <span class="legend-item">
      {formatGap(-reach, metric)} {below}
      <span class="ramp" aria-hidden="true">
        {gaps.map((gap) => (
          <span class={toneOf(gap, reach, audit)} />
        ))}
      </span>
      {formatGap(reach, metric)} {above}
    </span>
  );
}
