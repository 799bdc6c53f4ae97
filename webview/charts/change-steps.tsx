import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import type { Change } from '../../src/model/change';
import { harmOf } from '../../src/model/metric';
import { changeFigures } from '../../src/present/change';
import { Bar, domainOf } from './bars';

/** From the reference's value to today's, in two steps. */
export function ChangeSteps({ change, audit }: { change: Change; audit: Audit }): VNode | null {
  const [{ was, mix, performance, awaitsTruth }, { metric }] = [change, audit];
  const texts = changeFigures(change, audit);
  if (!texts.steps || was.value === null || mix === null || performance === null) return null;
  const [mixed, now] = [was.value + mix, was.value + mix + performance];
  const tone = awaitsTruth ? 'neutral' : harmOf(now, metric) > harmOf(mixed, metric) ? 'warm' : 'cool';
  const steps = [
    { label: 'Reference', from: 0, to: was.value, kind: 'neutral', text: texts.before },
    { label: 'Mix', from: was.value, to: mixed, kind: 'neutral', text: texts.steps[0] },
    {
      label: awaitsTruth ? 'Like rows' : 'Performance',
      from: mixed,
      to: now,
      kind: tone,
      text: texts.steps[1],
    },
    { label: 'Now', from: 0, to: now, kind: 'neutral', text: texts.now },
  ];
  const domain = domainOf([was.value, mixed, now]);
  return (
    <div class="bar-rows steps">
      {steps.map(({ label, from, to, kind, text }) => (
        <div>
          <span class="note">{label}</span>
          <Bar from={from} value={to} domain={domain} kind={kind} />
          <span class="bar-value">
            <b>{text}</b>
          </span>
        </div>
      ))}
    </div>
  );
}
