import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import { harmOf, harmOfFigure } from '../../src/model/metric';
import { allRowsOf } from '../../src/present/extent';
import { formatFigure } from '../../src/present/findings';

const steps = 4;

/** A class of the orange-to-blue scale, which `reach` fills. Orange is the worse side, or else the higher one. */
export function toneOf(divergence: number | null, reach: number, { metric }: Audit): string {
  if (divergence === null) return 'tone undefined';
  const step = reach === 0 ? 0 : Math.min(steps, Math.round((steps * Math.abs(divergence)) / reach));
  return `tone ${divergence * harmOf(1, metric) > 0 ? 'warm' : 'cool'} step-${step}`;
}

export function ToneLegend({ audit }: { audit: Audit }): VNode {
  const [down, up] = [-1, 1].map((value) => harmOfFigure(value, audit));
  const [below, above] = down === up ? ['lower', 'higher'] : up > 0 ? ['better', 'worse'] : ['worse', 'better'];
  const gaps = Array.from({ length: 2 * steps + 1 }, (_, index) => index - steps);
  return (
    <span class="legend-item">
      {below}
      <span class="ramp" aria-hidden="true">
        {gaps.map((gap) => (
          <span class={toneOf(gap, steps, audit)} />
        ))}
      </span>
      {above} than the {formatFigure(audit.metric.overall, audit)} of {allRowsOf(audit)}
    </span>
  );
}
