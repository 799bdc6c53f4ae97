import { least, range } from 'd3-array';
import type { VNode } from 'preact';
import type { Interval } from '../../src/model/interval';

/** The places of the outermost finite values, and of round ones that lie about evenly between them. */
function ticksOf(values: readonly number[], format: (value: number) => string): number[] {
  const [first, last] = [1, values.length - 2];
  const count = values.slice(first, -1).some((value) => format(value).length > 7) ? 3 : 5;
  const spacing = (last - first) / (count - 1);
  const between = range(1, count - 1).map((tick) => {
    const [middle, leeway] = [Math.round(first + tick * spacing), Math.floor(spacing / 6)];
    const near = range(middle - leeway, middle + leeway + 1);
    return least(near, (place) => values[place].toExponential().indexOf('e')) ?? middle;
  });
  return [...new Set([first, ...between, last])];
}

interface Props {
  labels: [lower: string, upper: string];
  /** An infinite end is no bound. */
  value: Interval;
  /** Evenly spaced on the track, whatever their values. */
  stops: readonly number[];
  format(value: number): string;
  onChange(value: Interval): void;
}

/** Two thumbs on one track. Each end of the track lifts that side's bound. */
export function RangeSlider({ labels, value, stops, format, onChange }: Props): VNode {
  const values = [...new Set([-Infinity, ...stops, ...value, Infinity])].sort((left, right) => left - right);
  const last = values.length - 1;
  const places = value.map((end) => values.indexOf(end));
  const move = (side: number, input: HTMLInputElement): void => {
    const wanted = input.valueAsNumber;
    const place = side === 0 ? Math.min(wanted, places[1] - 1) : Math.max(wanted, places[0] + 1);
    input.valueAsNumber = place;
    onChange(value.with(side, values[place]) as Interval);
  };
  return (
    <div class="range-slider" style={{ '--from': places[0] / last, '--to': places[1] / last }}>
      {value.map((end, side) => (
        <input
          type="range"
          aria-label={labels[side]}
          aria-valuetext={Number.isFinite(end) ? format(end) : 'none'}
          max={last}
          value={places[side]}
          onInput={(event) => move(side, event.currentTarget)}
        />
      ))}
      <div class="scale" aria-hidden="true">
        {ticksOf(values, format).map((place) => (
          <span style={{ '--at': place / last }}>
            <span>{format(values[place])}</span>
          </span>
        ))}
      </div>
    </div>
  );
}
