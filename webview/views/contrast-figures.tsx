import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import { formatCount, formatNumber, formatShare, formatValue } from '../../src/model/number-format';
import type { Contrast, Estimate, Finding, Interval } from '../../src/model/subgroup';
import { BarRows, domainOf, type LabelledBar } from '../charts/bars';
import { toneOf } from '../charts/tone';
import { formatInterval, formatMeasure, formatSize } from '../state/measures';

/** One scale for several subgroups, so that their bars can be compared. */
export function contrastDomain(contrasts: readonly Contrast[]): Interval {
  return domainOf(
    contrasts.flatMap(({ value, interval, rest, sides }) =>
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
  const { sides, rest, divergence, value } = contrast;
  const gap = sides ? value : divergence;
  const kind = toneOf(gap, Math.abs(gap ?? 0), audit);
  if (sides) {
    return [
      { label: 'Model', value: sides.model, kind, text: formatValue(sides.model, audit.metric) },
      { label: 'Baseline', value: sides.baseline, kind: 'neutral', text: formatValue(sides.baseline, audit.metric) },
    ];
  }
  const figuresOf = (estimate: Estimate): Omit<LabelledBar, 'label' | 'kind'> => ({
    value: estimate.value,
    interval: estimate.interval,
    text: formatMeasure(estimate.value, audit),
    aside: estimate.interval ? formatInterval(estimate.interval, audit) : undefined,
  });
  return [
    { label: 'Here', kind, ...figuresOf(contrast) },
    { label: 'Elsewhere', kind: 'neutral', ...figuresOf(rest) },
  ];
}

function factsOf({ contrast, audit }: Props): string[] {
  const { rows, defined, value, interval, sides } = contrast;
  const { metric } = audit;
  const facts = [formatSize(rows, audit.rows) + (defined < rows ? `, ${formatCount(defined)} of them defined` : '')];
  if (sides)
    facts.push(`difference ${formatMeasure(value, audit)}${interval ? ` (${formatInterval(interval, audit)})` : ''}`);
  if (!('excess' in contrast)) return facts;
  const amount = metric.unit === 'share' ? formatCount(contrast.excess) : formatNumber(contrast.excess);
  const isGain = audit.options.direction === 'better' || audit.comparison?.improvements.includes(contrast);
  // For a benefit, such as selections, the worse side is a shortfall.
  const isCost = contrast.lossShare !== null || metric.worse === 'higher';
  if (!isCost) facts.push(`a gap of ${amount} in ${metric.excessOf}`);
  else facts.push(isGain ? `${amount} ${metric.excessOf} saved` : `${amount} excess ${metric.excessOf}`);
  if (contrast.lossShare !== null) facts.push(`${formatShare(contrast.lossShare)} of all ${metric.excessOf}`);
  return facts;
}

export function ContrastFigures(props: Props): VNode {
  return (
    <>
      <BarRows bars={barsOf(props)} domain={props.domain ?? contrastDomain([props.contrast])} />
      <p class="note facts">{factsOf(props).join(' · ')}</p>
    </>
  );
}
