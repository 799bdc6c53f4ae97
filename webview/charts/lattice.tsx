import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import type { Condition, Term } from '../../src/model/condition';
import type { LatticeNode } from '../../src/model/explanation';
import { describeConditions } from '../../src/model/notation';
import { formatFigure } from '../../src/present/findings';
import { formatGap, formatRows } from '../../src/present/numbers';
import { largestSize } from '../state/figures';
import { toneOf } from './tone';
import { useWidth } from './use-width';

const box = { width: 84, height: 36, gap: 6, pitch: 58 };

export function termLetter(index: number): string {
  return index < 26 ? String.fromCharCode(65 + index) : String(index + 1);
}

interface Props {
  nodes: LatticeNode[];
  terms: Term[];
  audit: Audit;
  onPick?(conditions: Condition[]): void;
}

export function Lattice({ nodes, terms, audit, onPick }: Props): VNode {
  const [element, available] = useWidth();
  const levels = [...new Set(nodes.map((node) => node.terms.length))].map((length) =>
    nodes.filter((node) => node.terms.length === length),
  );
  const widest = largestSize(levels.map((level) => level.length));
  const slot = Math.max(box.width + box.gap, Math.min(150, available / widest));
  const width = Math.max(available, slot * widest);
  const height = (levels.length - 1) * box.pitch + box.height;
  const placed = levels.map((level, depth) =>
    level.map((node, index) => ({
      node,
      x: width / 2 + (index - (level.length - 1) / 2) * slot,
      y: depth * box.pitch,
    })),
  );
  const links = placed
    .slice(1)
    .flatMap((level, above) =>
      level.flatMap((child) =>
        placed[above]
          .filter((parent) => parent.node.terms.every((term) => child.node.terms.includes(term)))
          .map((parent) => `M${parent.x} ${parent.y + box.height}L${child.x} ${child.y}`),
      ),
    );
  const reach = largestSize(nodes.map((node) => node.divergence));
  const Box = onPick ? 'button' : 'div';
  return (
    <div ref={element} class="scrolls" role="group" aria-label="Lattice of sub-conditions" tabIndex={0}>
      <div class="canvas" style={{ width: `${width}px`, height: `${height}px` }}>
        <svg width={width} height={height} aria-hidden="true">
          <path class="edge" d={links.join('')} />
        </svg>
        {placed.flat().map(({ node, x, y }) => {
          const conditions = node.terms.flatMap((term) => terms[term]);
          const value = formatFigure(node.value, audit);
          return (
            <Box
              class={`lattice-node ${toneOf(node.divergence, reach, audit)}`}
              style={{
                left: `${x - box.width / 2}px`,
                top: `${y}px`,
                width: `${box.width}px`,
                height: `${box.height}px`,
              }}
              title={`${describeConditions(conditions)}: ${value}, ${formatRows(node.rows)}`}
              onClick={() => onPick?.(conditions)}
            >
              <small>{node.terms.map(termLetter).join(' ') || 'all rows'}</small>
              <b>{node.terms.length === 0 ? value : formatGap(node.divergence, audit.metric)}</b>
            </Box>
          );
        })}
      </div>
    </div>
  );
}
