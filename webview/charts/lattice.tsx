import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import type { Condition, Term } from '../../src/model/condition';
import type { LatticeNode } from '../../src/model/explanation';
import { describeConditions } from '../../src/model/notation';
import { isCohort } from '../../src/present/extent';
import { formatFigure } from '../../src/present/findings';
import { formatRows } from '../../src/present/numbers';
import { largestSize } from '../state/figures';
import { toneOf } from './tone';
import { useWidth } from './use-width';

/** In pixels. A box narrows from `widest` to what its text needs. */
const box = { widest: 84, character: 8, height: 36, gap: 4, pitch: 58 };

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
  const longest = largestSize(nodes.map(({ value }) => formatFigure(value, audit).length));
  const leastSlot = box.character * Math.max(6, longest, 1.5 * terms.length) + box.gap;
  const mostInLine = Math.max(1, Math.floor(available / leastSlot));
  const widest = largestSize(levels.map((level) => level.length));
  const slot = Math.min(150, available / Math.min(widest, mostInLine));
  const boxWidth = Math.max(leastSlot - box.gap, Math.min(box.widest, slot - box.gap));
  let top = 0;
  const placed = levels.map((level) => {
    const lines = Math.ceil(level.length / mostInLine);
    const inLine = Math.ceil(level.length / lines);
    const spots = level.map((node, index) => {
      const line = Math.floor(index / inLine);
      const neighbours = Math.min(inLine, level.length - line * inLine);
      const x = available / 2 + ((index % inLine) - (neighbours - 1) / 2) * slot;
      return { node, x, y: top + line * (box.height + box.gap) };
    });
    top += (lines - 1) * (box.height + box.gap) + box.pitch;
    return spots;
  });
  const height = top - box.pitch + box.height;
  // Where a level takes several lines, links would run behind its boxes.
  const links = (widest > mostInLine ? [] : placed.slice(1)).flatMap((level, above) =>
    level.flatMap((child) =>
      placed[above]
        .filter((parent) => parent.node.terms.every((term) => child.node.terms.includes(term)))
        .map((parent) => `M${parent.x} ${parent.y + box.height}L${child.x} ${child.y}`),
    ),
  );
  const reach = largestSize(nodes.map((node) => node.divergence));
  const Box = onPick ? 'button' : 'div';
  return (
    <div ref={element} role="group" aria-label="Lattice of sub-conditions">
      <div class="canvas" style={{ height: `${height}px` }}>
        <svg width={available} height={height} aria-hidden="true">
          <path class="edge" d={links.join('')} />
        </svg>
        {placed.flat().map(({ node, x, y }) => {
          const conditions = node.terms.flatMap((term) => terms[term]);
          const value = formatFigure(node.value, audit);
          return (
            <Box
              class={`lattice-node ${toneOf(node.divergence, reach, audit)}`}
              style={{
                left: `${x - boxWidth / 2}px`,
                top: `${y}px`,
                width: `${boxWidth}px`,
                height: `${box.height}px`,
              }}
              title={`${describeConditions(conditions)}: ${value}, ${formatRows(node.rows)}`}
              onClick={() => onPick?.(conditions)}
            >
              <small>{node.terms.map(termLetter).join(' ') || (isCohort(audit) ? 'audited' : 'all rows')}</small>
              <b>{value}</b>
            </Box>
          );
        })}
      </div>
    </div>
  );
}
