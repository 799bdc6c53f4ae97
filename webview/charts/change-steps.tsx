import { scaleLinear } from 'd3-scale';
import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import type { Change } from '../../src/model/change';
import { harmOf } from '../../src/model/metric';
import { formatGap, formatValue } from '../../src/present/numbers';
import { domainOf } from './bars';

/** From the reference's value to today's, in two steps. */
export function ChangeSteps({ change, audit: { metric } }: { change: Change; audit: Audit }): VNode | null {
  const { was, mix, performance, awaitsTruth } = change;
  if (was.value === null || mix === null || performance === null) return null;
  const [mixed, now] = [was.value + mix, was.value + mix + performance];
  const tone = awaitsTruth ? 'neutral' : harmOf(now, metric) > harmOf(mixed, metric) ? 'warm' : 'cool';
  const steps = [
    { label: 'Reference', from: 0, to: was.value, kind: 'neutral', text: formatValue(was.value, metric, 1) },
    { label: 'Mix', from: was.value, to: mixed, kind: 'neutral', text: formatGap(mix, metric) },
    {
      label: awaitsTruth ? 'Like rows' : 'Performance',
      from: mixed,
      to: now,
      kind: tone,
      text: formatGap(performance, metric),
    },
    { label: 'Now', from: 0, to: now, kind: 'neutral', text: formatValue(now, metric, 1) },
  ];
  const scale = scaleLinear(domainOf([was.value, mixed, now]), [0, 100]);
  return (
    <div class="bar-rows steps">
      {steps.map(({ label, from, to, kind, text }) => (
        <div>
          <span class="note">{label}</span>
          <svg class="bar" aria-hidden="true">
            <rect
              class={kind}
              x={`${scale(Math.min(from, to))}%`}
              width={`${Math.abs(scale(to) - scale(from))}%`}
              y="2"
              height="10"
            />
            <line class="zero" x1={`${scale(from)}%`} x2={`${scale(from)}%`} y1="0" y2="14" />
          </svg>
          <span class="bar-value">
            <b>{text}</b>
          </span>
        </div>
      ))}
    </div>
  );
}
