import type { ComponentChildren, VNode } from 'preact';
import { formatExact } from '../../src/model/notation';
import { formatShare } from '../../src/present/numbers';
import { largestSize } from '../state/figures';
import { Plot, Swatch, type Scale } from './plot';

interface Series {
  name: string;
  counts: number[];
}

interface Props {
  title: string;
  edges: number[];
  filled: Series & { kind: string };
  outlined?: Series;
  /** Marks to draw behind the bars. */
  backdrop?(x: Scale, y: Scale): ComponentChildren;
  legend?: ComponentChildren;
}

function sharesOf(counts: number[]): number[] {
  const total = counts.reduce((sum, count) => sum + count, 0);
  return counts.map((count) => count / (total || 1));
}

/** Each series as shares of its own rows, so that a small subgroup can be set against many other rows. */
export function Histogram({ title, edges, filled, outlined, backdrop, legend }: Props): VNode {
  const [bars, steps] = [sharesOf(filled.counts), sharesOf(outlined?.counts ?? [])];
  return (
    <figure>
      <Plot
        description={`Histogram of ${title}: ${filled.name}${outlined ? ` against ${outlined.name}` : ''}`}
        height={170}
        x={{ title, domain: [edges[0], edges[edges.length - 1]], format: formatExact }}
        y={{
          title: 'Share of rows',
          domain: [0, largestSize([...bars, ...steps]) || 1],
          format: (share) => formatShare(share, 3),
        }}
      >
        {(x, y) => (
          <>
            {backdrop?.(x, y)}
            {bars.map((share, bin) => (
              <rect
                class={filled.kind}
                x={x(edges[bin]) + 0.5}
                width={Math.max(1, x(edges[bin + 1]) - x(edges[bin]) - 1)}
                y={y(share)}
                height={y(0) - y(share)}
              />
            ))}
            <path
              class="outline"
              d={`M${x(edges[0])} ${y(0)}${steps.map((share, bin) => `V${y(share)}H${x(edges[bin + 1])}`).join('')}V${y(0)}`}
            />
          </>
        )}
      </Plot>
      <figcaption class="legend">
        <span class="legend-item">
          <Swatch shape="square" kind={filled.kind} /> {filled.name}
        </span>
        {outlined && (
          <span class="legend-item">
            <Swatch shape="square" kind="outline" /> {outlined.name}
          </span>
        )}
        {legend}
      </figcaption>
    </figure>
  );
}
