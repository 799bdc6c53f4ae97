import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { RangeCondition } from '../../../src/model/condition';
import type { Interval } from '../../../src/model/interval';
import { describeRange, subjectOf, valueNotations, type ValueType } from '../../../src/model/notation';
import { TextField } from '../../controls/fields';
import { RangeSlider } from '../../controls/range-slider';

interface Props {
  range: RangeCondition;
  stops: number[];
  type: ValueType;
  onMove(range: RangeCondition): void;
  /** Its last bound was emptied. Dragging never does this, since the slider would go from under the pointer. */
  onRemove(): void;
}

/** A range's two bounds, to drag or to type. */
export function Bounds({ range, stops, type, onMove, onRemove }: Props): VNode {
  const { column, part, gt = -Infinity, le = Infinity } = range;
  const { format, parse } = valueNotations[type];
  const ends: Interval = [gt, le];
  const [refusal, setRefusal] = useState('');
  useEffect(() => setRefusal(''), ends);

  const move = ([lower, upper]: Interval): void => {
    const bounds = { ...(lower > -Infinity && { gt: lower }), ...(upper < Infinity && { le: upper }) };
    onMove({ column, part, ...bounds, label: type === 'number' ? undefined : describeRange(column, bounds, format) });
  };
  const commit = (side: number, text: string): void => {
    const typed = ends.with(side, text === '' ? [-Infinity, Infinity][side] : parse(text)) as Interval;
    if (Number.isNaN(typed[side])) return setRefusal(`Enter a value such as ${format(stops[stops.length >> 1])}.`);
    if (typed[0] >= typed[1]) return setRefusal('The lower bound must lie below the upper one.');
    setRefusal('');
    if (typed.some(Number.isFinite)) move(typed);
    else onRemove();
  };
  const labels: [string, string] = [`Lower bound of ${subjectOf(range)}`, `Upper bound of ${subjectOf(range)}`];
  const field = (side: number): VNode => (
    <span>
      <span class="note" aria-hidden="true">
        {['above', 'up to'][side]}
      </span>
      <TextField
        label={labels[side]}
        value={Number.isFinite(ends[side]) ? format(ends[side]) : ''}
        placeholder="any"
        onChange={(text) => commit(side, text)}
      />
    </span>
  );
  return (
    <div class="bounds">
      <RangeSlider labels={labels} value={ends} stops={stops} format={format} onChange={move} />
      {field(0)}
      {field(1)}
      {refusal && <span role="alert">{refusal}</span>}
    </div>
  );
}
