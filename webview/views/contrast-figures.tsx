import type { VNode } from 'preact';
import { auditOf, type Audit } from '../../src/model/audit';
import type { Fault } from '../../src/model/fault';
import type { Interval } from '../../src/model/interval';
import type { Contrast, Estimate, Finding } from '../../src/model/subgroup';
import { faultNotation } from '../../src/present/faults';
import {
  describeExcess,
  describeMetric,
  formatFigure,
  formatInterval,
  notationOf,
  shownGap,
} from '../../src/present/findings';
import { formatCount, formatShare } from '../../src/present/numbers';
import { countUnits } from '../../src/present/units';
import { BarRows, domainOf, type LabelledBar } from '../charts/bars';
import { toneOf } from '../charts/tone';
import { formatSize } from '../state/figures';

type Shown = Contrast & Pick<Finding, 'apart' | 'fault' | 'isMissing' | 'was'>;

/** One scale for several subgroups, so that their bars can be compared. */
export function contrastDomain(contrasts: readonly Shown[]): Interval {
  return domainOf(
    contrasts
      .filter(({ fault, isMissing }) => !fault && (!isMissing || contrasts.length === 1))
      .map(shownGap)
      .flatMap(({ value, interval, rest, sides }) =>
        sides ? [sides.model, sides.baseline] : [value, rest.value, ...(interval ?? []), ...(rest.interval ?? [])],
      ),
  );
}

interface Props {
  contrast: Contrast | Finding;
  audit: Audit;
  domain?: Interval;
}

function barsOf({ contrast, audit }: Props): LabelledBar[] {
  const judged = shownGap(contrast);
  const { sides, rest, value } = judged;
  const { format, bracket } = notationOf(judged, audit);
  const gap = sides || value === null ? value : value - (rest.value ?? value);
  const kind = toneOf(gap, Math.abs(gap ?? 0), audit);
  if (sides) {
    return [
      { label: 'Model', value: sides.model, kind, text: format(sides.model) },
      { label: 'Baseline', value: sides.baseline, kind: 'neutral', text: format(sides.baseline) },
    ];
  }
  const { expected, apart }: Partial<Finding> = 'kind' in contrast ? contrast : {};
  const figuresOf = (estimate: Estimate): Omit<LabelledBar, 'label' | 'kind'> => ({
    value: estimate.value,
    interval: estimate.interval,
    text: format(estimate.value),
    aside: bracket(estimate.interval),
  });
  if ('was' in contrast && contrast.was)
    return [
      { label: 'Now', kind: audit.change?.awaitsTruth ? 'neutral' : kind, ...figuresOf(judged) },
      { label: 'Reference', kind: 'neutral', ...figuresOf(rest) },
    ];
  return [
    { label: 'Here', kind, ...figuresOf(judged) },
    ...(expected === undefined
      ? []
      : [{ label: 'Expected', kind: 'neutral', value: expected, text: format(expected) }]),
    { label: apart ? 'Outside all' : 'Elsewhere', kind: 'neutral', ...figuresOf(rest) },
  ];
}

function factsOf({ contrast, audit }: Props): string[] {
  const { rows, defined, value, interval, sides } = contrast;
  const { metric } = audit;
  const part = defined < rows && !metric.isPerQuery ? [`${formatCount(defined)} of them defined`] : [];
  const facts = [[formatSize(rows, audit.rows), ...part, ...countUnits(contrast, audit)].join(', ')];
  if (sides) facts.push(`difference ${formatFigure(value, audit)} ${formatInterval(interval, audit)}`.trim());
  if (!('excess' in contrast)) return facts;
  const drawn = contrast.fault ? (contrast.fault.isApart ? contrast.fault.rows : rows) : (contrast.apart?.rows ?? rows);
  if (drawn < rows) facts.push(`the bars show the ${formatCount(drawn)} outside stronger findings`);
  if (contrast.was) facts.push(`${formatCount(contrast.was.rows)} in the reference`);
  facts.push(contrast.fault ? describeMetric(contrast, audit) : describeExcess(contrast, audit));
  if (contrast.lossShare !== null && !contrast.fault)
    facts.push(`${formatShare(contrast.lossShare)} of all ${metric.excessOf}`);
  return facts;
}

function faultBars(fault: Fault): LabelledBar[] {
  const format = faultNotation(fault);
  const barOf = (label: string, value: number, kind: string, aside?: string): LabelledBar => ({
    label,
    value,
    kind,
    aside,
    text: format(value),
  });
  const parts = fault.halves ?? [fault];
  return parts.flatMap(({ predicted, observed }, half) => {
    const aside = fault.halves && ['lower ones', 'higher ones'][half];
    return [barOf('Predicted', predicted, 'neutral', aside), barOf('Observed', observed, 'warm')];
  });
}

export function ContrastFigures(given: Props): VNode {
  const found = 'kind' in given.contrast ? given.contrast : undefined;
  const props = found?.isMissing ? { contrast: found, audit: auditOf(found, given.audit) } : given;
  const fault = 'kind' in props.contrast ? props.contrast.fault : undefined;
  const bars = fault ? faultBars(fault) : barsOf(props);
  const domain = fault ? domainOf(bars.map(({ value }) => value)) : (props.domain ?? contrastDomain([props.contrast]));
  return (
    <>
      <BarRows bars={bars} domain={domain} />
      <p class="note facts">
        {factsOf(props).map((fact, index, facts) => (
          <>
            <span class="term">
              {fact}
              {index < facts.length - 1 && ' ·'}
            </span>{' '}
          </>
        ))}
      </p>
    </>
  );
}
